"""Reads an xlsx or ods file in a child process, since a small one can unfold to any size.

Run as a program, this is that child. It prints JSON: the cells of each visible sheet, or the
place of a formula that has failed.
"""

import fnmatch
import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

from device.errors import UserError

MOST_UNPACKED_MB = 30
MOST_MEMORY_MB = 200
MOST_SECONDS = 10
MOST_CELLS = 500_000
MOST_CHARACTERS = 1_000_000
TOO_LARGE = "copy only the cards into a new spreadsheet"
FAILED_FORMULA = "this is a formula that failed: mend it, or type ' before words"
UNREADABLE = "it is damaged, has a password or is no spreadsheet: save it again, as xlsx or CSV"


def read_workbook(file: Path) -> list[list[list[str]]]:
    try:
        with zipfile.ZipFile(file) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
            if unpacked > MOST_UNPACKED_MB * 1e6:
                raise UserError(f"{file}: it unpacks to over {MOST_UNPACKED_MB} MB: {TOO_LARGE}")
        child = subprocess.run(
            [sys.executable, "-P", "-m", __name__, file],
            capture_output=True,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            timeout=MOST_SECONDS,
        )
    except OSError as error:
        raise UserError(f"{file}: {error.strerror}: check its name and who may read it") from None
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise UserError(f"{file}: {UNREADABLE}") from None
    except subprocess.TimeoutExpired:
        raise UserError(f"{file}: it has not opened after {MOST_SECONDS} s: {TOO_LARGE}") from None
    if child.returncode and re.search(rb"MemoryError|memory allocation|Cell limit", child.stderr):
        limits = f"{MOST_CELLS:,} cells or {MOST_CHARACTERS:,} characters"
        raise UserError(f"{file}: it has over {limits}: {TOO_LARGE}")
    if child.returncode:
        raise UserError(f"{file}: {UNREADABLE}")
    sheets: list[list[list[str]]] | str = json.loads(child.stdout)
    if isinstance(sheets, str):
        raise UserError(f"{file}: {sheets}: {FAILED_FORMULA}")
    return sheets


def _child_main(name: str) -> None:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY_MB << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with Path(name).open("rb") as stream:
        book = CalamineWorkbook.from_filelike(stream)
    shown = [each for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    sheets = [book.get_sheet_by_name(each.name) for each in shown]
    if sum((sheet.end[0] + 1) * (sheet.end[1] + 1) for sheet in sheets if sheet.end) > MOST_CELLS:
        raise MemoryError
    tables = (sheet.to_python(skip_empty_area=False) for sheet in sheets)
    texts = [[list(map(_as_shown, row)) for row in table] for table in tables]
    if sum(len(cell) for table in texts for row in table for cell in row) > MOST_CHARACTERS:
        raise MemoryError
    print(json.dumps(_failed_formula(name) or texts))


def _failed_formula(name: str) -> str | None:
    """Calamine gives such a cell of an xlsx file as empty, which would lose a card unnoticed."""
    with zipfile.ZipFile(name) as archive:
        for part in fnmatch.filter(archive.namelist(), "xl/worksheets/*.xml"):
            if found := re.search(rb'<c r="([A-Z]+)(\d+)"[^<>]* t="e"', archive.read(part)):
                return f"row {found[2].decode()}, column {found[1].decode()}"
    return None


def _as_shown(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


if __name__ == "__main__":
    _child_main(sys.argv[1])
