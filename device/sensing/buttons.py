"""Turns the edges of one handset, or of the big button, into taps, holds and squeezes."""

from math import inf
from typing import NamedTuple

from device.sensing.edges import Control, Edge
from device.sensing.filters import Debouncer, is_a_spike
from engine import Input, Seat
from engine.events import BIG, REPEAT, Press, SlowTap, Stuck

SQUEEZE = 0.5
SHORT_HOLD = 1.0
GRAVE_HOLD = 2.0
STUCK_AFTER = 15.0
STUCK_FROM_THE_START = 2.0


class TapAndHold(NamedTuple):
    tap: Input
    hold: Input
    hold_after: float


class Button:
    def __init__(self, meaning: TapAndHold) -> None:
        self.meaning = meaning
        self.contact = Debouncer()
        self.began = -inf
        self.spent = False  # this press has become something else, and can no longer be a tap
        self.slow = False  # it has become a hold and nothing else
        self.stuck = False
        self.reports_at = inf

    @property
    def held(self) -> bool:
        return self.contact.down and self.contact.closed and not self.stuck

    @property
    def undecided(self) -> bool:
        return self.contact.deadline < inf or (self.contact.down and (self.slow or not self.spent))

    @property
    def holds_at(self) -> float:
        if self.spent or not self.held:
            return inf
        return max(self.began + self.meaning.hold_after, self.contact.firm_at)


class Handset:
    """Seat 0 is the box itself, whose one button is the big one."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        meanings: dict[Control, TapAndHold] = {"big": TapAndHold(BIG, REPEAT, SHORT_HOLD)}
        if seat:
            meanings = {
                "left": TapAndHold(Input("left", seat), BIG, SHORT_HOLD),
                "right": TapAndHold(Input("right", seat), Input("hold", seat), GRAVE_HOLD),
            }
        self.buttons = {control: Button(meaning) for control, meaning in meanings.items()}
        self._all = tuple(self.buttons.values())
        self._squeezed_since = inf
        self.deadline = inf

    @property
    def undecided(self) -> bool:
        """A press has begun, and is not yet a tap, a hold or a squeeze."""
        return self._squeezed_since < inf or any(button.undecided for button in self._all)

    def edge(self, edge: Edge) -> None:
        button = self.buttons[edge.control]
        button.contact.edge(edge.closed, edge.at)
        # News of an opening can come after the closing has been taken for a press.
        button.spent |= not edge.closed and is_a_spike(edge.at - button.began)
        if edge.found and edge.closed:
            button.contact.settle()
            button.spent = button.stuck = True
            button.reports_at = edge.at + STUCK_FROM_THE_START
        self._plan()

    def settle(self) -> Press | SlowTap | Stuck | None:
        """Does the one thing that is due at `deadline`."""
        event = self._due(self.deadline)
        self._plan()
        return event

    def _due(self, now: float) -> Press | SlowTap | Stuck | None:
        for button in self._all:
            if now >= button.contact.deadline:
                if not button.contact.settle():
                    return self._released(button)
                self._pressed(button)
                return None
        for button in self._all:
            if now >= button.holds_at:
                button.spent, button.slow = True, bool(self._seat)
                hold = button.meaning.hold
                return Press(hold, button.began, by=0 if hold.seat else self._seat)
            if now >= button.reports_at:
                button.stuck, button.slow, button.reports_at = True, False, inf
                return Stuck(self._seat or None)
        began, self._squeezed_since = self._squeezed_since, inf
        return Press(Input("stop", self._seat), began)

    def _pressed(self, button: Button) -> None:
        button.began, button.spent = button.contact.changed_at, False
        button.reports_at = button.began + STUCK_AFTER
        if self._seat and self._all[0].held and self._all[1].held:
            for squeezed in self._all:
                squeezed.spent, squeezed.slow = True, False
            self._squeezed_since = button.began

    def _released(self, button: Button) -> Press | SlowTap | None:
        button.stuck, button.reports_at, self._squeezed_since = False, inf, inf
        if button.slow:
            button.slow = False
            return SlowTap(button.meaning.tap, button.began)
        return None if button.spent else Press(button.meaning.tap, button.began)

    def _plan(self) -> None:
        deadline = inf
        for button in self._all:
            deadline = min(deadline, button.contact.deadline, button.holds_at, button.reports_at)
        if self._squeezed_since < inf and self._all[0].held and self._all[1].held:
            firm_at = (button.contact.firm_at for button in self._all)
            deadline = min(deadline, max(self._squeezed_since + SQUEEZE, *firm_at))
        self.deadline = deadline
