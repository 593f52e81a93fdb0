"""All the games that the box has, those that ship and people's own, and the box's own lines."""

import importlib
import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from pathlib import Path

import engine
from device.errors import UserError
from device.library.decks import deck_id, load_deck
from device.library.game_files import id_for, is_package, loaded_game_of, read_lines, title_for
from device.library.loading import is_a_game, load_all, load_one
from device.library.rewording import reworded
from device.library.sheets import is_a_sheet
from engine import Game
from engine.narration.script import Script
from engine.saves import Save
from engine.scenes.game import LoadedGame

ENGINE = Path(engine.__file__).parent
# The first release's games. An owner's game may replace any other that ships, since it may have
# had the id first.
RESERVED_IDS = ("only-ones-left", "winter-hunt", "first-winter", "invaders", "ballot")


@dataclass
class Library:
    """The games that can be played, and their files, by id."""

    loaded_games: dict[str, LoadedGame] = field(default_factory=dict)
    files: dict[str, Path] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)  # a line for each file that was left out
    rewordings: dict[str, Path] = field(default_factory=dict)  # lines files for games that ship
    wording_faults: list[str] = field(default_factory=list)  # their mistakes, also in `faults`

    def sounds_folder(self, game: str) -> Path | None:
        folder = self.rewordings.get(game, self.files[game]).with_suffix("")
        return folder if folder.is_dir() else None

    def find(self, name: str) -> LoadedGame:
        """By id, or by the path of a game's file, which then joins the library."""
        if is_a_game(Path(name)):
            loaded_game = load_one(Path(name))
            self.add(loaded_game, Path(name).absolute())
            return loaded_game
        if name.lower().endswith(".toml"):
            if not (game := game_reworded_by(Path(name))):
                remedy = "give a game's own file, or name this after one, as in werewolf.toml"
                raise UserError(f"{name} is not named after a game that ships: {remedy}")
            if faults := self.reword(game, Path(name).absolute()):
                raise UserError(faults[0])
            return self.loaded_games[game]
        if name not in self.loaded_games:
            close = get_close_matches(name.lower(), self.loaded_games, n=1)
            hint = f"did you mean {close[0]}? The games are" if close else "choose one of"
            raise UserError(f"there is no game {name!r}: {hint} {', '.join(self.loaded_games)}")
        return self.loaded_games[name]

    def reword(self, game: str, file: Path) -> list[str]:
        """Gives a game that ships the lines in this file. Returns the file's mistakes."""
        if not self.ships(game):
            return [f"{file}: a game of your own has replaced {game}: reword that one instead"]
        script, faults = reworded(self.loaded_games[game].script, file)
        self.loaded_games[game] = self.loaded_games[game]._replace(script=script)
        self.rewordings[game] = file
        return faults

    def ships(self, game: str) -> bool:
        return game in self.files and self.files[game].is_relative_to(ENGINE)

    def is_for_another_game(self, save: Save) -> bool:
        """Whether an owner's game made it and a shipped one now has its id, or the reverse."""
        game = save.setup.game
        contested = game in self.files and game in shipped_games()
        return contested and save.own_game == self.ships(game)

    def add(self, loaded_game: LoadedGame, file: Path) -> None:
        self.loaded_games[loaded_game.game.id], self.files[loaded_game.game.id] = loaded_game, file


def open_library(own_games: Path | None = None) -> Library:
    library = Library()
    for loaded_game, file in _shipped():
        library.add(loaded_game, file)
    files = _game_files(own_games) if own_games else []
    broken = []
    for file, loaded in zip(files, load_all(files), strict=True):
        if isinstance(loaded, UserError):
            library.faults.append(str(loaded))
            broken.append(file)
        elif (taken := library.files.get(loaded.game.id)) and not _can_be_replaced(
            library, loaded.game.id
        ):
            owner = taken.parent if is_package(taken) else taken
            remedy = "rename one, or remove it" if is_a_sheet(file) else "change it"
            library.faults.append(f"{file}: {owner.name} has the id {loaded.game.id!r}: {remedy}")
        else:
            library.add(loaded, file)
    # If a broken file replaces a shipped game, leave that out too: its settings may differ.
    for game in [game for file in broken for game in _ids_written_in(file)]:
        if _can_be_replaced(library, game):
            del library.loaded_games[game], library.files[game]
    for file in _lone_lines_files(own_games, files) if own_games else ():
        if shipped := game_reworded_by(file):
            library.wording_faults += library.reword(shipped, file)
        elif close := get_close_matches(file.stem.lower(), shipped_games(), 1, 0.8):
            library.wording_faults.append(f"{file}: it is for no game: name it {close[0]}.toml")
    library.faults += library.wording_faults
    return library


def game_reworded_by(file: Path) -> str | None:
    """The id of the game that ships, if any, whose id or title is this lines file's name."""
    name = id_for(title_for(file.name.lower().removesuffix(".txt").removesuffix(".toml")))
    games = shipped_games().values()
    return next(
        (game.id for game in games if name in (game.id, id_for(title_for(game.title)))), None
    )


def _lone_lines_files(folder: Path, games: list[Path]) -> list[Path]:
    """Those that belong to none of the owner's games. Notepad may have added `.txt`."""
    taken = {file.with_suffix(".toml").name.lower() for file in games}
    names = {file: file.name.lower().removesuffix(".txt") for file in folder.glob("[!._]*")}
    return sorted(f for f, name in names.items() if name.endswith(".toml") and name not in taken)


def _can_be_replaced(library: Library, game: str) -> bool:
    return library.ships(game) and game not in RESERVED_IDS


def _ids_written_in(file: Path) -> list[str]:
    if is_a_sheet(file):
        return [deck_id(file)]
    try:
        text = file.read_text("utf-8", "replace") if file.is_file() else ""
    except OSError:
        return [file.stem]
    return re.findall(r"""\bid\s*=\s*["']([a-z0-9-]+)["']""", text)


@cache
def box_lines() -> Script:
    """What the box says outside any game."""
    files = [*ENGINE.glob("*/lines.toml"), *Path(__file__).parents[1].rglob("lines.toml")]
    return Script({k: v for file in files for k, v in read_lines(file).lines.items()})


def shipped_games() -> dict[str, Game]:
    return {loaded.game.id: loaded.game for loaded, _ in _shipped()}


@cache
def _shipped() -> list[tuple[LoadedGame, Path]]:
    """In the order of the menu, where the decks come last."""
    programs = [
        (loaded_game_of(importlib.import_module(f"engine.games.{file.parent.name}"), file), file)
        for file in sorted(ENGINE.glob("games/*/__init__.py"))
    ]
    decks = [(load_deck(file), file) for file in sorted(ENGINE.glob("games/decks/*.csv"))]
    return [*sorted(programs, key=lambda found: _menu_order(found[0].game)), *decks]


def _menu_order(game: Game) -> tuple[bool, int, int]:
    """Games that credit an author come first. Within each group, fewer players come first."""
    return not game.author, game.players[1], game.players[0]


def _game_files(folder: Path) -> list[Path]:
    """A sheet that is named like a Python game is that game's data. `~$` is Excel's lock file."""
    files = sorted(file for file in folder.glob("*") if not file.name.startswith(("_", ".", "~$")))
    programs = [file for file in files if file.suffix == ".py"]
    sheets = filter(is_a_sheet, files)
    return [*programs, *(file for file in sheets if file.with_suffix(".py") not in programs)]
