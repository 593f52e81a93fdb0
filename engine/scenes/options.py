"""The kinds of option that a game can have. Read one in a scene with `table.option(OPTION)`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from engine.events import MOST_SEATS, Seat

T = TypeVar("T")


class Turnout(NamedTuple):
    """Facts about the group, from which an option's `ask_if` decides whether to ask."""

    players: int
    feels_knocks: bool
    knows_game: bool  # whether everyone has played this game on this box


@dataclass(frozen=True)
class Option(Generic[T]):
    name: str
    default: T
    label: str = field(default="", kw_only=True, compare=False)  # its words on a phone's Table page
    # The lobby asks about it only if this holds. Otherwise the default stands.
    ask_if: Callable[[Turnout], bool] = field(default=lambda _: True, kw_only=True, compare=False)

    def checked(self, value: object) -> T:
        """The value as the game gets it. Raises ValueError with what would have been right."""
        raise NotImplementedError


@dataclass(frozen=True)
class Switch(Option[bool]):
    """On or off. Unless the settings say, the lobby asks by the game's line `option.NAME`."""

    default: bool = False

    def checked(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise ValueError("true or false")
        return value


@dataclass(frozen=True)
class Number(Option[int]):
    """A whole number, given in the settings."""

    least: int
    most: int

    def checked(self, value: object) -> int:
        if type(value) is not int or not self.least <= value <= self.most:
            raise ValueError(f"a whole number from {self.least} to {self.most}")
        return value


@dataclass(frozen=True)
class Role(Option[Seat]):
    """A job that one seat may take, in games of `least_players` or more. Nobody is 0."""

    default: Seat = 0
    least_players: int = 1

    def checked(self, value: object) -> Seat:
        if type(value) is not int or not 0 <= value <= MOST_SEATS:
            raise ValueError("a seat's number, or 0 for nobody")
        return value


@dataclass(frozen=True)
class Names(Option[tuple[str, ...]]):
    """Either no names or at least `least` of them, given in the settings."""

    default: tuple[str, ...] = ()
    least: int = 1

    def checked(self, value: object) -> tuple[str, ...]:
        if (
            not isinstance(value, list | tuple)
            or not all(isinstance(name, str) and name.strip() for name in value)
            or 0 < len(value) < self.least
        ):
            raise ValueError(f"a list of at least {self.least} names, each in quotes")
        return tuple(value)
