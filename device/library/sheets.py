"""Finds the table of cards in a spreadsheet, however it was saved, and names its columns."""

import csv
import re
import unicodedata
from collections import Counter
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from device.errors import UserError
from device.files import INVISIBLE, read_text, shortened

WORKBOOKS = (".xlsx", ".ods")
SUFFIXES = (".csv", ".tsv", *WORKBOOKS)
# Spreadsheets that the box cannot read, and those to which Notepad has added an ending.
OTHER_SUFFIXES = (".xls", ".xlsm", ".xlsb", ".fods", ".numbers", ".gsheet", ".csv.txt", ".tsv.txt")
SAVE_AGAIN = "the box cannot read this kind of file: save it as .csv, .tsv, .xlsx or .ods"
LARGEST_TEXT_FILE = 1_000_000
MOST_ROWS = 2500
MOST_COLUMNS = 100
ROWS_ABOVE_THE_HEADER, ROWS_ABOVE_A_LIST = 10, 3
EXTRAS = ("ask", "timer", "sound", "ambience", "secret", "ifyes", "ifno", "back")
# Story Synth goes by the place of its three columns, so people head them as they like.
_HEADERS = {
    **dict.fromkeys(["deck", "decknumber", "order", "ordered"], "deck"),
    **dict.fromkeys(["heading", "header", "headertext"], "heading"),
    **dict.fromkeys(["text", "body", "bodytext", "prompt", "question", "card"], "text"),
    **dict.fromkeys(["note", "comment"], "notes"),
    **{name.removesuffix("s"): name for name in EXTRAS},
}
FORMULA_ERROR = re.compile(r"#((NAME|REF|VALUE|ERROR|NUM|NULL|SPILL|CALC|DIV/0)[?!]|N/A)|Err:\d+")
_FIRST_CELL = re.compile(r"\d+([.,]0+)?|option|extension", re.IGNORECASE)

Grid = list[list[str]]


