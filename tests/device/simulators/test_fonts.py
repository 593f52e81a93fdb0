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


def drawn_from_the_left(text):
    return "".join(part for _, part in runs(text, "story", 20))


def test_hebrew_runs_from_the_right_but_its_numbers_and_vowels_do_not():
    bet, vowel = "\u05d1", "\u05b8"
    written = f"Ann, {HEBREW}{vowel}{bet} 12 {bet}."
    assert drawn_from_the_left(written) == f"Ann, {bet} 12 {bet}{HEBREW}{vowel}."


def test_a_picture_that_no_font_has_is_left_out():
    assert drawn_from_the_left(f"Bo{NO_CHARACTER}") == "Bo"
