"""Which Raspberry Pi this is, what that model cannot do, and whether its supply keeps up."""

import logging
import re
from contextlib import suppress
from math import inf
from pathlib import Path

from device.drivers.polling import next_beat

MODEL = Path("/proc/device-tree/model")

log = logging.getLogger(__name__)

MONITORS = Path("/sys/class/hwmon")
# Seconds between the kernel's checks for low voltage. Each reports any dip since the last.
REFRESHED_EVERY = 2.0


def pi_model() -> str:
    """Returns a name such as "Raspberry Pi Zero 2 W Rev 1.0", or "" on any other computer."""
    try:
        model = MODEL.read_text(errors="replace").rstrip("\0")
    except OSError:
        return ""
    return model if "Raspberry Pi" in model else ""


def is_slow() -> bool:
    """Whether this is a Pi older than the Pi 4."""
    model = pi_model()
    return bool(model) and not re.search(r"(Pi|Module) [4-9]", model)


def lacks_voltage_sensor() -> bool:
    """A Zero has the kernel's voltage alarm like any other Pi, but no circuit to raise it."""
    return "Zero" in pi_model()


def voltage_is_low() -> bool | None:
    """Whether the supply has just dipped. Returns None on a computer with no voltage sensor."""
    if lacks_voltage_sensor():
        return None
    for name in MONITORS.glob("*/name"):
        with suppress(OSError):
            if name.read_text().strip() == "rpi_volt":
                return name.with_name("in0_lcrit_alarm").read_text().strip() != "0"
    return None


class VoltageWatch:
    """Logs the first dip in voltage, often the only clue to why a box switched itself off."""

    def __init__(self) -> None:
        self.deadline = 0.0

    def poll(self, now: float) -> None:
        if now >= self.deadline:
            low = voltage_is_low()
            if low:
                log.warning("the voltage dipped: use the official supply, with a short cable")
            self.deadline = next_beat(now, REFRESHED_EVERY) if low is False else inf
