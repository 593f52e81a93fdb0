"""The far side of the mock pins: the buttons and lights that a stand-in table works and shows."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin

from device.sensing.edges import Control
from device.settings.values import Wiring
from device.simulators.fake_chip import FakeBus, FakeChip
from engine import Seat


class BoardPin(MockPWMPin):  # type: ignore[misc]
    """Stamps its edges by the board's clock, and keeps no history, which would grow for ever."""

    _state: float

    def _change_state(self, value: float) -> bool:
        changed, self._state = self._state != value, value
        self._last_change = self.factory.ticks()
        return changed


class Board:
    def __init__(self, wiring: Wiring, clock: Callable[[], float]) -> None:
        self.wiring = wiring
        self.factory = MockFactory(pin_class=BoardPin)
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
            self.bus.chips.setdefault(wiring.on_chip(seat)[0], FakeChip())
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
