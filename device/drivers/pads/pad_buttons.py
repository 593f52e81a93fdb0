"""Chooses a pad's left and right from the buttons that it really has."""

import re
from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

from device.drivers.sdl import pygame

# SDL's name for each button: its number in events, and what an Xbox pad calls it.
NAMED = {
    "x": (pygame.CONTROLLER_BUTTON_X, "X"),
    "a": (pygame.CONTROLLER_BUTTON_A, "A"),
    "y": (pygame.CONTROLLER_BUTTON_Y, "Y"),
    "b": (pygame.CONTROLLER_BUTTON_B, "B"),
    "leftshoulder": (pygame.CONTROLLER_BUTTON_LEFTSHOULDER, "LB"),
    "rightshoulder": (pygame.CONTROLLER_BUTTON_RIGHTSHOULDER, "RB"),
    "back": (pygame.CONTROLLER_BUTTON_BACK, "Back"),
    "start": (pygame.CONTROLLER_BUTTON_START, "Start"),
}
SHOULDERS = ("leftshoulder", "rightshoulder")
# The best first. The D-pad is left out, as its two sides cannot be squeezed together.
PAIRS = (SHOULDERS, ("x", "b"), ("a", "b"), *combinations(NAMED, 2))
USUAL_SHOULDERS, FIRST_TWO = (4, 5), (0, 1)


class Sides(NamedTuple):
    left: int
    right: int
    mapped: bool  # whether those are SDL's numbers for named buttons, or the pad's own
    unusual: str = ""  # which they are, in words, unless they are known to be the shoulders


def choose_sides(mapping: Mapping[str, str], buttons: int, axes: int, hats: int) -> Sides:
    """`mapping` is SDL's for this pad, or empty."""
    has = {"b": buttons, "a": axes, "h": hats}
    usable: dict[str, str] = {}
    for name, source in mapping.items():
        # One mapping can serve several models, and name a button that this one lacks.
        found = re.fullmatch(r"[+-]?([abh])(\d+)(\.\d+|~)?", source)
        # Of two names for one button, SDL reports only the first.
        if found and int(found[2]) < has[found[1]] and source not in usable.values():
            usable[name] = source
    for left, right in PAIRS:
        if left in usable and right in usable:
            words = f"{NAMED[left][1]} and {NAMED[right][1]}, by an Xbox pad's names"
            return Sides(
                NAMED[left][0], NAMED[right][0], True, words * ((left, right) != SHOULDERS)
            )
    # A mapping that got this far shows that there are no shoulders to guess at.
    first, second = USUAL_SHOULDERS if not mapping and buttons > USUAL_SHOULDERS[1] else FIRST_TWO
    return Sides(first, second, False, f"its buttons {first + 1} and {second + 1}")
