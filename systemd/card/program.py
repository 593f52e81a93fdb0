"""The files that go into `emberbox/` on the card."""

import gzip
import hashlib
import io
import tarfile
from pathlib import Path

HERE = Path(__file__).parent
PROJECT = HERE.parents[1]
PACKED = ("pyproject.toml", "README.md", "LICENSE", "device", "engine", "sounds", "systemd")


def card_files() -> dict[str, bytes]:
    """By path from the boot partition. The checksum follows what it vouches for."""
    packed = archive()
    checksum = f"{hashlib.sha256(packed).hexdigest()}  emberbox.tar.gz\n"
    return {
        "emberbox/README.txt": (HERE / "README.txt").read_bytes(),
        "emberbox/settings.example.toml": (HERE.parent / "settings.example.toml").read_bytes(),
        "emberbox/program/first-boot.sh": (HERE / "first-boot.sh").read_bytes(),
        "emberbox/program/blink.py": (HERE / "blink.py").read_bytes(),
        "emberbox/program/emberbox.tar.gz": packed,
        "emberbox/program/sha256.txt": checksum.encode(),
    }


def archive() -> bytes:
    """One file, since FAT is slow with thousands and keeps no modes.

    It holds no times or owners, so the same program has the same checksum, and is installed once.
    """
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as tar:
        for file in _program_files():
            data = file.read_bytes()
            entry = tarfile.TarInfo(file.relative_to(PROJECT).as_posix())
            entry.size, entry.mode = len(data), 0o755 if file.suffix == ".sh" else 0o644
            tar.addfile(entry, io.BytesIO(data))
    return gzip.compress(packed.getvalue(), compresslevel=1, mtime=0)


def _program_files() -> list[Path]:
    found = [file for name in PACKED for file in (PROJECT / name, *(PROJECT / name).rglob("*"))]
    return sorted(
        file
        for file in found
        if file.is_file() and not file.name.startswith(".") and file.parent.name != "__pycache__"
    )
