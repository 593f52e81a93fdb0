"""Reads edges recorded in a CSV file, and counts the presses or knocks that the filters find."""

import csv
import re
from collections.abc import Iterable
from math import inf
from pathlib import Path

from device.errors import UserError
from device.files import read_text
from device.sensing.filters import Debouncer, KnockFilter

LARGEST_TRACE = 50_000_000
# Exactly three digits after a point (25.750) are refused: the point may be a thousands separator.
MICROSECONDS = r"[0-9]{1,19}(\.[0-9]{1,2}|\.[0-9]{4,}|(\.[0-9]+)?e\+?[0-9]{1,2})?"
SPREADSHEET_ERROR = r"#(#+|n/a|[a-z/0]+[!?])"
LEVELS = {"0": False, "1": True, "0.0": False, "1.0": True, "false": False, "true": True}

Trace = list[tuple[float, bool]]


def read_trace(file: Path) -> Trace:
    """Returns the time in seconds and the level of each row, from the columns t_us and level."""
    lines = read_text(file, LARGEST_TRACE).split("\n")
    top = next((n for n, line in enumerate(lines) if _is_header(line)), None)
    if top is None:
        raise UserError(f"{file}: no header names both columns: start it with the line t_us,level")
    if any(re.fullmatch(r"[\d.]+\W+[01]\s*", line) for line in lines[:top]):
        raise UserError(f"{file}:{top + 1}: there are edges above the header: move it to the top")
    delimiter = next((mark for mark in ",;\t|" if mark in lines[top]), " ")
    trace: Trace = []
    try:
        names = _cells(lines[top], delimiter)
        time_at, level_at = names.index("t_us"), names.index("level")
        for number, line in enumerate(lines[top + 1 :], start=top + 2):
            cells = _cells(line, delimiter)
            if any(cells) and not _is_comment(cells):
                cells += [""] * (len(names) - len(cells))
                if fault := _fault(cells[time_at], cells[level_at], cells[len(names) :]):
                    raise UserError(f"{file}:{number}: {line[:40]!r} is not an edge: {fault}")
                edge = float(cells[time_at]) / 1e6, LEVELS[cells[level_at]]
                if trace and edge[0] < trace[-1][0]:
                    raise UserError(f"{file}:{number}: time runs backwards: sort the rows by t_us")
                trace.append(edge)
    except (ValueError, csv.Error):
        raise UserError(f"{file}: it is not a table of t_us and level: save it as CSV") from None
    return trace


def count_presses(trace: Iterable[tuple[float, bool]]) -> int:
    contact, presses = Debouncer(), 0
    for at, closed in [*trace, (inf, False)]:
        if contact.deadline < inf and at >= contact.deadline:
            presses += contact.settle()
        contact.edge(closed, at)
    return presses


def count_knocks(trace: Trace) -> int:
    sensor, knocks = KnockFilter(), 0
    # Add a last inactive edge, in case the recording stopped in the middle of a burst.
    for at, active in [*trace, *((at, False) for at, _ in trace[-1:]), (inf, False)]:
        if sensor.deadline < inf and at >= sensor.deadline:
            knocks += sensor.settle() is not None
        sensor.edge(active, at)
    return knocks


def _is_header(line: str) -> bool:
    return {"t_us", "level"} <= set(re.findall(r"\w+", line.lower())) and not line.startswith("#")


def _is_comment(cells: list[str]) -> bool:
    lost_value = any(cells[1:]) and re.fullmatch(SPREADSHEET_ERROR, cells[0])
    return cells[0].startswith(("#", "```")) and not lost_value


def _cells(line: str, delimiter: str) -> list[str]:
    row = next(csv.reader([line.strip(" ")], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip().lower() for cell in row]


def _fault(microseconds: str, level: str, more: list[str]) -> str | None:
    if any(more):
        return "it has more cells than the header: take out the rest, and any comma in a number"
    if not re.fullmatch(MICROSECONDS, microseconds):
        return "its t_us is not plain microseconds: write digits only, with nothing between them"
    return None if level in LEVELS else "its level must be 0 or 1"
