"""What the device gives the engine at the start: the box, and how the evening opens."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from engine.cues import Pace
from engine.events import HandsetChanged, Seat
from engine.narration.script import Script
from engine.saves import Save
from engine.scenes.game import SceneFunction

# Why an evening ended: its one game or task is over, a game crashed, or the table switched off.
Closing: TypeAlias = Literal["done", "failed", "off"]
# Makes the first scene, and the state, of something of the device's own, such as the self-test.
MenuTask: TypeAlias = Callable[[], tuple[SceneFunction, Any]]


class BoxDescription(NamedTuple):
    lines: Script  # what the box says outside any game
    wired: Sequence[int]  # the numbers of the wired handsets
    motors: frozenset[int]  # those of them that buzz, and have no light
    connected: Sequence[HandsetChanged]  # the pads that are there already
    feels_knocks: bool
    has_big_button: bool
    volume: int
    ceiling: int
    speed: float
    names: Mapping[Seat, str]  # from the settings, by their place in the list
    options: Mapping[str, Mapping[str, Any]]  # from the settings, by game
    pace: Pace = "usual"


class Welcome(NamedTuple):
    """Opens the lobby. Each list of saves is oldest first.

    The last of the `interrupted` games is offered at once, and the others when they are chosen.
    """

    unfinished: Sequence[Save] = ()
    interrupted: Sequence[Save] = ()


class NewGame(NamedTuple):
    """Plays one game with no lobby. With no `seats`, it waits until there are handsets enough."""

    game: str
    players: int
    seats: tuple[Seat, ...] = ()
    unfinished: Save | None = None  # offered first, since a new game erases it
    knows_game: bool = False  # so that it is told in its short form


class ResumeGame(NamedTuple):
    """Finishes one saved game, with no lobby and no roll call."""

    save: Save


class RunTask(NamedTuple):
    """Runs one `MenuTask`, and then opens as `then` says, or else closes."""

    name: str
    then: "Opening | None" = None


class AnnounceFailure(NamedTuple):
    """Says one of the box's own lines, and closes."""

    line: str


Opening: TypeAlias = Welcome | NewGame | ResumeGame | RunTask | AnnounceFailure
