from device.drivers.sdl import pygame
from device.simulators.window.fonts import runs

HEBREW, NO_CHARACTER = "\u05d0", "\uffff"


def test_a_letter_that_the_usual_font_lacks_is_drawn_in_another():
    """DejaVu Serif has no Hebrew, and DejaVu Sans has."""

    def drawn(font, text):
        return pygame.image.tobytes(font.render(text, True, "white"), "RGBA")

    parts = runs(f"Ann {HEBREW}", "aside", 20)
    assert "".join(part for _, part in parts) == f"Ann {HEBREW}"
    font = parts[-1][0]
    assert drawn(font, HEBREW) != drawn(font, NO_CHARACTER)