class Cell(NamedTuple):
    text: str
    row: int
    column: int

    def remark(self, words: str) -> str:
        letters = chr(64 + self.column // 26).strip("@") + chr(65 + self.column % 26)
        quoted = f", `{shortened(' '.join(self.text.split()))}`" if self.text else ""
        return f"row {self.row}, column {letters}{quoted}: {words}"

    def mistake(self, remedy: str) -> UserError:
        return UserError(self.remark(remedy))


Row = dict[str, Cell]  # by the column's name, with the empty cells left out


def is_a_sheet(file: Path) -> bool:
    return file.suffix.lower() in SUFFIXES


def is_an_unreadable_sheet(name: str) -> bool:
    return name.lower().endswith(OTHER_SUFFIXES)


def squashed(text: str) -> str:
    """A name as it is compared: "If yes" and "if_yes" are both "ifyes"."""
    return re.sub(r"[\W_]", "", text).casefold()


def read_grid(file: Path) -> Grid:
    if file.suffix.lower() in WORKBOOKS:
        from device.library.workbooks import read_workbook

        sheets = [grid for grid in map(_tidied, read_workbook(file)) if any(map(any, grid))]
        return next(filter(_likeness, sheets), sheets[0] if sheets else [])
    text = read_text(file, LARGEST_TEXT_FILE, refuse_garbled=True)
    # csv.Sniffer takes the commas in a list of prompts for separators, so try each in turn.
    start = text[:20_000]
    present = [",", *(each for each in ";\t|" if each in start)]
    likeness = {each: _likeness(_tidied(_split(start, each, strict=False))) for each in present}
    separator = max(likeness, key=likeness.__getitem__)
    try:
        if likeness[separator]:
            return _tidied(_split(text, separator, strict=True))
        without_empty_cells = re.sub(r"(?m)(&\w+;)|(?<![,;\t ])[,;\t ]++$|^[,;]+$", r"\1", text)
        return _tidied(_split(without_empty_cells, "\t", strict=True))
    except UserError:
        if likeness[separator]:
            raise
        return _tidied([[line] for line in text.split("\n")])  # A typed list, with speech in it.


def named_rows(grid: Grid, omissions: list[str]) -> list[Row]:
    """The rows below the header, adding to `omissions` what is left out. A list has no `deck`."""
    if sum(map(any, grid)) > MOST_ROWS:
        raise UserError(f"it has over {MOST_ROWS:,} rows: split it into two games")
    top = _header_row(grid)
    header = grid[top] if top >= 0 else []
    body = {n: row for n, row in enumerate(grid[top + 1 :], top + 2) if any(row) and row != header}
    columns = _columns(header, top + 1, list(body.values()))
    rows = []
    unread: dict[int, Cell] = {}
    for number, texts in body.items():
        cells = [Cell(text, number, column) for column, text in enumerate(texts) if text]
        is_a_note = cells[0].text.startswith("#") and not FORMULA_ERROR.fullmatch(cells[0].text)
        if is_a_note and cells[0].column == columns.get("deck"):
            continue
        if cells[-1].column >= len(header) > 1:
            raise cells[-1].mistake("this is past the last column: put quotes round the whole text")
        row = {name: cell for name, at in columns.items() for cell in cells if cell.column == at}
        unread |= {c.column: c for c in cells if c not in row.values() and c.column not in unread}
        row.pop("notes", None)
        if row and "deck" in columns and "deck" not in row:
            fault = Cell("", number, columns["deck"]).remark("give this card a deck's number")
            if columns.keys() & {*EXTRAS} - {"back"}:
                raise UserError(fault)
            omissions.append(f"{fault}, or it is left out")  # Story Synth leaves it out.
        elif row:
            rows.append(row)
    for cell in unread.values():
        omissions.append(cell.remark("I do not know this column, so it is left out"))
    return rows


def _split(text: str, separator: str, strict: bool) -> Grid:
    rows: Grid = []
    try:
        rows += csv.reader(
            StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
        )
    except csv.Error:
        remedy = 'put quotes (") round the whole cell, and double any inside it'
        raise UserError(f"row {len(rows) + 1}: a quote is out of place: {remedy}") from None
    return rows


def _tidied(grid: Grid) -> Grid:
    def tidy(text: str) -> str:
        return text if text.isascii() else unicodedata.normalize("NFC", re.sub(INVISIBLE, "", text))

    return [[tidy(text).strip() for text in row[:MOST_COLUMNS]] if any(row) else [] for row in grid]


def _name(header: str) -> str:
    word = squashed(re.sub(r"\(.*\)", "", header)) if len(header) < 40 else ""
    return _HEADERS.get(word.removesuffix("s"), "")


def _columns_named(row: list[str]) -> int:
    """A prompt such as "Secret, or dare?" names none."""
    names = {*map(_name, row)} - {""}
    is_a_prompt = "text" not in names or any(text.endswith(("?", ".", "!")) for text in row)
    return 0 if len(names) == 1 and is_a_prompt else len(names)


def _deck_column(row: list[str]) -> int | None:
    """Where the row has a deck's number or the word `option`, with something after it."""
    filled = [column for column, text in enumerate(row) if text]
    return filled[0] if len(filled) > 1 and _FIRST_CELL.fullmatch(row[filled[0]]) else None


def _likeness(grid: Grid) -> int:
    """How much this looks like a table of cards. It is 0 for a plain list."""
    rows = [row for row in grid if any(row)]
    wide = (row for row in rows[:ROWS_ABOVE_THE_HEADER] if len(row) > 1)
    named = max((_columns_named(row) for row in wide), default=0)
    numbered = sum(_deck_column(row) is not None for row in rows)
    return named + numbered if named or 3 * numbered > len(rows) else 0


def _header_row(grid: Grid) -> int:
    """Of the rows above the first card, the one that names most columns. It is -1 if none."""
    is_a_table, above = _likeness(grid), []
    filled = [number for number, row in enumerate(grid) if any(row)]
    for number in filled[: ROWS_ABOVE_THE_HEADER if is_a_table else ROWS_ABOVE_A_LIST]:
        if is_a_table and _deck_column(grid[number]) is not None:
            break
        above.append((_columns_named(grid[number]), -number))
    named, place = max(above, default=(0, 1))
    return -place if named or not above else -above[-1][1] if is_a_table else -1


def _columns(header: list[str], number: int, body: Grid) -> dict[str, int]:
    named: dict[str, int] = {}
    for column, text in enumerate(header):
        name, cell = _name(text), Cell(text, number, column)
        if name in named and name in EXTRAS:
            raise cell.mistake("there are two columns of this name: keep one")
        if name == "timer" and "min" in text.lower():
            raise cell.mistake("head the column `timer`, and write `2 minutes` in its cells")
        if name:
            named.setdefault(name, column)
        elif squashed(text) in ("vote", "knock", "point"):
            raise cell.mistake(f"head the column `ask`, and write {squashed(text)} in its cells")
        elif column > 2 and (close := get_close_matches(squashed(text), EXTRAS, 1, 0.8)):
            raise cell.mistake(f"did you mean `{close[0].replace('if', 'if ')}`? Mend the name")
    is_rearranged = named.get("text", MOST_COLUMNS) < named.get("deck", 0)
    if named.keys() >= {"deck", "heading", "text"} or is_rearranged:
        return named
    extras = {name: at for name, at in named.items() if name in (*EXTRAS, "notes")}
    starts = Counter(at for row in body if (at := _deck_column(row)) not in (None, *named.values()))
    if "deck" in named or 3 * starts.total() > len(body):
        first = named["deck"] if "deck" in named else starts.most_common(1)[0][0] or 0
        names = ["deck", "heading", "text"]
    elif "text" in named:
        return named
    else:
        first = min((next(at for at, text in enumerate(row) if text) for row in body), default=0)
        names = ["heading", "text"]
    free = (at for at in range(first, MOST_COLUMNS) if at not in extras.values())
    return dict(zip(names, free, strict=False)) | extras
