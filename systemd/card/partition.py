"""Recognises the boot partition of a Raspberry Pi OS card, and writes to it."""

import re
import shutil
from pathlib import Path

from device.errors import UserError
from device.files import write_atomically

FLASH = "flash 64-bit Raspberry Pi OS Lite (trixie) with Raspberry Pi Imager"
SPARE_BYTES = 1_000_000


def check_partition(boot: Path) -> None:
    if not boot.is_dir():
        raise UserError(f"{boot} is not a folder: put the card in again, and look for bootfs")
    for name in ("config.txt", "cmdline.txt"):
        if not (boot / name).is_file():
            remedy = "name the card's partition called bootfs"
            raise UserError(f"{boot} is not a Pi's boot partition, as it has no {name}: {remedy}")
    for name in ("user-data", "meta-data"):
        if not (boot / name).is_file():
            remedy = f"{FLASH}, or use `sudo make install` on the Pi"
            raise UserError(f"{boot} has no {name}, so it does not use cloud-init: {remedy}")
    # Only the 32-bit system has these kernels, and only Ubuntu has vmlinuz.
    if other := [*boot.glob("kernel7*.img"), *boot.glob("vmlinuz"), *boot.glob("*/vmlinuz")]:
        what = "is 32-bit" if other[0].suffix else "is not Raspberry Pi OS"
        raise UserError(f"the system in {boot} {what}, as it has {other[0].name}: {FLASH}")


def has_wifi(boot: Path) -> bool:
    file = boot / "network-config"
    return file.is_file() and bool(re.search(rb"(?m)^[^#\n]*\bwifis\b", file.read_bytes()))


def write_files(boot: Path, files: dict[str, bytes]) -> None:
    """In order, and each whole or not at all. One that is already right is left alone."""
    changed = {
        boot / name: data
        for name, data in files.items()
        if not (boot / name).is_file() or (boot / name).read_bytes() != data
    }
    needed = sum(map(len, changed.values())) + SPARE_BYTES
    if changed and shutil.disk_usage(boot).free < needed:
        raise UserError(f"{boot} is too full: make room for {needed / 1e6:.0f} MB")
    for file, data in changed.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, data)
