"""Loads people's own games so that none can hold the box up, whatever it waits for."""

import io
import sys
import time
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from threading import Thread

from device.errors import UserError
from device.library.alarm import Runaway
from device.library.game_files import BrokenGame, load_game
from engine.scenes.game import LoadedGame

MOST_SECONDS = 4.0
# Files load in turn, but the next begins without a slow one. All have begun within this time.
ALL_BEGUN = 2.0


class GameLoader(Thread):
    """A thread can be left behind, where a signal cannot break into every wait."""

    def __init__(self, file: Path) -> None:
        super().__init__(name=f"loading {file.name}", daemon=True)
        self._file, self._give_up_at = file, time.monotonic() + MOST_SECONDS
        self._loaded: LoadedGame | UserError | None = None

    def run(self) -> None:
        try:
            self._loaded = load_game(self._file)
        except UserError as fault:
            self._loaded = fault

    def result(self) -> LoadedGame | UserError:
        self.join(max(0.0, self._give_up_at - time.monotonic()))
        return self._loaded or self._give_up()

    def _give_up(self) -> BrokenGame:
        import ctypes

        place, frame = str(self._file), sys._current_frames().get(self.ident or 0)
        while frame and frame.f_code.co_filename != place:
            frame = frame.f_back
        # A loop that is left behind would use the processor all evening.
        thread = ctypes.c_ulong(self.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Runaway))
        return BrokenGame(
            f"{place}{f':{frame.f_lineno}' if frame else ''}: it has not loaded after "
            f"{MOST_SECONDS:g} s: take out what it waits for, or the loop that never ends"
        )


def load_all(files: Sequence[Path]) -> list[LoadedGame | UserError]:
    """Meanwhile their prints go to standard error, and they cannot take what players type."""
    typed, sys.stdin = sys.stdin, io.StringIO()
    try:
        with redirect_stdout(sys.stderr):
            loaders = []
            for file in files:
                loaders.append(loader := GameLoader(file))
                loader.start()
                loader.join(ALL_BEGUN / len(files))
            return [loader.result() for loader in loaders]
    finally:
        sys.stdin = typed


def load_one(file: Path) -> LoadedGame:
    [loaded] = load_all([file])
    if isinstance(loaded, UserError):
        raise loaded
    return loaded
