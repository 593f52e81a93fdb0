"""Draws the room from above: the table, the people round it, their handsets and the box."""

from collections.abc import Callable
from functools import lru_cache, partial
from math import cos, pi, sin, tau
from random import Random
from typing import NamedTuple

from device.drivers.sdl import pygame
from device.settings.values import Wiring
from device.simulators.window.canvas import (
    ASH,
    BIG_RADIUS,
    BOX_RADIUS,
    CENTRE,
    CREAM,
    EMBER,
    HANDSET,
    MOST_IN_ONE_RING,
    SPOTS,
    Area,
    Colour,
    HandsetPosition,
    Pen,
    Point,
    SeatingPlan,
    Viewport,
    around,
    mix,
    smooth_sprite,
)
from engine import Seat
from engine.events import Gesture, HandsetKind

SHELL, EDGE, CAP, INK = (33, 28, 30), (84, 68, 60), (64, 56, 56), (50, 26, 12)
LIGHT = tuple((190, 255, 200, alpha) for alpha in (255, 235, 110, 36, 0))
QUIZ_BUTTONS = ((70, 130, 235), (245, 140, 40), (80, 190, 90), (240, 215, 70))
ARROWS = {"←": pi, "↑": -pi / 2, "→": 0.0}
WIDEST_NAME = 112

NIGHT = (11, 9, 11)
WOOD, DARK_WOOD = (196, 136, 88), (128, 80, 48)
PLANK = 84
COATS = ((226, 120, 104), (110, 164, 214), (226, 194, 120), (124, 190, 150), (186, 140, 206))
HAIR = ((140, 92, 62), (216, 168, 98), (104, 86, 84), (200, 194, 190))
GLOOM = (40, 40, 56)
FIRELIGHT = (
    *((255, 240, 190, 255), (255, 232, 170, 255), (250, 196, 124, 255), (204, 146, 92, 255)),
    *((160, 112, 76, 255), (142, 104, 80, 255), (112, 88, 78, 255), (*GLOOM, 255)),
)
HALO = tuple((255, 172, 68, alpha) for alpha in (255, 255, 255, 220, 110, 50, 16, 0))
COALS = tuple((255, 120, 30, alpha) for alpha in (255, 255, 255, 110, 0))
SHADOW = tuple((0, 0, 0, alpha) for alpha in (170, 150, 70, 0))
ORIGIN = (0.0, 0.0)


class HandsetView(NamedTuple):
    """What is drawn of a handset. It omits presses, so the picture cannot give away a vote."""

    seat: Seat
    name: str
    keys: tuple[str, ...] | None
    kind: HandsetKind
    playing: bool
    joined: bool
    open: frozenset[Gesture]
    light: bool | None  # None unless its player is peeking


class TableView(NamedTuple):
    handsets: tuple[HandsetView, ...]
    glow: float
    big_down: bool
    big_open: bool
    time_left: float | None  # the share of the timer that remains, from 0 to 1
    ripple: float | None  # how far the ring drawn for a knock has spread, from 0 to 1


@lru_cache(maxsize=128)
def handset_sprite(handset: HandsetView, scale: float) -> pygame.Surface:
    image = smooth_sprite(
        (HANDSET[2] + 8, HANDSET[3] + 16), scale, partial(_paint_handset, handset)
    )
    image.set_alpha(255 if handset.playing else 110)
    return image


def _paint_handset(handset: HandsetView, pen: Pen) -> None:
    left_open = not handset.open.isdisjoint(("left", "stop"))
    right_open = not handset.open.isdisjoint(("right", "hold", "stop"))
    edge = mix(EDGE, EMBER, 0.55) if handset.open else EDGE
    paint = {"wired": _wired, "pad": _gamepad, "phone": _phone, "quiz": _quiz}[handset.kind]
    paint(pen, handset, edge, left_open, right_open)
    name, size = handset.name, 18 if pen.width(handset.name, "label", 18) < WIDEST_NAME else 15
    while pen.width(name, "label", size) > WIDEST_NAME and len(name) > 4:
        name = name[:-2] + "…"
    down = 10 if handset.kind == "pad" else 25
    pen.write(name, (0, down), "label", size, CREAM if handset.open else mix(ASH, CREAM, 0.4), 0.5)
    if handset.joined:
        pen.rectangle(EMBER, (-22, 46, 44, 3.5), 2)


