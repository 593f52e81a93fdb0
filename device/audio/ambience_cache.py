"""Keeps people's own ambiences decoded on the disk, as they may be too long for the memory."""

import mmap
import os
from contextlib import suppress
from hashlib import blake2s
from pathlib import Path
from tempfile import TemporaryDirectory

from device.audio.children import AudioError, ChildProcesses
from device.audio.files import check_size
from device.audio.pcm import Pcm
from device.files import drop_least_used

CACHE_BYTES = 1_000_000_000
TIMEOUT = 300.0


def read_ambience(path: Path, cache: Path, children: ChildProcesses) -> Pcm:
    """The samples, at the level of a bed. The system reads them in as they are played."""
    check_size(path)
    with suppress(OSError, AudioError):
        return _mapped(path, cache / "ambience", children)
    # The cache may be full or read-only. If the fault is in the recording, it is met again here.
    try:
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            return _mapped(path, Path(scratch), children)
    except OSError as error:
        raise AudioError(error.strerror) from None


def _mapped(path: Path, folder: Path, children: ChildProcesses) -> Pcm:
    stat = path.stat()
    version = ascii((str(path.absolute()), stat.st_size, stat.st_mtime_ns, stat.st_ino))
    raw = folder / blake2s(version.encode(), digest_size=12).hexdigest()
    if not raw.exists():
        folder.mkdir(parents=True, exist_ok=True)
        drop_least_used(folder, CACHE_BYTES)
        unfinished = raw.with_suffix(f".{os.getpid()}")
        try:
            children.run("device.audio.ambience_file", [str(path), str(unfinished)], TIMEOUT)
            unfinished.replace(raw)
        finally:
            unfinished.unlink(missing_ok=True)
    raw.touch()
    with raw.open("rb") as file:
        if not raw.stat().st_size:
            raise AudioError("its copy in the cache is empty")
        return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
