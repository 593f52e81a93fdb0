"""One play of a game straight on the engine, with no pins and no clock, a question at a time."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from math import inf
from typing import Any, NamedTuple

from device.check.alarm import Tripwire
from device.check.company import Company
from device.check.heard import Mood, Passage, Put, Record
from device.check.subject import Subject
from device.check.watch import Watch
from device.check.watched import WatchedPlay, snapshot
from device.library.tracer import Place, Tracer
from device.simulators.bots import MOST_QUESTIONS, DeadEnd
from engine.events import KNOCK, Input
from engine.narration.script import Say
from engine.saves import AnswerContext, Checkpoint, Save
from engine.scenes.dice import Dice, DiceThrow
from engine.scenes.directions import Direction
from engine.scenes.game import LoadedGame
from engine.scenes.questions import HELD, TAP, Question
from engine.scenes.run import GameRun, first_save
from engine.scenes.votes import PickBeat, Poll

SECONDS_AN_ANSWER = 20.0
BLOWS = (0.0, 0.25, 0.5)


class Secret(NamedTuple):
    """A throw, or the numbers of the questions that make up a vote or a pick."""

    source: DiceThrow | range
    key: str
    place: Place


class Bookmark(NamedTuple):
    """A scene's start: after so many questions, and so far into such a passage."""

    checkpoint: Checkpoint
    questions: int
    passage: int
    happenings: int


class Sitting(NamedTuple):
    """What a play shares with its twins. Only a `traced` one knows the game's line numbers."""

    subject: Subject
    loaded_game: LoadedGame
    company: Company
    traced: bool
    asides: dict[bytes, Passage]  # by state, which is all that they depend on


