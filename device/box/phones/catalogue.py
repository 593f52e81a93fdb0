"""The games and the history, in the words of the table's page."""

from collections.abc import Mapping
from typing import Any

from device.errors import UserError
from device.library.shelf import Library
from device.storage.database import RECENT_GAMES
from device.storage.history import read_history
from device.storage.places import Places
from device.storage.telling import tell
from engine import Number, Switch
from engine.evening import Option, Playbook

GUIDE = "how-to-play.txt"


def describe(playbook: Playbook, library: Library) -> list[str]:
    """A game that is a folder may have a guide in it, with a blank line between paragraphs."""
    game = playbook.game
    fewest, most = game.players
    players = f"{fewest} to {most}" if fewest < most else str(most)
    facts = f"Players: {players}. Needs: {game.needs}." + f" By {game.author}." * bool(game.author)
    file = library.files[game.id]
    guide = file.with_name(GUIDE)
    if file.name == "__init__.py" and guide.is_file():
        paragraphs = guide.read_text(encoding="utf-8-sig", errors="replace").split("\n\n")
        return [facts, *(" ".join(paragraph.split()) for paragraph in paragraphs)]
    return [facts, _words(playbook, "menu"), _words(playbook, "about")]


def on_the_page(playbook: Playbook) -> list[Option[Any]]:
    return [option for option in playbook.game.options if isinstance(option, Switch | Number)]


def option_rows(playbook: Playbook, chosen: Mapping[str, Any]) -> list[dict[str, Any]]:
    """A switch is labelled with the question by which the box would ask for it."""
    return [
        {
            "name": option.name,
            "label": _question(playbook, option) or option.name.replace("_", " ").capitalize(),
            "value": chosen.get(option.name, option.default if is_number else None),
            "least": getattr(option, "least", None),
            "most": getattr(option, "most", None),
        }
        for option in on_the_page(playbook)
        for is_number in [isinstance(option, Number)]
    ]


def past_games(places: Places, library: Library) -> list[str]:
    """The latest first."""
    try:
        history = read_history(places.saves, RECENT_GAMES)
    except UserError as error:
        return [str(error)]
    return [tell(past, library.playbooks) for past in reversed(history)]


def _question(playbook: Playbook, option: Option[Any]) -> str:
    before, mark, _ = _words(playbook, f"option.{option.name}").partition("?")
    return before + mark if mark else ""


def _words(playbook: Playbook, key: str) -> str:
    line = playbook.script.find(key)
    if line is None or line.blanks:
        return ""
    return " ".join("".join(words for words, *_ in each.parts) for each in line.text[0])
