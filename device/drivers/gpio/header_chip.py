"""Opens the GPIO chip behind a Pi's header through lgpio. Its number varies; its label does not."""

import contextlib
import tempfile
from pathlib import Path
from typing import Any

from device.errors import UserError

LABELS = ("pinctrl-rp1", "pinctrl-bcm2")


def open_header_chip() -> Any:
    lgpio = _import_lgpio()
    from gpiozero.pins.lgpio import LGPIOFactory

    for number in sorted(int(p.name[8:]) for p in Path("/dev").glob("gpiochip[0-9]*")):
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            continue
        # Left open: closing takes 0.1 s, and stirs lgpio's alert thread at the worst moment.
        if lgpio.gpio_get_chip_info(handle)[3].startswith(LABELS):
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
