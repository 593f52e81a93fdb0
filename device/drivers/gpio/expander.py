"""Seats on MCP23017 expanders, four to a chip, polled over I2C."""

import threading
from collections.abc import Callable
from contextlib import suppress
from math import inf
from time import sleep
from typing import Protocol

from device.drivers.polling import PollRate
from device.errors import UserError
from device.sensing.edges import Control, Edge, Inbox
from device.sensing.filters import SHORTEST_LEVEL
from device.settings.pinmap import CHIP_SEATS, ChipSeat
from device.settings.values import Wiring
from engine import Seat
from engine.events import HandsetChanged

# Registers of port A. Port B follows, so one word reads or writes both.
IODIR, IPOL, GPINTEN, DEFVAL, INTCON = 0x00, 0x02, 0x04, 0x06, 0x08
GPPU, INTF, GPIO, OLAT = 0x0C, 0x0E, 0x12, 0x14
BUTTONS = sum(1 << seat.left | 1 << seat.right for seat in CHIP_SEATS)
INPUTS = 0xFFFF & ~sum(1 << seat.light for seat in CHIP_SEATS)
NOTHING_PLUGGED_IN = 0xFFFF

SWEEP_EVERY = 0.005
# While nothing moves. It must leave time to see that a tap of SHORTEST_LEVEL is no spike.
QUIET_SWEEP = 0.025
# Asleep, the chip's interrupt flags catch a tap between sweeps. They cannot tell it from a spike,
# which is harmless only when all that it can do is wake the box.
ASLEEP_SWEEP = 0.2
CHECK_EVERY = 1.0
TRIES = 3
LOST_AFTER = 0.1
SETTLING_AFTER_PLUGGING = 0.25


class Bus(Protocol):
    """The part of smbus2's SMBus that is used here."""

    def read_word_data(self, address: int, register: int, /) -> int: ...

    def write_word_data(self, address: int, register: int, value: int, /) -> None: ...

    def close(self) -> None: ...


def open_bus() -> Bus:
    from smbus2 import SMBus  # It cannot be imported on Windows.

    try:
        return SMBus(1)
    except OSError as error:
        raise UserError(
            f"cannot open the I2C bus ({error.strerror}): run `sudo make install`, then restart"
        ) from None


class ExpanderChip:
    """One MCP23017. `levels` and `lights` have one bit for each of its 16 pins."""

    def __init__(self, bus: Bus, address: int) -> None:
        self.seats: list[Seat] = []
        self.lights = 0
        self.levels = NOTHING_PLUGGED_IN
        self.working = False
        self._bus, self._address = bus, address
        self._lights_written = 0
        self._check_at = -inf
        self._failing_since = inf
        self._flagged, self._flagged_until = 0, -inf

    def sweep(self, now: float, asleep: bool = False) -> None:
        if not self.working and now < self._check_at:
            return
        for _ in range(TRIES):
            try:
                self.levels = self._exchange(now, asleep)
            except OSError:
                continue
            self.working, self._failing_since = True, inf
            return
        # Noise can outlast the tries, so the chip counts as lost only after LOST_AFTER seconds.
        self._failing_since, self._check_at = min(self._failing_since, now), now
        if not self.working or now - self._failing_since >= LOST_AFTER:
            self.levels, self.working, self._check_at = NOTHING_PLUGGED_IN, False, now + CHECK_EVERY

    def _exchange(self, now: float, asleep: bool) -> int:
        """Sets the chip up if it needs it, writes the lights, and returns the pins' levels."""
        bus, address = self._bus, self._address
        if now >= self._check_at or not self.working:
            # A chip that was reset has forgotten that its lights are outputs.
            if not self.working or bus.read_word_data(address, IODIR) != INPUTS:
                self._set_up()
            self._check_at = now + CHECK_EVERY
        if (lights := self.lights) != self._lights_written:
            bus.write_word_data(address, OLAT, lights)
            self._lights_written = lights
        if asleep and (flagged := bus.read_word_data(address, INTF) & BUTTONS):
            self._flagged, self._flagged_until = flagged, now + SHORTEST_LEVEL
        levels = self._read()  # This clears the flags.
        # I2C has no checksum, so a bit counts as changed only if a second read agrees.
        unsure = 0 if levels == self.levels else levels ^ self._read()
        levels = levels & ~unsure | self.levels & unsure
        return levels & ~self._flagged if now < self._flagged_until else levels

    def _read(self) -> int:
        return self._bus.read_word_data(self._address, GPIO) | ~INPUTS & 0xFFFF

    def _set_up(self) -> None:
        # Clear the output latch first, so that no light flashes as its pin becomes an output.
        self._lights_written = 0
        flag_presses = (DEFVAL, BUTTONS), (INTCON, BUTTONS), (GPINTEN, BUTTONS)
        settings = (OLAT, 0), (IPOL, 0), (GPPU, INPUTS), *flag_presses, (IODIR, INPUTS)
        for register, value in settings:
            self._bus.write_word_data(self._address, register, value)
            if self._bus.read_word_data(self._address, register) != value:
                raise OSError("the chip did not keep its settings")


