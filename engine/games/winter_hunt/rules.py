"""The Winter Hunt's rules and state: hunters, animals and rations."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from engine import Seat

WEEKS = 4
SMALL, MEDIUM, LARGE = 1, 2, 3
RATIONS = {SMALL: 3, MEDIUM: 7, LARGE: 15}
FEWEST_WITH_ONE_HUNTER_EACH = 5


@dataclass
class WeekRecord:
    dreams: list[dict[str, int | bool]] = field(default_factory=list)
    hunts: list[dict[str, int]] = field(default_factory=list)
    starved: int = 0
    food: int = 0


@dataclass
class TribeState:
    """A list of hunters holds seats. A player with two hunters is in it twice."""

    hunters: int = 0
    living: list[Seat] = field(default_factory=list)
    food: int = 0
    animals: list[int] = field(default_factory=list)
    weeks: list[WeekRecord] = field(default_factory=list)
    yet_to_dream: list[Seat] = field(default_factory=list)
    yet_to_hunt: list[Seat] = field(default_factory=list)
    last_to_starve: list[Seat] = field(default_factory=list)

    @property
    def week(self) -> WeekRecord:
        return self.weeks[-1]


def first_hunters(seats: Sequence[Seat]) -> list[Seat]:
    each = 1 if len(seats) >= FEWEST_WITH_ONE_HUNTER_EACH else 2
    return [seat for seat in seats for _ in range(each)]


def first_animals(hunters: int, gentle: bool) -> list[int]:
    """The animals at the start, as a list of sizes: one small one for every two hunters."""
    return [SMALL] * ((hunters + 1) // 2 if gentle else hunters // 2)


def animal_comes(heads: int) -> bool:
    return heads > 0


def quarries(animals: Iterable[int], band: int) -> list[int]:
    """The sizes that a band of so many could take, smallest first."""
    return sorted({size for size in animals if size <= band})


def rations_won(size: int, heads: int) -> int:
    return RATIONS[size] if heads >= size else 0


def shortfall(living: int, food: int) -> int:
    return max(0, living - food)


def pairs(hunters: list[Seat]) -> list[Seat]:
    """The seats that have two of these hunters."""
    return [seat for seat in dict.fromkeys(hunters) if hunters.count(seat) == 2]


def without(hunters: Iterable[Seat], leaving: Iterable[Seat]) -> list[Seat]:
    """Removes one hunter for each entry in `leaving`, so a seat with two may keep one."""
    left = list(hunters)
    for seat in leaving:
        left.remove(seat)
    return left