def _wired(pen: Pen, handset: HandsetView, edge: Colour, left_open: bool, right_open: bool) -> None:
    pen.rectangle(SHELL, HANDSET, 18)
    pen.rectangle(edge, HANDSET, 18, line=1.5)
    left, peek, right = handset.keys or ("", "", "")
    _button(pen, SPOTS["left"], left, left_open, ridged=False)
    _button(pen, SPOTS["right"], right, right_open, ridged=True)
    tube = _middle(SPOTS["peek"])
    pen.circle(CAP if handset.light is None else CREAM, tube, 14)
    pen.circle((14, 12, 14), tube, 12)
    if handset.light is None:
        _key(pen, peek, tube, 14, ASH)
    elif handset.light:
        pen.gradient(tube, 30, LIGHT)


def _phone(pen: Pen, _: HandsetView, edge: Colour, left_open: bool, right_open: bool) -> None:
    pen.rectangle(SHELL, HANDSET, 10)
    pen.rectangle(edge, HANDSET, 10, line=1.5)
    for left, letter, is_open in ((-58, "L", left_open), (2, "R", right_open)):
        pen.rectangle(EMBER if is_open else CAP, (left, -34, 56, 42), 5)
        pen.write(letter, (left + 28, -13), "label", 15, INK if is_open else CREAM, 0.5)


def _quiz(pen: Pen, _: HandsetView, edge: Colour, left_open: bool, right_open: bool) -> None:
    """Draws a Buzz! handset on its side: the red dome, two left buttons and two right ones."""
    pen.rectangle(SHELL, HANDSET, 26)
    pen.rectangle(edge, HANDSET, 26, line=1.5)
    pen.circle((120, 30, 28), (-40, -13), 18)
    for nth, colour in enumerate(QUIZ_BUTTONS):
        is_open = right_open if nth > 1 else left_open
        left = -16 + 17 * nth + 5 * (nth > 1)
        pen.rectangle(colour if is_open else mix(colour, CAP, 0.75), (left, -31, 14, 36), 4)
    for letter, across in (("L", -1), ("R", 38)):
        pen.write(letter, (across, 11), "label", 10, ASH, 0.5)


def _gamepad(pen: Pen, _: HandsetView, edge: Colour, left_open: bool, right_open: bool) -> None:
    for side, letter, is_open in ((-1, "L", left_open), (1, "R", right_open)):
        pen.rectangle(EMBER if is_open else CAP, (side * 36 - 21, -42, 42, 30), 8)
        pen.write(letter, (side * 36, -32), "label", 15, INK if is_open else CREAM, 0.5)
    for colour, inset in ((edge, 0.0), (SHELL, 1.5)):
        pen.rectangle(colour, (-64 + inset, -22 + inset, 128 - 2 * inset, 50 - 2 * inset), 20)
        for side in (-1, 1):
            pen.rectangle(
                colour, (side * 47 - 19 + inset, -12 + inset, 38 - 2 * inset, 56 - 2 * inset), 19
            )
    for side in (-1, 1):
        pen.circle(CAP, (side * 20, -10), 6)


def _button(pen: Pen, area: Area, key: str, is_open: bool, ridged: bool) -> None:
    left, top, width, height = area
    face = EMBER if is_open else CAP
    shade = mix(face, (0, 0, 0), 0.4)
    pen.rectangle(shade, area, 8)
    pen.rectangle(face, (left, top, width, height - 4), 8)
    if ridged:
        pen.rectangle(shade, (left + 9, top + height - 11, width - 18, 2.5), 1)
    _key(pen, key, (left + width / 2, top + 16), 21, INK if is_open else CREAM)


