"""Mock hardware for the simulators: pins, expander chips, and the presses that make each input."""

import errno
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from gpiozero.pins.mock import MockFactory, MockPWMPin

from device.drivers.gpio.expander import DEFVAL, GPINTEN, GPIO, INTCON, INTF, IODIR, IPOL, OLAT
from device.sensing.edges import Control
from device.sensing.gestures import GRAVE_HOLD, SHORT_HOLD, SQUEEZE
from device.settings.values import Wiring
from engine import Input, Seat

TAP = 0.05
SPARE = 0.1
BLOW, BETWEEN_BLOWS = 0.005, 0.2

_ALL = 0xFFFF


class ContactStep(NamedTuple):
    """One step of making an input: close or open these contacts, and wait `then` seconds."""

    contacts: tuple[tuple[Seat, Control], ...]
    closed: bool
    then: float


@cache
def moves(pressed: Input, wiring: Wiring, in_a_talk: bool = False) -> tuple[ContactStep, ...]:
    """Returns the steps by which a hand would make this input on a box with this wiring."""
    gesture, seat = pressed
    match gesture:
        case "knock":
            sensor: tuple[tuple[Seat, Control], ...] = ((0, "knock"),)
            return (ContactStep(sensor, True, BLOW), ContactStep(sensor, False, BETWEEN_BLOWS)) * 3
        case "big" if wiring.big is None:
            hands = wiring.seats if in_a_talk else (1,)  # One lap alone cannot end a talk.
            return _press(SHORT_HOLD + SPARE, *((hand, "left") for hand in hands))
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


class FakeExpanderChip:
    """The registers of an MCP23017."""

    def __init__(self) -> None:
        self.answers = True
        self.grounded = 0  # the pins that a switch or a plug pulls low
        self.reset()

    def reset(self) -> None:
        self.registers = defaultdict(int, {IODIR: _ALL})

    def ground(self, bit: int, grounded: bool) -> None:
        self.grounded = self.grounded & ~(1 << bit) | grounded << bit
        self.registers[INTF] |= self._interrupting()

    @property
    def driven_high(self) -> int:
        return self.registers[OLAT] & ~self.registers[IODIR]

    def read(self, register: int) -> int:
        if register != GPIO:
            return self.registers[register]
        self.registers[INTF] = self._interrupting()
        # The box has pull-ups of its own, so an open input is high even after a reset.
        inputs = (~self.grounded ^ self.registers[IPOL]) & self.registers[IODIR]
        return inputs | self.driven_high

    def write(self, register: int, value: int) -> None:
        self.registers[OLAT if register == GPIO else register] = value & _ALL

    def _interrupting(self) -> int:
        """The pins that differ from their default, where that is set to raise an interrupt."""
        registers = self.registers
        return (~self.grounded ^ registers[DEFVAL]) & registers[INTCON] & registers[GPINTEN]


class FakeBus:
    """An I2C bus with fake chips on it, by address."""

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
    """A mock pin that stamps edges by the board's clock, and keeps no ever-growing history."""

    _state: float

    def _change_state(self, value: float) -> bool:
        changed, self._state = self._state != value, value
        self._last_change = self.factory.ticks()
        return changed


class MockBoard:
    """A box's mock wiring, on which a simulator presses the buttons and reads the lights."""

    def __init__(self, wiring: Wiring, clock: Callable[[], float]) -> None:
        self.wiring = wiring
        self.factory = MockFactory(pin_class=ClockedMockPin)
        self.factory.ticks = clock
        # gpiozero shares pins and reservations between factories. Give each board its own.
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
        """Plugs a handset in or out. Only seats on an expander can sense that."""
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
