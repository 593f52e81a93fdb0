"""Opens the window, or says why there can be none."""

import os

from device.drivers.sdl import pygame
from device.errors import UserError
from device.simulators.window.layout import HEIGHT, WIDTH
from device.simulators.window.scenery import icon

# With no display, SDL settles for one of these without a word.
UNSEEN = ("dummy", "offscreen", "evdev")
MOST_OF_THE_DESKTOP = 0.9


def open_display() -> None:
    """Comes before any other use of SDL, which would start it with no screen."""
    # Else the click that brings the window forward is lost.
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    try:
        pygame.display.init()
        if pygame.display.get_driver() in UNSEEN and not os.environ.get("SDL_VIDEODRIVER"):
            raise pygame.error("there is no display")
        if pygame.display.get_driver() == "x11":
            # Else SDL loads OpenGL, only to copy a finished picture.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        wide, high = pygame.display.get_desktop_sizes()[0]
        scale = min(1.25, MOST_OF_THE_DESKTOP * min(wide / WIDTH, high / HEIGHT))
        pygame.display.set_caption("Emberbox")
        pygame.display.set_icon(icon())
        pygame.display.set_mode((round(WIDTH * scale), round(HEIGHT * scale)), pygame.RESIZABLE)
    except pygame.error as error:
        pygame.display.quit()
        raise UserError(
            f"cannot open a window ({error}): run this on a desktop, or use --table terminal"
        ) from None
    # A held letter must not bring up a menu of accents.
    pygame.key.stop_text_input()
