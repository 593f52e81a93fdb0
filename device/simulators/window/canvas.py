"""The window's layout and drawing tools, on a page of fixed size that is scaled to fit."""

from collections.abc import Callable, Sequence
from functools import cache
from math import cos, dist, hypot, pi, sin, tau
from typing import Literal, NamedTuple, TypeAlias

from device.drivers.sdl import pygame
from device.simulators.window.fonts import Typeface, runs
from engine import Seat

Point: TypeAlias = tuple[float, float]
Area: TypeAlias = tuple[float, float, float, float]  # left, top, width, height
Spot: TypeAlias = Literal["left", "right", "peek", "grip", "big", "table"]

WIDTH, HEIGHT = 1280, 760
CENTRE = (398.0, 380.0)
BOX_RADIUS, BIG_RADIUS = 66, 36
MOST_IN_ONE_RING = 14

# The outline and the clickable areas of a full-size handset, relative to its centre.
HANDSET: Area = (-66, -42, 132, 84)
SPOTS: dict[Spot, Area] = {
    "left": (-57, -32, 36, 40),
    "peek": (-16, -28, 32, 32),
    "right": (21, -32, 36, 40),
    "grip": HANDSET,
}

Colour: TypeAlias = tuple[int, ...]
Painter: TypeAlias = Callable[["Pen"], None]
# The RGBA colours of a radial gradient, at even steps from its centre to its edge.
Gradient: TypeAlias = tuple[Colour, ...]

CREAM = (244, 229, 203)
EMBER = (255, 176, 84)
ASH = (158, 142, 126)


class HandsetPosition(NamedTuple):
    at: Point
    angle: float
    size: float


class SeatingPlan(NamedTuple):
    """The table's size, and where each handset lies on it."""

    table_radius: float
    places: dict[Seat, HandsetPosition]

    def spot_at(self, point: Point) -> tuple[Seat, Spot] | None:
        for seat, ((x, y), _, size) in self.places.items():
            across, down = (point[0] - x) / size, (point[1] - y) / size
            for spot, (left, top, width, height) in SPOTS.items():
                if 0 <= across - left <= width and 0 <= down - top <= height:
                    return seat, spot
        if dist(point, CENTRE) <= BIG_RADIUS:
            return 0, "big"
        return (0, "table") if dist(point, CENTRE) <= self.table_radius else None


def around(angle: float, radius: float, centre: Point = CENTRE) -> Point:
    return centre[0] + radius * cos(angle), centre[1] + radius * sin(angle)


@cache
def seating(seats: tuple[Seat, ...]) -> SeatingPlan:
    """Places the handsets clockwise from the left. Many sit in two rings, at a larger table."""
    count = len(seats)
    if count > MOST_IN_ONE_RING:
        table, rings, size = 366, (322, 244), 0.56 if count > 24 else 0.68
    elif count > 8:
        table, rings, size = 312, (254, 254), 0.76 if count <= 12 else 0.66
    else:
        table, rings, size = 292, (208, 208), 1.0 if count <= 6 else 0.9
    places = {}
    for nth, seat in enumerate(seats):
        angle = pi + tau * nth / count
        places[seat] = HandsetPosition(around(angle, rings[nth % 2]), angle, size)
    return SeatingPlan(table, places)


class Viewport(NamedTuple):
    """The scale and offset that map points of the page to pixels of the window."""

    scale: float
    origin: Point

    @classmethod
    def fitting(cls, size: tuple[int, int]) -> "Viewport":
        scale = max(0.1, min(size[0] / WIDTH, size[1] / HEIGHT))
        return cls(scale, ((size[0] - WIDTH * scale) / 2, (size[1] - HEIGHT * scale) / 2))

    def pixel(self, point: Point) -> Point:
        return self.origin[0] + point[0] * self.scale, self.origin[1] + point[1] * self.scale

    def point(self, pixel: Point) -> Point:
        return (pixel[0] - self.origin[0]) / self.scale, (pixel[1] - self.origin[1]) / self.scale


def mix(start: Colour, end: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(start, end, strict=True))


class Pen(NamedTuple):
    """Draws shapes and text on a surface, in the page's units."""

    surface: pygame.Surface
    viewport: Viewport

    @property
    def scale(self) -> float:
        return self.viewport.scale

    def circle(self, colour: Colour, at: Point, radius: float, line: float = 0) -> None:
        pixel, scale = self.viewport.pixel(at), self.scale
        pygame.draw.circle(self.surface, colour, pixel, radius * scale, self._thickness(line))

    def rectangle(self, colour: Colour, area: Area, corner: float = 0, line: float = 0) -> None:
        scale = self.scale
        size = max(1, area[2] * scale), max(1, area[3] * scale)
        rect = pygame.Rect(self.viewport.pixel(area[:2]), size)
        pygame.draw.rect(self.surface, colour, rect, self._thickness(line), round(corner * scale))

    def polygon(self, colour: Colour, corners: Sequence[Point]) -> None:
        pygame.draw.polygon(self.surface, colour, [self.viewport.pixel(c) for c in corners])

    def stamp(self, sprite: pygame.Surface, at: Point) -> None:
        x, y = self.viewport.pixel(at)
        self.surface.blit(sprite, sprite.get_rect(center=(round(x), round(y))))

    def gradient(self, at: Point, radius: float, stops: Gradient) -> None:
        side = max(2, round(2 * radius * self.scale))
        self.stamp(pygame.transform.smoothscale(_radial(stops), (side, side)), at)

    def width(self, text: str, face: Typeface, size: float) -> float:
        parts = runs(text, face, round(size * self.scale))
        return sum(font.size(part)[0] for font, part in parts) / self.scale

    def write(
        self, text: str, at: Point, face: Typeface, size: float, colour: Colour, align: float = 0
    ) -> None:
        """Draws text centred vertically on `at`. `align` is 0 for left, 0.5 centre and 1 right."""
        x, y = self.viewport.pixel(at)
        x -= self.width(text, face, size) * self.scale * align
        for font, part in runs(text, face, round(size * self.scale)):
            if font.size(part)[0]:
                image = font.render(part, True, colour)
                self.surface.blit(image, (x, y - image.get_height() / 2))
                x += image.get_width()

    def _thickness(self, line: float) -> int:
        return max(1, round(line * self.scale)) if line else 0


def smooth_sprite(size: Point, scale: float, paint: Painter, times: int = 3) -> pygame.Surface:
    """Returns an anti-aliased sprite: `paint` draws it enlarged around (0, 0), and it is shrunk."""
    wide, high = (max(1, round(side * scale)) for side in size)
    large = pygame.Surface((wide * times, high * times), pygame.SRCALPHA)
    paint(Pen(large, Viewport(scale * times, (wide * times / 2, high * times / 2))))
    return pygame.transform.smoothscale(large, (wide, high))


@cache
def _radial(stops: Gradient) -> pygame.Surface:
    half, last = 40, len(stops) - 1
    image = pygame.Surface((2 * half, 2 * half), pygame.SRCALPHA)
    for x in range(half):
        for y in range(half):
            along = min(1.0, hypot(x + 0.5, y + 0.5) / (half - 1)) * last
            step = min(int(along), last - 1)
            colour = mix(stops[step], stops[step + 1], along - step)
            for across in (half + x, half - 1 - x):
                for down in (half + y, half - 1 - y):
                    image.set_at((across, down), colour)
    return image
