"""The game that is being checked, and how a fault in it is described."""

import sys
import traceback
from contextlib import redirect_stdout
from pathlib import Path
from types import FrameType
from typing import NamedTuple

from device.audio.files import own_files
from device.library.game_files import run_file, source_files
from engine.scenes.game import LoadedGame


class SourceLine(NamedTuple):
    file: str
    number: int

    def __str__(self) -> str:
        return f"{self.file}:{self.number}"


class Fault(NamedTuple):
    """`text` gives the cause and then the remedy. `players` and `seed` repeat the fault."""

    kind: str
    line: SourceLine
    text: str
    players: int | None = None
    seed: int | None = None

    def __str__(self) -> str:
        return f"{self.line}: {self.kind}: {self.text}"


class GameUnderCheck:
    """If `file` is not Python, every fault is put at its first line."""

    def __init__(self, file: Path, loaded: LoadedGame) -> None:
        self.file, self.loaded = file, loaded
        self.game, self.script = loaded
        self.sources = set(map(str, source_files(file))) if file.suffix == ".py" else set()
        self.first_line = SourceLine(str(file), 1)
        self.own_sounds = own_files(file.with_suffix(""))

    def reloaded(self) -> LoadedGame:
        """The game as after a restart, with nothing left in its globals by an earlier play."""
        if self.sources:
            with redirect_stdout(sys.stderr):
                self.loaded = LoadedGame(run_file(self.file).GAME, self.script)
        return self.loaded

    def running_line(self, frame: FrameType | None) -> SourceLine | None:
        """The innermost of the game's own lines in the stack that ends at this frame."""
        while frame and frame.f_code.co_filename not in self.sources:
            frame = frame.f_back
        return SourceLine(frame.f_code.co_filename, frame.f_lineno) if frame else None

    def failing_line(self, error: BaseException) -> SourceLine | None:
        """The innermost of the game's own lines in the error's traceback."""
        # Python replaces a StopIteration that leaves a coroutine with a RuntimeError.
        first = error.__cause__ if isinstance(error.__cause__, StopIteration) else error
        for frame, number in reversed(list(traceback.walk_tb(first.__traceback__))):
            if frame.f_code.co_filename in self.sources:
                return SourceLine(frame.f_code.co_filename, number or frame.f_code.co_firstlineno)
        return None

    def defining_line(self, function: object) -> SourceLine:
        code = getattr(function, "__code__", None)
        if code and code.co_filename in self.sources:
            return SourceLine(code.co_filename, code.co_firstlineno)
        return self.first_line
