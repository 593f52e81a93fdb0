"""What a scene leaves for the stage to perform, in order."""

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
class Fade:
    """The glow moves to this level over the next timer."""

    level: float


@dataclass(frozen=True)
class PrivateNote:
    """Private words for these seats' screens, in place of their last on the same topic."""

    topic: str
    each: Mapping[Seat, Say | None]


@dataclass(frozen=True)
class LightsOnlyMarker:
    """Marks the beginning or the end of a stretch that a table of screens can do without."""

    begins: bool


Direction: TypeAlias = (
    Say
    | Pause
    | Sound
    | Ambience
    | Glow
    | Fade
    | Lights
    | PrivateNote
    | LightsOnlyMarker
    | Volume
    | Checkpoint
)
