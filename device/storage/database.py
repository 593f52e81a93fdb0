"""The SQLite file itself: its format, and how it is made, checked and replaced."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import msgspec

from device.errors import UserError
from device.files import sync_folder

FORMAT = 2
PAGE = 4096
RECENT_GAMES = 50  # how many the Table page shows, and so how many every start checks

GAMES_TABLE = """
CREATE TABLE games (
    token TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    players INTEGER NOT NULL,
    began TEXT NOT NULL,
    turn INTEGER NOT NULL,  -- orders the games by when they were last played; the clock can jump
    status TEXT NOT NULL,   -- playing, shelved, finished, abandoned or spoilt
    save TEXT,              -- until it is finished or abandoned
    record TEXT             -- once it is finished
);
CREATE INDEX games_by_turn ON games (turn);
"""
UNFINISHED_INDEX = "CREATE INDEX unfinished_games ON games (turn) WHERE save NOTNULL;"
# No two tables may have the same column types: salvage.py tells their rows apart by those.
OTHER_TABLES = """
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    game_token TEXT NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    name TEXT,
    UNIQUE (game_token, seat)
);
CREATE TABLE holdings (  -- only while the player's game has a save
    player INTEGER PRIMARY KEY REFERENCES players,
    handset INTEGER NOT NULL,
    kind TEXT NOT NULL,
    token TEXT NOT NULL
);
CREATE TABLE people (  -- the household, in order
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    listed INTEGER NOT NULL,
    played_last INTEGER NOT NULL,
    knows TEXT NOT NULL  -- a JSON list
);
CREATE TABLE unnamed (subject TEXT PRIMARY KEY, known_by INTEGER NOT NULL);
CREATE TABLE plays (
    game TEXT PRIMARY KEY,
    plays INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    places TEXT NOT NULL  -- a JSON object: the next variant of each line
);
CREATE TABLE phones (id INTEGER PRIMARY KEY, token TEXT NOT NULL, owner TEXT NOT NULL);
CREATE TABLE game_files (
    game TEXT PRIMARY KEY,
    game_token TEXT NOT NULL,
    path TEXT NOT NULL  -- its bytes in hex, since a path need not be valid text
);
CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL);
"""

# Queries, by format, that are run at each start to find damage. They read all that the box will
# need, and of the history only the recent games, so that a long history does not slow the start.
_RECENT = f"SELECT token FROM games ORDER BY turn DESC LIMIT {RECENT_GAMES}"
_PROBE_GAMES = f"""
SELECT game, players, began, status, length(save), length(record)
FROM games WHERE token IN ({_RECENT})
"""
_PROBES = {
    1: [_PROBE_GAMES, "SELECT name, value FROM learnt LIMIT 1"],
    2: [
        _PROBE_GAMES,
        "SELECT length(save) FROM games WHERE save NOTNULL ORDER BY turn",
        f"SELECT id, seat, name FROM players WHERE game_token IN ({_RECENT})",
        "SELECT handset, kind, token, name FROM holdings LEFT JOIN players ON id = player",
        "SELECT id, name, listed, played_last, knows FROM people",
        "SELECT subject, known_by FROM unnamed ORDER BY subject",
        "SELECT game, plays, outcome, places FROM plays ORDER BY game",
        "SELECT id, token, owner FROM phones",
        "SELECT game, game_token, path FROM game_files ORDER BY game",
        "SELECT name, value FROM preferences ORDER BY name",
    ],
}


class DatabaseDamaged(Exception):
    """The file is corrupt, as opposed to locked, read-only or on a full card."""


def error_name(error: BaseException) -> str:
    return getattr(error, "sqlite_errorname", "")


@contextmanager
def noticing_damage(*other_signs: str) -> Iterator[None]:
    """Raises `DatabaseDamaged` in place of the errors that SQLite gives for a damaged file."""
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError) as error:
        signs = ("SQLITE_CORRUPT", "SQLITE_NOTADB", *other_signs)
        if isinstance(error, UnicodeDecodeError) or error_name(error).startswith(signs):
            raise DatabaseDamaged(str(error)) from None
        raise


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def from_json(text: str | None, kind: Any = Any) -> Any:
    """Decodes a column's JSON as `kind`, or returns None if it is empty or damaged."""
    try:
        return msgspec.json.decode(text or "null", type=kind)
    except (ValueError, TypeError):
        return None


def connect(path: Path | str, patience: float = 2.0) -> sqlite3.Connection:
    db = sqlite3.connect(path, isolation_level=None, timeout=patience)
    db.text_factory = lambda data: data.decode(errors="replace")
    return db


def create(path: Path | str) -> sqlite3.Connection:
    """Makes the empty tables. There is no journal, so the caller must discard it after an error."""
    db = connect(path)
    db.executescript(
        f"PRAGMA page_size = {PAGE}; PRAGMA journal_mode = OFF; PRAGMA secure_delete = ON; BEGIN;"
        f"{GAMES_TABLE} {UNFINISHED_INDEX} {OTHER_TABLES} PRAGMA user_version = {FORMAT}; COMMIT"
    )
    return db


def format_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def open_checked(path: Path, patience: float, *, whole: bool = False) -> sqlite3.Connection:
    """Opens the file or raises `DatabaseDamaged`. `whole` checks every page, which is slow."""
    db = connect(path, patience)
    try:
        with noticing_damage("SQLITE_ERROR"):  # which here means a missing table or column
            # A truncated journal is durable with no sync of the folder, and leaves just one file.
            db.executescript(
                "PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL;"
                "PRAGMA secure_delete = ON; PRAGMA cell_size_check = ON; PRAGMA temp_store = MEMORY"
            )
            if (version := format_of(db)) > FORMAT:
                raise UserError(f"{path} is from a newer Emberbox: upgrade this one to open it")
            if version < 1 or (
                whole and db.execute("PRAGMA integrity_check").fetchone()[0] != "ok"
            ):
                raise DatabaseDamaged("it fails SQLite's check")
            for probe in _PROBES[version]:
                db.execute(probe).fetchall()
    except BaseException:
        db.close()
        raise
    return db


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields an empty, private file for SQLite to fill, and then atomically renames it `path`.

    `write_atomically` would need the whole database in memory.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    fresh = path.with_name(f"{path.name}.new")
    fresh.unlink(missing_ok=True)
    fresh.touch(mode=0o600)
    try:
        yield fresh
        with fresh.open("r+b") as file:
            os.fsync(file.fileno())
        # The old file's journal would be played back into the new one.
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
        fresh.replace(path)
    finally:
        fresh.unlink(missing_ok=True)
    sync_folder(path.parent)


@contextmanager
def only_box_in(folder: Path) -> Iterator[None]:
    """Locks the folder against a second box. SQLite's lock is portable, and ends with a crash."""
    with closing(connect(":memory:", patience=0.3)) as db:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            (lock := folder / "box.lock").touch(mode=0o600)
            db.execute("ATTACH CAST(? AS TEXT) AS lock", [os.fsencode(lock)])
            db.executescript("PRAGMA lock.journal_mode = OFF; BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            # Other errors mean a full or read-only card, on which people can still play.
            if error_name(error) == "SQLITE_BUSY":
                remedy = "stop that one, or give this one another folder with --data"
                raise UserError(f"another Emberbox is running on {folder}: {remedy}") from None
        yield
