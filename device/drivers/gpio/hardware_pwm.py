"""Dims the glow with the Pi's PWM hardware, which neither flickers under load nor costs CPU.

The installer routes channel 0 to GPIO 12, unless the headphone jack needs it, and lets us write it.
"""

from contextlib import suppress
from pathlib import Path

PIN = 12
PERIOD_NANOSECONDS = 500_000
CHIPS = Path("/sys/class/pwm")
DEVICE_TREE = Path("/sys/firmware/devicetree/base")
# Known by address, since their numbers vary, and a Pi 5 has another for its fan.
HEADER_CHIPS = ("20c000.pwm", "98000.pwm")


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
        for chip in CHIPS.glob("pwmchip*") if pin == PIN else ():
            if (chip / "device").resolve().name.endswith(HEADER_CHIPS) and _is_routed():
                return HardwarePwm(chip / "pwm0")
    return None


def _is_routed() -> bool:
    """The same channel can be sent to GPIO 18 instead, by an overlay of the owner's."""
    controller = DEVICE_TREE / (DEVICE_TREE / "__symbols__/gpio").read_text().strip("/\0")
    routes = controller.glob("pwm_pins*/brcm,pins")
    return any(route.read_bytes().startswith(PIN.to_bytes(4)) for route in routes)
