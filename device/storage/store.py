"""Saves, history and the few values that the box learns, in one SQLite file."""

import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from device.errors import UserError
from device.storage.damaged import (
    erase_file,
    files_set_aside,
    set_aside,
    take_back,
    what_can_be_read,
)
from device.storage.database import (
    NAMES_IN,
    Spoilt,
    error_name,
    from_json,
    in_memory,
    open_checked,
    write_anew,
)
from engine.evening import Save, Setup

# A reader that holds the file for longer is left with it, and the box goes on in a copy.
PATIENCE = 0.1
FAULTS = (OSError, sqlite3.Error, Spoilt, UserError)

_UPSERT = """
INSERT INTO games VALUES (?, ?, ?, ?, (SELECT coalesce(max(turn), 0) + 1 FROM games), ?, ?, ?)
ON CONFLICT (token) DO UPDATE
SET turn = excluded.turn, status = excluded.status, save = excluded.save, record = excluded.record
WHERE status != 'finished'
"""
_NAME_PLAYERS = "INSERT OR IGNORE INTO learnt VALUES (?, ?)"
_MARK = "UPDATE games SET status = ? WHERE token = ? AND status IN ('playing', 'shelved')"
_ERASE_IF_BEGUN_ANEW = """
UPDATE games SET status = 'abandoned', save = NULL
WHERE save NOTNULL AND game = ? AND NOT EXISTS (SELECT 1 FROM games WHERE token = ?)
AND token NOT IN (SELECT value FROM json_each(?))
"""
_COUNT_OVER = "SELECT count(*) FROM games WHERE save ISNULL"

Statement = tuple[str, list[object]]


class Store:
    """Never raises. What went wrong is in `spoilt` and `unwritable`, a line for the log each.

    While it is `unwritable`, writes wait in memory for the next write or `flush`.
    """

    def __init__(self, path: Path) -> None:
        self.spoilt: str | None = None
        self.unwritable: str | None = None
        self.spared: list[str] = []  # the tokens of saves that a new game does not erase
        self._path = path
        self._db: sqlite3.Connection | None = None
        self._waiting: dict[tuple[str, str], list[Statement]] = {}
        self._learnt: dict[str, str] = {}
        self._set_aside: list[Path] | None = None  # None until their rows have been taken back
        self.flush()

    def save(self, save: Save) -> None:
        """A game's first save erases the older saves of that game."""
        self._write_game(save.setup, "playing", _json(save), None)

    def finish(self, setup: Setup, record: dict[str, Any]) -> None:
        """The save goes, and with it every secret that the game never disclosed."""
        self._write_game(setup, "finished", None, _json(record))

    def shelve(self, token: str) -> None:
        self._write("mark", token, (_MARK, ["shelved", token]))

    def unfinished(self) -> list[tuple[Save, bool]]:
        """Each save and whether it was shelved, the latest last."""
        query = "SELECT token, save, status FROM games WHERE status IN ('playing', 'shelved')"
        saves = []
        for token, text, status in self._read(f"{query} ORDER BY turn"):
            try:
                saves.append((msgspec.json.decode(text, type=Save), status == "shelved"))
            except (ValueError, TypeError) as error:
                self.spoilt = f"a save is damaged ({error}), and is kept but no longer offered"
                self._write("mark", token, (_MARK, ["spoilt", token]))
        return saves

    def learnt(self, name: str) -> Any:
        stored = dict(self._read("SELECT name, value FROM learnt")) | self._learnt
        return from_json(stored.get(name))

    def learn(self, name: str, value: Any) -> None:
        self._learnt[name] = text = _json(value)
        self._write("learn", name, ("INSERT OR REPLACE INTO learnt VALUES (?, ?)", [name, text]))

    def flush(self) -> None:
        try:
            db = self._db or self._open()
            try:
                self._commit(db)
            except sqlite3.Error as error:
                if error_name(error) != "SQLITE_BUSY":
                    raise
                write_anew(self._path, db)
                self._commit(self._open())
            self.unwritable = None
        except FAULTS as error:
            remedy = "check the card and its free space"
            self.unwritable = f"cannot save in {self._path} ({error}): {remedy}"
            # It may have been damaged, moved, or opened while the card was read-only.
            if self._db and not error_name(error).startswith(("SQLITE_FULL", "SQLITE_IOERR")):
                self._db.close()
                self._db = None

    def close(self) -> None:
        if self._waiting:
            self.flush()
        if self._db:
            self._db.close()

    def _open(self) -> sqlite3.Connection:
        path, self._db = self._path, None
        try:
            if not path.exists():
                write_anew(path, in_memory())
            db = self._db = open_checked(path, PATIENCE)
        except Spoilt as fault:
            aside = set_aside(path).name
            self.spoilt = f"{path} was damaged ({fault}), and is kept as {aside} for now"
            write_anew(path, in_memory())
            db = self._db = open_checked(path, PATIENCE)
        erase_file(path.with_name(f"{path.name}.new"))  # left by a power cut
        self._set_aside = None
        return db

    def _read(self, query: str) -> list[Any]:
        with suppress(*FAULTS):
            if self._db and not self.unwritable:
                return self._db.execute(query).fetchall()
        with closing(what_can_be_read(self._path)) as db:
            return db.execute(query).fetchall()

    def _write_game(self, setup: Setup, status: str, save: str | None, record: str | None) -> None:
        began = datetime.now().isoformat(sep=" ", timespec="minutes")
        row: list[object] = [setup.token, setup.game, setup.players, began, status, save, record]
        anew: Statement = (_ERASE_IF_BEGUN_ANEW, [setup.game, setup.token, _json(self.spared)])
        names: Statement = (_NAME_PLAYERS, [NAMES_IN + setup.token, _json(setup.names)])
        self._write("game", setup.token, anew, (_UPSERT, row), *[names] * bool(setup.names))

    def _write(self, kind: str, name: str, *statements: Statement) -> None:
        self._waiting.pop((kind, name), None)
        self._waiting[kind, name] = list(statements)
        self.flush()

    def _commit(self, db: sqlite3.Connection) -> None:
        """Files that were set aside are erased once a save that they may hold has been."""
        if self._set_aside is None:
            files = files_set_aside(self._path)
            for stale in [file for file in files if take_back(file, db)]:
                erase_file(stale)
            self._set_aside = files
        over = db.execute(_COUNT_OVER).fetchall() if self._set_aside else None
        with db:
            db.execute("BEGIN")
            for statements in self._waiting.values():
                for statement in statements:
                    db.execute(*statement)
        self._waiting.clear()
        if over and over != db.execute(_COUNT_OVER).fetchall():
            while self._set_aside:
                erase_file(self._set_aside.pop())


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
