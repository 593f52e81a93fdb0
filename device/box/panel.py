"""One interface to the box's handsets and its glow, whichever driver each is on."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any, Protocol

from device.box.loop import LoopPart
from device.drivers.gpio.expander import Bus, Expanders, open_bus
from device.drivers.gpio.pins import HeaderPins, box_pin_factory
from device.drivers.pads.buzz import BuzzSets
from device.drivers.seat_pool import SeatPool
from device.sensing.edges import Inbox
from device.settings.values import Wiring
from engine import Seat
from engine.evening import Evening
from engine.events import HandsetChanged

if TYPE_CHECKING:  # It loads pygame, which bots can do without.
    from device.drivers.pads.gamepads import Gamepads


class Handsets(Protocol):
    """A driver of seats. It posts their edges to the inbox by itself."""

    @property
    def seats(self) -> Sequence[Seat]: ...

    def signal(self, seat: Seat, on: bool) -> None:
        """Turns the seat's light, or its motor, on or off."""

    def close(self) -> None:
        """Leaves every signal off."""


class HandsetPanel(LoopPart):
    """Opens the real pins and I2C bus, unless it is given a mock pin `factory` and `bus`."""

    def __init__(
        self,
        wiring: Wiring,
        inbox: Inbox,
        clock: Callable[[], float],
        factory: Any = None,
        bus: Bus | None = None,
    ) -> None:
        self.wiring = wiring
        self.header: HeaderPins | None = None
        self.expanders: Expanders | None = None
        self.gamepads: Gamepads | None = None
        self.buzz_sets: BuzzSets | None = None
        self.pool = SeatPool(len(wiring.seats) + 1)
        self.connected: list[HandsetChanged] = []  # the pads and sets that were there at the start
        self._inbox = inbox
        self._drivers: list[Handsets] = []
        self._closing = ExitStack()
        try:
            if wiring.uses_pins:
                self.header = HeaderPins(wiring, factory or box_pin_factory(), inbox, clock)
                self.add(self.header)
            if wiring.expander_seats:
                self.expanders = Expanders(wiring, bus or open_bus(), inbox, clock)
                self.add(self.expanders)
        except BaseException:
            self.close()
            raise

    def add(self, driver: Handsets) -> None:
        self._drivers.append(driver)
        self._closing.callback(driver.close)

    def open_gamepads(self) -> None:
        from device.drivers.pads.gamepads import Gamepads

        self.gamepads = Gamepads(self._inbox, self.pool)
        self.buzz_sets = BuzzSets(self._inbox, self.pool)
        # Buzz! sets first: they stay plugged in, so their numbers are the same every evening.
        for driver in (self.buzz_sets, self.gamepads):
            self.add(driver)
            self.connected += driver.connect()
            self.deadline = driver.deadline

    @property
    def seats(self) -> tuple[Seat, ...]:
        return (*self.wiring.seats, *(change.number for change in self.connected))

    def set_asleep(self, asleep: bool) -> None:
        for driver in (self.expanders, self.gamepads, self.buzz_sets):
            if driver:
                driver.rate.box_is_asleep = asleep

    def poll(self, now: float) -> None:
        if self.buzz_sets and self.gamepads:
            self.buzz_sets.poll(now)
            self.gamepads.poll(now)
            self.deadline = min(self.buzz_sets.deadline, self.gamepads.deadline)

    def signal(self, seat: Seat, on: bool) -> None:
        for driver in self._drivers:
            if seat in driver.seats:
                driver.signal(seat, on)

    def glow(self, level: float) -> None:
        if self.header:
            self.header.glow(level)

    def close(self) -> None:
        self._closing.close()


class Dozing(LoopPart):
    """Tells the panel when the box sleeps, so that it reads its buttons less often."""

    def __init__(self, panel: HandsetPanel, evening: Evening) -> None:
        self._panel, self._evening = panel, evening

    def poll(self, now: float) -> None:
        self._panel.set_asleep(self._evening.asleep)
