"""The command line. A command's module is imported only when it runs, to keep start-up short."""

import argparse
import importlib
import logging
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from device import __version__
from device.errors import MISTAKE, UserError, print_error
from device.settings.values import HIGHEST_PORT, PhoneSettings, checked_host
from engine.events import MOST_SEATS

INTERRUPTED = 130


class Parser(argparse.ArgumentParser):
    """Reports a bad argument in one line, like any other mistake, without the usage text."""

    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}: see `{self.prog} --help`")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "run")
    # Nothing here multiplies matrices, and numpy's pool of threads would only slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    logging.basicConfig(format="emberbox: %(message)s")
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="replace")  # A name may be in a script that the terminal lacks.
    try:
        args = parser().parse_args(words)
        module = args.command.replace("-", "_")
        status: int = importlib.import_module(f"device.commands.{module}").main(args)
        sys.stdout.flush()
    except UserError as error:
        print_error(error)
        return MISTAKE
    except KeyboardInterrupt:
        return 0 if words[0] == "run" else INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has gone. Drop the rest, or the flush at exit fails too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def parser() -> Parser:
    top = Parser(prog="emberbox", description="Hosts story games from the middle of a dark table.")
    top.add_argument("--version", action="version", version=f"emberbox {__version__}")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, does: str, paths: bool = True) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=does, description=does, allow_abbrev=False)
        if paths:
            sub.add_argument("--config", type=Path, metavar="FILE", help="the settings file")
            sub.add_argument("--data", type=Path, metavar="DIR", help="saves, and your own games")
        return sub

    run = command("run", "host the evening (the default)")
    run.add_argument("--table", choices=["box", "window", "terminal"], help="where people play")
    opening = run.add_mutually_exclusive_group()
    opening.add_argument("--game", metavar="ID", help="skip the menu, play this game, and exit")
    opening.add_argument("--resume", action="store_true", help="finish the last game, and exit")
    opening.add_argument("--self-test", action="store_true", help="test the hardware, and exit")
    run.add_argument("--new", action="store_true", help="with --game: erase an unfinished one")
    run.add_argument("--players", type=int, metavar="N", help="with --game: seats 1 to N play")
    run.add_argument(
        "--seats", type=whole(0, MOST_SEATS), metavar="N", help="handsets in a window or terminal"
    )
    run.add_argument("--phones", type=address, metavar="[HOST:]PORT", help="let phones join here")
    run.add_argument("--seed", type=int, metavar="N", help="fix the dice")
    run.add_argument("--speed", type=speed, default=1.0, metavar="X", help="run X times as fast")
    run.add_argument("--transcript", type=Path, metavar="FILE", help="write JSON Lines here")

    command("games", "list the games")

    demo = command("demo", "let bots play a game, and print what the room hears")
    demo.add_argument("game", metavar="ID")
    demo.add_argument("--players", type=int, metavar="N")
    demo.add_argument("--seed", type=int, metavar="N", help="fix the dice and the bots")
    demo.add_argument("--games", type=whole(1), default=1, metavar="K", help="how many to play")
    shown = demo.add_mutually_exclusive_group()
    shown.add_argument("--json", action="store_true", help="print only each game's record")
    shown.add_argument("--secrets", action="store_true", help="show what each seat is told alone")
    demo.add_argument("--wav", type=Path, metavar="FILE", help="render the mix")
    demo.add_argument("--transcript", type=Path, metavar="FILE", help="write JSON Lines here")

    trace = command("trace", "count the presses or knocks in edge traces", paths=False)
    trace.add_argument("--as", dest="kind", choices=["button", "knock"], required=True)
    trace.add_argument("files", nargs="+", metavar="FILE")

    command("doctor", "check the box, and say how to mend each fault")

    take_in = command("take-in", "check and install the settings, games and recordings in a folder")
    take_in.add_argument("folder", type=Path, metavar="FOLDER")
    take_in.add_argument(
        "--settings-to", type=Path, metavar="FILE", help="leave new settings here, for root to move"
    )

    history = command("history", "show past games and their records")
    history.add_argument("--json", action="store_true", help="print only the records")

    new = command("new", "start a game of your own", paths=False)
    new.add_argument("file", type=Path, metavar="FILE", help="NAME.csv, or NAME.py")
    new.add_argument("--template", choices=["story", "hidden-role"], default="story")
    new.add_argument("--data", type=Path, metavar="DIR", help="saves, and your own games")

    check = command("check", "play a game by bots to find its faults")
    check.add_argument("game", metavar="FILE|ID")
    check.add_argument("--players", type=int, metavar="N", help="only at this size")
    check.add_argument("--seed", type=int, metavar="N", help="only the play with this seed")
    check.add_argument("--games", type=whole(1), metavar="K", help="how many plays at each size")

    voice = command("voice", "render your game, and your household's names, as the narrator")
    voice.add_argument("game", nargs="?", metavar="FILE")
    voice.add_argument("--model", type=Path, metavar="DIR", help="Kokoro's folder, not the hub")
    return top


def whole(least: int, most: int | None = None) -> Callable[[str], int]:
    """An argparse type for a whole number within these bounds."""

    def read(text: str) -> int:
        if not text.isdecimal() or int(text) < least or (most is not None and int(text) > most):
            wanted = f"{least} or more" if most is None else f"from {least} to {most}"
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, {wanted}")
        return int(text)

    return read


def address(text: str) -> PhoneSettings:
    host, _, port = text.rpartition(":")
    try:
        host = checked_host(host or PhoneSettings().host)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{host!r} is not an address like 192.168.1.20") from None
    return PhoneSettings(True, host, whole(0, HIGHEST_PORT)(port))


def speed(text: str) -> float:
    try:
        if 0.1 <= float(text) <= 10_000:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0.1 to 10000")
