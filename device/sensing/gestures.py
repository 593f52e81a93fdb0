"""Recognises taps, holds, squeezes and knocks in the edges, and makes the engine's events."""

from math import inf
from typing import NamedTuple

from device.sensing.edges import Control, Edge
from device.sensing.filters import Debouncer, KnockFilter, is_a_spike
from engine import Input, Seat
from engine.events import BIG, KNOCK, REPEAT, Blow, ButtonStuck, Event, Press, SlowTap

SQUEEZE = 0.5
SHORT_HOLD = 1.0
GRAVE_HOLD = 2.0
# Two quick taps and then a hold of one button also stop the game. The hold is shorter than any
# other, so that it is the same on both buttons and can tell no vote.
TAPS_BEFORE_A_STOP, LONGEST_GAP_BETWEEN_TAPS, STOPPING_HOLD = 2, 0.5, 0.8
STUCK_AFTER = 15.0
STUCK_FROM_THE_START = 2.0

LONGEST_GAP_IN_A_RUN = 1.0
THUMP_OF_THE_BIG_BUTTON = 0.15
USUAL_RING = 0.25

Timed = tuple[float, Event]


class ButtonMeaning(NamedTuple):
    """What a tap and a hold of one button mean, and how many seconds make a hold."""

    tap: Input
    hold: Input
    hold_after: float


class ButtonState:
    def __init__(self, meaning: ButtonMeaning) -> None:
        self.meaning = meaning
        self.contact = Debouncer()
        self.began = -inf
        self.spent = False  # set once this press can no longer count as a tap
        self.slow = False  # set once it is a hold, whose release is reported as a SlowTap
        self.taps = 0  # how many quick taps led up to this press
        self.tapped_at = -inf
        self.stuck = False
        self.reports_at = inf  # when to report the button as stuck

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
        seconds = STOPPING_HOLD if self.stops else self.meaning.hold_after
        return max(self.began + seconds, self.contact.firm_at)

    @property
    def stops(self) -> bool:
        return self.taps >= TAPS_BEFORE_A_STOP and self.meaning.tap != BIG


