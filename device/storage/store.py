"""Saves, history, the household and the preferences, in one SQLite file."""

import logging
import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from device.errors import UserError
from device.storage import rows
from device.storage.database import (
    FORMAT,
    DatabaseDamaged,
    create,
    error_name,
    format_of,
    from_json,
    noticing_damage,
    open_checked,
    replacing,
    to_json,
)
from device.storage.migration import convert, migrate, migrated_copy
from device.storage.salvage import (
    archive_damaged_file,
    awaiting_salvage,
    copy_salvaged_rows,
    set_aside,
)
from engine.saves import HouseholdMemory, Save, Setup

log = logging.getLogger(__name__)


# Seconds to wait for another program's lock. After that, `flush` replaces the file with a copy.
PATIENCE = 0.1
FAULTS = (OSError, sqlite3.Error, DatabaseDamaged, UserError)

_UPSERT = """
INSERT INTO games VALUES (?, ?, ?, ?, (SELECT coalesce(max(turn), 0) + 1 FROM games), ?, ?, ?)
ON CONFLICT (token) DO UPDATE
SET turn = excluded.turn, status = excluded.status, save = excluded.save, record = excluded.record
WHERE status != 'finished'
"""
_MARK = "UPDATE games SET status = ? WHERE token = ? AND status IN ('playing', 'shelved')"
_ERASE_IF_BEGUN_ANEW = """
UPDATE games SET status = 'abandoned', save = NULL
WHERE save NOTNULL AND game = ? AND NOT EXISTS (SELECT 1 FROM games WHERE token = ?)
AND iif(json_valid(save), (json_extract(save, '$.own_game') IS TRUE) = ?, TRUE)
"""

T = TypeVar("T")


class Store:
    """Reads and writes the file of saves. It never raises, so that a bad card ends no game.

    Instead, `spoilt` describes any damage found, and `unwritable` why the last write failed.
    Writes that failed wait in memory, and are tried again at the next write or `flush`.
    """

    def __init__(self, path: Path) -> None:
        self.spoilt: str | None = None
        self.unwritable: str | None = None
        self.own_games: set[str] = set()  # the ids whose saves are marked as an owner's game's
        self._path = path
        self._db: sqlite3.Connection | None = None
        # Uncommitted writes, each with its word for `unsaved`. A newer one of a key replaces it.
        self._waiting: dict[tuple[str, str], tuple[str, list[rows.Statement]]] = {}
        self._preferences: dict[str, str] = {}
        self._memory: HouseholdMemory | None = None
        self.flush()

    @property
    def unsaved(self) -> set[str]:
        """Which of "game", "history", "names" and "settings" the card has not taken yet."""
        return {what for what, _ in self._waiting.values()}

    def save(self, save: Save) -> None:
        """Commits a save and its holdings. A new playing erases the older saves of that game."""
        stored = replace(save, holdings=(), own_game=save.setup.game in self.own_games)
        game = self._game(save.setup, "playing", to_json(stored), None)
        holdings = rows.holdings(save.setup.token, save.holdings)
        self._write(("game", save.setup.token), "game", [*game, *holdings, rows.DROP_OLD_HOLDINGS])

    def finish(self, setup: Setup, record: dict[str, Any]) -> None:
        """Stores a game's record, and erases its save and holdings, which may hold secrets."""
        for moot in ("mark", "file"):
            self._waiting.pop((moot, setup.token), None)
        game = self._game(setup, "finished", None, to_json(record))
        self._write(("game", setup.token), "history", [*game, rows.DROP_OLD_HOLDINGS])

    def shelve(self, token: str) -> None:
        self._write(("mark", token), "game", [(_MARK, ["shelved", token])])

    def unfinished(self) -> list[tuple[Save, bool]]:
        """Each unfinished game's save, and whether it was shelved, oldest first."""
        saves = []
        for token, text, status, holdings in self._read(rows.read_unfinished):
            try:
                save = msgspec.json.decode(text, type=Save)
                saves.append((rows.with_holdings(save, holdings), status == "shelved"))
            except (ValueError, TypeError) as error:
                self.spoilt = f"a save is damaged ({error}), and is kept but no longer offered"
                self._write(("mark", token), "game", [(_MARK, ["spoilt", token])])
        return saves

    def game_file(self, setup: Setup) -> Path | None:
        """The file given as `--game FILE.py` when this playing began, or None."""
        query = "SELECT path FROM game_files WHERE game_token = ?"
        for (path,) in self._read(lambda db: db.execute(query, [setup.token]).fetchall()):
            with suppress(ValueError, TypeError):
                return Path(os.fsdecode(bytes.fromhex(path)))
        return None

    def set_game_file(self, setup: Setup, file: Path) -> None:
        row = rows.game_file(setup.game, setup.token, os.fsencode(file).hex())
        self._write(("file", setup.token), "game", [row])

    def memory(self) -> HouseholdMemory:
        return self._memory or self._read(rows.read_memory)

    def remember(self, memory: HouseholdMemory) -> None:
        self._memory = memory
        self._write(("memory", ""), "names", rows.memory(memory))

    def preference(self, name: str) -> Any:
        """The value of a preference, such as the volume, or None if it has never been set."""
        stored = self._read(lambda db: dict(db.execute("SELECT name, value FROM preferences")))
        return from_json((stored | self._preferences).get(name))

    def set_preference(self, name: str, value: Any) -> None:
        self._preferences[name] = text = to_json(value)
        self._write(("preference", name), "settings", [rows.preference(name, text)])

    def flush(self) -> None:
        """Commits the waiting writes, first replacing the file if it is damaged or locked."""
        try:
            try:
                self._commit()
            except DatabaseDamaged as fault:
                self._set_aside(fault)
                self._commit()
            except sqlite3.Error as error:
                if not self._db or error_name(error) != "SQLITE_BUSY":
                    raise
                with replacing(self._path) as fresh:
                    self._db.execute("VACUUM INTO CAST(? AS TEXT)", [os.fsencode(fresh)])
                    self._disconnect()
                self._commit()
            self.unwritable = None
        except FAULTS as error:
            remedy = "check the card and its free space"
            self.unwritable = f"cannot save in {self._path} ({error}): {remedy}"
            # Reopen it next time: it may have been moved, or opened on a read-only card.
            if not error_name(error).startswith(("SQLITE_FULL", "SQLITE_IOERR")):
                self._disconnect()

    def close(self) -> None:
        if self._waiting:
            self.flush()
        self._disconnect()

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
        self._db = None

    def _set_aside(self, fault: DatabaseDamaged) -> None:
        self._disconnect()
        set_aside(self._path)
        self.spoilt = f"{self._path} was damaged ({fault}), and is kept: see `emberbox doctor`"

    def _read(self, read: Callable[[sqlite3.Connection], T]) -> T:
        """Runs `read` on the open file, or else on a read-only view, or else on empty tables."""
        with suppress(*FAULTS):
            if self._db and not self.unwritable:
                try:
                    with noticing_damage():
                        return read(self._db)
                except DatabaseDamaged as fault:
                    self._set_aside(fault)
                    self.flush()
        with suppress(*FAULTS), closing(open_to_read(self._path, 1, records=False)) as db:
            return read(db)
        with closing(create(":memory:")) as empty:
            return read(empty)

    def _game(
        self, setup: Setup, status: str, save: str | None, record: str | None
    ) -> list[rows.Statement]:
        began = datetime.now().isoformat(sep=" ", timespec="minutes")
        return [
            (_ERASE_IF_BEGUN_ANEW, [setup.game, setup.token, setup.game in self.own_games]),
            *rows.players(setup),
            (_UPSERT, [setup.token, setup.game, setup.players, began, status, save, record]),
        ]

    def _write(self, key: tuple[str, str], what: str, statements: list[rows.Statement]) -> None:
        self._waiting.pop(key, None)
        self._waiting[key] = what, statements
        self.flush()

    def _commit(self) -> None:
        with noticing_damage():
            db = self._db = self._db or open_to_write(self._path, PATIENCE)
            migrate(db, self._path)
            with db:
                db.execute("BEGIN")
                for _, statements in self._waiting.values():
                    rows.execute(db, statements)
        self._waiting.clear()