def _key(pen: Pen, key: str, at: Point, size: float, colour: Colour) -> None:
    if key in ARROWS:
        # Draw arrow keys as triangles, since not every font has arrows.
        pen.polygon(colour, [around(ARROWS[key] + turn, size * 0.4, at) for turn in (0, 2.2, -2.2)])
    elif key:
        pen.write(key, at, "label", size, colour, align=0.5)


def _middle(area: Area) -> Point:
    return area[0] + area[2] / 2, area[1] + area[3] / 2


def draw_room(
    size: tuple[int, int], viewport: Viewport, plan: SeatingPlan, wiring: Wiring
) -> tuple[pygame.Surface, pygame.Surface]:
    """Returns two pictures of the room to blend: with the glow off, and with it fully on."""
    scene = pygame.Surface(size)
    side = 2 * (plan.table_radius + 90)
    furniture = smooth_sprite(
        (side, side), viewport.scale, partial(_table_and_people, plan, wiring), times=2
    )
    Pen(scene, viewport).stamp(furniture, CENTRE)
    pictures = []
    for lit in (False, True):
        picture = pygame.Surface(size)
        picture.fill(GLOOM)
        pen = Pen(picture, viewport)
        if lit:
            pen.gradient(CENTRE, plan.table_radius + 150, FIRELIGHT)
        picture.blit(scene, (0, 0), None, pygame.BLEND_RGB_MULT)
        picture.fill(NIGHT, None, pygame.BLEND_RGB_MAX)
        if lit:
            pen.gradient(CENTRE, BOX_RADIUS * 2.7, HALO)
        pen.stamp(_cached_sprite(viewport.scale, _box, lit), CENTRE)
        pictures.append(picture)
    return pictures[0], pictures[1]


def draw_moving_parts(pen: Pen, table: TableView, has_big: bool) -> None:
    if table.ripple is not None:
        radius, colour = 84 + 90 * table.ripple, (*CREAM, round(150 * (1 - table.ripple)))
        size = 2 * radius, 2 * radius
        ring = smooth_sprite(
            size, pen.scale, lambda p: p.circle(colour, ORIGIN, radius, 2), times=2
        )
        pen.stamp(ring, CENTRE)
    if table.time_left:
        pen.stamp(_cached_sprite(pen.scale, _dial, table.time_left), CENTRE)
    if has_big:
        pen.stamp(_cached_sprite(pen.scale, _big, table.big_down, table.big_open), CENTRE)


def icon() -> pygame.Surface:
    def paint(pen: Pen) -> None:
        _box(True, pen)
        pen.circle(EMBER, ORIGIN, BIG_RADIUS)

    return smooth_sprite((2 * BOX_RADIUS + 8,) * 2, 0.45, paint)


@lru_cache(maxsize=8)
def _cached_sprite(scale: float, paint: Callable[..., None], *state: object) -> pygame.Surface:
    """Returns a sprite of one part of the box, cached by that part's state."""
    side = 2 * BOX_RADIUS + 48
    return smooth_sprite((side, side), scale, partial(paint, *state))


def _table_and_people(plan: SeatingPlan, wiring: Wiring, pen: Pen) -> None:
    radius = plan.table_radius
    if len(plan.places) <= MOST_IN_ONE_RING:
        for seat, place in plan.places.items():
            _person(pen, seat, place, radius)
    pen.circle((30, 18, 12), ORIGIN, radius + 3)
    _tabletop(pen, radius - 4)
    pen.circle(DARK_WOOD, ORIGIN, radius, 9)
    pen.circle(mix(WOOD, CREAM, 0.25), ORIGIN, radius - 8, 1.2)
    for seat, place in plan.places.items():
        at = place.at[0] - CENTRE[0], place.at[1] - CENTRE[1]
        if seat in wiring.seats:
            _cable(pen, place.angle, at, sway=(-1) ** seat * 13 * place.size**3)
        pen.gradient(around(place.angle, 16 * place.size, at), 88 * place.size, SHADOW)


