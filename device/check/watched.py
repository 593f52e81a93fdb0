"""A table and a play that report to a Watch."""

from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import msgspec

from device.check.faults import Fault
from device.check.watch import Clue, Shuffle, Watch
from device.library.savable import unsavable_value
from device.library.tracer import Place, Tracer
from engine.cues import Lights
from engine.events import Seat
from engine.narration.script import Blank
from engine.saves import Save
from engine.scenes.context import SceneContext
from engine.scenes.dice import Dice, DiceThrow, fair_dice
from engine.scenes.directions import Direction
from engine.scenes.game import Aside, LoadedGame, Scene, SceneFunction
from engine.scenes.questions import Ask, Question
from engine.scenes.run import GameRun
from engine.scenes.table import T, Table
from engine.scenes.votes import Poll


class WatchedTable(Table):
    def __init__(self, context: SceneContext, watch: Watch) -> None:
        super().__init__(context)
        self.watch = watch
        self._pointed: dict[Seat, Seat] = {}
        self._polls = self._in_for_lights = 0

        def direct(direction: Direction, /) -> None:
            watch.directed(direction)
            context.direct(direction)

        if isinstance(watch.guard, Tracer):
            self._direct = direct
        watch.direct = self._direct

    def roll(self, key: str, sides: int = 6, *, secret: bool = False) -> int:
        if self._context.dice is fair_dice:  # Only an aside's table has other dice than the play.
            remedy = "roll in a scene, and keep the result in the state"
            self.watch.misused("unfaithful aside", f"`recap` or `secrets` rolls {key!r}: {remedy}")
        return super().roll(key, sides, secret=secret)

    def shuffle(self, key: str, items: Iterable[T]) -> list[T]:
        runner = self._context
        first = DiceThrow(
            runner.setup.seed, runner.scene_number, key, runner.throws[key], 0, secret=True
        )
        cards = super().shuffle(key, items)
        left = enumerate(range(len(cards), 0, -1), first.nth)
        throws = [first._replace(nth=nth, sides=sides) for nth, sides in left]
        self.watch.shuffles.append(Shuffle(throws, tuple(cards)))
        return cards

    def tell(self, seat: Seat, line: str, /, *, light: bool | None, **blanks: Blank) -> None:
        say = self._saying(line, blanks)
        if self._pointed:
            pointers = [by for by, at in self._pointed.items() if at == seat]
            self.watch.clues.append(Clue(seat, say, pointers, self.watch.guard.caller()))
        super().tell(seat, line, light=light, **say.blanks)

    @contextmanager
    def for_lights(self) -> Iterator[None]:
        self._in_for_lights += 1
        with super().for_lights():
            yield
        self._in_for_lights -= 1

    async def point(self, key: str, /, at: Sequence[Seat], **named: Any) -> dict[Seat, Seat]:
        pointed = await super().point(key, at, **named)
        self._pointed = dict(pointed)
        return pointed

    async def only(
        self, group: Iterable[Seat], question: Awaitable[dict[Seat, T]]
    ) -> dict[Seat, T]:
        polls = self._polls
        answers = await super().only(group, question)
        if self._polls > polls:
            self.watch.misused("open secret", "a poll shows the group's votes to all: use `vote`")
        return answers

    def whisper_one_of(self, lines: Sequence[str], each: Mapping[Seat, str | None]) -> None:
        if unread := [own for own in each.values() if own is not None and own not in lines]:
            text = f"{unread[0]!r} is not read out, so no light can tell it: use one of {lines}"
            self.watch.misused("unseen whisper", text)
        super().whisper_one_of(lines, each)

    def whisper_who(self, line: str, each: Mapping[Seat, Sequence[Seat]], **named: Any) -> None:
        if any(each.values()) and all(set(own) <= {seat} for seat, own in each.items()):
            text = "this tells each player only their own name: list each seat's fellows"
            self.watch.misused("unseen whisper", text)
        called = self._among(named.get("among"))
        if uncalled := [one for own in each.values() for one in own if one not in called]:
            text = f"seat {uncalled[0]!r} is not called, so no light can tell of it"
            self.watch.misused("unseen whisper", f"{text}: list only those `among`")
        super().whisper_who(line, each, **{**named, "among": called})

    def _ask(self, question: Question, read: Callable[[Any], T]) -> Ask[T]:
        self.watch.made(question)
        self._polls += isinstance(question, Poll)
        if self._in_for_lights:
            text = f"{question.key!r} is asked inside for_lights(): ask it after the block"
            self.watch.misused("unheard with screens", text)
        return super()._ask(question, read)


class WatchedPlay(GameRun):
    def __init__(
        self, loaded_game: LoadedGame, save: Save, feels_knocks: bool, dice: Dice, watch: Watch
    ) -> None:
        self._watch = watch
        self._starts: Counter[str] = Counter()
        super().__init__(loaded_game, save, feels_knocks, dice)

    def _lay_table(self, context: SceneContext) -> Table:
        return WatchedTable(context, self._watch)

    def _aside(self, tell: Aside | None) -> list[Direction]:
        watch, direct = self._watch, self._watch.direct
        before = snapshot(self.state) if tell and watch.tries_saves else None
        directions = super()._aside(tell)
        watch.direct = direct
        if tell and before and before != snapshot(self.state):
            code = getattr(tell, "__code__", None)
            place = Place(code.co_filename, code.co_firstlineno) if code else watch.guard.last
            text = (
                "this changes the state, but the box runs it at any question: only read the state"
            )
            watch.misuses.append(Fault("unfaithful aside", place, text))
        return directions

    def _enter(self, scene: SceneFunction) -> Coroutine[Any, Any, Scene]:
        watch = self._watch
        if self.directions and isinstance(self.directions[-1], Lights):
            watch.directed(self.directions[-1])  # The scene's `return` put the lights out.
        # A long game's state grows large, so only a scene's 1st, 2nd, 4th... start is tried.
        name = getattr(scene, "__name__", "")
        self._starts[name] += 1
        if watch.tries_saves and not watch.unsavable and self._starts[name].bit_count() == 1:
            watch.unsavable = unsavable_value(self.state)
        return super()._enter(scene)


def snapshot(state: object) -> bytes:
    return msgspec.msgpack.encode(state, enc_hook=repr)
