"""What the host tells the device has happened, for the transcript and the store."""

from dataclasses import dataclass
from typing import Any, TypeAlias

from engine.cues import Audible, Glow, Lights, PrivateScreens
from engine.events import Input
from engine.saves import HouseholdMemory, Save, Setup


@dataclass(frozen=True, slots=True)
class Asked:
    """A question has been spoken and its timer runs. Any input in `accepts` will now be taken."""

    key: str
    accepts: list[Input]
    seconds: float | None


@dataclass(frozen=True, slots=True)
class Answered:
    key: str


@dataclass(frozen=True, slots=True)
class Paused:
    pass


@dataclass(frozen=True, slots=True)
class Resumed:
    pass


@dataclass(frozen=True, slots=True)
class GameBegan:
    setup: Setup


@dataclass(frozen=True, slots=True)
class Saved:
    """A save that the device must commit before it performs any later output."""

    save: Save


@dataclass(frozen=True, slots=True)
class GamePutAway:
    """The table put this game away. It is kept until begun anew, but not offered at start-up."""

    token: str


@dataclass(frozen=True, slots=True)
class MemoryChanged:
    """What the box knows of its household, as plain data to give back at the next start."""

    memory: HouseholdMemory


@dataclass(frozen=True, slots=True)
class GameEnded:
    setup: Setup
    record: dict[str, Any]


@dataclass(frozen=True, slots=True)
class SceneFailed:
    """A scene raised an error."""

    error: Exception


Report: TypeAlias = Asked | Answered | Paused | Resumed | GameBegan | GameEnded | SceneFailed
Keeping: TypeAlias = Saved | GamePutAway | MemoryChanged
Output: TypeAlias = Audible | Lights | PrivateScreens | Glow | Report | Keeping
