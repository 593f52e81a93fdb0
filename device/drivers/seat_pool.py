"""The seat numbers after the wired ones, for every kind of handset that can come and go."""

from engine import Seat
from engine.events import MOST_SEATS


class SeatPool:
    """A driver keeps the seats that it takes, and fills those that its own handsets have left."""

    def __init__(self, first: Seat) -> None:
        self._free = range(first, MOST_SEATS + 1)

    def take(self, count: int = 1) -> list[Seat]:
        """The lowest that are free: fewer than asked for, once they run out."""
        taken, self._free = self._free[:count], self._free[count:]
        return list(taken)
