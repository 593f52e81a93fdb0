"""The game that is being checked: its files, its lines and its sounds."""

import ast
import re
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path

from device.audio.files import own_files
from device.check.faults import Fault
from device.library.game_files import run_file, source_files
from device.library.loading import load_one
from device.library.tracer import Place
from engine.cues import SILENCE
from engine.scenes.game import LoadedGame
from sounds.catalogue import BEDS, EFFECTS
from sounds.narrator import slug


class Subject:
    def __init__(self, file: Path) -> None:
        self.file = file
        self.game, self.script = load_one(file)
        self.files = source_files(file)
        self.trees = {part: ast.parse(part.read_bytes()) for part in self.files}
        self._code = "\n".join(map(ast.unparse, self.trees.values()))
        self._mentioned: dict[str, bool] = {}
        self.own_sounds = own_files(file.with_suffix(""))

    def fresh(self) -> LoadedGame:
        """As after a restart, with none of what an earlier play left in the file's globals."""
        with redirect_stdout(sys.stderr):
            return LoadedGame(run_file(self.file).GAME, self.script)

    def at(self, line: int) -> Place:
        return Place(str(self.file), line)

    def nodes(self) -> Iterator[tuple[str, ast.AST]]:
        """Every piece of the game's source, with the name of its file."""
        return ((str(file), node) for file, tree in self.trees.items() for node in ast.walk(tree))

    def mentions(self, pattern: str) -> bool:
        if pattern not in self._mentioned:
            self._mentioned[pattern] = bool(re.search(pattern, self._code))
        return self._mentioned[pattern]

    def missing_sound(self, name: str, bed: bool, place: Place) -> Fault | None:
        ships = name in BEDS or name == SILENCE if bed else name in EFFECTS
        if ships or slug(name) in self.own_sounds:
            return None
        file = self.file.with_suffix("") / f"{slug(name)}.wav"
        text = (
            f"there is no {'ambience' if bed else 'sound'} {name!r}: mend the name, or add {file}"
        )
        return Fault("missing sound", place, text)
