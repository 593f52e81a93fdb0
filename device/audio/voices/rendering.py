"""Fills a folder with clips in the narrator's voice. It needs the `voice` extra to render."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple, TypeAlias

from device.audio.children import Unplayable
from device.audio.voices.clips import file_name, has_words, plain_text
from engine.cues import Sentence

# In the tags of each file, so that pruning can never take a file of somebody's own.
MARK = "Emberbox narrator"
NO_EXTRA = 'it needs the `voice` extra, from `pip install ".[voice]"` on Python 3.11 to 3.13'


class Utterance(NamedTuple):
    text: str
    manner: str


Render: TypeAlias = Callable[[Utterance], bytes]


def utterances(clips: Iterable[Sentence]) -> dict[str, Utterance]:
    """By the name of the file."""
    return {
        file_name(clip): Utterance(plain_text(clip.spoken), clip.manner)
        for clip in clips
        if has_words(clip)
    }


def narrator(model: Path | None, takes: Path | None = None, threads: int = 0) -> Render:
    try:
        from device.audio.voices.kokoro import Kokoro, mastered

        kokoro = Kokoro(model, takes, threads)
    except ImportError:
        raise Unplayable(NO_EXTRA) from None
    return lambda utterance: mastered(kokoro.say(*utterance), utterance.manner, MARK)


def missing(folder: Path, wanted: Mapping[str, Utterance]) -> list[str]:
    return [name for name in wanted if not (folder / name).exists()]


def unused(folder: Path, wanted: Mapping[str, Utterance]) -> list[Path]:
    others = (path for path in sorted(folder.glob("*")) if path.name not in wanted)
    return [path for path in others if path.is_file() and _is_ours(path)]


def save(path: Path, opus: bytes) -> None:
    """Only a whole file gets its real name, so a render can be stopped at any moment."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(f".{os.getpid()}.part")
    try:
        with unfinished.open("wb") as file:
            file.write(opus)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def _is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        return MARK.encode() in file.read(300)
