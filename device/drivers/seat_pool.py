"""The seat numbers after the wired ones, for every kind of handset that can come and go."""

from engine import Seat
from engine.events import MOST_SEATS


class SeatPool:
    """Hands out unused seat numbers. They never come back: each driver reuses its own."""

    def __init__(self, first: Seat) -> None:
        self._free = range(first, MOST_SEATS + 1)

    def take(self, count: int = 1) -> list[Seat]:
        """Returns the lowest free numbers, or fewer than `count` if they run out."""
        taken, self._free = self._free[:count], self._free[count:]
        return list(taken)