class Trial:
    def __init__(
        self,
        sitting: Sitting,
        hands: Callable[[Question], list[Input]],
        dice: Dice | None = None,
        start: Checkpoint | None = None,
        tries_saves: bool = False,
    ) -> None:
        self.sitting, self._hands, self._start = sitting, hands, start
        self._dice = dice or sitting.company.dice
        subject = sitting.subject
        guard = Tracer(subject.files) if sitting.traced else Tripwire(subject.file)
        self.watch = Watch(guard, tries_saves)
        self.passages: list[Passage] = []
        self.answers: list[list[Input]] = []
        self.secrets: list[Secret] = []
        self.open_rolls: list[Secret] = []
        self.choices: list[tuple[Say, Place]] = []  # every item of every list, read or not
        self.open_prompts: list[tuple[Say, Place]] = []  # of polls and gatherings
        self._last_pick: tuple[int, int] | None = None  # its place in `secrets`, its first beat
        self.work = 0  # the passages that its twins have played
        self.bookmarks: list[Bookmark] = []
        self.record: dict[str, Any] | None = None
        # The line to blame for an error that has none of the game's own in its traceback.
        self.handling: Place | None = None

    def run(self) -> Iterator[Passage]:
        """Yields each passage as it is complete. The game's own errors pass through."""
        watch, loaded_game, company = self.watch, self.sitting.loaded_game, self.sitting.company
        with self._running():
            start = self._start or first_save(loaded_game, company.setup).checkpoint
            save = Save(company.setup, start)
            play = WatchedPlay(loaded_game, save, company.feels_knocks, self._throw, watch)
        self.passages.append(Passage(Mood(start.ambience, start.glow)))
        while question := play.question:
            self._tell(play.directions)
            play.directions.clear()
            place = watch.unasked.pop(question)
            self._ask(question, place)
            yield self.passages[-1]
            self.passages.append(self._asides(play))
            yield self.passages[-1]
            context = play.context
            self.passages.append(Passage(Mood(context.ambience, context.glow, context.lit)))
            value, skipped = self._answer(question, place)
            elapsed = context.moment.elapsed + (question.seconds or SECONDS_AN_ANSWER)
            watch.forget_places()
            self.handling = None
            with self._running():
                play.answer(value, AnswerContext(elapsed, self._away, skipped))
        self._tell(play.directions)
        self.record = play.record()
        for name in ("game", "players", "outcome"):
            if play.ending and play.ending.record.get(name, self.record[name]) != self.record[name]:
                watch.misused("bad record", f"the box sets the record's {name!r}: rename yours")
        hidden = {k: v for k, v in self.record.items() if k not in loaded_game.game.disclosed}
        self.passages[-1].add(Record(hidden), watch.guard.last)
        yield self.passages[-1]
        with self._running():
            play.secrets()  # The stop menu offers them until the last word has been said.

    @property
    def _away(self) -> tuple[int, ...]:
        return (self.sitting.company.away,) if self.sitting.company.away else ()

    @contextmanager
    def _running(self) -> Iterator[None]:
        """Around the game's own code. The guard sends standard output to standard error."""
        stderr, sys.stderr = sys.stderr, self.watch
        try:
            with self.watch.guard:
                yield
        finally:
            sys.stderr = stderr

    def _throw(self, throw: DiceThrow) -> int:
        if throw.sides > 1:
            rolls = self.secrets if throw.secret else self.open_rolls
            rolls.append(Secret(throw, throw.key, self.watch.guard.caller()))
        return self._dice(throw)

    def _tell(self, directions: Iterable[Direction], place: Place | None = None) -> None:
        passage = self.passages[-1]
        for direction in directions:
            if isinstance(direction, Checkpoint):
                where = len(self.answers), len(self.passages) - 1, len(passage.happenings)
                self.bookmarks.append(Bookmark(direction, *where))
            elif direction is not TAP:
                passage.add(direction, place or self.watch.place_of(direction))

    def _asides(self, play: GameRun) -> Passage:
        """The recap and the secrets, which anyone may ask for at any question."""
        state, known = snapshot(play.state) + bytes(play.context.moment.away), self.sitting.asides
        if state not in known:
            self.handling = None
            with self._running():
                directions = [*play.recap(still_telling=False), *play.secrets()]
            places = [self.watch.place_of(direction) for direction in directions]
            known[state] = Passage(Mood(), True, list(directions), places)
        return known[state]

    def _ask(self, question: Question, place: Place) -> None:
        self.handling, key = place, question.key
        if len(self.answers) >= MOST_QUESTIONS:
            options = self.sitting.company.setup.options
            under = f", with the options {options}" * bool(options)
            raise DeadEnd(f"this still comes round after {MOST_QUESTIONS} questions{under}: end it")
        self.sitting.company.must_be_able_to_answer(question)
        self._tell(question.wording(), place)
        if self.watch.tries_saves and not (isinstance(question, PickBeat) and question.place):
            self.choices += [(say, place) for say in question.choices]
        if isinstance(question, Poll) or question.kind == "gather":
            self.open_prompts.append((question.prompt, place))
        self.passages[-1].add(Put(key, question.seconds, question.shape, question.quiet), place)
        self._tell(question.warnings.values(), place)

    def _answer(self, question: Question, place: Place) -> tuple[Any, bool]:
        """Its value, and whether it was skipped."""
        self.handling, number = place, len(self.answers)
        inputs = self._hands(question)
        if isinstance(question, PickBeat) and question.place and self._last_pick:
            first = self.secrets[self._last_pick[0]]
            beats = range(self._last_pick[1], number + 1)
            self.secrets[self._last_pick[0]] = first._replace(source=beats)
        elif question.secret and inputs and inputs[0].gesture != "hold":
            self._last_pick = len(self.secrets), number
            self.secrets.append(Secret(range(number, number + 1), question.key, place))
        self.answers.append(inputs)
        question.open(self._away, screens=())
        # A timer's table is always bumped, to hear what that does.
        for at in BLOWS if KNOCK in inputs or question.kind == "wait" else ():
            self._tell(question.feel(at, at), place)
        for pressed in inputs:
            if pressed.gesture == "hold" and pressed.seat in question.holders:
                return {HELD: pressed.seat}, False
            self._tell(question.take(pressed, 0.0), place)
        if question.kind == "vote":
            skipped = len(inputs) + len(set(self._away) & set(question.among)) < len(question.among)
        else:
            skipped = not question.closed and question.due(()) == inf
        return question.outcome(self._away, skipped), skipped
