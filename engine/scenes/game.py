"""What a game declares about itself."""

import re
from collections.abc import Callable, Coroutine, Iterable, Mapping, Sequence
from dataclasses import dataclass, is_dataclass
from inspect import iscoroutinefunction
from typing import Any, NamedTuple, TypeAlias

from engine.events import MOST_SEATS, Seat
from engine.narration.script import Script
from engine.scenes.options import Option, Role, Switch
from engine.scenes.table import Table


class Ending:
    """What a game's last scene returns: the outcome, and any more fields for the record."""

    def __init__(self, outcome: str, **record: object) -> None:
        self.outcome = outcome
        self.record = record


SceneFunction: TypeAlias = Callable[[Table, Any], Coroutine[Any, Any, "Scene"]]
Scene: TypeAlias = SceneFunction | Ending
Aside: TypeAlias = Callable[[Table, Any], None]


class Interruption(NamedTuple):
    """Lets a player hold right to interrupt a question. `run` runs, then it is asked again."""

    run: Callable[[Table, Any, Seat], Coroutine[Any, Any, None]]
    among: Callable[[Any], Iterable[Seat]]  # given the state, returns who may interrupt now
    during: Sequence[SceneFunction]


@dataclass(frozen=True, kw_only=True)
class Game:
    """A game's file sets `GAME` to one of these."""

    id: str
    title: str
    players: tuple[int, int]  # the fewest and the most
    state: type  # a dataclass whose fields all have defaults
    scenes: Sequence[SceneFunction]  # the first one opens the game
    outcomes: Sequence[str]
    needs: str = "nothing"
    author: str = ""
    motif: str | None = None  # an effect that ships, played when the table chooses the game
    options: Sequence[Option[Any]] = ()
    crowd: Switch | None = None  # an option that, when on, lets people play without handsets
    recap: Aside | None = None  # tells the room how the game stands, on request
    secrets: Aside | None = None  # whispers everyone's secret again
    eliminated: Callable[[Any], Iterable[Seat]] | None = None  # given the state, who is dead or out
    disclosed: Sequence[str] = ()  # record fields that are public even if never spoken
    interruption: Interruption | None = None
    renamed: Callable[[Table, str], str] | None = None  # maps an old save's scene name to today's
    # Writes a finished game's sentence in the history, from its record and a namer of seats.
    summary: Callable[[Mapping[str, Any], Callable[..., str]], str] | None = None
    lines: Mapping[str, Any] | None = None  # else they come from the TOML file beside the game

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", self.id):
            raise ValueError(f"id {self.id!r} must be small letters and digits, joined by hyphens")
        if not (
            isinstance(self.players, tuple)
            and len(self.players) == 2
            and 1 <= self.players[0] <= self.players[1] <= MOST_SEATS
        ):
            raise ValueError(f"players must be (fewest, most), from 1 to {MOST_SEATS}")
        if not is_dataclass(self.state):
            raise ValueError("state must be a dataclass")
        if not self.scenes or not all(map(iscoroutinefunction, self.scenes)):
            raise ValueError("scenes must be a list of `async def` functions")
        if len({scene.__name__ for scene in self.scenes}) < len(self.scenes):
            raise ValueError("scenes must have different names, since saves refer to them by name")
        if self.interruption and not set(self.interruption.during) <= set(self.scenes):
            raise ValueError("an interruption's `during` must list some of the scenes")
        if self.crowd and self.crowd not in self.options:
            raise ValueError("crowd must be one of the options")

    def settle_options(
        self, chosen: Mapping[str, Any], seats: Sequence[Seat], players: int
    ) -> dict[str, Any]:
        """Every option's value. A choice that does not fit these players is corrected."""
        values = {option.name: chosen.get(option.name, option.default) for option in self.options}
        for role in self.options:
            if isinstance(role, Role) and (
                players < role.least_players or values[role.name] not in seats
            ):
                values[role.name] = 0
        if self.crowd and players > len(seats):
            values[self.crowd.name] = True
        return values


class LoadedGame(NamedTuple):
    """A game together with its narration."""

    game: Game
    script: Script

    def about(self, options: Mapping[str, Any]) -> str:
        """The key of the line that says what the game needs and holds, under these options."""
        keys = (f"about.{name}" for name, value in options.items() if value)
        return next((key for key in keys if key in self.script.lines), "about")
