"""A small log of faults that outlasts a power cut, as a Pi's journal does not.

Anybody may be shown it, so it keeps a message's own words and withholds what is filled into them.
"""

import logging
import os
import traceback
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path, PurePath

from device.errors import UserError

LARGEST_FILE = 16_000  # and one older file as large
LONGEST_LINE = 400
WITHHELD = "..."

# For what has been shown to the user in another way.
log = logging.getLogger(__name__)
log.propagate = False
log.addHandler(logging.NullHandler())


class SafeToLog(str):
    """An argument of a log message that can hold no secret of any game."""


@contextmanager
def keeping_faults(file: Path) -> Iterator[None]:
    """Keeps every warning and error that is logged meanwhile, and any that ends the block."""
    with closing(_Handler(file)) as handler:
        loggers = logging.getLogger(), log
        for logger in loggers:
            logger.addHandler(handler)
        try:
            yield
        except UserError as error:
            note_failed_start(error)
            raise
        except Exception as error:
            log.error("the program crashed: %s", error)
            raise
        finally:
            for logger in loggers:
                logger.removeHandler(handler)


def note_failed_start(error: UserError) -> None:
    log.error("could not start: %s", SafeToLog(error))


def past_faults(file: Path) -> list[str]:
    """Oldest first. A line that a power cut left unfinished is passed over."""
    lines = []
    for part in (Path(f"{file}.1"), file):
        with suppress(FileNotFoundError, NotADirectoryError), part.open("rb") as stream:
            text = stream.read(2 * LARGEST_FILE).decode(errors="replace")
            # A cut can leave zeros, and the next line then follows those.
            whole = (line.rpartition("\0")[2] for line in text.split("\n")[:-1])
            lines += [line for line in whole if line and line.isprintable()]
    return lines


def without_its_text(error: BaseException) -> str:
    """Its type and place. A scene's `KeyError(traitor)` would name the traitor."""
    words = type(error).__name__
    if isinstance(error, OSError) and isinstance(error.errno, int):
        return f"{words} ({os.strerror(error.errno)})"
    for frame in traceback.extract_tb(error.__traceback__)[-1:]:
        words += f" at {Path(frame.filename).name}:{frame.lineno}"
    return words


def _shown(argument: object) -> str:
    if isinstance(argument, SafeToLog | PurePath):
        return str(argument)
    return without_its_text(argument) if isinstance(argument, BaseException) else WITHHELD


class _Handler(RotatingFileHandler):
    def __init__(self, file: Path) -> None:
        super().__init__(file, "a", LARGEST_FILE, 1, "utf-8", delay=True, errors="replace")
        self.setLevel(logging.WARNING)
        # A game's own logging is its author's business, and may tell anything.
        self.addFilter(logging.Filter("device"))
        self._last = ""

    def emit(self, record: logging.LogRecord) -> None:
        text = self._text(record)
        if text == self._last:  # A fault that repeats must not wear the card, or hold up the loop.
            return
        self._last = text
        with suppress(OSError):
            Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
            super().emit(record)
            if self.stream:
                os.fsync(self.stream.fileno())

    def format(self, record: logging.LogRecord) -> str:
        when = logging.Formatter().formatTime(record, "%Y-%m-%d %H:%M")
        return f"{when} {self._text(record)}"

    def handleError(self, record: logging.LogRecord) -> None:
        """A full card is reported by the store."""

    def close(self) -> None:
        with suppress(OSError):
            super().close()

    def _text(self, record: logging.LogRecord) -> str:
        text = record.msg if isinstance(record.msg, str) else _shown(record.msg)
        with suppress(TypeError, ValueError):  # It takes a number, so it is kept unfilled.
            text %= tuple(map(_shown, record.args or ()))
        if record.exc_info and record.exc_info[1]:
            text += f" {without_its_text(record.exc_info[1])}"
        return " ".join(text.split())[:LONGEST_LINE]
