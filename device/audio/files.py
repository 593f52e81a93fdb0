"""Finds people's own sound files, and reads them."""

import logging
from pathlib import Path

from device.audio.children import ChildProcesses
from device.audio.pcm import Pcm, Unplayable, blocks, rms
from sounds.narrator import slug

log = logging.getLogger(__name__)

# These five win if two files have one name, as they did before the others could be played.
PREFERRED = (".wav", ".ogg", ".opus", ".mp3", ".flac")
SUFFIXES = (
    *PREFERRED,
    *(".m4a", ".aac", ".aiff", ".aif", ".aifc", ".caf", ".wma", ".oga"),
    *(".amr", ".3gp", ".3ga", ".webm", ".mp4", ".mov"),
)
LARGEST_MB = 100
DECODE_TIMEOUT = 30.0


class WarnOnce:
    """Logs each complaint the first time only, since the same cue may come all evening."""

    def __init__(self) -> None:
        self._made: set[str] = set()

    def __call__(self, complaint: str) -> None:
        if complaint not in self._made:
            self._made.add(complaint)
            log.warning(complaint)


def sound_name(path: Path) -> str | None:
    """What a sound file stands for. Windows hides endings, so people make `bell.wav.wav`."""
    name = path.name
    while name.lower().endswith(SUFFIXES):
        name = name.rpartition(".")[0].rstrip()
    return slug(name) if name != path.name and not path.name.startswith(".") else None


def own_files(folder: Path | None) -> dict[str, Path]:
    """The folder's sound files, by the slug of their names."""
    try:
        paths = [path for path in folder.iterdir() if not path.is_dir()] if folder else []
    except OSError:
        return {}
    paths.sort(key=lambda path: (path.suffix.lower() in PREFERRED, path))
    return {name: path for path in paths if (name := sound_name(path))}


def read_own(path: Path, children: ChildProcesses) -> Pcm:
    """The box and `doctor` both read through this, so they refuse the same files."""
    try:
        size = path.stat().st_size
    except OSError as error:
        raise Unplayable(error.strerror) from None
    if size > LARGEST_MB * 1_000_000:
        raise Unplayable(f"it is larger than {LARGEST_MB} MB")
    if not size:
        raise Unplayable("it is empty")
    pcm = children.run("device.audio.decoder", [str(path)], DECODE_TIMEOUT)
    if not max(map(rms, blocks(pcm, 0.01))):
        raise Unplayable("it is silent")
    return pcm
