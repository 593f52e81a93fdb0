"""Buzz! quiz sets as handsets: four seats and four private lights from each plug."""

import os
from contextlib import suppress
from dataclasses import dataclass
from math import inf

from device.drivers.pads.buzz_set import HANDSETS, BuzzSet, attached_sets
from device.drivers.seat_pool import SeatPool
from device.sensing.edges import Edge, Inbox
from engine import Seat
from engine.events import HandsetChanged

READ_EVERY = 0.01
LOOK_EVERY = 1.0


@dataclass
class Quartet:
    """The seats of one set, which wait for it while it is unplugged."""

    seats: list[Seat]
    socket: str
    plugged: BuzzSet | None = None
    has_lights: bool | None = None
    token: str = ""  # Sets have no serial number, so only one that can be no other is known again.


class BuzzSets:
    def __init__(self, inbox: Inbox, pool: SeatPool) -> None:
        self._post, self._pool = inbox.post, pool
        self._quartets: list[Quartet] = []
        self._look_at = self.deadline = -inf

    @property
    def seats(self) -> list[Seat]:
        return [seat for four in self._quartets if four.plugged for seat in four.seats]

    def connect(self) -> list[HandsetChanged]:
        """Seats every set that has no seats yet, and tells of lights that have begun to work."""
        known = {four.plugged.name for four in self._quartets if four.plugged}
        new = []
        for name in attached_sets():
            if name not in known:
                with suppress(OSError):  # It has gone again, or is not yet ours to open.
                    new.append(BuzzSet(name))
        # Those in their old sockets go first, so that no other set takes their seats.
        sockets = {four.socket for four in self._quartets}
        only_one = len(known) + len(new) == 1 and len(self._quartets) <= 1
        for one in sorted(new, key=lambda one: one.socket not in sockets):
            self._seat(one, "buzz" if only_one else os.urandom(8).hex())
        changes = []
        for four in self._quartets:
            if four.plugged and four.has_lights != (lit := four.plugged.find_lights()):
                four.has_lights = lit
                changes += [
                    HandsetChanged(seat, True, "quiz", lit, f"{four.token}/{place}")
                    for place, seat in enumerate(four.seats)
                ]
        return changes

    def poll(self, now: float) -> None:
        if now < self.deadline:
            return
        for four in self._quartets:
            self._read(four, now)
        if now >= self._look_at:
            self._look_at = now + LOOK_EVERY
            for change in self.connect():
                self._post(change)
        self.deadline = now + READ_EVERY if self.seats else self._look_at

    def signal(self, seat: Seat, on: bool) -> None:
        for four in self._quartets:
            if four.plugged and seat in four.seats:
                four.plugged.light(four.seats.index(seat), on)

    def close(self) -> None:
        for four in self._quartets:
            self._unplug(four)

    def _seat(self, new: BuzzSet, token: str) -> None:
        empty = [four for four in self._quartets if not four.plugged]
        four = min(empty, key=lambda four: four.socket != new.socket, default=None)
        if four is None and (seats := self._pool.take(HANDSETS)):
            self._quartets.append(four := Quartet(seats, new.socket))
        if four is None:
            new.close()
        else:
            four.plugged, four.socket, four.token = new, new.socket, four.token or token

    def _read(self, four: Quartet, now: float) -> None:
        try:
            moves = four.plugged.read() if four.plugged else []
        except OSError:
            self._unplug(four)
            # Nobody means four players to go at once, so the game pauses, as for a lost pad.
            for seat in four.seats:
                self._post(HandsetChanged(seat, False, "quiz"))
            return
        for handset, control, closed, at in moves:
            if handset < len(four.seats):
                self._post(Edge(four.seats[handset], control, closed, min(at, now)))

    def _unplug(self, four: Quartet) -> None:
        if four.plugged:
            four.plugged.close()
        four.plugged = four.has_lights = None
        empty = [other for other in self._quartets if not other.plugged]
        for other in empty if len(empty) > 1 else ():
            other.token = ""
