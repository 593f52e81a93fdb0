"""Brings format 1, of releases fea9d44 and 306ba5e, to format 2.

Format 1 had the same table of games. All else was JSON in one table, `learnt`, under these names:
"names in TOKEN", "file of GAME", "household", "phones", "ring" and "volume".
"""

import sqlite3
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path

from msgspec import Struct, field

from device.library.catalogue import RESERVED_IDS, open_library, shipped_games
from device.storage import rows
from device.storage.database import (
    FORMAT,
    OTHER_TABLES,
    UNFINISHED_INDEX,
    connect,
    format_of,
    from_json,
    to_json,
)
from device.storage.salvage import copy_salvaged_rows, files_set_aside
from engine import Game
from engine.saves import Holding, HouseholdMemory, Person, Save, Setup

_MARK_AS_OWN = "UPDATE games SET save = json_set(save, '$.own_game', json('true')) WHERE token = ?"


class Format1Household(Struct):
    typed: list[str] = field(default_factory=list)
    last_played: list[str] = field(default_factory=list)
    known_by: dict[str, list[str]] = field(default_factory=dict)
    known_by_unnamed: dict[str, int] = field(default_factory=dict)


class Format1Phone(Struct):
    seat: int  # the phone's number as a handset
    name: str
    player: int = 0  # its owner's seat in the last game that phones played in


class Format1Phones(Struct):
    host: str = ""
    port: int = 0
    game: str = ""  # the token of the last game that phones played in
    guests: dict[str, Format1Phone] = field(default_factory=dict)  # by each token's hash


class Format1Save(Struct):
    setup: Setup
    holdings: None = None  # A save of format 2 has a list here, and so does not decode as this.


def migrate(db: sqlite3.Connection, path: Path) -> None:
    """Upgrades the file in one transaction, so that a power cut leaves format 1 whole."""
    if format_of(db) == FORMAT:
        return
    with db:
        db.executescript(f"BEGIN IMMEDIATE; {UNFINISHED_INDEX} {OTHER_TABLES}")
        learnt = dict(db.execute("SELECT name, value FROM learnt"))
        # Release fea9d44 set damaged files aside without salvaging them, so do that now.
        for file in files_set_aside(path):
            learnt = copy_salvaged_rows(file, db) | learnt
        convert(db, learnt, path)
        db.execute("DROP TABLE learnt")
        db.execute(f"PRAGMA user_version = {FORMAT}")


def migrated_copy(db: sqlite3.Connection, path: Path) -> sqlite3.Connection:
    """Upgrades a copy in memory, for a reader that must leave the file as it is."""
    copy = connect(":memory:")
    db.backup(copy)
    migrate(copy, path)
    return copy


def convert(db: sqlite3.Connection, learnt: dict[str, str], path: Path) -> None:
    """Fills format 2's tables from format 1's `learnt` and saves. Newer rows pass unchanged."""
    _fill_tables(db, learnt)
    from_files = {token for (token,) in db.execute("SELECT game_token FROM game_files")}
    for token, text in db.execute("SELECT token, save FROM games WHERE save NOTNULL").fetchall():
        # Format 1 did not record whether an owner's game made a save.
        save = from_json(text, Format1Save) and from_json(text, Save)
        if save and (token in from_files or _looks_own(save, path.with_name("games"))):
            db.execute(_MARK_AS_OWN, [token])
    # Marks the saves as of format 2, or a later salvage would work their holdings out afresh.
    db.execute(
        "UPDATE games SET save = json_insert(save, '$.holdings', json_array())"
        " WHERE save NOTNULL AND json_valid(save)"
    )


def _looks_own(save: Save, own_games: Path) -> bool:
    game = save.setup.game
    if game in RESERVED_IDS:
        return False
    if game not in shipped_games() or not _could_have_made(shipped_games()[game], save):
        return True
    library = open_library(own_games)
    if game not in library.loaded_games:  # An owner's game has this id, but is broken just now.
        return True
    return not library.ships(game) and _could_have_made(library.loaded_games[game].game, save)


def _could_have_made(game: Game, save: Save) -> bool:
    """Compares the names of fields and options. The game may have gained some since the save."""
    saved = from_json(save.checkpoint.state, dict[str, object]) or {}
    options = {option.name for option in game.options}
    same_options = not options.isdisjoint(save.setup.options) if options else not save.setup.options
    return same_options and saved.keys() <= {each.name for each in fields(game.state)}


def _fill_tables(db: sqlite3.Connection, learnt: dict[str, str]) -> None:
    register = from_json(learnt.get("phones"), Format1Phones) or Format1Phones()
    for (text,) in db.execute("SELECT save FROM games WHERE save NOTNULL").fetchall():
        if save := from_json(text, Format1Save):
            rows.execute(db, rows.players(save.setup))
            rows.execute(db, rows.holdings(save.setup.token, _holdings(save.setup, register)))
    if "household" in learnt or register.guests:
        household = from_json(learnt.get("household"), Format1Household) or Format1Household()
        rows.execute(db, rows.memory(_memory(household, register)))
    for name, text in learnt.items():
        rows.execute(db, _statements(str(name), text, register))
    db.execute(*rows.DROP_OLD_HOLDINGS)


def _statements(name: str, text: str, register: Format1Phones) -> Iterator[rows.Statement]:
    if name.startswith("names in "):
        for seat, called in (from_json(text, dict[int, str]) or {}).items():
            yield rows.player(name.removeprefix("names in "), seat, called)
    elif name.startswith("file of "):
        match from_json(text):
            case {"token": str(token), "path": str(path)}:
                yield rows.game_file(name.removeprefix("file of "), token, path)
    elif name == "phones":
        yield rows.preference(name, to_json({"host": register.host, "port": register.port}))
    elif name != "household" and text:
        yield rows.preference(name, text)


def _holdings(setup: Setup, register: Format1Phones) -> Iterator[Holding]:
    """Works out who held which handset, which format 1 did not store.

    A player whose number or name matches a phone of another game gets no handset, because a guess
    could send their secrets to someone else. The rest held the handset with their own number.
    """
    guests, names = register.guests, setup.names or {}
    held = {
        each.player: Holding(each.player, each.seat, "phone", key) for key, each in guests.items()
    }
    numbers = {guest.seat for guest in guests.values()}
    owners = {guest.name.casefold() for guest in guests.values()}
    for seat in setup.seats:
        if register.game == setup.token and seat in held:
            yield held[seat]
        elif seat not in numbers and names.get(seat, "").casefold() not in owners:
            yield Holding(seat, seat)


def _memory(old: Format1Household, register: Format1Phones) -> HouseholdMemory:
    """Builds the household. Format 1 matched the names in `known_by` without regard to case."""
    learners = [name for names in old.known_by.values() for name in names]
    people = []
    for name in dict.fromkeys([*old.typed, *old.last_played, *learners]):
        knows = [
            subject
            for subject, names in old.known_by.items()
            if name.casefold() in map(str.casefold, names)
        ]
        people.append(Person(name, name in old.typed, name in old.last_played, tuple(knows)))
    phones = {key: guest.name for key, guest in register.guests.items()}
    return HouseholdMemory(tuple(people), old.known_by_unnamed, phones)
