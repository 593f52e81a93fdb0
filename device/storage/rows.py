"""The SQL that writes and reads players, holdings and the household.

Writers return statements and run nothing, so that `Store` can retry them on a full card.
"""

import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from device.storage.database import from_json, to_json
from engine.saves import GameMemory, Holding, HouseholdMemory, Person, Save, Setup

Statement = tuple[str, Sequence[object]]

DROP_OLD_HOLDINGS: Statement = (
    """DELETE FROM holdings WHERE NOT EXISTS (
    SELECT 1 FROM players JOIN games ON games.token = game_token WHERE id = player AND save NOTNULL
    )""",
    [],
)
_PLAYER = """
INSERT INTO players (game_token, seat, name) VALUES (?, ?, ?)
ON CONFLICT (game_token, seat) DO UPDATE SET name = excluded.name
WHERE name IS NOT excluded.name
AND NOT EXISTS (SELECT 1 FROM games WHERE token = game_token AND status = 'finished')
"""
_CLEAR_HOLDINGS = (
    "DELETE FROM holdings WHERE player IN (SELECT id FROM players WHERE game_token = ?)"
)
_HOLDING = """
INSERT OR REPLACE INTO holdings SELECT id, ?, ?, ? FROM players WHERE game_token = ? AND seat = ?
"""
_UNFINISHED = """
SELECT token, save, status FROM games
WHERE save NOTNULL AND status IN ('playing', 'shelved') ORDER BY turn
"""
_HELD = """
SELECT seat, handset, kind, token FROM players JOIN holdings ON player = id
WHERE game_token = ? ORDER BY seat
"""


def execute(db: sqlite3.Connection, statements: Iterable[Statement]) -> None:
    for statement in statements:
        db.execute(*statement)


def player(token: str, seat: int, name: str | None) -> Statement:
    return _PLAYER, [token, seat, name]


def players(setup: Setup) -> list[Statement]:
    """Adds the named players first, in order, since the history lists names by row id."""
    names = setup.names or {}
    seats = dict.fromkeys([*names, *setup.seats])
    return [player(setup.token, seat, names.get(seat)) for seat in seats]


def holdings(token: str, held: Iterable[Holding]) -> list[Statement]:
    added = [(_HOLDING, [each.handset, each.kind, each.token, token, each.seat]) for each in held]
    return [(_CLEAR_HOLDINGS, [token]), *added]


def game_file(game: str, token: str, path_in_hex: str) -> Statement:
    return "INSERT OR REPLACE INTO game_files VALUES (?, ?, ?)", [game, token, path_in_hex]


def preference(name: str, text: str) -> Statement:
    return "INSERT OR REPLACE INTO preferences VALUES (?, ?)", [name, text]


def memory(kept: HouseholdMemory) -> list[Statement]:
    people = [
        (each.name, each.listed, each.played_last, to_json(each.knows)) for each in kept.people
    ]
    plays = [
        (game, each.plays, each.outcome, to_json(each.places)) for game, each in kept.games.items()
    ]
    return [
        *[(f"DELETE FROM {table}", ()) for table in ("people", "unnamed", "phones", "plays")],
        *[("INSERT INTO plays VALUES (?, ?, ?, ?)", row) for row in plays],
        *[("INSERT INTO people VALUES (NULL, ?, ?, ?, ?)", row) for row in people],
        *[("INSERT INTO unnamed VALUES (?, ?)", row) for row in kept.unnamed.items()],
        *[("INSERT INTO phones VALUES (NULL, ?, ?)", row) for row in kept.phones.items()],
    ]


def read_memory(db: sqlite3.Connection) -> HouseholdMemory:
    people = [
        Person(str(name), bool(listed), bool(played_last), from_json(knows, tuple[str, ...]) or ())
        for _, name, listed, played_last, knows in db.execute("SELECT * FROM people ORDER BY id")
    ]
    unnamed = dict(db.execute("SELECT * FROM unnamed WHERE typeof(known_by) = 'integer'"))
    phones = dict(db.execute("SELECT token, owner FROM phones ORDER BY id"))
    games = {
        game: GameMemory(plays, str(outcome), from_json(places, dict[str, int]) or {})
        for game, plays, outcome, places in db.execute(
            "SELECT * FROM plays WHERE typeof(plays) = 'integer'"
        )
    }
    return HouseholdMemory(tuple(people), unnamed, phones, games)


def read_unfinished(db: sqlite3.Connection) -> list[tuple[Any, ...]]:
    """Each unfinished game's token, save, status and rows of holdings, oldest game first."""
    games = db.execute(_UNFINISHED).fetchall()
    return [(*game, db.execute(_HELD, game[:1]).fetchall()) for game in games]


def with_holdings(save: Save, held: list[Any]) -> Save:
    """Adds rows of holdings to a save. Raises `ValueError` if one of them is damaged."""
    fields = [dict(zip(Holding.__struct_fields__, row, strict=True)) for row in held]
    return replace(save, holdings=msgspec.convert(fields, tuple[Holding, ...]))
