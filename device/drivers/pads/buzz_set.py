"""One Buzz! set, as Linux's hid-sony driver shows it: an evdev device and four LEDs."""

import os
import struct
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from device.sensing.edges import Control

INPUT_DEVICES, NODES = Path("/sys/class/input"), Path("/dev/input")
MODELS = ((0x054C, 0x0002), (0x054C, 0x1000))  # vendor and product: wired, and wireless
HANDSETS = 4

EVENT = struct.Struct("llHHi")  # struct input_event: seconds, microseconds, type, code, value
EV_KEY, EVIOCSCLOCKID = 1, 0x400445A0
FIRST_KEY, KEYS_EACH = 0x2C0, 5
# Key 0 is the red dome. It does nothing, since a hand that hides its light would press it.
YELLOW, GREEN, ORANGE, BLUE = 1, 2, 3, 4
SIDES: dict[int, Control] = {BLUE: "left", ORANGE: "left", GREEN: "right", YELLOW: "right"}


class ButtonChange(NamedTuple):
    handset: int
    control: Control
    closed: bool
    at: float


def attached_sets() -> list[str]:
    """Their event devices, in the order of their USB sockets, which outlasts a restart."""
    found = []
    for folder in INPUT_DEVICES.glob("event*"):
        with suppress(OSError, ValueError):  # It has gone again.
            ids = (folder / "device/id" / name for name in ("vendor", "product"))
            if tuple(int(file.read_text(), 16) for file in ids) in MODELS:
                found.append((_socket_of(folder.name), folder.name))
    return [name for _, name in sorted(found)]


def darken_every_set() -> None:
    for name in attached_sets():
        for light in _lights_of(name):
            _write(light, False)


class BuzzSet:
    """Raises OSError if it cannot be opened, and from `read` once it is unplugged."""

    def __init__(self, name: str) -> None:
        self.name, self.socket = name, _socket_of(name)
        self._file = os.open(NODES / name, os.O_RDONLY | os.O_NONBLOCK)
        self._down: set[tuple[int, int]] = set()
        self._lights: list[Path] = []
        if sys.platform == "linux":
            from fcntl import ioctl

            # Events are otherwise stamped by the wall clock.
            with suppress(OSError):
                ioctl(self._file, EVIOCSCLOCKID, struct.pack("i", time.CLOCK_MONOTONIC))

    def find_lights(self) -> bool:
        """Whether they can be lit. Udev may give us leave a moment after the buttons appear."""
        if not self._lights:
            lights = _lights_of(self.name)
            if len(lights) == HANDSETS and all(_write(light, False) for light in lights):
                self._lights = lights
        return bool(self._lights)

    def read(self) -> list[ButtonChange]:
        try:
            data = os.read(self._file, 256 * EVENT.size)
        except BlockingIOError:
            return []
        if not data:
            raise OSError("it has gone")
        moves = []
        for seconds, microseconds, kind, code, value in EVENT.iter_unpack(data):
            handset, key = divmod(code - FIRST_KEY, KEYS_EACH)
            if kind == EV_KEY and 0 <= handset < HANDSETS and key in SIDES:
                side = SIDES[key]
                before = self._is_closed(handset, side)
                (self._down.add if value else self._down.discard)((handset, key))
                if self._is_closed(handset, side) != before:
                    moves.append(
                        ButtonChange(handset, side, not before, seconds + microseconds / 1e6)
                    )
        return moves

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
