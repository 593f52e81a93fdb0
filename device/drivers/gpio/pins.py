"""The pins of the Pi's header: buttons, the knock sensor, the private lights and the glow."""

import os
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, chdir, suppress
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

PWM_PIN = 12
PERIOD_NANOSECONDS = 500_000
PWM_CHIPS = Path("/sys/class/pwm")
DEVICE_TREE = Path("/sys/firmware/devicetree/base")
# PWM chips are matched by address, since their numbers vary and a Pi 5 has another for its fan.
HEADER_PWM_CHIPS = ("20c000.pwm", "98000.pwm")

GLOW_HERTZ = 400
OLDEST_EDGE = 60.0
# Claiming an input wakes lgpio's alert thread, but the wake-up can be lost in a race. If all are
# lost, no edge is ever reported. So the claims are spread over this many seconds.
CLAIMING_TAKES = 0.1


def open_header_chip() -> Any:
    """Returns a pin factory for the header's GPIO chip, found by label since its number varies."""
    lgpio = _import_lgpio()
    from gpiozero.pins.lgpio import LGPIOFactory

    for number in sorted(int(p.name[8:]) for p in Path("/dev").glob("gpiochip[0-9]*")):
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            continue
        # The handle is left open: closing it takes 0.1 s, and can make lgpio miss later edges.
        if lgpio.gpio_get_chip_info(handle)[3].startswith(HEADER_CHIP_LABELS):
            return LGPIOFactory(chip=number)
    raise UserError(
        "cannot open a Raspberry Pi's pins: on a Pi, join the gpio group; "
        "elsewhere, use --table window or --table terminal"
    )


def _import_lgpio() -> Any:
    try:
        # Importing lgpio creates a FIFO in the working directory. Once open, it can be deleted.
        with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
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


class HardwarePwm:
    """Dims the glow with the Pi's PWM hardware, which neither flickers under load nor costs CPU.

    The installer routes channel 0 to GPIO 12, unless the headphone jack needs it.
    """

    def __init__(self, channel: Path) -> None:
        self._channel = channel
        # The kernel refuses a period below the old duty cycle, so clear that first. This write
        # fails, harmlessly, if no period has been set yet.
        with suppress(OSError):
            self._write("duty_cycle", 0)
        self._write("period", PERIOD_NANOSECONDS)
        self._write("enable", 1)

    def set(self, level: float) -> None:
        with suppress(OSError):  # A failing lamp must not end the game.
            self._write("duty_cycle", round(level * PERIOD_NANOSECONDS))

    def _write(self, name: str, value: int) -> None:
        (self._channel / name).write_text(str(value))


def open_hardware_pwm(pin: int) -> HardwarePwm | None:
    """Returns None if the pin has no hardware PWM. Claiming it as a GPIO disconnects the PWM."""
    with suppress(OSError):
        for chip in PWM_CHIPS.glob("pwmchip*") if pin == PWM_PIN else ():
            if (chip / "device").resolve().name.endswith(HEADER_PWM_CHIPS) and _is_routed():
                return HardwarePwm(chip / "pwm0")
    return None


def _is_routed() -> bool:
    """Whether the device tree sends the PWM to our pin. An overlay may send it to GPIO 18."""
    controller = DEVICE_TREE / (DEVICE_TREE / "__symbols__/gpio").read_text().strip("/\0")
    routes = controller.glob("pwm_pins*/brcm,pins")
    return any(route.read_bytes().startswith(PWM_PIN.to_bytes(4)) for route in routes)


def box_pin_factory() -> Any:
    """Returns gpiozero's factory for lgpio, unless GPIOZERO_PIN_FACTORY names another."""
    try:
        if os.environ.get("GPIOZERO_PIN_FACTORY", "lgpio") != "lgpio":
            Device.ensure_pin_factory()
            return Device.pin_factory
        return open_header_chip()
    except UserError:
        raise
    except Exception as error:  # Third-party pin factories may raise anything.
        raise _unusable(error) from None


def _unusable(error: Exception) -> UserError:
    cause = " ".join(str(error).split()) or type(error).__name__
    named = "GPIOZERO_PIN_FACTORY" in os.environ
    remedy = "check GPIOZERO_PIN_FACTORY" if named else "restart the Pi, or install again"
    return UserError(f"cannot use the pins ({cause}): {remedy}")


class InputPin:
    """Posts one pin's edges to the inbox. gpiozero's debounce is off, as it would erase knocks."""

    def __init__(
        self, device: Any, seat: Seat, control: Control, inbox: Inbox, clock: Callable[[], float]
    ) -> None:
        self._device, self._seat, self._control = device, seat, control
        self._post, self._clock = inbox.post, clock
        # Set these before the callback: changing them afterwards can stop all of lgpio's alerts.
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
    """Converts an edge's timestamp, which may be monotonic or wall time, to the clock of `now`."""
    if abs(now - ticks) > OLDEST_EDGE:
        ticks += now - time.time()
    return ticks if now - OLDEST_EDGE <= ticks <= now else now


class HeaderPins:
    """Claims and drives every pin that the wiring uses."""

    def __init__(self, wiring: Wiring, factory: Any, inbox: Inbox, clock: Callable[[], float]):
        self._factory = factory
        self._devices = ExitStack()
        self._lights: dict[Seat, Any] = {}
        self._set_glow: Callable[[float], None] | None = None
        # gpiozero holds callbacks weakly, so these must be kept or their edges stop.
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
            with suppress(Exception):  # Report the original error, not one from closing.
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
