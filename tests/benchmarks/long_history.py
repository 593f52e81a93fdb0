"""What a hundred times as many games in the history cost, under a cap on memory."""

import json
import re
import resource
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median
from time import perf_counter

from device.library.catalogue import open_library
from device.phones.table_page import past_games
from device.storage.paths import find_paths
from device.storage.store import Store
from engine.saves import Checkpoint, Holding, Save, Setup
from tests.support.players import Players

FEW, MANY = 100, 10_000
PLAYERS = 32
ROUNDS = 60


def history():
    # The rig loads numpy, which the measured process must not be charged for.
    from tests.benchmarks.recordings import CAP
    from tests.benchmarks.rig import BUILD, ROOT, Row, ms

    record = Players("invaders", PLAYERS).let_bots_finish()
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        for count in (FEW, MANY):
            fill(Path(folder, str(count), "saves.sqlite"), count, record)
        size = Path(folder, str(MANY), "saves.sqlite").stat().st_size
        out = subprocess.check_output(
            [sys.executable, "-m", __name__, folder],
            cwd=ROOT,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP)),
        )
    times, peak = json.loads(out)
    for what, (few, many) in times.items():
        figure, target = f"With {MANY:,} past games: {what}", f"1.5 times: is {many / few:.2f}"
        yield Row(figure, ms(many), f"with {FEW}: {ms(few)}", target, many <= 1.5 * few)
    figure = f"Peak memory of those, with a file of {size / 1e6:.0f} MB"
    yield Row(figure, f"{peak / 1e6:.0f} MB", "", "256 MB", peak <= CAP)


def setup(token):
    seats = tuple(range(1, PLAYERS + 1))
    names = {seat: f"Name {seat}" for seat in seats}
    return Setup(token, "invaders", 0, seats, PLAYERS, {}, names=names)


def fill(path, count, record):
    with closing(Store(path)) as store:
        store._db.execute("PRAGMA synchronous = OFF")
        for number in range(count):
            store.finish(setup(f"{number * 2654435761 % 2**32:016x}"), record)
        assert not store.unwritable


def measure(folder):
    """The two histories take turns, so that both meet the same state of the machine."""
    library, game = open_library(), setup("unfinished")
    holdings = tuple(Holding(seat, seat, "phone", f"{seat:064}") for seat in game.seats)
    times = {what: {FEW: [], MANY: []} for what in ("a start", "a save", "the Table page")}
    for turn in range(ROUNDS):
        for count in (FEW, MANY):
            paths = find_paths(data=folder / str(count))
            clock = [perf_counter()]
            with closing(Store(paths.saves)) as store:
                store.unfinished(), store.memory(), *map(store.preference, ["ring", "volume"])
                clock.append(perf_counter())
                store.save(Save(game, Checkpoint("scene", turn, "{}"), holdings=holdings))
                clock.append(perf_counter())
                shown = past_games(paths, library)
                clock.append(perf_counter())
                assert (len(shown), store.unwritable, store.spoilt) == (50, None, None)
            for step, taken in enumerate(times.values()):
                taken[count].append(clock[step + 1] - clock[step])
    peak = int(re.search(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[1]) * 1024
    return {what: [*map(median, taken.values())] for what, taken in times.items()}, peak


if __name__ == "__main__":
    print(json.dumps(measure(Path(sys.argv[1]))))
