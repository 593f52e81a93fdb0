"""USB and Bluetooth gamepads as handsets: the shoulders are the buttons, and rumble the light."""

from contextlib import suppress
from math import inf

from device.drivers.pads.buzz_set import HANDSETS, attached_sets
from device.drivers.pads.pad import MAPPED_EVENTS, RAW_EVENTS, Identity, Pad, attached_pads
from device.drivers.sdl import Listener, pygame
from device.drivers.seat_pool import SeatPool
from device.sensing.edges import Inbox
from device.sensing.spacing import Spacer
from engine import Seat
from engine.events import HandsetChanged

READ_EVERY = 0.01
LOOK_EVERY = 1.0  # while there is no pad to read


def gamepads_connected() -> int:
    """Each handset of a Buzz! set counts as one."""
    return len(attached_pads()) + HANDSETS * len(attached_sets())


class Gamepads:
    """Seats pads in the order in which they come."""

    def __init__(self, inbox: Inbox, pool: SeatPool) -> None:
        self._post, self._pool = inbox.post, pool
        self._pads: dict[Seat, Pad] = {}
        self._last_in: dict[Seat, Identity] = {}
        self._clones: set[Identity] = set()  # Cheap pads may all give one serial number.
        self._spacer = Spacer()
        plugging = (pygame.JOYDEVICEADDED, pygame.JOYDEVICEREMOVED)
        self._events = Listener((*plugging, *MAPPED_EVENTS, *RAW_EVENTS))
        self.deadline = -inf

    @property
    def seats(self) -> list[Seat]:
        return list(self._pads)

    @property
    def unusual_sides(self) -> dict[Seat, str]:
        """Which buttons are left and right, where they may not be the shoulders."""
        return {seat: pad.sides.unusual for seat, pad in self._pads.items() if pad.sides.unusual}

    def connect(self) -> list[HandsetChanged]:
        """Seats every pad that has no seat yet."""
        new = []
        for instance, index in attached_pads().items():
            if self._seat_of(instance) is None:
                with suppress(pygame.error):  # It has gone again.
                    new.append(Pad(index))
        identities = [pad.identity for pad in [*self._pads.values(), *new]]
        self._clones.update(each for each in identities if identities.count(each) > 1)
        return [change for pad in new if (change := self._seat(pad))]

    def poll(self, now: float) -> None:
        if now < self.deadline:
            return
        events = self._events.take()
        for event in events:
            if event.type != pygame.JOYDEVICEADDED and (seat := self._seat_of(event.instance_id)):
                self._follow(seat, event)
        # Last, so that a pad that went and came back since the last look finds its seat free.
        if any(event.type == pygame.JOYDEVICEADDED for event in events):
            for change in self.connect():
                self._post(change)
        for edge in self._spacer.due(now):
            self._post(edge)
        for pad in self._pads.values():
            if pad.rumbling:
                pad.rumble(True)
        self.deadline = now + (READ_EVERY if self._pads else LOOK_EVERY)

    def signal(self, seat: Seat, on: bool) -> None:
        self._pads[seat].rumble(on)

    def close(self) -> None:
        while self._pads:
            self._pads.popitem()[1].close()

    def _follow(self, seat: Seat, event: pygame.event.Event) -> None:
        pad = self._pads[seat]
        if event.type == pygame.JOYDEVICEREMOVED:
            self._unseat(seat).close()
            self._post(HandsetChanged(seat, False, "pad"))
        elif change := pad.change(event):
            self._spacer.add(seat, *change)

    def _seat(self, pad: Pad) -> HandsetChanged | None:
        """Its number says nothing of who holds it. The engine goes by its token, or else asks."""
        free = [seat for seat in self._last_in if seat not in self._pads]
        its_own = [seat for seat in free if self._last_in[seat] == pad.identity]
        seat = min(its_own or free or self._pool.take(), default=None)
        if seat is None:
            pad.close()
            return None
        self._pads[seat], self._last_in[seat] = pad, pad.identity
        is_unique = pad.identity.mark and pad.identity not in self._clones
        return HandsetChanged(
            seat, True, "pad", pad.can_rumble, "/".join(pad.identity) if is_unique else ""
        )

    def _unseat(self, seat: Seat) -> Pad:
        self._spacer.forget(seat)
        self._pads[seat].rumble(False)
        return self._pads.pop(seat)

    def _seat_of(self, instance: int) -> Seat | None:
        return next((seat for seat, pad in self._pads.items() if pad.instance == instance), None)
