"""Sets SDL up and shares its event queue. Import `pygame` from here, so that this runs first."""

import ctypes
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from weakref import WeakSet

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# Otherwise SDL catches SIGTERM, and the box would not stop.
os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
os.environ["SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS"] = "1"

# Hide these optional modules while pygame is imported: loading them doubles its start-up time.
_HIDDEN = [name for name in ("numpy", "pkg_resources") if name not in sys.modules]
sys.modules.update(dict.fromkeys(_HIDDEN))  # type: ignore[arg-type]
try:
    import pygame
finally:
    for _name in _HIDDEN:
        del sys.modules[_name]

__all__ = ["environment", "loaded_sdl", "pygame", "start_events"]


def start_events() -> None:
    """Starts SDL's event queue, with a dummy video driver unless a window is already open."""
    if not pygame.display.get_init():
        with environment(SDL_VIDEODRIVER="dummy"):
            pygame.display.init()


@cache
def loaded_sdl() -> ctypes.CDLL:
    """Returns the SDL library that pygame has loaded, to call functions that pygame lacks."""
    return ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.joystick.__file__)


@contextmanager
def environment(**variables: str) -> Iterator[None]:
    """Sets environment variables for the length of a `with` block."""
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            del os.environ[name]
        os.environ.update(before)


# These events stay on SDL's queue, for the mixer to fetch.
_AUDIO = (pygame.AUDIODEVICEADDED, pygame.AUDIODEVICEREMOVED)
_listeners: "WeakSet[SdlEventListener]" = WeakSet()


class SdlEventListener:
    """Receives the SDL events of some types, without taking any from other listeners."""

    def __init__(self, types: Iterable[int]) -> None:
        self._types = frozenset(types)
        self._waiting: list[pygame.event.Event] = []
        _listeners.add(self)

    def take(self) -> list[pygame.event.Event]:
        for event in pygame.event.get(exclude=_AUDIO):
            for listener in _listeners:
                if event.type in listener._types:
                    listener._waiting.append(event)
        events, self._waiting = self._waiting, []
        return events
