"""SDL's one event queue, which the mixer, the window and the gamepads share."""

import ctypes
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from weakref import WeakSet

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# Left to itself, SDL swallows SIGTERM.
os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
os.environ["SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS"] = "1"

# pygame loads these wherever they are installed, which doubles its start-up, and works without.
_HIDDEN = [name for name in ("numpy", "pkg_resources") if name not in sys.modules]
sys.modules.update(dict.fromkeys(_HIDDEN))  # type: ignore[arg-type]
try:
    import pygame
finally:
    for _name in _HIDDEN:
        del sys.modules[_name]

__all__ = ["environment", "loaded_sdl", "pygame", "start_events"]


def start_events() -> None:
    """Starts the queue. Import `pygame` from this module, so that the settings above come first.

    Events need a video driver, so a window must start its own before this is called. Each driver
    takes only its own types from the queue.
    """
    if not pygame.display.get_init():
        with environment(SDL_VIDEODRIVER="dummy"):
            pygame.display.init()


@cache
def loaded_sdl() -> ctypes.CDLL:
    """The very library that pygame uses, for what pygame does not pass on."""
    return ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.joystick.__file__)


@contextmanager
def environment(**variables: str) -> Iterator[None]:
    """Sets variables that SDL reads as it starts something, and puts them back."""
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            del os.environ[name]
        os.environ.update(before)


# The mixer fetches these for itself.
_AUDIO = (pygame.AUDIODEVICEADDED, pygame.AUDIODEVICEREMOVED)
_listeners: "WeakSet[SdlEventListener]" = WeakSet()


class SdlEventListener:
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