def open_to_write(path: Path, patience: float) -> sqlite3.Connection:
    """Opens the file. A missing one is made, with any rows that the `.damaged` file has left."""
    if not path.exists():
        with replacing(path) as fresh, closing(create(fresh)) as db:
            _salvage(awaiting_salvage(path), db)
    archive_damaged_file(path)
    _erase(path.with_name(f"{path.name}.new"))  # left by a power cut
    return open_checked(path, patience)


def open_to_read(
    path: Path, patience: float, *, whole: bool = False, records: bool = True
) -> sqlite3.Connection:
    """Opens the file without changing it. A damaged one is salvaged into a temporary database."""
    if path.exists():
        with suppress(DatabaseDamaged), noticing_damage():
            db = open_checked(path, patience, whole=whole)
            if format_of(db) == FORMAT:
                return db
            with closing(db):
                return migrated_copy(db, path)
        log.warning("%s is damaged, so some games may be missing: run `emberbox doctor`", path)
    db = create("")  # SQLite keeps this in memory until it is large, and then in a nameless file.
    _salvage(path if path.exists() else awaiting_salvage(path), db, records)
    return db


def _salvage(file: Path, db: sqlite3.Connection, records: bool = True) -> None:
    if file.exists():
        with db:
            db.execute("BEGIN")
            convert(db, copy_salvaged_rows(file, db, records=records), file)


def _erase(file: Path) -> None:
    """Overwrites a file before deleting it, since it may hold secrets."""
    with suppress(OSError), file.open("r+b") as stream:
        for _ in range(0, file.stat().st_size, 4096):
            stream.write(bytes(4096))
        stream.flush()
        os.fsync(stream.fileno())
    with suppress(OSError):
        file.unlink()
