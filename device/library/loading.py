"""Loads people's own games, after a trial in a child process that ends itself if one hangs.

Run as a program, this is that child. It prints a line of JSON for each file: its fault, or null.
"""

import faulthandler
import io
import json
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from device.errors import UserError
from device.library.alarm import Alarm
from device.library.decks import load_deck
from device.library.game_files import BrokenGame, describe_error, load_game
from device.library.sheets import is_a_sheet
from engine.scenes.game import LoadedGame

MOST_SECONDS = 4.0
MOST_CHILDREN = 8


def is_a_game(file: Path) -> bool:
    return file.suffix == ".py" or is_a_sheet(file)


def load_all(files: Sequence[Path]) -> list[LoadedGame | UserError]:
    programs = iter(_load_programs([file for file in files if not is_a_sheet(file)]))
    return [_load_deck(file) if is_a_sheet(file) else next(programs) for file in files]


def _load_deck(file: Path) -> LoadedGame | UserError:
    """A deck runs nothing, so it needs no trial."""
    try:
        return load_deck(file)
    except BrokenGame as fault:
        return fault


def _load_programs(files: Sequence[Path]) -> list[LoadedGame | UserError]:
    faults = _try_in_child(files) if files else []
    # If a file ended the child, the rest get one each, so that their time limits overlap.
    with ThreadPoolExecutor(MOST_CHILDREN) as pool:
        faults += pool.map(lambda file: _try_in_child([file])[0], files[len(faults) :])
    return [
        BrokenGame(fault) if fault else _load_here(file)
        for file, fault in zip(files, faults, strict=True)
    ]


def load_one(file: Path) -> LoadedGame:
    if not file.is_file():
        raise UserError(f"{file}: there is no such file: check its name")
    [loaded] = load_all([file])
    if isinstance(loaded, UserError):
        raise loaded
    return loaded


def _load_here(file: Path) -> LoadedGame | UserError:
    """Hides standard input meanwhile, so that the file cannot take what players type."""
    stdin, sys.stdin = sys.stdin, io.StringIO()
    try:
        with Alarm(2 * MOST_SECONDS):
            return load_game(file)
    except BrokenGame as fault:
        return fault
    finally:
        sys.stdin = stdin


def _try_in_child(files: Sequence[Path]) -> list[str | None]:
    """Each file's fault or None, up to and including the first that hangs or kills the child."""
    child = subprocess.run(
        [sys.executable, "-P", "-m", __name__, str(MOST_SECONDS), *files],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        text=True,
    )
    results, *hung = re.split(r"(?m)^Timeout \(", child.stdout, maxsplit=1)
    faults = [json.loads(line) for line in results.splitlines()]
    if len(faults) == len(files):
        return faults
    file = files[len(faults)]
    if not hung:
        return [*faults, f"{file}: loading it ends Python: take out what exits or crashes"]
    # faulthandler's traceback has the innermost call first, and escapes all but ASCII.
    name = re.escape(file.name.encode("ascii", "backslashreplace").decode())
    line = re.search(rf'[/\\"]{name}", line (\d+)', hung[0])
    place = f"{file}:{line[1]}" if line else file
    remedy = "take out what it waits for, or the loop that never ends"
    return [*faults, f"{place}: it has not loaded after {MOST_SECONDS:g} s: {remedy}"]


def _child_main(seconds: str, *names: str) -> None:
    report = os.fdopen(os.dup(1), "w")
    for stream in (1, 2):  # Discard the games' prints, which appear when the parent loads them.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    for file in map(Path, names):
        # Unlike a signal's handler, this timer also fires during one long call into C.
        faulthandler.dump_traceback_later(float(seconds), file=report, exit=True)
        try:
            load_game(file)
            fault = None
        except BrokenGame as error:
            fault = str(error)
        except BaseException as error:
            fault = f"{describe_error(error, file)}: mend the file"
        print(json.dumps(fault), file=report, flush=True)
    os._exit(0)  # A normal exit would wait for any thread that a game has started.


if __name__ == "__main__":
    _child_main(*sys.argv[1:])