class HandsetSocket:
    """Turns one seat's bits into edges. It ignores them briefly after a plug goes in or out."""

    def __init__(self, seat: Seat, bits: ChipSeat, chip: ExpanderChip, inbox: Inbox) -> None:
        self.chip, self.bits = chip, bits
        self._seat, self._post = seat, inbox.post
        self._buttons: dict[Control, int] = {"left": bits.left, "right": bits.right}
        self._plugged = True
        self.settles_at: float | None = -inf
        self.levels = chip.levels

    def look(self, now: float, before: float) -> None:
        """Posts what has changed. `before` is the time of the previous sweep."""
        levels = self.chip.levels
        changed, self.levels = levels ^ self.levels, levels
        if self.settles_at is not None and now < self.settles_at:
            return
        fresh, self.settles_at = self.settles_at is not None, None
        if self._plugged != (plugged := not levels >> self.bits.plugged & 1):
            self._plugged, self.settles_at = plugged, now + SETTLING_AFTER_PLUGGING
            self._post(HandsetChanged(self._seat, plugged))
        elif plugged:
            for control, bit in self._buttons.items():
                closed, moved = not levels >> bit & 1, changed >> bit & 1
                if closed and (moved or fresh):
                    self._post(Edge(self._seat, control, True, now, found=not moved))
                elif moved and not fresh:
                    # Date the release at the previous sweep, or a spike could pass for a press.
                    self._post(Edge(self._seat, control, False, before))


class Expanders:
    """Polls every chip. `start` does so on a thread, so that a slow save loses no tap."""

    def __init__(self, wiring: Wiring, bus: Bus, inbox: Inbox, clock: Callable[[], float]) -> None:
        self.seats = wiring.seats[len(wiring.header_seats) :]
        self._bus, self._clock = bus, clock
        self.chips: dict[int, ExpanderChip] = {}
        self._sockets: dict[Seat, HandsetSocket] = {}
        for seat in self.seats:
            address, bits = wiring.on_chip(seat)
            if address not in self.chips:
                self.chips[address] = ExpanderChip(bus, address)
                self.chips[address].sweep(clock())
            self.chips[address].seats.append(seat)
            self._sockets[seat] = HandsetSocket(seat, bits, self.chips[address], inbox)
        self.rate = PollRate(SWEEP_EVERY, QUIET_SWEEP, ASLEEP_SWEEP)
        self._settling = True
        self._sweeps = 0
        self._swept_at = -inf
        self._closing = False
        self._thread: threading.Thread | None = None
        self.sweep()

    def start(self) -> None:
        self._thread = threading.Thread(target=self._keep_sweeping, name="expanders", daemon=True)
        self._thread.start()

    def sweep(self) -> None:
        now = self._clock()
        # Cap the previous sweep's age, so that a tap during a stall is not taken for a spike.
        before, self._swept_at = max(self._swept_at, now - 2 * SWEEP_EVERY), now
        moved = self._settling
        for chip in self.chips.values():
            levels = chip.levels
            chip.sweep(now, self.rate.box_is_asleep)
            moved |= chip.levels != levels
        self._sweeps += 1
        if moved:
            self.rate.hurry(now)
            self._post_changes(now, before)

    def _post_changes(self, now: float, before: float) -> None:
        changed = [
            socket
            for socket in self._sockets.values()
            if socket.levels != socket.chip.levels or socket.settles_at is not None
        ]
        # Presses seen in one sweep are a tie. Vary the order, so that no seat always wins.
        first, backwards = divmod(self._sweeps % (2 * len(changed) or 1), 2)
        order = changed[first:] + changed[:first]
        for socket in reversed(order) if backwards else order:
            socket.look(now, before)
        self._settling = any(socket.settles_at is not None for socket in changed)

    def signal(self, seat: Seat, on: bool) -> None:
        chip, bit = self._sockets[seat].chip, self._sockets[seat].bits.light
        chip.lights = chip.lights & ~(1 << bit) | on << bit
        self.rate.hurry(self._clock())

    def close(self) -> None:
        self._closing = True
        if self._thread:
            self._thread.join()
        for address in self.chips:
            with suppress(OSError):
                self._bus.write_word_data(address, OLAT, 0)
        self._bus.close()

    def _keep_sweeping(self) -> None:
        while not self._closing:
            self.sweep()
            sleep(self.rate.interval(self._swept_at))
