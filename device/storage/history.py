"""Reads the past games, while a box may be running. It mends and moves nothing."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from device.errors import UserError
from device.storage.database import from_json
from device.storage.opening import open_to_read

_LATEST = "SELECT rowid FROM games ORDER BY turn DESC LIMIT ?"
_GAME = "SELECT token, began, game, players, status, record FROM games WHERE rowid = ?"
_NAMES = "SELECT seat, name FROM players WHERE game_token = ? AND name NOTNULL ORDER BY id"


class PastGame(NamedTuple):
    began: str
    game: str
    players: int
    status: str
    record: dict[str, Any] | None
    names: dict[int, str]  # by seat, of those who gave one


def read_history(path: Path, latest: int | None = None) -> list[PastGame]:
    """Oldest first: every game, or only so many of the latest."""
    return list(iter_history(path, latest))


def iter_history(path: Path, latest: int | None = None) -> Iterator[PastGame]:
    """Holds one game in memory at a time, and no lock between games."""
    try:
        with closing(open_to_read(path, patience=5, whole=latest is None)) as db:
            for rowid in reversed(db.execute(_LATEST, [latest or -1]).fetchall()):
                if row := db.execute(_GAME, rowid).fetchone():  # A damaged index may list others.
                    yield _past_game(db, row)
    except (OSError, sqlite3.Error) as error:
        raise UserError(f"{path}: cannot read it ({error}): run `emberbox doctor`") from None


def _past_game(db: sqlite3.Connection, row: tuple[Any, ...]) -> PastGame:
    token, began, game, players, status, text = row
    record = from_json(text, dict[str, Any])
    if status == "finished" and "outcome" not in (record or ()):
        status, record = "spoilt", None
    return PastGame(began, game, players, status, record, dict(db.execute(_NAMES, [token])))
