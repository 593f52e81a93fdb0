"""Draws in the page's units, whatever the window's size."""

import warnings
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from math import hypot
from typing import Literal, TypeAlias

from device.drivers.sdl import pygame
from device.simulators.window.layout import Area, Page, Point

Colour: TypeAlias = tuple[int, ...]
Face: TypeAlias = Literal["story", "aside", "label"]
Painter: TypeAlias = Callable[["Pen"], None]
# Colours, with their opacity, at even steps from the middle of a haze to its edge.
Stops: TypeAlias = tuple[Colour, ...]

CREAM = (244, 229, 203)
EMBER = (255, 176, 84)
ASH = (158, 142, 126)

_SERIF = "georgia,palatino,notoserif,liberationserif,dejavuserif"
_SANS = "segoeui,helveticaneue,notosans,liberationsans,dejavusans"


def mix(start: Colour, end: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(start, end, strict=True))


@lru_cache(maxsize=64)
def _font(face: Face, pixels: int) -> pygame.font.Font:
    pygame.font.init()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about a system with no fonts, where pygame's own serves
        names = _SANS if face == "label" else _SERIF
        file = pygame.font.match_font(names, bold=face == "label", italic=face == "aside")
    # pygame shrinks its own font by this much.
    return pygame.font.Font(file, max(4, pixels if file else round(pixels / 0.75)))


class Pen:
    def __init__(self, surface: pygame.Surface, page: Page) -> None:
        self.surface, self._page, self.scale = surface, page, page.scale

    def disc(self, colour: Colour, at: Point, radius: float, line: float = 0) -> None:
        pixel, scale = self._page.pixel(at), self.scale
        pygame.draw.circle(self.surface, colour, pixel, radius * scale, self._thickness(line))

    def slab(self, colour: Colour, area: Area, corner: float = 0, line: float = 0) -> None:
        scale = self.scale
        size = max(1, area[2] * scale), max(1, area[3] * scale)
        rect = pygame.Rect(self._page.pixel(area[:2]), size)
        pygame.draw.rect(self.surface, colour, rect, self._thickness(line), round(corner * scale))

    def shape(self, colour: Colour, corners: Sequence[Point]) -> None:
        pygame.draw.polygon(self.surface, colour, [self._page.pixel(c) for c in corners])

    def stamp(self, sprite: pygame.Surface, at: Point) -> None:
        x, y = self._page.pixel(at)
        self.surface.blit(sprite, sprite.get_rect(center=(round(x), round(y))))

    def haze(self, at: Point, radius: float, stops: Stops) -> None:
        side = max(2, round(2 * radius * self.scale))
        self.stamp(pygame.transform.smoothscale(_radial(stops), (side, side)), at)

    def width(self, text: str, face: Face, size: float) -> float:
        return _font(face, round(size * self.scale)).size(text)[0] / self.scale

    def write(
        self, text: str, at: Point, face: Face, size: float, colour: Colour, align: float = 0
    ) -> None:
        """`at` is half-way up the text, and `align` of the way along it."""
        if self.width(text, face, size):
            image = _font(face, round(size * self.scale)).render(text, True, colour)
            x, y = self._page.pixel(at)
            self.surface.blit(image, (x - image.get_width() * align, y - image.get_height() / 2))

    def _thickness(self, line: float) -> int:
        return max(1, round(line * self.scale)) if line else 0


def smooth_sprite(size: Point, scale: float, paint: Painter, times: int = 3) -> pygame.Surface:
    """Paints about (0, 0), too large, and shrinks it: pygame's own edges are jagged."""
    wide, high = (max(1, round(side * scale)) for side in size)
    large = pygame.Surface((wide * times, high * times), pygame.SRCALPHA)
    paint(Pen(large, Page(scale * times, (wide * times / 2, high * times / 2))))
    return pygame.transform.smoothscale(large, (wide, high))


@cache
def _radial(stops: Stops) -> pygame.Surface:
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
