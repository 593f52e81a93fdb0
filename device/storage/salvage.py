"""Sets a damaged file of saves aside, and recovers the rows that are left in it.

The file is first renamed `.damaged`. Once a new file has its rows it becomes `.spoilt-N`, and is
never read again, so that no ended game or forgotten name can come back from it.

SQLite gives up at the first bad page above a row, and Python has no binding for its `.recover`.
So the pages are parsed here, after https://www.sqlite.org/fileformat2.html (1.6, 1.7 and 2.1).
"""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

from device.storage.database import PAGE

STATUSES = ("playing", "shelved", "finished", "abandoned", "spoilt")
MORE_TURNS_THAN_ANY_FILE = 10**9


def awaiting_salvage(path: Path) -> Path:
    return path.with_name(f"{path.name}.damaged")


def set_aside(path: Path) -> None:
    archive_damaged_file(path)
    path.rename(awaiting_salvage(path))


def archive_damaged_file(path: Path) -> None:
    """Renames the `.damaged` file, if there is one, to the first free `.spoilt-N`."""
    if (damaged := awaiting_salvage(path)).exists():
        names = (path.with_name(f"{path.name}.spoilt-{n}") for n in count(1))
        damaged.rename(next(name for name in names if not name.exists())).chmod(0o600)


def files_set_aside(path: Path) -> list[Path]:
    """The `.spoilt-N` files beside `path`, newest first."""
    files = path.parent.glob(f"{path.name}.spoilt-*")
    return sorted(files, key=lambda file: (len(file.name), file.name), reverse=True)


def copy_salvaged_rows(
    file: Path, db: sqlite3.Connection, *, records: bool = True
) -> dict[str, str]:
    """Copies into `db` the rows of a damaged file that it lacks, dating its games before the rest.

    Rows of a name and a value (preferences, or format 1's `learnt`) are returned instead, for
    `migration.convert` to store. Without `records`, only games with a save are copied.
    """
    [(first_turn,)] = db.execute("SELECT min(turn) FROM games")
    shift = 0 if first_turn is None else first_turn - MORE_TURNS_THAN_ANY_FILE
    played_since = {game for (game,) in db.execute("SELECT DISTINCT game FROM games")}
    values = {}

    def add(table: str, *row: object) -> None:
        db.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", row)

    # A page does not name its table, so go by column types. An INTEGER PRIMARY KEY reads as None.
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
            case [str(), int(), str(), str()]:
                add("plays", *row)
            case [str(), int()]:
                add("unnamed", *row)
            case [str(), str(), str()]:
                add("game_files", *row)
            case [str(name), str(value)]:
                values[name] = value
    return values


TABLE_LEAF = 13
MOST_IN_PAGE = PAGE - 35
LEAST_IN_PAGE = (PAGE - 12) * 32 // 255 - 23
NUMBER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}


def salvaged_rows(file: Path) -> Iterator[tuple[int, list[Any]]]:
    """Yields the rowid and columns of each row of any table. Deleted rows were zeroed."""
    length = file.stat().st_size
    with file.open("rb") as stream:
        for number in range(2, length // PAGE + 2):
            if (page := _page(stream, number))[0] == TABLE_LEAF:
                for cell in range(min(_number(page, 3, 2), PAGE // 2)):
                    with suppress(IndexError, KeyError, ValueError):
                        size, at = _varint(page, _number(page, 8 + 2 * cell, 2))
                        rowid, at = _varint(page, at)
                        yield rowid, _columns(_payload(stream, page[at:], min(size, length)))


def _page(stream: BinaryIO, number: int) -> bytes:
    """Reads a page, counting from 1. One that is missing or unreadable comes back as zeros."""
    with suppress(OSError):
        stream.seek((number - 1) * PAGE)
        return stream.read(PAGE) or bytes(PAGE)
    return bytes(PAGE)


def _payload(stream: BinaryIO, cell: bytes, size: int) -> bytes:
    """A row's bytes: those in its cell, and then those in its chain of overflow pages."""
    if size <= MOST_IN_PAGE:
        return cell[:size]
    here = LEAST_IN_PAGE + (size - LEAST_IN_PAGE) % (PAGE - 4)
    here = here if here <= MOST_IN_PAGE else LEAST_IN_PAGE
    payload, link = bytearray(cell[:here]), _number(cell, here, 4)
    while link and len(payload) < size:
        overflow = _page(stream, link)
        payload += overflow[4:]
        link = _number(overflow, 0, 4) if len(overflow) == PAGE else 0
    return bytes(payload[:size])


def _columns(payload: bytes) -> list[Any]:
    """Decodes a row. If its last bytes are lost, the text that they held is left truncated."""
    body, at = _varint(payload, 0)
    header_end = body
    columns: list[Any] = []
    while at < header_end:
        kind, at = _varint(payload, at)
        if kind in (0, 8, 9):
            columns.append(kind - 8 if kind else None)
        elif kind >= 13:
            columns.append(
                payload[body : (body := body + (kind - 12) // 2)].decode(errors="replace")
            )
        else:
            columns.append(
                int.from_bytes(payload[body : (body := body + NUMBER_SIZES[kind])], signed=True)
            )
    return columns


def _number(data: bytes, at: int, size: int) -> int:
    return int.from_bytes(data[at : at + size])


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for place in range(at, at + 8):
        value = value << 7 | data[place] & 0x7F
        if data[place] < 0x80:
            return value, place + 1
    raise ValueError("a varint of nine bytes, which the box never writes")
