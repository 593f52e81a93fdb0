"""Draws one handset or gamepad: its name, its keys, and which buttons are open."""

from functools import lru_cache, partial
from math import pi

from device.drivers.sdl import pygame
from device.simulators.window.layout import HANDSET, SPOTS, Area, Point, around
from device.simulators.window.pen import ASH, CREAM, EMBER, Colour, Pen, mix, smooth_sprite
from device.simulators.window.view import HandsetView

SHELL, EDGE, CAP, INK = (33, 28, 30), (84, 68, 60), (64, 56, 56), (50, 26, 12)
LIGHT = tuple((190, 255, 200, alpha) for alpha in (255, 235, 110, 36, 0))
QUIZ_BUTTONS = ((70, 130, 235), (245, 140, 40), (80, 190, 90), (240, 215, 70))
ARROWS = {"←": pi, "↑": -pi / 2, "→": 0.0}
WIDEST_NAME = 112


@lru_cache(maxsize=128)
def sprite(handset: HandsetView, scale: float) -> pygame.Surface:
    image = smooth_sprite((HANDSET[2] + 8, HANDSET[3] + 16), scale, partial(_paint, handset))
    image.set_alpha(255 if handset.playing else 110)
    return image


def _paint(handset: HandsetView, pen: Pen) -> None:
    left_open = not handset.open.isdisjoint(("left", "stop"))
    right_open = not handset.open.isdisjoint(("right", "hold", "stop"))
    edge = mix(EDGE, EMBER, 0.55) if handset.open else EDGE
    paint = _phone if handset.phone else _gamepad if handset.gamepad else _wired
    paint = _quiz if handset.quiz else paint
    paint(pen, handset, edge, left_open, right_open)
    name, size = handset.name, 18 if pen.width(handset.name, "label", 18) < WIDEST_NAME else 15
    while pen.width(name, "label", size) > WIDEST_NAME and len(name) > 4:
        name = name[:-2] + "…"
    down = 10 if handset.gamepad and not (handset.phone or handset.quiz) else 25
    pen.write(name, (0, down), "label", size, CREAM if handset.open else mix(ASH, CREAM, 0.4), 0.5)
    if handset.joined:
        pen.slab(EMBER, (-22, 46, 44, 3.5), 2)


def _wired(pen: Pen, handset: HandsetView, edge: Colour, left_open: bool, right_open: bool) -> None:
    pen.slab(SHELL, HANDSET, 18)
    pen.slab(edge, HANDSET, 18, line=1.5)
    left, peek, right = handset.keys or ("", "", "")
    _button(pen, SPOTS["left"], left, left_open, ridged=False)
    _button(pen, SPOTS["right"], right, right_open, ridged=True)
    tube = _middle(SPOTS["peek"])
    pen.disc(CAP if handset.light is None else CREAM, tube, 14)
    pen.disc((14, 12, 14), tube, 12)
    if handset.light is None:
        _key(pen, peek, tube, 14, ASH)
    elif handset.light:
        pen.haze(tube, 30, LIGHT)


def _phone(pen: Pen, _: HandsetView, edge: Colour, left_open: bool, right_open: bool) -> None:
    pen.slab(SHELL, HANDSET, 10)
    pen.slab(edge, HANDSET, 10, line=1.5)
    for left, letter, is_open in ((-58, "L", left_open), (2, "R", right_open)):
        pen.slab(EMBER if is_open else CAP, (left, -34, 56, 42), 5)
        pen.write(letter, (left + 28, -13), "label", 15, INK if is_open else CREAM, 0.5)


def _quiz(pen: Pen, _: HandsetView, edge: Colour, left_open: bool, right_open: bool) -> None:
    """On its side: the red dome, then the two buttons that are left and the two that are right."""
    pen.slab(SHELL, HANDSET, 26)
    pen.slab(edge, HANDSET, 26, line=1.5)
    pen.disc((120, 30, 28), (-40, -13), 18)
    for nth, colour in enumerate(QUIZ_BUTTONS):
        is_open = right_open if nth > 1 else left_open
        left = -16 + 17 * nth + 5 * (nth > 1)
        pen.slab(colour if is_open else mix(colour, CAP, 0.75), (left, -31, 14, 36), 4)
    for letter, across in (("L", -1), ("R", 38)):
        pen.write(letter, (across, 11), "label", 10, ASH, 0.5)


def _gamepad(pen: Pen, _: HandsetView, edge: Colour, left_open: bool, right_open: bool) -> None:
    for side, letter, is_open in ((-1, "L", left_open), (1, "R", right_open)):
        pen.slab(EMBER if is_open else CAP, (side * 36 - 21, -42, 42, 30), 8)
        pen.write(letter, (side * 36, -32), "label", 15, INK if is_open else CREAM, 0.5)
    for colour, inset in ((edge, 0.0), (SHELL, 1.5)):
        pen.slab(colour, (-64 + inset, -22 + inset, 128 - 2 * inset, 50 - 2 * inset), 20)
        for side in (-1, 1):
            pen.slab(
                colour, (side * 47 - 19 + inset, -12 + inset, 38 - 2 * inset, 56 - 2 * inset), 19
            )
    for side in (-1, 1):
        pen.disc(CAP, (side * 20, -10), 6)


def _button(pen: Pen, area: Area, key: str, is_open: bool, ridged: bool) -> None:
    left, top, width, height = area
    face = EMBER if is_open else CAP
    shade = mix(face, (0, 0, 0), 0.4)
    pen.slab(shade, area, 8)
    pen.slab(face, (left, top, width, height - 4), 8)
    if ridged:
        pen.slab(shade, (left + 9, top + height - 11, width - 18, 2.5), 1)
    _key(pen, key, (left + width / 2, top + 16), 21, INK if is_open else CREAM)


def _key(pen: Pen, key: str, at: Point, size: float, colour: Colour) -> None:
    if key in ARROWS:
        # Not every font has arrows.
        pen.shape(colour, [around(ARROWS[key] + turn, size * 0.4, at) for turn in (0, 2.2, -2.2)])
    elif key:
        pen.write(key, at, "label", size, colour, align=0.5)


def _middle(area: Area) -> Point:
    return area[0] + area[2] / 2, area[1] + area[3] / 2
