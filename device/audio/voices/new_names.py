"""Names that the narrator lacks. With the `voice` extra, each is rendered once and kept."""

import threading
from importlib.util import find_spec
from pathlib import Path

from device.audio.children import ChildProcesses, Unplayable, serve
from device.audio.files import WarnOnce
from device.audio.voices import rendering
from engine.cues import Sentence

# Kokoro takes about 600 MB at its peak.
MEMORY_NEEDED = 800_000_000
# The first child may have to fetch the model.
TIMEOUT = 1200.0
NO_MEMORY = b"no memory"


class NameRenderer:
    """In the `background`, a name is not waited for, so another voice says it meanwhile."""

    def __init__(
        self,
        folder: Path,
        model: Path | None,
        children: ChildProcesses,
        once: WarnOnce,
        background: bool,
    ) -> None:
        self._places = [str(folder), str(model or "")]
        self._children = children
        self._once = once
        self._background = background
        self._asked: set[str] = set()
        self._waiting: dict[str, str] = {}
        self._lock = threading.Lock()
        self._busy = False
        self._possible = has_extra()

    def ask(self, name: Sentence) -> None:
        with self._lock:
            for file, utterance in rendering.utterances([name]).items():
                if self._possible and file not in self._asked:
                    self._asked.add(file)
                    self._waiting[file] = utterance.text
            if self._busy or not self._waiting:
                return
            self._busy = True
        if self._background:
            threading.Thread(target=self._work, name="names", daemon=True).start()
        else:
            self._work()

    def _work(self) -> None:
        """One child at a time, with all the names that are waiting, as its model loads slowly."""
        while batch := self._next_batch():
            try:
                answer = self._children.run(__name__, [*self._places, *batch], TIMEOUT)
                self._possible = answer != NO_MEMORY
            except Unplayable as error:
                self._possible = False
                if not self._children.closed:
                    self._once(f"The narrator cannot learn a name ({error}): run `emberbox voice`.")

    def _next_batch(self) -> list[str]:
        with self._lock:
            batch = [each for pair in self._waiting.items() for each in pair if self._possible]
            self._waiting.clear()
            self._busy = bool(batch)
            return batch


def has_extra() -> bool:
    return find_spec("kokoro_onnx") is not None


def render_names(folder: str, model: str, *files_and_names: str) -> bytes:
    import psutil

    if psutil.virtual_memory().available < MEMORY_NEEDED:
        return NO_MEMORY
    # One core, to leave the others to the game.
    render = rendering.narrator(Path(model) if model else None, threads=1)
    for file, name in zip(files_and_names[::2], files_and_names[1::2], strict=True):
        rendering.save(Path(folder, file), render(rendering.Utterance(name, "plain")))
    return b""


if __name__ == "__main__":
    serve(render_names)
