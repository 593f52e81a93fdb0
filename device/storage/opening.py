"""Opens the saves to write or only to read, whether they are sound, damaged or missing."""

import logging
import os
import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from device.storage.damaged import awaiting_salvage, keep_for_good, take_back
from device.storage.database import (
    DatabaseDamaged,
    create,
    noticing_damage,
    open_checked,
    replacing,
)
from device.storage.migration import convert, migrate_in_memory

log = logging.getLogger(__name__)


def open_to_write(path: Path, patience: float) -> sqlite3.Connection:
    """Makes the file if it is missing, from the damaged one if that awaits salvage."""
    if not path.exists():
        with replacing(path) as fresh, closing(create(fresh)) as db:
            _salvage(awaiting_salvage(path), db)
    keep_for_good(path)
    _erase(path.with_name(f"{path.name}.new"))  # left by a power cut
    return open_checked(path, patience)


def open_to_read(
    path: Path, patience: float, *, whole: bool = False, records: bool = True
) -> sqlite3.Connection:
    """Changes no file. Without `records`, the salvage of a damaged one leaves the history out."""
    if path.exists():
        with suppress(DatabaseDamaged), noticing_damage(), ExitStack() as on_failure:
            db = on_failure.enter_context(closing(open_checked(path, patience, whole=whole)))
            migrate_in_memory(db)
            on_failure.pop_all()
            return db
        log.warning("%s is damaged, so some games may be missing: run `emberbox doctor`", path)
    db = create("")  # SQLite keeps this in memory until it is large, and then in a nameless file.
    _salvage(path if path.exists() else awaiting_salvage(path), db, records)
    return db


def _salvage(file: Path, db: sqlite3.Connection, records: bool = True) -> None:
    if file.exists():
        with db:
            db.execute("BEGIN")
            convert(db, take_back(file, db, records=records))


def _erase(file: Path) -> None:
    with suppress(OSError), file.open("r+b") as stream:
        for _ in range(0, file.stat().st_size, 4096):
            stream.write(bytes(4096))
        stream.flush()
        os.fsync(stream.fileno())
    with suppress(OSError):
        file.unlink()
