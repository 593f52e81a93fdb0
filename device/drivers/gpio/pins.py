"""The header's pins through gpiozero: buttons, the knock line, the private lights and the glow."""

import contextlib
import os
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

from gpiozero import Device, InputDevice, OutputDevice, PWMOutputDevice
from gpiozero.pins.mock import MockFactory

from device.errors import UserError
from device.sensing.edges import Control, Edge, Inbox
from device.settings.values import Wiring
from engine import Seat

HEADER_CHIP_LABELS = ("pinctrl-rp1", "pinctrl-bcm2")


def open_header_chip() -> Any:
    lgpio = _import_lgpio()
    from gpiozero.pins.lgpio import LGPIOFactory

    for number in sorted(int(p.name[8:]) for p in Path("/dev").glob("gpiochip[0-9]*")):
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            continue
        # Left open: closing takes 0.1 s, and stirs lgpio's alert thread at the worst moment.
        if lgpio.gpio_get_chip_info(handle)[3].startswith(HEADER_CHIP_LABELS):
            return LGPIOFactory(chip=number)
    raise UserError(
        "cannot open a Raspberry Pi's pins: on a Pi, join the gpio group; "
        "elsewhere, use --table window or --table terminal"
    )


def _import_lgpio() -> Any:
    try:
        # Importing it makes a FIFO in the working directory, which needs no name once it is open.
        with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
            import lgpio
    except ImportError:
        raise UserError(
            "lgpio is missing: on a Pi, `sudo apt install python3-lgpio`; "
            "elsewhere, use --table window or --table terminal"
        ) from None
    except OSError as error:
        raise UserError(
            f"lgpio cannot make its pipe ({error.strerror}): make room in /tmp, "
            "and start from a folder that you may read"
        ) from None
    return lgpio


PWM_PIN = 12
PERIOD_NANOSECONDS = 500_000
PWM_CHIPS = Path("/sys/class/pwm")
DEVICE_TREE = Path("/sys/firmware/devicetree/base")
# Known by address, since their numbers vary, and a Pi 5 has another for its fan.
HEADER_PWM_CHIPS = ("20c000.pwm", "98000.pwm")


class HardwarePwm:
    def __init__(self, channel: Path) -> None:
        self._channel = channel
        # The kernel refuses everything until there is a period, and a period below the duty cycle.
        with suppress(OSError):
            self._write("duty_cycle", 0)
        self._write("period", PERIOD_NANOSECONDS)
        self._write("enable", 1)

    def set(self, level: float) -> None:
        with suppress(OSError):  # No game is worth ending for a lamp.
            self._write("duty_cycle", round(level * PERIOD_NANOSECONDS))

    def _write(self, name: str, value: int) -> None:
        (self._channel / name).write_text(str(value))


def open_hardware_pwm(pin: int) -> HardwarePwm | None:
    """None if this pin has none. If it has, do not claim the pin: that would disconnect the PWM."""
    with suppress(OSError):
        for chip in PWM_CHIPS.glob("pwmchip*") if pin == PWM_PIN else ():
            if (chip / "device").resolve().name.endswith(HEADER_PWM_CHIPS) and _is_routed():
                return HardwarePwm(chip / "pwm0")
    return None


def _is_routed() -> bool:
    """The same channel can be sent to GPIO 18 instead, by an overlay of the owner's."""
    controller = DEVICE_TREE / (DEVICE_TREE / "__symbols__/gpio").read_text().strip("/\0")
    routes = controller.glob("pwm_pins*/brcm,pins")
    return any(route.read_bytes().startswith(PWM_PIN.to_bytes(4)) for route in routes)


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


class InputPin:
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


class HeaderPins:
    def __init__(self, wiring: Wiring, factory: Any, inbox: Inbox, clock: Callable[[], float]):
        self._factory = factory
        self._devices = ExitStack()
        self._lights: dict[Seat, Any] = {}
        self._set_glow: Callable[[float], None] | None = None
        # gpiozero holds callbacks weakly, so a contact that nobody keeps goes silent.
        self.contacts: dict[tuple[Seat, Control], InputPin] = {}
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
                self.contacts[seat, control] = InputPin(device, seat, control, inbox, clock)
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