class HandsetGestures:
    """Recognises one handset's taps, holds and squeezes. Seat 0 is the box's big button."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        meanings: dict[Control, ButtonMeaning] = {"big": ButtonMeaning(BIG, REPEAT, SHORT_HOLD)}
        if seat:
            meanings = {
                "left": ButtonMeaning(Input("left", seat), BIG, SHORT_HOLD),
                "right": ButtonMeaning(Input("right", seat), Input("hold", seat), GRAVE_HOLD),
            }
        self.buttons = {control: ButtonState(meaning) for control, meaning in meanings.items()}
        self._all = tuple(self.buttons.values())
        self._squeezed_since = inf
        self.deadline = inf

    @property
    def undecided(self) -> bool:
        """Whether a press has begun that is not yet known to be a tap, a hold or a squeeze."""
        return self._squeezed_since < inf or any(button.undecided for button in self._all)

    def edge(self, edge: Edge) -> None:
        button = self.buttons[edge.control]
        button.contact.edge(edge.closed, edge.at)
        # A release can arrive late, and show that what was accepted as a press was only a spike.
        button.spent |= not edge.closed and is_a_spike(edge.at - button.began)
        if edge.found and edge.closed:
            button.contact.settle()
            button.spent = button.stuck = True
            button.reports_at = edge.at + STUCK_FROM_THE_START
        self._plan()

    def settle(self) -> Press | SlowTap | ButtonStuck | None:
        """Handles the one thing that is due at `deadline`, and returns its event, if any."""
        event = self._due(self.deadline)
        self._plan()
        return event

    def _due(self, now: float) -> Press | SlowTap | ButtonStuck | None:
        for button in self._all:
            if now >= button.contact.deadline:
                if not button.contact.settle():
                    return self._released(button)
                self._pressed(button)
                return None
        for button in self._all:
            if now >= button.holds_at:
                button.spent, button.slow = True, bool(self._seat) and not button.stops
                hold = Input("stop", self._seat) if button.stops else button.meaning.hold
                return Press(hold, button.began, by=0 if hold.seat else self._seat)
            if now >= button.reports_at:
                button.stuck, button.slow, button.reports_at = True, False, inf
                return ButtonStuck(self._seat or None)
        began, self._squeezed_since = self._squeezed_since, inf
        return Press(Input("stop", self._seat), began)

    def _pressed(self, button: ButtonState) -> None:
        button.began, button.spent = button.contact.changed_at, False
        button.reports_at = button.began + STUCK_AFTER
        follows_a_tap = button.began - button.tapped_at <= LONGEST_GAP_BETWEEN_TAPS
        button.taps = button.taps + 1 if follows_a_tap else 0
        if self._seat and self._all[0].held and self._all[1].held:
            for squeezed in self._all:
                squeezed.spent, squeezed.slow = True, False
            self._squeezed_since = button.began

    def _released(self, button: ButtonState) -> Press | SlowTap | None:
        button.stuck, button.reports_at, self._squeezed_since = False, inf, inf
        if button.slow:
            button.slow = False
            return SlowTap(button.meaning.tap, button.began)
        button.tapped_at = -inf if button.spent else button.contact.changed_at
        return None if button.spent else Press(button.meaning.tap, button.began)

    def _plan(self) -> None:
        deadline = inf
        for button in self._all:
            deadline = min(deadline, button.contact.deadline, button.holds_at, button.reports_at)
        if self._squeezed_since < inf and self._all[0].held and self._all[1].held:
            firm_at = (button.contact.firm_at for button in self._all)
            deadline = min(deadline, max(self._squeezed_since + SQUEEZE, *firm_at))
        self.deadline = deadline


class Gestures:
    """Recognises the gestures of every handset and of the knock sensor, in order of time."""

    def __init__(self, trust_knock_level: bool = True, ring: float = USUAL_RING) -> None:
        self.handsets: dict[Seat, HandsetGestures] = {}
        self.sensor = KnockFilter(trust_knock_level)
        self.ring = ring  # seconds for which the box's own loud sounds keep the sensor shaking
        self.loud_until = -inf
        self.deadline = inf
        self._busy: dict[Seat, HandsetGestures] = {}  # the handsets that have a deadline
        self._big_moved_at = -inf
        self._last_blow = -inf

    @property
    def undecided(self) -> bool:
        return any(handset.undecided for handset in self._busy.values())

    def edge(self, edge: Edge) -> list[Timed]:
        """Takes an edge, and returns the events that fell due before it."""
        events = self.tick(edge.at)
        source: KnockFilter | HandsetGestures = self.sensor
        if edge.control == "knock":
            self.sensor.edge(edge.closed, edge.at)
        else:
            if edge.control == "big":
                self._big_moved_at = edge.at
            if edge.seat not in self.handsets:
                self.handsets[edge.seat] = HandsetGestures(edge.seat)
            source = self._busy[edge.seat] = self.handsets[edge.seat]
            source.edge(edge)
        self.deadline = min(self.deadline, source.deadline)
        return events

    def forget(self, seat: Seat) -> None:
        """Drops an unplugged handset's state, so that a press under way gives no event."""
        self.handsets.pop(seat, None)
        self._busy.pop(seat, None)

    def tick(self, now: float) -> list[Timed]:
        if now < self.deadline:
            return []
        events: list[Timed] = []
        for handset in self._busy.values():
            while (at := handset.deadline) <= now:
                if event := handset.settle():
                    events.append((at, event))
        if (at := self.sensor.deadline) <= now and (began := self.sensor.settle()) is not None:
            events += [(at, event) for event in self._blow(began)]
        self._busy = {seat: h for seat, h in self._busy.items() if h.deadline < inf}
        sources: list[KnockFilter | HandsetGestures] = [self.sensor, *self._busy.values()]
        self.deadline = min(source.deadline for source in sources)
        events.sort(key=lambda timed: timed[0])
        return events

    def _blow(self, at: float) -> list[Event]:
        """Ignores a blow that the box itself caused. Two blows close together make a knock."""
        if at < max(self.loud_until + self.ring, self._big_moved_at + THUMP_OF_THE_BIG_BUTTON):
            return []
        before, self._last_blow = self._last_blow, at
        if at - before <= LONGEST_GAP_IN_A_RUN:
            return [Blow(at), Press(KNOCK, before)]
        return [Blow(at)]
