"""The engine's state behind a `Table`. The verbs read and write it, and scenes never see it."""

from collections import Counter, deque
from collections.abc import Awaitable, Callable, Iterable
from typing import NamedTuple

from engine.cues import SILENCE
from engine.events import Seat
from engine.narration.script import Say, Script
from engine.saves import START, USUAL_GLOW, Setup
from engine.scenes.dice import Dice, fair_dice
from engine.scenes.directions import Direction

MOST_DIRECTIONS = 10_000


class SceneError(Exception):
    """A scene broke the engine's rules."""


class BoundInterruption(NamedTuple):
    """A game's `Interruption`, bound to its table and its state."""

    run: Callable[[Seat], Awaitable[None]]
    among: Callable[[], Iterable[Seat]]


class SceneContext:
    def __init__(
        self, script: Script, setup: Setup, feels_knocks: bool = True, dice: Dice = fair_dice
    ) -> None:
        self.script = script
        self.setup = setup
        self.seats = setup.seats
        self.feels_knocks = feels_knocks
        self.dice = dice
        self.directions: deque[Direction] = deque()
        self.scene_number = 0
        self.throws: Counter[str] = Counter()  # of each dice key, in this scene
        self.ambience = SILENCE
        self.glow = USUAL_GLOW
        self.lit = False  # whether a whisper has left private lights on
        self.moment = START  # the time, and who was away, at the last answer
        self.thrown_away = False
        self.break_in: BoundInterruption | None = None
        # Set when players learn a secret or a roll. Undo may not go back past that.
        self.disclosed = False
        # The next variant of each line. Only a game's own scenes keep it, so that a replay agrees.
        self.places: dict[str, int] | None = None
        self.asked: Counter[Seat] = Counter()

    def with_variant(self, say: Say) -> Say:
        """Gives a line that the room is about to hear the next variant of its pool."""
        fresh = say.form == "usual" and say.variant is None and say.line.is_a_pool
        if self.places is None or not fresh:
            return say
        place = self.places.get(say.line.key, 0)
        self.places[say.line.key] = place + 1
        return say._replace(variant=place)

    def direct(self, direction: Direction, /) -> None:
        if len(self.directions) >= MOST_DIRECTIONS:
            raise SceneError(f"over {MOST_DIRECTIONS:,} lines and sounds with no question between")
        self.directions.append(
            self.with_variant(direction) if isinstance(direction, Say) else direction
        )
