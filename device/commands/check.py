"""`emberbox check`."""

import logging
import shlex
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from statistics import fmean

from rich.console import Console
from rich.progress import Progress

from device.box.startup import checked_players, paths_and_library, read_settings
from device.check.subject import Fault, GameUnderCheck
from device.check.survey import CheckResults, survey
from device.library.catalogue import RESERVED_IDS, open_library
from device.library.game_files import BrokenGame
from device.library.loading import is_a_game
from engine.scenes.game import Game

USUAL_SEEDS = 32  # shared among the sizes
MOST_LINES_NAMED = 8
PACE = (
    "Presses a player",
    "Minutes of narration",
    "The box's share of the talking, in percent",
    "The longest wait for the box, in seconds",
)


def main(args: Namespace) -> int:
    paths, library = paths_and_library(args)
    by_path = is_a_game(Path(args.game))
    try:
        loaded = library.find(args.game)
    except BrokenGame as error:
        print(error)
        return 1
    game = loaded.game
    subject = GameUnderCheck(Path(args.game) if by_path else library.files[game.id], loaded)
    options = read_settings(paths, library).options.get(game.id)
    budgeted = args.seed is None and args.games is None
    with showing_progress() as progress, catching_the_log():
        found = survey(subject, tables(game, args), options, budgeted, progress)

    if found.plays:
        # A deck's lines have no keys that its author would know.
        found.unreached = found.unreached if subject.sources else []
        print_figures(game, found)
    untried = sorted({size for size, _ in tables(game, args)} - found.sizes)
    if untried and not found.faults:
        print(f"Not tried: {untried[0]} to {untried[-1]} players. `--games 1` is slower, and does.")
    shipped = open_library().files.get(game.id)
    if shipped and not shipped.samefile(subject.file):
        reserved = game.id in RESERVED_IDS
        then = "change yours, or the menu leaves it out" if reserved else "yours takes its place"
        print(f"A game that ships has the id {game.id!r}: {then}.")
    for fault in found.faults:
        print(f"\n{fault}")
        if fault.seed is not None:
            print(f"    To repeat it: {command_for(fault, args)}")
    faults = len(found.faults)
    print(f"\n{faults or 'No'} fault{'' if faults == 1 else 's'} found.")
    return 1 if faults else 0


@contextmanager
def showing_progress() -> Iterator[Callable[[float], None]]:
    """On standard error: a bar at a terminal, and elsewhere a line at each quarter."""
    if sys.stderr.isatty():
        # With no thread of its own, since the game's output is caught between its frames.
        bar = Progress(console=Console(file=sys.stderr), auto_refresh=False, transient=True)
        with bar:
            task = bar.add_task("Playing", total=1)
            yield lambda done: bar.update(task, completed=done, refresh=True)
        return
    quarters = [0.25, 0.5, 0.75]

    def tell(done: float) -> None:
        while quarters and done >= quarters[0]:
            print(f"Playing: {quarters.pop(0):.0%}", file=sys.stderr)

    yield tell


@contextmanager
def catching_the_log() -> Iterator[None]:
    """With no handler, logging writes to whatever standard error is now, as a print does."""
    handlers, logging.root.handlers = logging.root.handlers, []
    try:
        yield
    finally:
        logging.root.handlers = handlers


def tables(game: Game, args: Namespace) -> list[tuple[int, int]]:
    """The count of players and the seed for each."""
    fewest, most = game.players
    if args.players is not None:
        fewest = most = checked_players(game, args.players)
    # The smallest and the largest come first, in case there is no time for all.
    sizes = list(dict.fromkeys([fewest, most, *range(fewest, most)]))
    if args.seed is not None:
        return [(size, args.seed + n) for size in sizes for n in range(args.games or 1)]
    seeds, each = count(1), args.games or max(1, USUAL_SEEDS // len(sizes))
    return [(size, next(seeds)) for _ in range(each) for size in sizes]


def command_for(fault: Fault, args: Namespace) -> str:
    words = ["emberbox", "check", args.game, "--players", fault.players, "--seed", fault.seed]
    for flag, value in (("--config", args.config), ("--data", args.data)):
        words += [flag, value] if value else []
    return shlex.join(map(str, words))


def print_figures(game: Game, found: CheckResults) -> None:
    print(f"{game.title}: {found.plays} play{'' if found.plays == 1 else 's'} by bots")
    counts = {outcome: found.endings[outcome] for outcome in game.outcomes}
    endings = (
        f"{outcome} {times} ({times / found.endings.total():.0%})" if times else f"{outcome} never"
        for outcome, times in counts.items()
    )
    print(f"Endings: {', '.join(endings)}")
    for name, each in zip(PACE, zip(*found.paces, strict=True), strict=False):
        print(f"{name}: {fmean(each):.1f} on average, from {min(each):.1f} to {max(each):.1f}")
    if found.unreached:
        more = len(found.unreached) - MOST_LINES_NAMED
        named = ", ".join(found.unreached[:MOST_LINES_NAMED]) + f" and {more} more" * (more > 0)
        print(f"Lines that the bots did not reach: {named}")
    if found.goes_round:
        print(f"A table that skips every question never gets to an ending: see {found.goes_round}")
