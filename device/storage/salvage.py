"""Reads what rows are left in a damaged SQLite file, page by page.

SQLite gives up at the first bad page above a row, and Python has no binding for its `.recover`.
The layout is that of https://www.sqlite.org/fileformat2.html, sections 1.6, 1.7 and 2.1.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

PAGE = 4096
TABLE_LEAF = 13
MOST_IN_PAGE = PAGE - 35
LEAST_IN_PAGE = (PAGE - 12) * 32 // 255 - 23
NUMBER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}


def salvaged_rows(file: Path) -> Iterator[tuple[int, list[Any]]]:
    """Each rowid and row, of every table. `secure_delete` has zeroed the deleted ones."""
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
    """Zeros for one that is missing, or that a failing card cannot read."""
    with suppress(OSError):
        stream.seek((number - 1) * PAGE)
        return stream.read(PAGE) or bytes(PAGE)
    return bytes(PAGE)


def _payload(stream: BinaryIO, cell: bytes, size: int) -> bytes:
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
    """If the payload was cut short, so is the text that it ends in."""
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
    raise ValueError("no number of ours is so large")
