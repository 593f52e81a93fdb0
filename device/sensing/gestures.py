"""Turns every edge in the box into the events that the host understands. Pure."""

from math import inf
from operator import attrgetter

from device.sensing.buttons import Handset
from device.sensing.edges import Edge
from device.sensing.filters import KnockFilter
from engine import Seat
from engine.events import KNOCK, Blow, Event, Press

LONGEST_GAP_IN_A_RUN = 1.0
THUMP_OF_THE_BIG_BUTTON = 0.15
USUAL_RING = 0.25

Timed = tuple[float, Event]


class Gestures:
    def __init__(self, trust_knock_level: bool = True, ring: float = USUAL_RING) -> None:
        self.handsets: dict[Seat, Handset] = {}
        self.sensor = KnockFilter(trust_knock_level)
        self.ring = ring  # how long the sensor goes on after one of the box's own loud sounds
        self.loud_until = -inf
        self.deadline = inf
        self._busy: dict[Seat, Handset] = {}
        self._big_moved_at = -inf
        self._last_blow = -inf

    @property
    def undecided(self) -> bool:
        return any(handset.undecided for handset in self._busy.values())

    def edge(self, edge: Edge) -> list[Timed]:
        """Returns what was completed before this edge."""
        events = self.tick(edge.at)
        source: KnockFilter | Handset = self.sensor
        if edge.control == "knock":
            self.sensor.edge(edge.closed, edge.at)
        else:
            if edge.control == "big":
                self._big_moved_at = edge.at
            if edge.seat not in self.handsets:
                self.handsets[edge.seat] = Handset(edge.seat)
            source = self._busy[edge.seat] = self.handsets[edge.seat]
            source.edge(edge)
        self.deadline = min(self.deadline, source.deadline)
        return events

    def forget(self, seat: Seat) -> None:
        """A handset that is pulled out in the middle of a press has pressed nothing."""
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
        self.deadline = min(
            [self.sensor.deadline, *map(attrgetter("deadline"), self._busy.values())]
        )
        events.sort(key=lambda timed: timed[0])
        return events

    def _blow(self, at: float) -> list[Event]:
        if at < max(self.loud_until + self.ring, self._big_moved_at + THUMP_OF_THE_BIG_BUTTON):
            return []
        before, self._last_blow = self._last_blow, at
        if at - before <= LONGEST_GAP_IN_A_RUN:
            return [Blow(at), Press(KNOCK, before)]
        return [Blow(at)]
