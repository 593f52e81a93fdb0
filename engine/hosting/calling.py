"""Finds out who holds which handset, by calling names and waiting for each owner to press."""

from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from engine.events import Input, Seat
from engine.hosting.room import RoomState
from engine.narration.script import Say
from engine.scenes.directions import Direction
from engine.scenes.questions import TAP, Ask, Question
from engine.scenes.table import Table

T = TypeVar("T")

SECONDS_TO_ANSWER = 6
# A call stays open so long, in case the first press was someone else's mistake.
SHORTEST_CALL, SECONDS_AFTER_A_PRESS = 2.0, 1.0
MOST_CALLS = 2


class RollCallQuestion(Question):
    """Its value lists the seats that pressed right. The big button adds 0, and closes it."""

    late_for = 0.0

    def __init__(self, name: Say, among: Sequence[Seat]) -> None:
        super().__init__("roll-call", name, ("right", "big"), among, SECONDS_TO_ANSWER)
        self.value = []
        self._due: float = SECONDS_TO_ANSWER

    def take(self, pressed: Input, at: float) -> list[Direction]:
        if pressed.seat not in self.value:
            self.value.append(pressed.seat)
            self._due = max(SHORTEST_CALL, at + SECONDS_AFTER_A_PRESS)
        self.closed = not pressed.seat
        return [TAP]

    def answered(self) -> Iterable[Seat]:
        return list(self.value)

    def due(self, away: Collection[Seat]) -> float:
        return self._due


class SelfClosingQuestion(Question):
    """Also closes, with None, as soon as it has been put and `condition` holds."""

    def __init__(self, condition: Callable[[], bool], *question: Any) -> None:
        super().__init__(*question)
        self._condition = condition

    def due(self, away: Collection[Seat]) -> float:
        return 0.0 if self._condition() else super().due(away)


async def call_roll(
    table: Table, room: RoomState, names: Mapping[T, str], among: Callable[[T], Sequence[Seat]]
) -> tuple[dict[T, Seat], bool]:
    """Returns who answered to each name, and whether the big button cut the roll short.

    Two presses at one name, or one handset answering to two, has those names called again.
    """
    answered: dict[T, Seat] = {}
    waiting, silences, mix_ups = deque(names), Counter[T](), Counter[T]()
    while waiting:
        who = waiting.popleft()
        if set(among(who)) <= set(answered.values()):
            continue
        seats = await Ask(
            RollCallQuestion(room.say("roll-call", name=names[who]), among(who)), list
        )
        pressed = [seat for seat in seats if seat]
        doubted = [other for other, seat in answered.items() if seat in pressed]
        if len(pressed) == 1 and not doubted:
            answered[who] = pressed[0]
        elif pressed:
            table.say("roll-call.mix-up")
            for each in [*doubted, who]:
                answered.pop(each, None)
                mix_ups[each] += 1
                if mix_ups[each] <= MOST_CALLS:
                    waiting.appendleft(each)
            continue  # Even if big was pressed too, a name that is in doubt is called again.
        else:
            silences[who] += 1
            waiting.extend([who] if silences[who] < MOST_CALLS else [])
        if 0 in seats:
            return answered, True
    return answered, False
