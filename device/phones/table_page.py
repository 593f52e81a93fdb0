"""The Table page: what it shows, and the changes that a phone may ask for between games."""

import threading
from collections.abc import Callable, Sequence
from time import monotonic
from typing import Any

from msgspec import Raw, json

from device.audio.children import AudioError, ChildProcesses
from device.box.assembly import Box
from device.errors import UserError
from device.library.catalogue import Library
from device.phones.household_change import HouseholdChange
from device.phones.listener import PhoneListener
from device.phones.option_rows import WORDS, GameOptions, words_of
from device.phones.relay import requests, wire
from device.storage.database import RECENT_GAMES
from device.storage.history import read_history, tell
from device.storage.paths import Paths
from engine import Number, Seat
from engine.reports import GameBegan, GameEnded, Output
from engine.scenes.game import LoadedGame
from engine.view import View

GUIDE = "how-to-play.txt"
IN_A_GAME = "The rest of this page is for between games."
CHECKING = "Checking the box."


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
    return [facts, words_of(loaded_game, "menu"), words_of(loaded_game, "about")]


def past_games(paths: Paths, library: Library) -> list[str]:
    """The latest first."""
    try:
        history = read_history(paths.saves, RECENT_GAMES)
    except UserError:
        return ["The history cannot be read. Check the box, under Health."]
    return [tell(past, library.loaded_games) for past in reversed(history)]


class DoctorProcess:
    """`wake` is called from another thread when a check has ended."""

    PATIENCE = 300

    def __init__(self, paths: Paths, wake: Callable[[], None]) -> None:
        self.report: list[str] = []
        self.running = False
        self.ended_at = monotonic()
        self._paths, self._wake = paths, wake
        self._children = ChildProcesses()

    def begin(self, names: Sequence[str]) -> None:
        if not self.running:
            self.running = True
            threading.Thread(target=self._run, args=names, name="doctor", daemon=True).start()

    def close(self) -> None:
        self._children.close()

    def _run(self, *names: str) -> None:
        config, named, data = self._paths.config, self._paths.config_was_named, self._paths.data
        arguments = [str(config), "named" * named, str(data), *names]
        try:
            report = self._children.run("device.commands.doctor", arguments, self.PATIENCE)
            self.report = report.decode().splitlines()
        except AudioError:
            self.report = ["The check broke off. Try again, or tell the box's owner."]
        self.ended_at, self.running = monotonic(), False
        self._wake()


