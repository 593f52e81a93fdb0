"""What the box remembers of the people who play on it: their names, and what they know."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from engine.events import MOST_SEATS, Seat
from engine.hosting.room import RoomState
from engine.narration.names import fault_in_player, sound_alike, tidied
from engine.reports import MemoryChanged
from engine.saves import GameMemory, HouseholdMemory, Person

BUTTONS = "_buttons"  # the subject of the lesson; every other subject is a game's id


class Household:
    def __init__(
        self, room: RoomState, settings_names: Mapping[Seat, str], memory: HouseholdMemory
    ) -> None:
        self.settings_names = settings_names
        self._room = room
        self._kept = memory
        self._people = {person.name.casefold(): person for person in memory.people}
        self._unnamed = dict(memory.unnamed)
        self.games = dict(memory.games)
        self._strangers = False
        self._list_names()

    def read_typed(self, typed: str, forget: bool) -> list[str]:
        """Splits the text at commas. Raises ValueError, saying why, if any of them will not do."""
        known = list(self._room.household)
        whole = forget and any(sound_alike(typed, name) for name in known)
        names = [name for name in map(tidied, [typed] if whole else typed.split(",")) if name]
        if not names:
            raise ValueError("Type a name.")
        if forget:
            return [self._to_forget(name) for name in names]
        for name in names:
            known = [other for other in known if other.casefold() != name.casefold()]
            if fault := fault_in_player(name, known):
                raise ValueError(f"That name will not do, as {fault}.")
            known.append(name)
        if len(known) > MOST_SEATS:
            raise ValueError(f"The box knows {MOST_SEATS} names at most: forget one first.")
        return names

    def change(self, names: Iterable[str], forget: bool) -> None:
        for name in names:
            person = self._people.pop(name.casefold(), Person(name))
            if not forget:
                self._people[name.casefold()] = replace(person, name=name, listed=True)
        self.keep()

    def expect_strangers(self) -> None:
        """For the rest of tonight, treats nameless players as new to every game."""
        self._strangers = True
        for player in self._room.roster.players:
            player.knows.clear()

    def has_met(self, subject: str) -> bool:
        return subject in self._unnamed

    def new_to(self, subject: str, seats: Iterable[Seat]) -> list[Seat]:
        players = [self._room.roster[seat] for seat in seats]
        too_many = sum(not player.name for player in players) > self._unnamed.get(subject, 0)
        # In a household that uses names, a player with none must be a guest, and so new.
        unnamed_are_new = too_many or self._strangers or bool(self._room.household)
        return [
            player.seat
            for player in players
            if (
                subject not in self._person(player.name).knows
                if player.name
                else unnamed_are_new and subject not in player.knows
            )
        ]

    def learnt(self, subject: str, seats: Iterable[Seat]) -> None:
        players = [self._room.roster[seat] for seat in seats]
        self._people = {key: replace(one, played_last=False) for key, one in self._people.items()}
        for player in players:
            player.knows.add(subject)
            if player.name:
                person = self._person(player.name)
                knows = tuple(sorted({*person.knows, subject}))
                self._people[player.name.casefold()] = replace(
                    person, played_last=True, knows=knows
                )
        unnamed = sum(not player.name for player in players)
        self._unnamed[subject] = max(self._unnamed.get(subject, 0), unnamed)
        self.keep()

    def note_play(self, game: str, places: Iterable[Mapping[str, int]], outcome: str = "") -> None:
        """Keeps the furthest place that each of the game's lines has reached."""
        before = self.games.get(game, GameMemory())
        furthest = dict(before.places)
        for heard in places:
            furthest |= {key: max(place, furthest.get(key, 0)) for key, place in heard.items()}
        plays = before.plays + bool(outcome)
        self.games[game] = GameMemory(plays, outcome or before.outcome, furthest)
        self.keep()

    def keep(self) -> None:
        """Has the memory stored, if it has changed."""
        phones = dict(self._room.roster.known_phones)
        memory = HouseholdMemory(
            tuple(self._people.values()), dict(self._unnamed), phones, dict(self.games)
        )
        if memory != self._kept:
            self._kept = memory
            self._list_names()
            self._room.outputs.append(MemoryChanged(memory))

    def _person(self, name: str) -> Person:
        return self._people.get(name.casefold(), Person(name))

    def _to_forget(self, name: str) -> str:
        alike = [other for other in self._room.household if sound_alike(name, other)]
        if not alike:
            raise ValueError(f"The box does not know {name}.")
        found = min(alike, key=lambda other: other.casefold() != name.casefold())
        if found.casefold() in map(str.casefold, self.settings_names.values()):
            raise ValueError(f"{found} is in the settings file: take it out there.")
        return found

    def _list_names(self) -> None:
        """Those who played last are called first, as they are the likeliest to be here."""
        typed = [person.name for person in self._people.values() if person.listed]
        names = {name.casefold(): name for name in [*self.settings_names.values(), *typed]}
        self._room.household = sorted(names.values(), key=lambda n: not self._person(n).played_last)
