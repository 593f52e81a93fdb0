"""Directions: the lines, sounds, pauses and lights that a scene queues for the host to perform."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from engine.cues import Ambience, Glow, Lights, Sound, Volume
from engine.events import Seat
from engine.narration.script import Say
from engine.saves import Checkpoint


class Pause(NamedTuple):
    seconds: float


@dataclass(frozen=True)
class GlowFade:
    """The glow moves to this level over the next timer."""

    level: float


@dataclass(frozen=True)
class PrivateNote:
    """Private words for these seats' screens. They replace the last note on the same topic."""

    topic: str
    each: Mapping[Seat, Say | None]


@dataclass(frozen=True)
class LightsOnlyMarker:
    """Opens or closes a run of directions that is left out if every player has a screen."""

    begins: bool


Direction: TypeAlias = (
    Say
    | Pause
    | Sound
    | Ambience
    | Glow
    | GlowFade
    | Lights
    | PrivateNote
    | LightsOnlyMarker
    | Volume
    | Checkpoint
)
