"""The table's page: what it shows, and the changes that a phone may ask for between games."""

import threading
from collections.abc import Callable, Mapping
from math import inf
from time import monotonic
from typing import Any

from device.audio.children import AudioError, ChildProcesses
from device.box.assembly import Box
from device.errors import UserError
from device.library.catalogue import Library
from device.phones.listener import PhoneListener
from device.phones.player_view import is_confirming
from device.phones.relay import requests
from device.phones.scenes import HouseholdRequest, confirm
from device.storage.database import RECENT_GAMES
from device.storage.history import read_history, tell
from device.storage.paths import Paths
from engine import Number, Seat, Switch
from engine.reports import GameBegan, GameEnded, Output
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


PATIENCE = 300
SECONDS_OF_REST = 10


class DoctorProcess:
    def __init__(self, paths: Paths) -> None:
        self.report: list[str] = []
        self.running = False
        self._paths = paths
        self._ended_at = -inf
        self._children = ChildProcesses()

    def begin(self) -> None:
        if not self.running and monotonic() > self._ended_at + SECONDS_OF_REST:
            self.running = True
            threading.Thread(target=self._run, name="doctor", daemon=True).start()

    def close(self) -> None:
        children, self._children = self._children, ChildProcesses()
        children.close()

    def _run(self) -> None:
        config, named, data = self._paths.config, self._paths.config_was_named, self._paths.data
        arguments = [str(config), "named" * named, str(data)]
        try:
            report = self._children.run("device.commands.doctor", arguments, PATIENCE)
            self.report = report.decode().splitlines()
        except AudioError as error:
            self.report = [f"The checks broke off ({error}). Run `emberbox doctor` on the box."]
        self._ended_at, self.running = monotonic(), False


class TablePage:
    def __init__(
        self,
        box: Box,
        library: Library,
        paths: Paths,
        listener: PhoneListener,
        unseat: Callable[[int], None],
    ) -> None:
        self._box, self._evening, self._library, self._paths = box, box.evening, library, paths
        self._listener, self._unseat = listener, unseat
        self._loaded_games = library.loaded_games
        self._doctor = DoctorProcess(paths)
        self._guides: dict[str, list[str]] = {}
        self._history: list[str] | None = None

    def observe(self, output: Output) -> None:
        if isinstance(output, GameBegan | GameEnded):
            self._history = None

    def close(self) -> None:
        self._doctor.close()

    def answer(self, seat: Seat, request: requests.TableRequest) -> dict[str, Any]:
        """Does what is asked, if it may be done, and returns the whole page."""
        in_game, invitation = self._evening.view.in_game, self._listener.invitation
        return {
            "type": "table",
            "notice": "The rest of this page is for between games."
            if in_game
            else self._obey(seat, request),
            "invitation": invitation
            and {
                "address": f"{invitation.host}:{invitation.port}",
                "code": self._listener.code,
                "qr": invitation.qr,
            },
            "between_games": None if in_game else self._between_games(),
        }

    def _obey(self, seat: Seat, request: requests.TableRequest) -> str:
        evening, holders = self._evening, self._evening.view.holders
        match request:
            case requests.Doctor():
                self._doctor.begin()
            case requests.Volume(step):
                evening.set_volume(step)
            case requests.Option(game, name, value):
                return self._set_option(game, name, value)
            case requests.Household(name, forget):
                return self._ask_at_the_box(name, forget)
            case requests.Unseat(other) if other in holders and holders[other].kind == "phone":
                if other != seat and holders[other].awake:
                    return "That phone is in use."
                self._unseat(other)
        return ""

    def _set_option(self, game: str, name: str, value: bool | int | None) -> str:
        options = on_the_page(self._loaded_games[game]) if game in self._loaded_games else []
        option = next((each for each in options if each.name == name), None)
        if option is None:
            return "There is no such option."
        try:
            checked = None if value is None else option.checked(value)
        except ValueError as wanted:
            return f"That will not do: give {wanted}."
        self._evening.set_option(game, name, checked)
        return ""

    def _ask_at_the_box(self, typed: str, forget: bool) -> str:
        evening = self._evening
        try:
            evening.read_names(typed, forget)
        except ValueError as fault:
            return str(fault)
        change = HouseholdRequest(evening, typed, forget, self._box.speed)
        if is_confirming(evening.view) or not evening.interject(confirm, change):
            return "The box is busy. Try again in a moment."
        return "To confirm, tap the big button on the box."

    def _between_games(self) -> dict[str, Any]:
        evening, library = self._evening, self._library
        if self._history is None:
            self._history = past_games(self._paths, library)
        self._guides = self._guides or {
            name: describe(loaded_game, library) for name, loaded_game in self._loaded_games.items()
        }
        return {
            "games": [
                {
                    "id": name,
                    "title": loaded_game.game.title,
                    "text": self._guides[name],
                    "options": option_rows(loaded_game, evening.options(name)),
                }
                for name, loaded_game in self._loaded_games.items()
            ],
            "volume": evening.view.volume,
            "ceiling": evening.view.ceiling,
            "phones": [
                {"seat": seat, "name": holder.name or holder.claims, "awake": holder.awake}
                for seat, holder in evening.view.holders.items()
                if holder.kind == "phone"
            ],
            "household": evening.view.household,
            "history": self._history,
            "doctor": self._doctor.report,
            "examining": self._doctor.running,
        }
