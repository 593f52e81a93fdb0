"""The games and the history, in the words of the table's page."""

from collections.abc import Mapping
from typing import Any

from device.errors import UserError
from device.library.catalogue import Library
from device.storage.database import RECENT_GAMES
from device.storage.history import read_history
from device.storage.paths import Paths
from device.storage.summaries import tell
from engine import Number, Switch
from engine.scenes.game import LoadedGame
from engine.scenes.options import Option

GUIDE = "how-to-play.txt"


def describe(loaded_game: LoadedGame, library: Library) -> list[str]:
    """A game that is a folder may have a guide in it, with a blank line between paragraphs."""
    game = loaded_game.game
    fewest, most = game.players
    players = f"{fewest} to {most}" if fewest < most else str(most)
    facts = f"Players: {players}. Needs: {game.needs}." + f" By {game.author}." * bool(game.author)
    file = library.files[game.id]
    guide = file.with_name(GUIDE)
    if file.name == "__init__.py" and guide.is_file():
        paragraphs = guide.read_text(encoding="utf-8-sig", errors="replace").split("\n\n")
        return [facts, *(" ".join(paragraph.split()) for paragraph in paragraphs)]
    return [facts, _words(loaded_game, "menu"), _words(loaded_game, "about")]


def on_the_page(loaded_game: LoadedGame) -> list[Option[Any]]:
    return [option for option in loaded_game.game.options if isinstance(option, Switch | Number)]


def option_rows(loaded_game: LoadedGame, chosen: Mapping[str, Any]) -> list[dict[str, Any]]:
    """A switch is labelled with the question by which the box would ask for it."""
    return [
        {
            "name": option.name,
            "label": _question(loaded_game, option) or option.name.replace("_", " ").capitalize(),
            "value": chosen.get(option.name, option.default if is_number else None),
            "least": getattr(option, "least", None),
            "most": getattr(option, "most", None),
        }
        for option in on_the_page(loaded_game)
        for is_number in [isinstance(option, Number)]
    ]


def past_games(paths: Paths, library: Library) -> list[str]:
    """The latest first."""
    try:
        history = read_history(paths.saves, RECENT_GAMES)
    except UserError as error:
        return [str(error)]
    return [tell(past, library.loaded_games) for past in reversed(history)]


def _question(loaded_game: LoadedGame, option: Option[Any]) -> str:
    before, mark, _ = _words(loaded_game, f"option.{option.name}").partition("?")
    return before + mark if mark else ""


def _words(loaded_game: LoadedGame, key: str) -> str:
    line = loaded_game.script.find(key)
    if line is None or line.blanks:
        return ""
    return " ".join("".join(words for words, *_ in each.parts) for each in line.text[0])
