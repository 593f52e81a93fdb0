"""Buzz! quiz sets as handsets. Linux's hid-sony shows each as an evdev device and four LEDs."""

import os
import struct
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from pathlib import Path

from device.drivers.polling import PollRate, next_beat
from device.drivers.seat_pool import SeatPool
from device.sensing.edges import Control, Edge, Inbox
from engine import Seat
from engine.events import HandsetChanged

INPUT_DEVICES, NODES = Path("/sys/class/input"), Path("/dev/input")
BUZZ_MODELS = ((0x054C, 0x0002), (0x054C, 0x1000))  # vendor and product: wired, and wireless
HANDSETS = 4

EVENT = struct.Struct("llHHi")  # struct input_event: seconds, microseconds, type, code, value
EV_KEY, EVIOCSCLOCKID = 1, 0x400445A0
FIRST_KEY, KEYS_EACH = 0x2C0, 5
# Key 0, the red dome, is ignored: its light is inside it, and a hand hiding that would press it.
YELLOW, GREEN, ORANGE, BLUE = 1, 2, 3, 4
SIDES: dict[int, Control] = {BLUE: "left", ORANGE: "left", GREEN: "right", YELLOW: "right"}

# Seconds between reads. The system keeps the presses meanwhile.
READ_EVERY, QUIET_READ, ASLEEP_READ = 0.01, 0.04, 0.25
LOOK_EVERY = 1.0


def attached_sets() -> list[str]:
    """Returns the sets' event devices, ordered by USB socket so that a restart keeps the order."""
    found = []
    for folder in INPUT_DEVICES.glob("event*"):
        with suppress(OSError, ValueError):  # It has just been unplugged.
            ids = (folder / "device/id" / name for name in ("vendor", "product"))
            if tuple(int(file.read_text(), 16) for file in ids) in BUZZ_MODELS:
                found.append((_socket_of(folder.name), folder.name))
    return [name for _, name in sorted(found)]


def darken_every_set() -> None:
    for name in attached_sets():
        for light in _lights_of(name):
            _write(light, False)


class BuzzSet:
    """One open set. Opening it, and reading it once it is unplugged, can raise OSError."""

    def __init__(self, name: str) -> None:
        self.name, self.socket = name, _socket_of(name)
        self._file = os.open(NODES / name, os.O_RDONLY | os.O_NONBLOCK)
        self._down: set[tuple[int, int]] = set()
        self._lights: list[Path] = []
        if sys.platform == "linux":
            from fcntl import ioctl

            # Ask for monotonic timestamps, since the default is the wall clock.
            with suppress(OSError):
                ioctl(self._file, EVIOCSCLOCKID, struct.pack("i", time.CLOCK_MONOTONIC))

    def find_lights(self) -> bool:
        """Whether the lights are writable. Udev may allow that only a moment after plugging in."""
        if not self._lights:
            lights = _lights_of(self.name)
            if len(lights) == HANDSETS and all(_write(light, False) for light in lights):
                self._lights = lights
        return bool(self._lights)

    def read(self, seats: list[Seat], now: float) -> list[Edge]:
        try:
            data = os.read(self._file, 256 * EVENT.size)
        except BlockingIOError:
            return []
        if not data:
            raise OSError("it has gone")
        edges = []
        for seconds, microseconds, kind, code, value in EVENT.iter_unpack(data):
            handset, key = divmod(code - FIRST_KEY, KEYS_EACH)
            if kind == EV_KEY and 0 <= handset < len(seats) and key in SIDES:
                side = SIDES[key]
                before = self._is_closed(handset, side)
                (self._down.add if value else self._down.discard)((handset, key))
                if self._is_closed(handset, side) != before:
                    at = min(seconds + microseconds / 1e6, now)
                    edges.append(Edge(seats[handset], side, not before, at))
        return edges

    def light(self, handset: int, on: bool) -> None:
        if self._lights:
            _write(self._lights[handset], on)

    def close(self) -> None:
        for light in self._lights:
            _write(light, False)
        os.close(self._file)

    def _is_closed(self, handset: int, side: Control) -> bool:
        return any((handset, key) in self._down for key in SIDES if SIDES[key] == side)


