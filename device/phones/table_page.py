"""The table's page: what it shows, and the changes that a phone may ask for between games."""

from typing import TYPE_CHECKING, Any

from device.box.premises import PhoneDependencies
from device.phones import catalogue
from device.phones.examination import DoctorProcess
from device.phones.relay import requests
from device.phones.scenes import Change, confirm, is_confirming
from engine import Seat
from engine.reports import Began, Ended, Output

if TYPE_CHECKING:
    from device.phones.part import Phones


class TablePage:
    def __init__(self, dependencies: PhoneDependencies, phones: "Phones") -> None:
        self._dependencies, self._phones = dependencies, phones
        self._loaded_games = dependencies.library.loaded_games
        self._examination = DoctorProcess(dependencies.paths)
        self._guides: dict[str, list[str]] = {}
        self._history: list[str] | None = None

    def observe(self, output: Output) -> None:
        if isinstance(output, Began | Ended):
            self._history = None

    def close(self) -> None:
        self._examination.close()

    def answer(self, seat: Seat, request: requests.TableRequest) -> dict[str, Any]:
        """Does what is asked, if it may be done, and returns the whole page."""
        phones = self._phones
        in_game, invitation = phones.evening.view.in_game, phones.invitation
        return {
            "type": "table",
            "notice": "The rest of this page is for between games."
            if in_game
            else self._obey(seat, request),
            "invitation": invitation
            and {
                "address": f"{invitation.host}:{invitation.port}",
                "code": phones.code,
                "qr": invitation.qr,
            },
            "between_games": None if in_game else self._between_games(),
        }

    def _obey(self, seat: Seat, request: requests.TableRequest) -> str:
        phones, evening = self._phones, self._phones.evening
        match request:
            case requests.Doctor():
                self._examination.begin()
            case requests.Volume(step):
                evening.set_volume(step)
            case requests.Option(game, name, value):
                return self._set_option(game, name, value)
            case requests.Household(name, forget):
                return self._ask_at_the_box(name, forget)
            case requests.Unseat(other) if other in phones.seats.seated:
                if other != seat and evening.view.holders[other].awake:
                    return "That phone is in use."
                phones.unseat(other)
        return ""

    def _set_option(self, game: str, name: str, value: bool | int | None) -> str:
        options = (
            catalogue.on_the_page(self._loaded_games[game]) if game in self._loaded_games else []
        )
        option = next((each for each in options if each.name == name), None)
        if option is None:
            return "There is no such option."
        try:
            checked = None if value is None else option.checked(value)
        except ValueError as wanted:
            return f"That will not do: give {wanted}."
        self._phones.evening.planner.set_option(game, name, checked)
        return ""

    def _ask_at_the_box(self, typed: str, forget: bool) -> str:
        evening = self._phones.evening
        household = evening.planner.household
        try:
            names = household.read_typed(typed, forget)
        except ValueError as fault:
            return str(fault)
        change = Change(evening.room, names, forget, household.change)
        if is_confirming(evening.view) or not evening.interject(confirm, change):
            return "The box is busy. Try again in a moment."
        return "To confirm, tap the big button on the box."

    def _between_games(self) -> dict[str, Any]:
        evening, library = self._phones.evening, self._dependencies.library
        if self._history is None:
            self._history = catalogue.past_games(self._dependencies.paths, library)
        self._guides = self._guides or {
            name: catalogue.describe(loaded_game, library)
            for name, loaded_game in self._loaded_games.items()
        }
        return {
            "games": [
                {
                    "id": name,
                    "title": loaded_game.game.title,
                    "text": self._guides[name],
                    "options": catalogue.option_rows(loaded_game, evening.planner.options(name)),
                }
                for name, loaded_game in self._loaded_games.items()
            ],
            "volume": evening.room.volume,
            "ceiling": evening.room.ceiling,
            "phones": [
                {"seat": seat, "name": holder.name or holder.claims, "awake": holder.awake}
                for seat, holder in evening.view.holders.items()
                if holder.kind == "phone"
            ],
            "household": evening.view.household,
            "history": self._history,
            "doctor": self._examination.report,
            "examining": self._examination.running,
        }
