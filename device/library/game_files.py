"""Loads one game from its file, and says where a broken one is broken."""

import re
import sys
import traceback
import unicodedata
import zlib
from pathlib import Path
from types import ModuleType
from typing import Any

import tomli

from device.errors import UserError
from device.files import read_toml
from device.library.alarm import OWN_GAME
from device.library.savable import field_line, unsavable_field
from engine import Game
from engine.cues import ENGLISH
from engine.narration.script import Script, ScriptError, read_script
from engine.scenes.game import LoadedGame
from engine.scenes.options import Option
from sounds.catalogue import EFFECTS

LARGEST_LINES_FILE = 1_000_000
PACKAGES = [Path(__file__).parents[2] / name for name in ("device", "engine")]


class BrokenGame(UserError):
    """A game's file exists, but the box cannot use it."""


def is_package(file: Path) -> bool:
    """A game that ships is a folder, and is known by its `__init__.py`."""
    return file.name == "__init__.py"


def source_files(file: Path) -> list[Path]:
    return [file, *sorted(file.absolute().parent.glob("[!_]*.py"))] if is_package(file) else [file]


def lines_file(file: Path) -> Path:
    return file.with_name("lines.toml") if is_package(file) else file.with_suffix(".toml")


def title_for(stem: str) -> str:
    words = re.findall(r"[^\W_]+(?:'[^\W_]+)*", unicodedata.normalize("NFC", stem))
    return " ".join(word[0].upper() + word[1:] for word in words) or "My Game"


def id_for(title: str) -> str:
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    name = "-".join(plain.replace("'", "").lower().split())
    # A title in another script leaves no letters, but still needs an id of its own.
    if not re.fullmatch(r"[a-z0-9-]+", name):
        return f"game-{zlib.crc32(title.encode()):x}"
    return name


def load_game(file: Path) -> LoadedGame:
    """Runs the file in this process, with no time limit. See loading.py for an unknown file."""
    try:
        loaded_game = loaded_game_of(run_file(file), file)
        _validate(loaded_game.game, file)
    except UserError as error:
        raise BrokenGame(str(error)) from None
    except Exception as error:
        raise BrokenGame(f"{describe_error(error, file)}: mend the file") from None
    return loaded_game


def run_file(file: Path) -> ModuleType:
    """Executes a game's file as a new module. There is no sandbox: a game is trusted code."""
    name = OWN_GAME + file.stem
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(file)
    if is_package(file):
        module.__package__, module.__path__ = name, [str(file.absolute().parent)]
        for part in source_files(file):
            sys.modules.pop(f"{name}.{part.stem}", None)
    # Compiled afresh: cached bytecode can miss an edit made within the same second.
    exec(compile(file.read_bytes(), str(file), "exec"), module.__dict__)
    return module


def describe_error(error: BaseException, *files: Path) -> str:
    """`FILE:LINE: what went wrong`, at the last line of these files to be involved."""
    if isinstance(error, SyntaxError):
        return f"{error.filename or files[0]}:{error.lineno or 1}: {error.msg}"
    named = {part.absolute(): part for file in files for part in source_files(file)}
    paths = [
        f"{named[path]}:{frame.lineno}: "
        for frame in traceback.extract_tb(error.__traceback__)
        if (path := Path(frame.filename).absolute()) in named
    ]
    place = paths[-1] if paths else f"{files[0]}: " if len(files) == 1 else ""
    return f"{place}{type(error).__name__}: {' '.join(str(error).split())}"


def loaded_game_of(module: ModuleType, file: Path) -> LoadedGame:
    game = getattr(module, "GAME", None)
    if not isinstance(game, Game):
        raise UserError(f"{file}: it has no game: end it with GAME = Game(...)")
    source = file if game.lines is not None else lines_file(file)
    title = game.title.rstrip(".!?").replace("{", "{{").replace("}", "}}") + "."
    needs = game.needs.replace("{", "{{").replace("}", "}}")
    given = game.lines if game.lines is not None else _toml(source)
    lines = dict(parse_lines(source, given).lines)
    usual = {"title": title, "menu": title, "about": f"This game needs {needs}."}
    unwritten = {key: text for key, text in usual.items() if key not in lines}
    voice = given.get("voice", {})
    for key, text in unwritten.items():
        own_words = {"language": ENGLISH} if key == "about" else {}
        lines |= parse_lines(source, {key: text, "voice": {**voice, **own_words}}).lines
    for key, line in lines.items():
        if line.blanks and key.split(".")[0] in ("title", "menu", "about", "option"):
            raise UserError(f"{source}: line {key!r} is said by the lobby: take its blanks out")
    return LoadedGame(game, Script(lines))


def _validate(game: Game, file: Path) -> None:
    """Finds now what would otherwise go wrong in the lobby, or at the first save."""
    if isinstance(game.outcomes, str) or not all(isinstance(o, str) for o in game.outcomes):
        raise UserError(f'{file}: outcomes must be a list of words: write ["won", "lost"]')
    if game.motif not in (None, *EFFECTS):
        raise UserError(f"{file}: the motif {game.motif!r} is no effect that ships: try 'bell'")
    for option in game.options:
        if not isinstance(option, Option):
            raise UserError(f"{file}: {option!r} is no option: use Switch, Number, Role or Names")
        try:
            option.checked(option.default)
        except ValueError as wanted:
            raise UserError(f"{file}: give {option.name!r} a default that is {wanted}") from None
    if fault := unsavable_field(game.state):
        line = field_line(file, game.state, fault.name)
        raise UserError(f"{file}:{line}: {fault}")


def _toml(file: Path) -> dict[str, Any]:
    # The files that ship are clean UTF-8, and need none of the tidying that read_toml does.
    if any(map(file.is_relative_to, PACKAGES)):
        return tomli.loads(file.read_text(encoding="utf-8"))
    return read_toml(file, LARGEST_LINES_FILE)


def parse_lines(file: Path, tables: Any) -> Script:
    try:
        return read_script(tables)
    except ScriptError as error:
        raise UserError(f"{file}: {error}") from None


def read_lines(file: Path) -> Script:
    return parse_lines(file, _toml(file))
