"""Renders clips in the narrator's voice into a folder. It needs the `voice` extra."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple, TypeAlias

from device.audio.children import AudioError, ChildProcesses, serve
from device.audio.files import WarnOnce
from device.audio.voices.clips import file_name, has_words, text_to_say
from device.files import write_atomically
from engine.cues import ENGLISH, Sentence

# Written into the tags of each rendered file. Only files that have it are ever deleted.
MARK = "Emberbox narrator"
NO_EXTRA = 'it needs the `voice` extra, from `pip install ".[voice]"` on Python 3.11 to 3.13'
# Kokoro takes about 600 MB at its peak.
MEMORY_NEEDED = 800_000_000
# The first child may have to fetch the model.
TIMEOUT = 1200.0
NO_MEMORY = b"no memory"


class Utterance(NamedTuple):
    """What the narrator is given for one file."""

    text: str
    manner: str
    language: str = ENGLISH


Render: TypeAlias = Callable[[Utterance], bytes]


def utterances(clips: Iterable[Sentence]) -> dict[str, Utterance]:
    """What to render for these clips, by file name."""
    return {
        file_name(clip): Utterance(
            text_to_say(clip.spoken, clip.language), clip.manner, clip.language
        )
        for clip in clips
        if has_words(clip)
    }


def narrator(model: Path | None, takes: Path | None = None, threads: int = 0) -> Render:
    try:
        from device.audio.voices.kokoro import Kokoro, mastered

        kokoro = Kokoro(model, takes, threads)
    except ImportError:
        raise AudioError(NO_EXTRA) from None
    return lambda utterance: mastered(kokoro.say(*utterance), utterance.manner, MARK)


def missing(folder: Path, wanted: Mapping[str, Utterance]) -> list[str]:
    return [name for name in wanted if not (folder / name).exists()]


def unused(folder: Path, wanted: Mapping[str, Utterance]) -> list[Path]:
    others = (path for path in sorted(folder.glob("*")) if path.name not in wanted)
    return [path for path in others if path.is_file() and _is_ours(path)]


def save(path: Path, opus: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, opus)


def _is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        return MARK.encode() in file.read(300)


class NameRenderer:
    """Renders names that the narrator has no file of, once each, in a child process."""

    def __init__(
        self,
        folder: Path,
        model: Path | None,
        children: ChildProcesses,
        warn_once: WarnOnce,
        background: bool,
    ) -> None:
        self._folders = [str(folder), str(model or "")]
        self._children = children
        self._warn_once = warn_once
        self._background = background
        self._asked: set[str] = set()
        self._waiting: deque[tuple[str, str]] = deque()
        self._one_at_a_time = threading.Lock()
        self._possible = has_extra()

    def ask(self, name: Sentence) -> None:
        for file, utterance in utterances([name]).items():
            if self._possible and file not in self._asked:
                self._asked.add(file)
                self._waiting.append((file, utterance.text))
                worker = threading.Thread(target=self._work, name="names", daemon=True)
                worker.start()
                if not self._background:
                    worker.join()

    def _work(self) -> None:
        """Gives one child process all the waiting names, since the model is slow to load."""
        with self._one_at_a_time:
            batch: list[str] = []
            while self._waiting:
                batch += self._waiting.popleft()
            if not (batch and self._possible):
                return
            try:
                answer = self._children.run(__name__, [*self._folders, *batch], TIMEOUT)
                self._possible = answer != NO_MEMORY
            except AudioError as error:
                self._possible = False
                if not self._children.closed:
                    self._warn_once(
                        f"The narrator cannot learn a name ({error}): run `emberbox voice`."
                    )


def has_extra() -> bool:
    return find_spec("kokoro_onnx") is not None


def render_names(folder: str, model: str, *files_and_names: str) -> bytes:
    import psutil

    if psutil.virtual_memory().available < MEMORY_NEEDED:
        return NO_MEMORY
    # One core, to leave the others to the game.
    render = narrator(Path(model) if model else None, threads=1)
    for file, name in zip(files_and_names[::2], files_and_names[1::2], strict=True):
        save(Path(folder, file), render(Utterance(name, "plain")))
    return b""


if __name__ == "__main__":
    serve(render_names)
