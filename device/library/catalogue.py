"""All the games that the box has, those that ship and people's own, and the box's own lines."""

import importlib
import logging
import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from pathlib import Path

import engine
from device.errors import UserError
from device.files import read_text
from device.library.decks import deck_id, load_deck, read_deck
from device.library.game_files import BrokenGame, id_for, loaded_game_of, read_lines, title_for
from device.library.loading import is_a_game, load_all, load_one
from device.library.rewording import reworded
from device.library.sheets import SAVE_AGAIN, is_a_sheet, is_an_unreadable_sheet
from engine import Game
from engine.narration.script import Script
from engine.saves import Save
from engine.scenes.game import LoadedGame

log = logging.getLogger(__name__)

LARGEST_PROGRAM = 1_000_000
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

    def omissions(self, game: str) -> list[str]:
        """If the game is an owner's deck, a line for each thing in it that will not be played."""
        is_own_deck = is_a_sheet(self.files[game]) and not self.ships(game)
        return read_deck(self.files[game]).omissions if is_own_deck else []

    def find(self, name: str) -> LoadedGame:
        """By id, or by the path of a game or of a rewording, which then joins the library."""
        file, game = Path(name), name
        if is_a_game(file):
            loaded_game = load_one(file)
            self.add(loaded_game, file.absolute())
            game = loaded_game.game.id
        elif is_a_lines_file(file):
            if not (game := game_reworded_by(file) or ""):
                remedy = "give a game's own file, or name this after one, as in werewolf.toml"
                raise UserError(f"{name} is not named after a game that ships: {remedy}")
            if faults := self.reword(game, file.absolute()):
                raise BrokenGame("\n".join(faults))
        elif is_an_unreadable_sheet(name):
            raise UserError(f"{name}: {SAVE_AGAIN}")
        elif name not in self.loaded_games:
            close = get_close_matches(name.lower(), self.loaded_games, n=1)
            hint = f"did you mean {close[0]}? The games are" if close else "choose one of"
            raise UserError(f"there is no game {name!r}: {hint} {', '.join(self.loaded_games)}")
        for omission in self.omissions(game):
            log.warning(omission)
        return self.loaded_games[game]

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
    if own_games:
        # `~$` starts the name of Excel's lock file.
        files = sorted(f for f in own_games.glob("*") if not f.name.startswith(("_", ".", "~$")))
        games = _game_files(files)
        _add_own_games(library, games)
        # What is named like a game is part of it, or is the original that it was exported from.
        names = {file.stem.lower() for file in games}
        others = [f for f in files if Path(f.name.lower().removesuffix(".txt")).stem not in names]
        library.faults += [f"{f}: {SAVE_AGAIN}" for f in others if is_an_unreadable_sheet(f.name)]
        _add_rewordings(library, [file for file in others if is_a_lines_file(file)])
    return library


def _add_own_games(library: Library, files: list[Path]) -> None:
    broken = []
    for file, loaded in zip(files, load_all(files), strict=True):
        if isinstance(loaded, UserError):
            library.faults.append(str(loaded))
            broken.append(file)
        elif (game := loaded.game.id) in library.files and not _can_be_replaced(library, game):
            owner = "a game that ships" if library.ships(game) else library.files[game].name
            remedy = "rename the file, or remove it" if is_a_sheet(file) else "change it"
            library.faults.append(f"{file}: {owner} has the id {game!r}: {remedy}")
        else:
            library.add(loaded, file)
    # If a broken file replaces a shipped game, leave that out too: its settings may differ.
    for game in [game for file in broken for game in _ids_written_in(file)]:
        if _can_be_replaced(library, game):
            del library.loaded_games[game], library.files[game]


def _add_rewordings(library: Library, files: list[Path]) -> None:
    for file in files:
        if shipped := game_reworded_by(file):
            library.wording_faults += library.reword(shipped, file)
        elif close := get_close_matches(file.stem.lower(), shipped_games(), 1, 0.8):
            library.wording_faults.append(f"{file}: it is for no game: name it {close[0]}.toml")
    library.faults += library.wording_faults


def is_a_lines_file(file: Path) -> bool:
    return file.name.lower().endswith((".toml", ".toml.txt"))  # Notepad may have added `.txt`.


def game_reworded_by(file: Path) -> str | None:
    """The id of the game that ships, if any, whose id or title is this lines file's name."""
    name = id_for(title_for(file.name.lower().removesuffix(".txt").removesuffix(".toml")))
    games = shipped_games().values()
    return next(
        (game.id for game in games if name in (game.id, id_for(title_for(game.title)))), None
    )


def _can_be_replaced(library: Library, game: str) -> bool:
    return library.ships(game) and game not in RESERVED_IDS


def _ids_written_in(file: Path) -> list[str]:
    if is_a_sheet(file):
        return [deck_id(file)]
    try:
        text = read_text(file, LARGEST_PROGRAM)
    except UserError:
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


def _game_files(files: list[Path]) -> list[Path]:
    """A sheet that is named like a Python game is that game's data."""
    programs = [file for file in files if file.suffix == ".py"]
    sheets = filter(is_a_sheet, files)
    return [*programs, *(file for file in sheets if file.with_suffix(".py") not in programs)]