class TablePage:
    """Each phone that has the page open is sent it again whenever it changes."""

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
        self._doctor = DoctorProcess(paths, box.inbox.wake)
        self._guides: dict[str, list[str]] = {}
        self._history: list[str] | None = None
        self._sent: dict[Seat, dict[str, Any]] = {}  # the latest, to each phone that has it open
        self._notices: dict[Seat, str] = {}
        self._compared: tuple[View | None, bool] = None, False
        self._change: HouseholdChange | None = None

    def observe(self, output: Output) -> None:
        if isinstance(output, GameBegan | GameEnded):
            self._history = None
            self._notices.clear()

    def close(self) -> None:
        self._doctor.close()

    def answer(self, seat: Seat, request: requests.TableRequest) -> None:
        """Does what is asked, if it may be done, and sends the page, unless that is closed."""
        if request == requests.OpenTablePage(open=False):
            self._forget(seat)
            return
        if not (self._evening.view.in_game or isinstance(request, requests.OpenTablePage)):
            self._notices[seat] = self._obey(seat, request)
        self._compared = None, False
        self._send(seat, self._page(seat, self._between_games()), is_answer=True)

    def send_changes(self) -> None:
        view, (before, was_checking) = self._evening.view, self._compared
        if view is before and self._doctor.running == was_checking:
            return
        self._compared = view, self._doctor.running
        for seat in [*self._sent]:
            if seat not in view.holders or view.holders[seat].kind != "phone":
                self._forget(seat)
        self._note_outcomes()
        awake = [seat for seat in self._sent if view.holders[seat].awake]
        between_games = self._between_games() if awake else None
        for seat in awake:
            if (page := self._page(seat, between_games)) != self._sent[seat]:
                self._send(seat, page, is_answer=False)

    def _send(self, seat: Seat, page: dict[str, Any], is_answer: bool) -> None:
        self._sent[seat] = page
        checked_ago = round(monotonic() - self._doctor.ended_at, 1)
        message = {"type": "table", "is_answer": is_answer, "checked_ago": checked_ago, **page}
        self._listener.send(wire.Reply(seat, Raw(json.encode(message))))

    def _forget(self, seat: Seat) -> None:
        self._sent.pop(seat, None)
        self._notices.pop(seat, None)

    def _note_outcomes(self) -> None:
        for seat, notice in self._notices.items():
            if notice == CHECKING and not self._doctor.running:
                self._notices[seat] = self._doctor.report[0]
        if change := self._change:
            notice = change.advance()
            if change.seat in self._sent:
                self._notices[change.seat] = notice
            self._change = None if change.is_over else change

    def _obey(self, seat: Seat, request: requests.TableRequest) -> str:
        """Returns the outcome, in words."""
        evening = self._evening
        match request:
            case requests.Volume(step):
                evening.set_volume(step)
                return f"The volume is {evening.view.volume} for tonight."
            case requests.Pace(pace):
                evening.set_pace(pace)
                return f"The pace is {pace} for tonight."
            case requests.Option(game, name, value):
                return self._set_option(game, name, value)
            case requests.Household():
                return self._ask_at_the_box(seat, request)
            case requests.Unseat(name):
                return self._free_seat(seat, name)
            case _:
                self._doctor.begin(evening.view.household)
                return CHECKING

    def _free_seat(self, asker: Seat, name: str) -> str:
        named = [phone for phone in self._phones(asker) if phone["name"] == name]
        if free := [phone["seat"] for phone in named if phone["own"] or not phone["awake"]]:
            self._unseat(asker if asker in free else free[0])
            return f"{name}'s seat is free."
        return f"{name}'s phone is in use." if named else f"{name} has already left."

    def _set_option(self, game: str, name: str, value: bool | int | None) -> str:
        options = self._options(game) if game in self._library.loaded_games else None
        if not (options and (option := options.shown.get(name))):
            return "There is no such option."
        if value is None and isinstance(option, Number):
            value = options.usual(option)
        try:
            self._evening.set_option(game, name, None if value is None else option.checked(value))
        except ValueError as wanted:
            return f"Nothing was changed. Give {wanted}."
        now = options.row(option, self._evening.options(game))["value"]
        words = now if isinstance(option, Number) else WORDS[now].lower()
        return f"{options.label(option).removesuffix('?')}: {words}, for tonight."

    def _ask_at_the_box(self, seat: Seat, request: requests.Household) -> str:
        if self._change and (self._change.seat, self._change.request) != (seat, request):
            return "The box is asking about another name. Try again when that is settled."
        try:
            self._change = self._change or HouseholdChange(seat, request, self._evening)
        except ValueError as fault:
            return str(fault)
        return self._change.advance()

    def _options(self, game: str) -> GameOptions:
        from_settings = self._box.settings.options.get(game, {})
        return GameOptions(
            self._library.loaded_games[game], from_settings, self._evening.feels_knocks
        )

    def _phones(self, asker: Seat) -> list[dict[str, Any]]:
        return [
            {"seat": seat, "name": one.name or one.claims, "awake": one.awake, "own": seat == asker}
            for seat, one in self._evening.view.holders.items()
            if one.kind == "phone"
        ]

    def _page(self, seat: Seat, between_games: dict[str, Any] | None) -> dict[str, Any]:
        invitation = self._listener.invitation
        return {
            "notice": self._notices.get(seat, "") if between_games else IN_A_GAME,
            "invitation": invitation
            and {
                "address": f"{invitation.host}:{invitation.port}",
                "code": self._listener.code,
                "qr": invitation.qr,
            },
            "between_games": between_games and between_games | {"phones": self._phones(seat)},
        }

    def _between_games(self) -> dict[str, Any] | None:
        view = self._evening.view
        if view.in_game:
            return None
        if self._history is None:
            self._history = past_games(self._paths, self._library)
        return {
            "games": [self._game(name) for name in self._library.loaded_games],
            "volume": view.volume,
            "ceiling": view.ceiling,
            "pace": view.pace,
            "household": sorted(view.household, key=str.casefold),
            "history": self._history,
            "doctor": {"checking": self._doctor.running, "report": self._doctor.report},
        }

    def _game(self, name: str) -> dict[str, Any]:
        options, chosen = self._options(name), self._evening.options(name)
        if name not in self._guides:
            self._guides[name] = describe(options.loaded_game, self._library)
        return {
            "id": name,
            "title": options.loaded_game.game.title,
            "text": self._guides[name],
            "options": [options.row(option, chosen) for option in options.shown.values()],
        }
