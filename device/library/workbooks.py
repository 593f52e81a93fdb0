"""Reads an xlsx or ods file in a child process, since a small one can unfold to any size.

Run as a program, this is that child. It prints the cells of each visible sheet, as JSON.
"""

import json
import os
import re
import subprocess
import sys
import zipfile
from io import BytesIO
from pathlib import Path

from device.errors import UserError

MOST_UNPACKED_MB = 30
MOST_MEMORY_MB = 200
MOST_SECONDS = 10
MOST_CELLS = 500_000
MOST_CHARACTERS = 1_000_000
TOO_LARGE = "copy only the cards into a new spreadsheet"
UNREADABLE = "it is damaged, has a password or is no spreadsheet: save it again, as xlsx or CSV"
# Calamine gives a formula that failed as an empty cell, which would lose a card unnoticed. These
# changes to the XML make it give the error's text: in an ods, an xlsx, and an xlsx with no results.
ERRORS_AS_TEXT = {
    rb' office:string-value=""': b"",
    rb'(<c r="\w+"[^<>]*) t="e"': rb'\1 t="str"',
    rb'(<c r="\w+"(?: s="\d+")?)><f>[^<]*</f>(<v ?/>|<v></v>)': rb'\1 t="str"><v>#N/A</v>',
}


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
    sheets: list[list[list[str]]] = json.loads(child.stdout)
    return sheets


def _child_main(name: str) -> None:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY_MB << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    book = CalamineWorkbook.from_filelike(_with_errors_as_text(name))
    shown = [each for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    sheets = [book.get_sheet_by_name(each.name) for each in shown]
    if sum((sheet.end[0] + 1) * (sheet.end[1] + 1) for sheet in sheets if sheet.end) > MOST_CELLS:
        raise MemoryError
    tables = (sheet.to_python(skip_empty_area=False) for sheet in sheets)
    texts = [[list(map(_as_shown, row)) for row in table] for table in tables]
    if sum(len(cell) for table in texts for row in table for cell in row) > MOST_CHARACTERS:
        raise MemoryError
    print(json.dumps(texts))


def _with_errors_as_text(name: str) -> BytesIO:
    copy = BytesIO()
    with zipfile.ZipFile(name) as old, zipfile.ZipFile(copy, "w") as new:
        for part in old.namelist():
            data = old.read(part)
            for pattern, replacement in ERRORS_AS_TEXT.items():
                data = re.sub(pattern, replacement, data)
            new.writestr(part, data)
    copy.seek(0)
    return copy


def _as_shown(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


if __name__ == "__main__":
    _child_main(sys.argv[1])
