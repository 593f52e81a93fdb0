"""Stops a game's code that loops, sleeps or blocks, and keeps its prints off standard output."""

import signal
import sys
import threading
from collections.abc import Iterator
from inspect import CO_COROUTINE
from types import FrameType
from typing import Any

MOST_SECONDS = 3.0
OWN_GAME = "emberbox_game_"  # the prefix of the module name that an owner's game is given
# The time limit is counted in this many timer signals. A stall of the whole process, as on a busy
# machine, then counts as only one, and is not blamed on the game.
RINGS = 6


class Runaway(BaseException):
    """Stops a game's endless loop. Not an Exception, so the game's `except` cannot swallow it."""

    def __str__(self) -> str:
        return "this loop never ends"


class SceneTimeout(Runaway, Exception):
    """A game's code ran out of time. An Exception, so the box treats it as any fault in a scene."""

    def __str__(self) -> str:
        return f"this loop or wait never ends, or takes over {MOST_SECONDS:g} s"


class Alarm:
    """Raises SceneTimeout in a game's code once `with` has lasted too long."""

    rings = 0

    def __init__(self, seconds: float | None = None) -> None:
        self._seconds = seconds or MOST_SECONDS
        in_main_thread = threading.current_thread() is threading.main_thread()
        self._works = in_main_thread and hasattr(signal, "setitimer")  # Windows has no such timer.
        if self._works:
            signal.signal(signal.SIGALRM, _ring)

    def __enter__(self) -> None:
        self._stdout, self._trace = sys.stdout, sys.gettrace()
        sys.stdout = sys.stderr
        if self._works:
            Alarm.rings, interval = 0, self._seconds / RINGS
            signal.setitimer(signal.ITIMER_REAL, interval, interval)

    def __exit__(self, *_: object) -> None:
        if self._works:
            signal.setitimer(signal.ITIMER_REAL, 0)
        sys.stdout = self._stdout
        if sys.gettrace() is not self._trace:
            sys.settrace(self._trace)


def _ring(_: int, frame: FrameType | None) -> None:
    Alarm.rings += 1
    game_frames = list(_frames_of_a_game(frame)) if Alarm.rings >= RINGS else []
    if not game_frames:  # Only a game's code is interrupted, never the box's.
        return
    # In case the game catches the error, a trace function raises it again on the next line it runs.
    sys.settrace(lambda *_: None)
    for each in game_frames:
        each.f_trace = _raise_again
    raise SceneTimeout


def _raise_again(frame: FrameType, event: str, _: object) -> Any:
    if event == "line":
        raise SceneTimeout
    return _raise_again


def _frames_of_a_game(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        module = frame.f_globals.get("__name__", "")
        a_scene = frame.f_code.co_flags & CO_COROUTINE and not module.startswith(
            ("engine.", "device.")
        )
        if a_scene or module.startswith((OWN_GAME, "engine.games.")):
            yield frame
        frame = frame.f_back
