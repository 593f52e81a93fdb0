"""A table and a game run that note the source line behind all that a game does."""

import sys
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Mapping, Sequence
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar

import msgspec

from device.check.scenario import Scenario
from device.check.subject import Fault, GameUnderCheck, SourceLine
from device.check.trace import RandomDraw, Trace
from device.library.alarm import Runaway
from device.library.savable import field_line, unsavable_value
from engine.events import Seat
from engine.saves import Save
from engine.scenes.context import SceneContext
from engine.scenes.dice import DiceThrow
from engine.scenes.directions import Direction
from engine.scenes.game import Aside, LoadedGame, Scene, SceneFunction
from engine.scenes.questions import Ask, Question
from engine.scenes.run import GameRun
from engine.scenes.table import Table

T = TypeVar("T")
MOST_CALLS_BETWEEN_QUESTIONS = 5000


class Recorder:
    """Collects what the game's code does during one play."""

    def __init__(self, subject: GameUnderCheck, scenario: Scenario, is_replay: bool) -> None:
        self.subject, self.scenario, self.trace = subject, scenario, Trace()
        self.tests_state = not is_replay  # The first play has tested it, and that is slow.
        self.scene_frame: FrameType | None = None
        self.aside: Aside | None = None  # `recap` or `secrets`, while one is running
        self.unasked: dict[Question, SourceLine] = {}
        self.direct: Callable[[Any], None] = lambda _: None  # adds to what the room will be told
        # Keyed by id, since equal directions can come from different lines.
        self.origins: dict[int, tuple[object, SourceLine]] = {}

    def line(self) -> SourceLine:
        """The game's line that is running, or else the one that its latest scene stopped at."""
        subject = self.subject
        running = subject.running_line(sys._getframe())
        return running or subject.running_line(self.scene_frame) or subject.first_line

    def stamp(self, made: object) -> SourceLine:
        if len(self.origins) > MOST_CALLS_BETWEEN_QUESTIONS:
            raise Runaway
        if id(made) not in self.origins:
            self.origins[id(made)] = made, self.line()
        return self.origins[id(made)][1]

    def fault(self, kind: str, text: str, line: SourceLine | None = None) -> None:
        self.trace.faults.append(Fault(kind, line or self.line(), text))

    def throw(self, throw: DiceThrow) -> int:
        if throw.sides > 1:
            self.trace.rolls.append(RandomDraw(self.line(), throw.key, throw))
        return self.scenario.face(throw)

    def write(self, text: str) -> None:
        """Takes the place of standard output and standard error, which anyone may read."""
        if text.strip():
            self.direct(text.strip())

    def flush(self) -> None:
        """Nothing is buffered."""


class RecordingTable(Table):
    def __init__(self, context: SceneContext, recorder: Recorder) -> None:
        super().__init__(context)
        self._recorder = recorder
        self._were_secret: list[bool] = []  # for each question so far

        def direct(direction: Direction, /) -> None:
            recorder.stamp(direction)
            context.direct(direction)

        self._direct = recorder.direct = direct

    def roll(self, key: str, sides: int = 6, *, secret: bool = False) -> int:
        if self._recorder.aside:
            remedy = "roll in a scene, and keep the result in the state"
            self._recorder.fault(
                "unfaithful aside", f"`recap` or `secrets` rolls {key!r}: {remedy}"
            )
        return super().roll(key, sides, secret=secret)

    def shuffle(self, key: str, items: Iterable[T]) -> list[T]:
        cards, recorder = super().shuffle(key, items), self._recorder
        match recorder.scenario.exchange:
            case (number, one, other) if number == len(recorder.trace.shuffles):
                cards[one], cards[other] = cards[other], cards[one]
        recorder.trace.shuffles.append(RandomDraw(recorder.line(), key, list(cards)))
        return cards

    async def only(
        self, group: Iterable[Seat], question: Awaitable[dict[Seat, T]]
    ) -> dict[Seat, T]:
        first = len(self._were_secret)
        answers = await super().only(group, question)
        if self._were_secret[first : first + 1] == [False]:
            self._recorder.fault("open secret", "a poll shows the group's votes to all: use `vote`")
        return answers

    def whisper_one_of(self, lines: Sequence[str], each: Mapping[Seat, str | None]) -> None:
        if unread := [own for own in each.values() if own is not None and own not in lines]:
            text = f"{unread[0]!r} is not read out, so no light can tell it: use one of {lines}"
            self._recorder.fault("unseen whisper", text)
        super().whisper_one_of(lines, each)

    def whisper_who(
        self, line: str, each: Mapping[Seat, Sequence[Seat]], *, among: Iterable[Seat] | None = None
    ) -> None:
        called = self.seats if among is None else tuple(among)
        if uncalled := [one for own in each.values() for one in own if one not in called]:
            text = f"seat {uncalled[0]!r} is not called, so no light can tell of it"
            self._recorder.fault("unseen whisper", f"{text}: list only those `among`")
        super().whisper_who(line, each, among=called)

    def _ask(self, question: Question, read: Callable[[Any], T]) -> Ask[T]:
        self._recorder.unasked[question] = self._recorder.stamp(question)
        self._were_secret.append(question.secret)
        return super()._ask(question, read)


class RecordingRun(GameRun):
    def __init__(self, loaded: LoadedGame, save: Save, recorder: Recorder) -> None:
        self._recorder = recorder
        self._visits: dict[object, int] = {}
        super().__init__(loaded, save, recorder.scenario.feels_knocks, recorder.throw)

    def snapshot(self) -> bytes:
        return msgspec.msgpack.encode(self.state, enc_hook=repr)

    def _lay_table(self, context: SceneContext) -> Table:
        return RecordingTable(context, self._recorder)

    def _aside(self, tell: Aside | None) -> list[Direction]:
        recorder, direct = self._recorder, self._recorder.direct
        before = self.snapshot() if tell and recorder.tests_state else None
        recorder.aside = tell
        directions = super()._aside(tell)
        recorder.aside, recorder.direct = None, direct
        if before and self.snapshot() != before:
            text = "this changes the state, but the box runs it at any question: only read it"
            recorder.fault("unfaithful aside", text, recorder.subject.defining_line(tell))
        return directions

    def _enter(self, scene: SceneFunction) -> Coroutine[Any, Any, Scene]:
        # A long game's state is slow to test, so only a scene's 1st, 2nd, 4th... visit is tested.
        visits = self._visits[id(scene)] = self._visits.get(id(scene), 0) + 1
        is_tested = self._recorder.tests_state and visits.bit_count() == 1
        if is_tested and (unsavable := unsavable_value(self.state)):
            raise UnsavableState(self._fault_at_field(unsavable.name, str(unsavable)))
        coroutine = super()._enter(scene)
        self._recorder.scene_frame = getattr(coroutine, "cr_frame", None)
        return coroutine

    def _fault_at_field(self, name: str, text: str) -> Fault:
        file = sys.modules[type(self.state).__module__].__file__ or ""
        line = SourceLine(file, field_line(Path(file), type(self.state), name))
        return Fault("lost in a save", line, text)


class UnsavableState(Exception):
    """Stops a play. Its argument is the fault."""
