"""What ten times as many cards cost to load, under a cap on memory."""

import csv
import json
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from device.library.decks import load_deck

FEW, MANY = 100, 1000
ROUNDS = 7


def decks():
    # The rig loads numpy, which the measured process must not be charged for.
    from tests.benchmarks.recordings import CAP
    from tests.benchmarks.rig import ROOT, Row, ms

    for suffix in (".csv", ".xlsx"):
        with tempfile.TemporaryDirectory() as folder:
            files = [write(Path(folder, f"{count}{suffix}"), count) for count in (FEW, MANY)]
            out = subprocess.check_output(
                [sys.executable, "-m", __name__, *files],
                cwd=ROOT,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP)),
            )
        (few, many), peak = json.loads(out)
        ratio = many / MANY / (few / FEW)
        yield Row(
            f"Loading a deck of {MANY:,} cards, as {suffix}",
            f"{ms(many)}, {peak / 1e6:.0f} MB",
            f"{FEW} cards: {ms(few)}",
            f"1.5 times as long a card, under 256 MB: is {ratio:.2f}",
            ratio <= 1.5 and peak <= CAP,
        )


def write(file, count):
    from openpyxl import Workbook

    text = "You open **door {0}**. Who has been living behind it, and what do they want of you?"
    rows = [["deck", "heading", "text", "timer", "sound"]]
    rows += [[1 + n % 3, f"Room {n}", text.format(n), 30, "creak"] for n in range(count)]
    if file.suffix == ".csv":
        with file.open("w", newline="") as stream:
            csv.writer(stream).writerows(rows)
    else:
        book = Workbook()
        for row in rows:
            book.active.append(row)
        book.save(file)
    return file


def measure(files):
    """The two decks take turns, so that both meet the same state of the machine."""
    times = {file: [] for file in files}
    for _ in range(ROUNDS):
        for file in files:
            start = perf_counter()
            script = load_deck(file).script
            times[file].append(perf_counter() - start)
            assert sum(key.startswith("card.") for key in script.lines) == int(file.stem)
    peak = int(re.search(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[1])
    child = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return [*map(median, times.values())], (peak + child) * 1024


if __name__ == "__main__":
    print(json.dumps(measure([*map(Path, sys.argv[1:])])))
