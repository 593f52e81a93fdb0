"""What is noted while a game runs: the line behind each direction, and each misuse."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from device.check.alarm import Tripwire
from device.check.faults import Fault, Kind
from device.check.heard import Printed
from device.library.alarm import Runaway
from device.library.savable import Unsavable
from device.library.tracer import Place, Tracer
from engine.events import Seat
from engine.narration.script import Say
from engine.scenes.dice import DiceThrow
from engine.scenes.directions import Direction
from engine.scenes.questions import Question

MOST_BETWEEN_QUESTIONS = 5000


class Shuffle(NamedTuple):
    throws: list[DiceThrow]
    cards: Sequence[object]  # as they came out


class Clue(NamedTuple):
    """A `tell` that follows a `point`, with those who pointed at the seat that is told."""

    seat: Seat
    say: Say
    pointers: list[Seat]
    place: Place


class Watch:
    def __init__(self, guard: Tracer | Tripwire, tries_saves: bool) -> None:
        self.guard = guard
        self.unasked: dict[Question, Place] = {}
        self.misuses: list[Fault] = []
        self.shuffles: list[Shuffle] = []
        self.clues: list[Clue] = []
        self.direct: Callable[[Any], None] = lambda _: None  # of the table that is in use
        self.tries_saves = tries_saves
        self.unsavable: Unsavable | None = None
        # By identity, since equal directions come from different lines. Holding one keeps its id.
        self._places: dict[int, tuple[Direction, Place]] = {}

    def directed(self, direction: Direction) -> None:
        self._places.setdefault(id(direction), (direction, self.guard.caller()))
        self._stop_a_flood()

    def made(self, question: Question) -> None:
        self.unasked[question] = self.guard.caller()
        self._stop_a_flood()

    def misused(self, kind: Kind, text: str) -> None:
        self.misuses.append(Fault(kind, self.guard.caller(), text))

    def write(self, text: str) -> None:
        """Stands in for standard output and standard error."""
        if text.strip():
            self.direct(Printed(text.strip()))

    def flush(self) -> None:
        """Nothing is held back."""

    def place_of(self, direction: Direction) -> Place:
        found = self._places.get(id(direction))
        return found[1] if found else self.guard.last

    def forget_places(self) -> None:
        self._places.clear()

    def _stop_a_flood(self) -> None:
        if len(self._places) + len(self.unasked) > MOST_BETWEEN_QUESTIONS:
            raise Runaway
