"""Cues: what the engine tells the device to play, say or light. They are never saved."""

from dataclasses import dataclass
from enum import Enum
from typing import Literal, NamedTuple, TypeAlias

SILENCE = "silence"
LOUDEST_VOLUME, USUAL_VOLUME = 10, 7
LONGEST_BUZZ = 10.0  # real seconds for which a motor vibrates to show one sign
ENGLISH = "en"

Manner: TypeAlias = Literal["plain", "hushed"]
# "relaxed" gives people longer to press and to read their lights.
Pace: TypeAlias = Literal["usual", "relaxed"]


class Sentence(NamedTuple):
    """`text` is the caption. `spoken` has invented names respelt for the voice.

    A sentence is one clip of sound, unless it holds a name among other words. Then `pieces` has
    each name and each run of words, so that no clip has to be made for every name.
    """

    text: str
    spoken: str
    manner: Manner = "plain"
    pause: float | None = None  # seconds before the next sentence, if not the manner's usual
    is_name: bool = False
    pieces: tuple["Sentence", ...] = ()
    language: str = ENGLISH

    @property
    def clips(self) -> tuple["Sentence", ...]:
        return self.pieces or (self,)


@dataclass(frozen=True, slots=True)
class Speech:
    """A line to speak, after any `lead_in` sound. `PlaybackFinished` comes back at its end."""

    sentences: tuple[Sentence, ...]
    reveal: bool = False
    lead_in: str | None = None
    gain: float = 1.0
    protected: bool = False  # if True, the big button cannot cut it short

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)


@dataclass(frozen=True, slots=True)
class Sound:
    """A sound effect. With `wait`, the speaker sends `PlaybackFinished` when it is over."""

    name: str
    wait: bool = False
    gain: float = 1.0


@dataclass(frozen=True, slots=True)
class Ambience:
    """Cross-fades to a looping background sound, or to `SILENCE`, over `fade` seconds."""

    name: str
    fade: float = 3.0


@dataclass(frozen=True, slots=True)
class Cover:
    """Raises the ambience, to hide the clicks of a vote or the buzz of a handset."""

    on: bool


@dataclass(frozen=True, slots=True)
class StopSpeech:
    """Stops the current line or awaited sound, unreported. `effects` stops all others too."""

    effects: bool = False


@dataclass(frozen=True, slots=True)
class Volume:
    """A step from 1 to `LOUDEST_VOLUME`."""

    step: int
    lasting: bool = True  # if False, it is for tonight only


@dataclass(frozen=True, slots=True)
class PreloadSpeech:
    """Asks the speaker to load sentences ahead of time: at once if `soon`, else when idle."""

    sentences: tuple[Sentence, ...]
    soon: bool = True


class LightSign(Enum):
    """What a private light can show."""

    STEADY = "steady"
    BLINKING = "blinking"


@dataclass(frozen=True, slots=True)
class Lights:
    """The private lights. A seat that is not listed is dark."""

    signs: dict[int, LightSign]


@dataclass(frozen=True, slots=True)
class PrivateScreens:
    """All that each seat has been told in private, in words. A seat that is not listed has none."""

    notes: dict[int, tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class Glow:
    level: float
    motion: Literal["steady", "breathing", "pulsing", "flaring"] = "steady"


Audible: TypeAlias = Speech | Sound | Ambience | Cover | StopSpeech | Volume | PreloadSpeech
