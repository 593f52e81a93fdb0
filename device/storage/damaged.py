"""Sets a damaged file of saves aside, and takes back the rows that it still holds.

The file is first renamed `.damaged`. Once a new file has its rows it becomes `.spoilt-N`, and is
never read again, so that no ended game or forgotten name can come back from it.
"""

import sqlite3
from itertools import count
from pathlib import Path

from device.storage.salvage import salvaged_rows

STATUSES = ("playing", "shelved", "finished", "abandoned", "spoilt")
MORE_TURNS_THAN_ANY_FILE = 10**9


def awaiting_salvage(path: Path) -> Path:
    return path.with_name(f"{path.name}.damaged")


def set_aside(path: Path) -> None:
    keep_for_good(path)
    path.rename(awaiting_salvage(path))


def keep_for_good(path: Path) -> None:
    """Gives the file that awaited salvage, if there is one, its lasting name."""
    if (damaged := awaiting_salvage(path)).exists():
        names = (path.with_name(f"{path.name}.spoilt-{n}") for n in count(1))
        damaged.rename(next(name for name in names if not name.exists())).chmod(0o600)


def files_set_aside(path: Path) -> list[Path]:
    """The latest first."""
    files = path.parent.glob(f"{path.name}.spoilt-*")
    return sorted(files, key=lambda file: (len(file.name), file.name), reverse=True)


def take_back(file: Path, db: sqlite3.Connection, *, records: bool = True) -> dict[str, str]:
    """Adds the rows that `db` lacks, with games as older than its own.

    Returns the rows of a name and a value, which are preferences or format 1's `learnt`.
    """
    [(first_turn,)] = db.execute("SELECT min(turn) FROM games")
    shift = 0 if first_turn is None else first_turn - MORE_TURNS_THAN_ANY_FILE
    played_since = {game for (game,) in db.execute("SELECT DISTINCT game FROM games")}
    values = {}

    def add(table: str, *row: object) -> None:
        db.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", row)

    # A page does not say which table it is of. A column that holds the rowid is stored as NULL.
    for rowid, row in salvaged_rows(file):
        match row:
            case [str(), str(game), int(), str(), int(turn), status, save, record]:
                if save and game in played_since:
                    status, save = "abandoned", None
                if status in STATUSES and (save or records):
                    add("games", *row[:4], turn + shift, status, save, record)
            case [None, str(), int(), str() | None]:
                add("players", rowid, *row[1:])
            case [None, int(), str(), str()]:
                add("holdings", rowid, *row[1:])
            case [None, str(), int(), int(), str()]:
                add("people", rowid, *row[1:])
            case [None, str(), str()]:
                add("phones", rowid, *row[1:])
            case [str(), int()]:
                add("unnamed", *row)
            case [str(), str(), str()]:
                add("game_files", *row)
            case [str(name), str(value)]:
                values[name] = value
    return values
