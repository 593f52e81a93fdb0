"""Where everything is, on a page of a fixed size that is scaled to fit the window."""

from functools import cache
from math import cos, dist, pi, sin, tau
from typing import Literal, NamedTuple, TypeAlias

from engine import Seat

Point: TypeAlias = tuple[float, float]
Area: TypeAlias = tuple[float, float, float, float]  # left, top, width, height
Spot: TypeAlias = Literal["left", "right", "peek", "grip", "big", "table"]

WIDTH, HEIGHT = 1280, 760
CENTRE = (398.0, 380.0)
BOX_RADIUS, BIG_RADIUS = 66, 36
MOST_IN_ONE_RING = 14

# A handset at full size, about its own middle.
HANDSET: Area = (-66, -42, 132, 84)
SPOTS: dict[Spot, Area] = {
    "left": (-57, -32, 36, 40),
    "peek": (-16, -28, 32, 32),
    "right": (21, -32, 36, 40),
    "grip": HANDSET,
}


class HandsetPlace(NamedTuple):
    at: Point
    angle: float
    size: float


class SeatingPlan(NamedTuple):
    table_radius: float
    places: dict[Seat, HandsetPlace]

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
    """Clockwise from the left. A crowd sits in two rings, at a larger table."""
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
        places[seat] = HandsetPlace(around(angle, rings[nth % 2]), angle, size)
    return SeatingPlan(table, places)


class Page(NamedTuple):
    """How the page lies in the window."""

    scale: float
    origin: Point

    @classmethod
    def fitting(cls, size: tuple[int, int]) -> "Page":
        scale = max(0.1, min(size[0] / WIDTH, size[1] / HEIGHT))
        return cls(scale, ((size[0] - WIDTH * scale) / 2, (size[1] - HEIGHT * scale) / 2))

    def pixel(self, point: Point) -> Point:
        return self.origin[0] + point[0] * self.scale, self.origin[1] + point[1] * self.scale

    def point(self, pixel: Point) -> Point:
        return (pixel[0] - self.origin[0]) / self.scale, (pixel[1] - self.origin[1]) / self.scale
