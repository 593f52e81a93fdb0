"""A small log file of faults, since a Pi keeps systemd's journal only in memory.

Any player may see it, so a message's arguments, which could tell a game's secret, are left out.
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

# This logger writes only to the file, for errors that have already been printed.
log = logging.getLogger(__name__)
log.propagate = False
log.addHandler(logging.NullHandler())


class SafeToLog(str):
    """Marks an argument of a log message as free of secrets, so that the file shows it."""


@contextmanager
def keeping_faults(file: Path) -> Iterator[None]:
    """Writes to `file` each warning or error logged in the block, and any exception from it."""
    with closing(_FaultFileHandler(file)) as handler:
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
    """The log's lines, oldest first, without any that a power cut left unfinished."""
    lines = []
    for part in (Path(f"{file}.1"), file):
        with suppress(FileNotFoundError, NotADirectoryError), part.open("rb") as stream:
            text = stream.read(2 * LARGEST_FILE).decode(errors="replace")
            # A power cut can leave zero bytes at the end, and the next line is added after them.
            whole = (line.rpartition("\0")[2] for line in text.split("\n")[:-1])
            lines += [line for line in whole if line and line.isprintable()]
    return lines


def _type_and_line(error: BaseException) -> str:
    """An error's type and source line. Its text may be a secret, as in `KeyError(traitor)`."""
    words = type(error).__name__
    if isinstance(error, OSError) and isinstance(error.errno, int):
        return f"{words} ({os.strerror(error.errno)})"
    for frame in traceback.extract_tb(error.__traceback__)[-1:]:
        words += f" at {Path(frame.filename).name}:{frame.lineno}"
    return words


def _shown(argument: object) -> str:
    if isinstance(argument, SafeToLog | PurePath):
        return str(argument)
    return _type_and_line(argument) if isinstance(argument, BaseException) else WITHHELD


class _FaultFileHandler(RotatingFileHandler):
    def __init__(self, file: Path) -> None:
        super().__init__(file, "a", LARGEST_FILE, 1, "utf-8", delay=True, errors="replace")
        self.setLevel(logging.WARNING)
        # Leave out what games log, since that may hold their secrets.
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
        """Ignores a failure to write, since `Store` already reports a full card."""

    def close(self) -> None:
        with suppress(OSError):
            super().close()

    def _text(self, record: logging.LogRecord) -> str:
        text = record.msg if isinstance(record.msg, str) else _shown(record.msg)
        with suppress(TypeError, ValueError):  # A message with %d is logged without its values.
            text %= tuple(map(_shown, record.args or ()))
        if record.exc_info and record.exc_info[1]:
            text += f" {_type_and_line(record.exc_info[1])}"
        return " ".join(text.split())[:LONGEST_LINE]
