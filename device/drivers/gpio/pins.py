"""The header's pins through gpiozero: buttons, the knock line, the private lights and the glow."""

import os
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

from gpiozero import Device, InputDevice, OutputDevice, PWMOutputDevice
from gpiozero.pins.mock import MockFactory

from device.drivers.gpio.hardware_pwm import open_hardware_pwm
from device.errors import UserError
from device.sensing.edges import Control, Edge, Inbox
from device.settings.values import Wiring
from engine import Seat

GLOW_HERTZ = 400
OLDEST_NEWS = 60.0
# Each claim of an input wakes lgpio's alert thread, unless that is just falling asleep. If it
# misses them all, no edge is ever reported. So the claims are spread over this long.
CLAIMING_TAKES = 0.1


def box_pin_factory() -> Any:
    """lgpio on the header's chip. gpiozero chooses only if the environment tells it to."""
    try:
        if os.environ.get("GPIOZERO_PIN_FACTORY", "lgpio") != "lgpio":
            Device.ensure_pin_factory()
            return Device.pin_factory
        from device.drivers.gpio.header_chip import open_header_chip

        return open_header_chip()
    except UserError:
        raise
    except Exception as error:  # A factory is anybody's code, and may raise anything.
        raise _unusable(error) from None


def _unusable(error: Exception) -> UserError:
    cause = " ".join(str(error).split()) or type(error).__name__
    named = "GPIOZERO_PIN_FACTORY" in os.environ
    remedy = "check GPIOZERO_PIN_FACTORY" if named else "restart the Pi, or install again"
    return UserError(f"cannot use the pins ({cause}): {remedy}")


class Contact:
    """One input. gpiozero's own debounce is left off: on lgpio it would erase every knock."""

    def __init__(
        self, device: Any, seat: Seat, control: Control, inbox: Inbox, clock: Callable[[], float]
    ) -> None:
        self._device, self._seat, self._control = device, seat, control
        self._post, self._clock = inbox.post, clock
        # Setting these later would free the line, which can put all lgpio's alerts to sleep.
        device.pin.bounce = None
        device.pin.edges = "both"
        device.pin.when_changed = self._changed
        if control != "knock" and self.closed:
            inbox.post(Edge(seat, control, True, clock(), found=True))

    @property
    def closed(self) -> bool:
        return bool(self._device.is_active)

    def _changed(self, ticks: float, level: int) -> None:
        # lgpio runs every callback on one thread, which one exception would end. Keep this trivial.
        self._post(Edge(self._seat, self._control, not level, _on_our_clock(ticks, self._clock())))


def _on_our_clock(ticks: float, now: float) -> float:
    """The kernel stamps edges by the monotonic clock, but gpiozero and lgpio promise no clock."""
    if abs(now - ticks) > OLDEST_NEWS:
        ticks += now - time.time()
    return ticks if now - OLDEST_NEWS <= ticks <= now else now


class Header:
    def __init__(self, wiring: Wiring, factory: Any, inbox: Inbox, clock: Callable[[], float]):
        self._factory = factory
        self._devices = ExitStack()
        self._lights: dict[Seat, Any] = {}
        self._set_glow: Callable[[float], None] | None = None
        # gpiozero holds callbacks weakly, so a contact that nobody keeps goes silent.
        self.contacts: dict[tuple[Seat, Control], Contact] = {}
        inputs: list[tuple[Seat, Control, int | None]] = [
            (0, "big", wiring.big),
            (0, "knock", wiring.knock),
        ]
        try:
            for seat, pins in enumerate(wiring.header_seats, start=1):
                # Claimed low, which puts out any light that a killed process left on.
                self._lights[seat] = self._claim(OutputDevice, pins.light)
                inputs += [(seat, "left", pins.left), (seat, "right", pins.right)]
            wired = [(seat, control, pin) for seat, control, pin in inputs if pin is not None]
            for seat, control, pin in wired:
                device = self._claim(InputDevice, pin, pull_up=True)
                if not isinstance(factory, MockFactory):
                    time.sleep(CLAIMING_TAKES / len(wired))
                self.contacts[seat, control] = Contact(device, seat, control, inbox, clock)
            if wiring.glow is not None:
                self._set_glow = self._open_glow(wiring.glow)
        except BaseException as error:
            with suppress(Exception):  # The first fault is the one to tell.
                self.close()
            if isinstance(error, Exception) and not isinstance(error, UserError):
                raise _unusable(error) from None
            raise
        self.seats = tuple(self._lights)

    def signal(self, seat: Seat, on: bool) -> None:
        self._lights[seat].value = on

    def glow(self, level: float) -> None:
        if self._set_glow:
            self._set_glow(level)

    def close(self) -> None:
        for light in self._lights.values():
            if not light.closed:
                light.off()
        self.glow(0)
        self._set_glow = None
        self._devices.close()

    def _claim(self, kind: type, pin: int, **options: Any) -> Any:
        try:
            return self._devices.enter_context(kind(pin, pin_factory=self._factory, **options))
        except Exception as error:  # lgpio's errors share no base class with gpiozero's
            raise UserError(
                f"cannot use GPIO {pin} ({error}): stop whatever else has it, "
                "such as the emberbox service, SPI or 1-Wire"
            ) from None

    def _open_glow(self, pin: int) -> Callable[[float], None]:
        if not isinstance(self._factory, MockFactory) and (pwm := open_hardware_pwm(pin)):
            return pwm.set
        return partial(setattr, self._claim_glow(pin), "value")

    def _claim_glow(self, pin: int) -> Any:
        if isinstance(self._factory, MockFactory):
            # Mock pins dim only with GPIOZERO_MOCK_PIN_CLASS=mockpwmpin.
            with suppress(UserError):
                return self._claim(PWMOutputDevice, pin, frequency=GLOW_HERTZ)
            return self._claim(OutputDevice, pin)
        return self._claim(PWMOutputDevice, pin, frequency=GLOW_HERTZ)
