"""Measures speed and memory beside peers. Usage: python -m tests.benchmarks.speed [FIGURE...]

docs/figures.md gives the methods. It needs Linux, and a machine that is doing nothing else.
"""

import compileall
import os
import sys

from rich.console import Console
from rich.table import Table

from tests.benchmarks.decks import decks
from tests.benchmarks.evenings import evenings
from tests.benchmarks.footprint import audio, idle, memory, start
from tests.benchmarks.long_games import answers
from tests.benchmarks.long_history import history
from tests.benchmarks.narration import answer, minute
from tests.benchmarks.pace import pace
from tests.benchmarks.phones import phones
from tests.benchmarks.recordings import recordings
from tests.benchmarks.rig import BUILD, ROOT
from tests.benchmarks.simulated import check, games, wav
from tests.benchmarks.slow_processor import slow
from tests.benchmarks.taps import taps

FIGURES = {
    figure.__name__: figure
    for figure in (
        *(taps, phones, answer, minute, start, memory, idle, slow, evenings),
        *(answers, history, decks, recordings, audio, wav, games, check, pace),
    )
}
VERDICTS = {True: "[green]met", False: "[red]MISSED", None: ""}


def main(names):
    if unknown := [name for name in names if name not in FIGURES]:
        sys.exit(f"there is no figure {unknown[0]!r}: choose from {', '.join(FIGURES)}")
    BUILD.mkdir(parents=True, exist_ok=True)
    # As an install does, and as pip has done for the peers.
    for package in ("device", "engine", "sounds"):
        compileall.compile_dir(ROOT / package, quiet=1)

    console = Console(width=None if sys.stdout.isatty() else 180)
    load = os.getloadavg()[0]
    table = Table("Figure", "Emberbox", "Peer", "Target", "")
    table.caption = f"{os.cpu_count()} cores, with a load of {load:.2f} beforehand"
    rows = []
    for number, name in enumerate(names, 1):
        print(f"Measuring {name} ({number} of {len(names)})", file=sys.stderr)
        rows += FIGURES[name]()
    for *cells, met in rows:
        table.add_row(*cells, VERDICTS[met])
    console.print(table)
    return any(row.met is not None and not row.met for row in rows)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or list(FIGURES)))