def _tabletop(pen: Pen, radius: float) -> None:
    """Draws the round tabletop as horizontal lines of wood grain."""
    random = Random(7)
    tone = streak = 0.0
    for y in range(-round(radius), round(radius)):
        joint = (y + PLANK // 2) % PLANK == 0
        tone = random.uniform(0.1, 0.4) if joint else tone
        streak = 0.6 * streak + random.uniform(0, 0.16)
        reach = max(0.0, radius**2 - y**2) ** 0.5
        colour = (70, 42, 26) if joint else mix(WOOD, DARK_WOOD, tone + streak)
        pen.rectangle(colour, (-reach, y, 2 * reach, 1.6))
        if not joint:
            start = random.uniform(-reach, reach)
            length = min(random.uniform(30, 260), reach - start)
            pen.rectangle(mix(colour, DARK_WOOD, 0.25), (start, y, length, 1))


def _cable(pen: Pen, angle: float, to: Point, sway: float) -> None:
    for step in range(201):
        along = step / 200
        at = around(angle + pi / 2, sway * sin(tau * along), (to[0] * along, to[1] * along))
        pen.circle((52, 34, 26), at, 1.7)


def _person(pen: Pen, seat: int, place: HandsetPosition, table_radius: float) -> None:
    """Draws a player's shoulders and head, leaning over the table."""
    size, angle, coat = place.size, place.angle, COATS[seat % len(COATS)]
    for shade, inset in ((0.5, 0), (0.25, 4), (0.0, 9)):
        for step in range(-20, 21):
            back = around(angle, table_radius + (44 - 22 * (step / 20) ** 2) * size, ORIGIN)
            at = around(angle + pi / 2, step * 2.4 * size, back)
            thick = 20 + 8 * cos(step / 20 * pi / 2) - inset
            pen.circle(
                mix(coat, NIGHT, shade), around(angle, -inset * size * 0.7, at), thick * size
            )
    head = around(angle, table_radius + 36 * size, ORIGIN)
    pen.gradient(around(angle, 6 * size, head), 38 * size, SHADOW)
    pen.circle((255, 214, 170), around(angle, -4 * size, head), 22 * size)
    pen.circle(HAIR[seat % len(HAIR)], around(angle, 1.5 * size, head), 24 * size)


def _box(lit: bool, pen: Pen) -> None:
    pen.circle((255, 226, 150) if lit else (44, 36, 36), ORIGIN, BOX_RADIUS + 3)
    pen.circle((70, 30, 18) if lit else (22, 19, 22), ORIGIN, BOX_RADIUS)
    if lit:
        pen.gradient(ORIGIN, BOX_RADIUS, COALS)
    for radius, holes in ((47, 30), (56, 36)):
        for hole in range(holes):
            at = around(tau * hole / holes, radius, ORIGIN)
            pen.circle((255, 232, 160) if lit else (8, 6, 8), at, 1.9)


def _big(down: bool, is_open: bool, pen: Pen) -> None:
    face = EMBER if is_open else (58, 44, 42)
    radius = BIG_RADIUS - 2 * down
    pen.circle((12, 8, 8), ORIGIN, BIG_RADIUS + 2)
    pen.circle(mix(face, NIGHT, 0.35), ORIGIN, radius)
    pen.circle(mix(face, NIGHT, 0.2 * down), ORIGIN, radius - 3)
    pen.write("Space", ORIGIN, "label", 15, (50, 26, 12) if is_open else CREAM, align=0.5)


def _dial(share: float, pen: Pen) -> None:
    """Draws the timer as sixty marks round the box, of which `share` are lit."""
    for mark in range(60):
        angle = -pi / 2 - tau * mark / 60
        corners = ((-0.016, 11), (-0.016, 20), (0.016, 20), (0.016, 11))
        outline = [around(angle + turn, BOX_RADIUS + reach, ORIGIN) for turn, reach in corners]
        pen.polygon((255, 246, 224) if mark < share * 60 else (70, 36, 16, 120), outline)
