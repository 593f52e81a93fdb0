"""The far side of the mock pins: the buttons and lights that a stand-in table works and shows."""

import errno
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from gpiozero.pins.mock import MockFactory, MockPWMPin

from device.drivers.gpio.expander import GPIO, GPPU, IODIR, IPOL, OLAT
from device.sensing.edges import Control
from device.sensing.gestures import GRAVE_HOLD, SHORT_HOLD, SQUEEZE
from device.settings.values import Wiring
from engine import Input, Seat

TAP = 0.05
SPARE = 0.1
BLOW, BETWEEN_BLOWS = 0.005, 0.2


class ContactStep(NamedTuple):
    """These contacts close or open, and then `then` seconds pass."""

    contacts: tuple[tuple[Seat, Control], ...]
    closed: bool
    then: float


@cache
def moves(pressed: Input, wiring: Wiring) -> tuple[ContactStep, ...]:
    gesture, seat = pressed
    match gesture:
        case "knock":
            sensor: tuple[tuple[Seat, Control], ...] = ((0, "knock"),)
            return (ContactStep(sensor, True, BLOW), ContactStep(sensor, False, BETWEEN_BLOWS)) * 3
        case "big" if wiring.big is None:
            return _press(SHORT_HOLD + SPARE, (1, "left"))
        case "big" | "left" | "right":
            return _press(TAP, (seat, gesture))
        case "repeat":
            return _press(SHORT_HOLD + SPARE, (0, "big"))
        case "hold":
            return _press(GRAVE_HOLD + SPARE, (seat, "right"))
        case "stop":
            return _press(SQUEEZE + SPARE, (seat, "left"), (seat, "right"))


def _press(seconds: float, *contacts: tuple[Seat, Control]) -> tuple[ContactStep, ...]:
    return ContactStep(contacts, True, seconds), ContactStep(contacts, False, TAP)


_ALL = 0xFFFF


class FakeExpanderChip:
    def __init__(self) -> None:
        self.answers = True
        self.grounded = 0  # the pins that a switch or a plug pulls low
        self.registers: dict[int, int] = {}
        self.reset()

    def reset(self) -> None:
        self.registers = {IODIR: _ALL, IPOL: 0, GPPU: 0, OLAT: 0}

    def ground(self, bit: int, grounded: bool) -> None:
        self.grounded = self.grounded & ~(1 << bit) | grounded << bit

    @property
    def driven_high(self) -> int:
        return self.registers[OLAT] & ~self.registers[IODIR]

    def read(self, register: int) -> int:
        if register != GPIO:
            return self.registers.get(register, 0)
        # The box has pull-ups of its own, so an open input is high even after a reset.
        inputs = (~self.grounded ^ self.registers[IPOL]) & self.registers[IODIR]
        return inputs | self.driven_high

    def write(self, register: int, value: int) -> None:
        self.registers[OLAT if register == GPIO else register] = value & _ALL


class FakeBus:
    def __init__(self, chips: dict[int, FakeExpanderChip]) -> None:
        self.chips = chips

    def read_word_data(self, address: int, register: int) -> int:
        return self._chip(address).read(register)

    def write_word_data(self, address: int, register: int, value: int) -> None:
        self._chip(address).write(register, value)

    def close(self) -> None:
        pass

    def _chip(self, address: int) -> FakeExpanderChip:
        if address not in self.chips or not self.chips[address].answers:
            raise OSError(errno.EIO, "no answer on the bus")
        return self.chips[address]


class ClockedMockPin(MockPWMPin):  # type: ignore[misc]
    """Stamps its edges by the board's clock, and keeps no history, which would grow for ever."""

    _state: float

    def _change_state(self, value: float) -> bool:
        changed, self._state = self._state != value, value
        self._last_change = self.factory.ticks()
        return changed


class Board:
    def __init__(self, wiring: Wiring, clock: Callable[[], float]) -> None:
        self.wiring = wiring
        self.factory = MockFactory(pin_class=ClockedMockPin)
        self.factory.ticks = clock
        # gpiozero shares these between factories, which would join one board to the next.
        self.factory.pins, self.factory._reservations = {}, defaultdict(list)
        self.bus = FakeBus({})
        self._inputs: dict[tuple[Seat, Control], Any] = {
            (0, "big"): self._pin(wiring.big),
            (0, "knock"): self._pin(wiring.knock),
        }
        self._glow = self._pin(wiring.glow)
        self._lights = {}
        for seat, pins in enumerate(wiring.header_seats, start=1):
            self._inputs[seat, "left"] = self._pin(pins.left)
            self._inputs[seat, "right"] = self._pin(pins.right)
            self._lights[seat] = self._pin(pins.light)
        for seat in wiring.seats[len(wiring.header_seats) :]:
            self.bus.chips.setdefault(wiring.on_chip(seat)[0], FakeExpanderChip())
            self.plug(seat, True)

    def set(self, seat: Seat, control: Control, closed: bool) -> None:
        """Closes or opens a contact. Seat 0 has the big button and the knock sensor."""
        if (seat, control) not in self._inputs:
            address, bits = self.wiring.on_chip(seat)
            self.bus.chips[address].ground(getattr(bits, control), closed)
        elif pin := self._inputs[seat, control]:
            pin.drive_low() if closed else pin.drive_high()

    def plug(self, seat: Seat, plugged: bool) -> None:
        """Only an expander can tell whether a handset is there."""
        address, bits = self.wiring.on_chip(seat)
        self.bus.chips[address].ground(bits.plugged, plugged)

    def lit(self, seat: Seat) -> bool:
        if seat in self._lights:
            return bool(self._lights[seat].state)
        address, bits = self.wiring.on_chip(seat)
        return bool(self.bus.chips[address].driven_high >> bits.light & 1)

    @property
    def glow(self) -> float:
        return float(self._glow.state) if self._glow else 0.0

    def _pin(self, number: int | None) -> Any:
        return None if number is None else self.factory.pin(number)
