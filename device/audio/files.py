"""Finds and reads sound files: the Opus clips that Emberbox makes, and people's own."""

import logging
import mmap
import os
from contextlib import suppress
from hashlib import blake2s
from io import BytesIO
from pathlib import Path
from struct import Struct
from tempfile import TemporaryDirectory

from device.audio.children import AudioError, ChildProcesses
from device.audio.pcm import Levels, Pcm, blocks, resampled, rms
from device.files import drop_least_used
from sounds.kinds import RATE
from sounds.narrator import slug

log = logging.getLogger(__name__)

SUFFIXES = (
    *(".wav", ".ogg", ".opus", ".mp3", ".flac"),
    *(".m4a", ".aac", ".aiff", ".aif", ".aifc", ".caf", ".wma", ".oga"),
    *(".amr", ".3gp", ".3ga", ".webm", ".mp4", ".mov"),
)
LARGEST_MB = 250
LONGEST_SECONDS = 2 * 60
LONGEST_AMBIENCE = 20 * 60
DECODE_TIMEOUT, AMBIENCE_TIMEOUT = 30.0, 300.0
AMBIENCE_CACHE_BYTES = 1_000_000_000
# A cached ambience ends with its loudness and peak, so that it need not all be read to start it.
LEVELS = Struct("dd")


class WarnOnce:
    """Logs each warning the first time only, since the same cue may come all evening."""

    def __init__(self) -> None:
        self._logged: set[str] = set()

    def __call__(self, warning: str) -> None:
        if warning not in self._logged:
            self._logged.add(warning)
            log.warning(warning)


def sound_name(path: Path) -> str | None:
    """The slug of the file's name, or None if it is not a sound file.

    Repeated endings are all dropped: Windows hides them, so people make `bell.wav.wav`.
    """
    name = path.name
    while name.lower().endswith(SUFFIXES):
        name = name.rpartition(".")[0].rstrip()
    return slug(name) if name != path.name and not path.name.startswith(".") else None


def own_files(folder: Path | None) -> dict[str, Path]:
    """The folder's sound files by `sound_name`. Of two with one name, the last in order wins."""
    try:
        paths = [path for path in folder.iterdir() if not path.is_dir()] if folder else []
    except OSError:
        return {}
    return {name: path for path in sorted(paths) if (name := sound_name(path))}


def _check_size(path: Path) -> None:
    try:
        size = path.stat().st_size
    except OSError as error:
        raise AudioError(error.strerror) from None
    if size > LARGEST_MB * 1_000_000:
        raise AudioError(f"it is larger than {LARGEST_MB} MB")
    if not size:
        raise AudioError("it is empty")


def seconds_long(path: Path, children: ChildProcesses) -> float:
    return float(children.run("device.audio.decoder", ["length", str(path)], DECODE_TIMEOUT))


def read_own(path: Path, children: ChildProcesses) -> Pcm:
    """Decodes a user's file in a child process, unless it is too large, damaged or silent."""
    _check_size(path)
    pcm = children.run("device.audio.decoder", ["decode", str(path)], DECODE_TIMEOUT)
    if not max(map(rms, blocks(pcm, 0.01))):
        raise AudioError("it is silent")
    return pcm


def read_ambience(path: Path, cache: Path, children: ChildProcesses) -> tuple[Pcm, Levels]:
    """At the level of a bed. It may be too long for the memory, so it is played from the disk."""
    _check_size(path)
    with suppress(OSError, AudioError):
        return _mapped(path, cache / "ambience", children)
    # The cache may be full or read-only. If the fault is in the recording, it is met again here.
    try:
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            return _mapped(path, Path(scratch), children)
    except OSError as error:
        raise AudioError(error.strerror) from None


def _mapped(path: Path, folder: Path, children: ChildProcesses) -> tuple[Pcm, Levels]:
    stat = path.stat()
    version = ascii((str(path.absolute()), stat.st_size, stat.st_mtime_ns, stat.st_ino))
    raw = folder / blake2s(version.encode(), digest_size=12).hexdigest()
    if not raw.exists():
        folder.mkdir(parents=True, exist_ok=True)
        drop_least_used(folder, AMBIENCE_CACHE_BYTES)
        unfinished = raw.with_suffix(f".{os.getpid()}")
        try:
            children.run(
                "device.audio.ambience_file", [str(path), str(unfinished)], AMBIENCE_TIMEOUT
            )
            unfinished.replace(raw)
        finally:
            unfinished.unlink(missing_ok=True)
    raw.touch()
    with raw.open("rb") as file:
        if raw.stat().st_size <= LEVELS.size:
            raise AudioError("its copy in the cache is empty")
        whole = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    return whole[: -LEVELS.size], LEVELS.unpack(whole[-LEVELS.size :])


def read_opus(path: Path) -> Pcm:
    """Decodes an effect, a bed or a clip of the narrator, in this process."""
    import soundfile  # It loads numpy, which commands that play no sound need not wait for.

    try:
        with soundfile.SoundFile(BytesIO(path.read_bytes())) as file:
            if file.channels != 1 or file.subtype != "OPUS":
                raise AudioError("it is not a mono Opus file")
            samples = file.read(dtype="int16")
    except OSError as error:
        raise AudioError(error.strerror) from None
    except soundfile.SoundFileError:
        raise AudioError("it is damaged") from None
    if not 0 < len(samples) == file.frames:
        raise AudioError("it is damaged")
    pcm = memoryview(samples).cast("B")
    return pcm if file.samplerate == RATE else resampled(pcm, file.samplerate)
