"""Remembers the last answer, so that a double tap or a late press does not answer the next."""

from collections.abc import Sequence
from math import inf

from engine.events import BIG, AnyPress, Input, ListChoice, Seat, hand_of

SECOND_TAP = 0.7


class DoubleTapFilter:
    def __init__(self, speed: float) -> None:
        self._speed = speed
        self._last: Input = BIG
        self._pressed_at = self._closed_at = -inf
        self._closed_by: Seat | None = None
        self._could_answer: Sequence[Input] = ()
        self.secret_ended_at = -inf  # a press begun before this may have been meant as a vote

    def note_press(self, pressed: Input, now: float) -> None:
        self._last, self._pressed_at = pressed, now

    def note_close(self, could_answer: Sequence[Input], by: Seat | None, now: float) -> None:
        """`by` is the seat whose press closed the question: 0 for the box, None for the clock."""
        self._could_answer, self._closed_by, self._closed_at = could_answer, by, now

    def ends(self, inputs: Sequence[Input]) -> float:
        """The time until which any of these inputs would be ignored as a double tap."""
        if not inputs:
            return -inf
        # Filter by player, not by button: else the reply to a second press would reveal the first.
        last = self._last
        same_hand = any(one.seat == last.seat if one.seat else one == last for one in inputs)
        return self._pressed_at + (SECOND_TAP if same_hand else SECOND_TAP / self._speed)

    def ignores(self, press: AnyPress, now: float) -> bool:
        # A choice names its list, so it cannot be a stray second tap.
        return now < self.ends([press.input]) and not isinstance(press, ListChoice)

    def is_late(self, press: AnyPress, seconds: float) -> bool:
        """Whether the press may be another player's late answer to the last question."""
        long_after = press.began >= self._closed_at + seconds / self._speed
        if long_after or hand_of(press) == self._closed_by:
            return False
        seat = press.input.seat
        return any(one.seat == seat if seat else one == press.input for one in self._could_answer)