def _socket_of(name: str) -> str:
    return (INPUT_DEVICES / name / "device/phys").read_text(errors="replace").strip()


def _lights_of(name: str) -> list[Path]:
    with suppress(OSError):
        return sorted((INPUT_DEVICES / name / "device/device/leds").glob("*::buzz[1-4]/brightness"))
    return []


def _write(light: Path, on: bool) -> bool:
    try:
        light.write_text(str(int(on)))
    except OSError:
        return False
    return True


@dataclass
class BuzzSeats:
    """The seats of one set. They are kept for it while it is unplugged."""

    seats: list[Seat]
    socket: str
    plugged: BuzzSet | None = None
    has_lights: bool | None = None
    # Sets have no serial number, so the token is cleared whenever two sets could be confused.
    token: str = ""


class BuzzSets:
    """The driver for all sets: gives them seats, posts their presses and works their lights."""

    def __init__(self, inbox: Inbox, pool: SeatPool) -> None:
        self.rate = PollRate(READ_EVERY, QUIET_READ, ASLEEP_READ)
        self._post, self._pool = inbox.post, pool
        self._groups: list[BuzzSeats] = []
        self._look_at = self.deadline = -inf

    @property
    def seats(self) -> list[Seat]:
        return [seat for group in self._groups if group.plugged for seat in group.seats]

    def connect(self) -> list[HandsetChanged]:
        """Seats newly attached sets. Returns the handsets that are new or whose lights now work."""
        known = {group.plugged.name for group in self._groups if group.plugged}
        new = []
        for name in attached_sets():
            if name not in known:
                with suppress(OSError):  # It was unplugged, or udev has not yet given access.
                    new.append(BuzzSet(name))
        # Seat first the sets that are back in their old USB sockets, so that they keep their seats.
        sockets = {group.socket for group in self._groups}
        only_one = len(known) + len(new) == 1 and len(self._groups) <= 1
        for one in sorted(new, key=lambda one: one.socket not in sockets):
            self._seat(one, "buzz" if only_one else os.urandom(8).hex())
        changes = []
        for group in self._groups:
            if group.plugged and group.has_lights != (lit := group.plugged.find_lights()):
                group.has_lights = lit
                changes += [
                    HandsetChanged(seat, True, "quiz", lit, f"{group.token}/{place}")
                    for place, seat in enumerate(group.seats)
                ]
        return changes

    def poll(self, now: float) -> None:
        if now < self.deadline:
            return
        for group in self._groups:
            self._read(group, now)
        if now >= self._look_at:
            self._look_at = next_beat(now, LOOK_EVERY)
            for change in self.connect():
                self._post(change)
        self.deadline = next_beat(now, self.rate.interval(now)) if self.seats else self._look_at

    def signal(self, seat: Seat, on: bool) -> None:
        for group in self._groups:
            if group.plugged and seat in group.seats:
                group.plugged.light(group.seats.index(seat), on)

    def close(self) -> None:
        for group in self._groups:
            self._unplug(group)

    def _seat(self, new: BuzzSet, token: str) -> None:
        empty = [group for group in self._groups if not group.plugged]
        group = min(empty, key=lambda group: group.socket != new.socket, default=None)
        if group is None and (seats := self._pool.take(HANDSETS)):
            self._groups.append(group := BuzzSeats(seats, new.socket))
        if group is None:
            new.close()
        else:
            group.plugged, group.socket, group.token = new, new.socket, group.token or token

    def _read(self, group: BuzzSeats, now: float) -> None:
        try:
            edges = group.plugged.read(group.seats, now) if group.plugged else []
        except OSError:
            self._unplug(group)
            for seat in group.seats:
                self._post(HandsetChanged(seat, False, "quiz"))
            return
        for edge in edges:
            self.rate.hurry(now)
            self._post(edge)

    def _unplug(self, group: BuzzSeats) -> None:
        if group.plugged:
            group.plugged.close()
        group.plugged = group.has_lights = None
        empty = [other for other in self._groups if not other.plugged]
        for other in empty if len(empty) > 1 else ():
            other.token = ""
