"""`make card`: copies Emberbox onto a Raspberry Pi OS card, as one can with a file manager.

It runs with no venv, on a Python as old as 3.9, which is what macOS has.
"""

from __future__ import annotations

import argparse
import re
import shutil
import sys
from pathlib import Path

HERE = Path(__file__).parent
PROJECT = HERE.parents[1]
COPIED = ("pyproject.toml", "README.md", "LICENSE", "device", "engine", "sounds", "systemd")
FOLDER = "emberbox-new"
SOUNDS = ("auto", "max98357a", "usb", "headphones", "hdmi")
NEEDED_BYTES = 80_000_000
FLASH = "flash 64-bit Raspberry Pi OS Lite (trixie) with Raspberry Pi Imager 2"
DONE = """\
The card is ready. Eject it, put it in the Pi, and switch on within reach of the internet.
The glow blinks while Emberbox installs itself. Then the Pi restarts, and you hear the chime.
If you do not, read emberbox/install.txt on the card."""


def main(words: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="make card", description=__doc__)
    parser.add_argument("--boot", default="")
    parser.add_argument("--sound", default="", type=str.lower)
    args = parser.parse_args(words)
    boot = Path(args.boot).expanduser()
    try:
        if not args.boot:
            raise ValueError("name the card's boot partition: make card BOOT=/Volumes/bootfs")
        if args.sound and args.sound not in SOUNDS:
            raise ValueError(f"there is no SOUND={args.sound}: use one of {', '.join(SOUNDS)}")
        check_partition(boot)
        copy_onto(boot, args.sound)
    except ValueError as mistake:
        print(f"emberbox: {mistake}", file=sys.stderr)
        return 2
    except OSError as error:
        remedy = "check that the card is in, unlocked and yours to write, then run this again"
        print(f"emberbox: {error.filename or boot}: {error.strerror}: {remedy}", file=sys.stderr)
        return 2
    print(DONE)
    if not re.search(rb"(?m)^[^#\n]*\bwifis\b", contents(boot / "network-config")):
        print("No Wi-Fi was chosen in Imager. Use a network cable, or write emberbox/wifi.txt.")
    return 0


def check_partition(boot: Path) -> None:
    if not boot.is_dir():
        raise ValueError(f"{boot} is not a folder: put the card in again, and look for bootfs")
    for name in ("config.txt", "cmdline.txt"):
        if not (boot / name).is_file():
            remedy = "name the card's partition called bootfs"
            raise ValueError(f"{boot} is not a Pi's boot partition, as it has no {name}: {remedy}")
    if b"systemd.run=" in contents(boot / "cmdline.txt") and (boot / "firstrun.sh").exists():
        raise ValueError(f"an old Imager wrote {boot}, so its Wi-Fi would not work: {FLASH}")
    for name in ("user-data", "meta-data"):
        if not (boot / name).is_file():
            remedy = f"{FLASH}, or use `sudo make install` on the Pi"
            raise ValueError(f"{boot} has no {name}, so it does not use cloud-init: {remedy}")
    # Only the 32-bit system has these kernels, and only Ubuntu has vmlinuz.
    if other := [*boot.glob("kernel7*.img"), *boot.glob("vmlinuz"), *boot.glob("*/vmlinuz")]:
        what = "is 32-bit" if other[0].suffix else "is not Raspberry Pi OS"
        raise ValueError(f"the system in {boot} {what}, as it has {other[0].name}: {FLASH}")
    if (theirs := contents(boot / "vendor-data")).strip() and b"Emberbox" not in theirs:
        raise ValueError(f"{boot} has a vendor-data of its own: move its lines into user-data")
    if shutil.disk_usage(boot).free < NEEDED_BYTES:
        raise ValueError(f"{boot} is too full: make room for {NEEDED_BYTES / 1e6:.0f} MB")


def copy_onto(boot: Path, sound: str) -> None:
    # The Pi passes over a hidden folder, so a card that is pulled out early installs nothing.
    unfinished, folder = boot / f".{FOLDER}", boot / FOLDER
    for old in (unfinished, folder):
        shutil.rmtree(old, ignore_errors=True)
    for name in COPIED:
        for file in (PROJECT / name, *(PROJECT / name).rglob("*")):
            if file.is_file() and file.parent.name != "__pycache__":
                copy(file, unfinished / file.relative_to(PROJECT))
    unfinished.rename(folder)
    copy(HERE / "vendor-data", boot / "vendor-data")
    # A box that has booted before does not read vendor-data again, and starts this instead.
    copy(HERE / "first-boot.sh", boot / "emberbox/program/first-boot.sh")
    if sound:
        (boot / "emberbox/sound.txt").write_text(f"{sound}\n")


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)  # Not `copy`: the card's file system keeps no modes.


def contents(file: Path) -> bytes:
    return file.read_bytes() if file.is_file() else b""


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
