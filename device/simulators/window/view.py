"""All that the picture is drawn from.

It holds nothing of what a handset's buttons do, so it can give away neither a vote nor who stopped
the game, and a light only while its player peeks.
"""

from collections import deque
from typing import TYPE_CHECKING, NamedTuple

from device.box.transcript import entries
from device.simulators.window.controls import Labels
from engine import Input, Seat
from engine.cues import SILENCE
from engine.events import Gesture
from engine.reports import Output

if TYPE_CHECKING:
    from device.phones.relay.wire import Listening

LINES_KEPT = 5
NOTES_KEPT = 3


class HandsetView(NamedTuple):
    seat: Seat
    name: str
    keys: Labels | None
    gamepad: bool
    playing: bool
    open: frozenset[Gesture]
    light: bool | None  # None while it is hidden
    phone: bool = False
    quiz: bool = False
    joined: bool = False


class TableView(NamedTuple):
    handsets: tuple[HandsetView, ...]
    glow: float
    big_down: bool
    big_open: bool
    time_left: float | None  # as a share of the whole
    ripple: float | None  # how far the last blow has spread, up to 1


class NameFormView(NamedTuple):
    household: tuple[str, ...]
    typed: str
    fault: str


class SidebarView(NamedTuple):
    lines: tuple[str, ...]
    notes: tuple[str, ...]
    open: tuple[Input, ...]
    players: int
    seconds: int | None
    paused: bool
    secret: bool
    invitation: "Listening | None" = None
    offers_names: bool = False
    form: NameFormView | None = None


class Captions:
    """The last few lines, and the sounds since the latest."""

    def __init__(self) -> None:
        self.lines: deque[str] = deque(maxlen=LINES_KEPT)
        self.notes: deque[str] = deque(maxlen=NOTES_KEPT)

    def observe(self, output: Output) -> None:
        for entry in entries(output):
            if entry["event"] == "say" and entry["text"]:
                self.lines.append(entry["text"])
                self.notes.clear()
            elif entry["event"] in ("sound", "ambience") and entry["name"] != SILENCE:
                self.notes.append(entry["name"].replace("-", " "))
