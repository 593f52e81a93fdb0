"""What the lobby's scenes share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from engine.events import Seat
from engine.hosting.room import RoomState
from engine.hosting.roster import Player
from engine.lobby.household import Household
from engine.narration.script import Script
from engine.saves import Save
from engine.scenes.game import LoadedGame
from engine.scenes.table import Table
from engine.startup import MenuTask


@dataclass
class LobbyState:
    """What the lobby knows, and the game that the table is settling on."""

    room: RoomState
    loaded_games: Mapping[str, LoadedGame]
    preset: Mapping[str, Mapping[str, Any]]  # each game's options, from the settings
    household: Household
    tasks: dict[str, MenuTask] = field(default_factory=dict)
    unfinished: dict[str, Save] = field(default_factory=dict)  # the latest of each game
    interrupted: str | None = None  # the game to offer at start-up
    offered_lesson: set[Player] = field(default_factory=set)  # who was there, since the last game
    called: set[str] = field(default_factory=set)  # the names that have been called tonight
    last_company: tuple[Seat, ...] = ()  # who was in when joining last closed
    task: str = ""
    game: str = ""
    seats: tuple[Seat, ...] = ()
    players: int = 0
    options: dict[str, Any] = field(default_factory=dict)
    settled_for: set[Seat] = field(default_factory=set)  # they play again with the same options
    reopened: set[str] = field(default_factory=set)  # the options that a phone has unset
    short: bool = False
    # From a roll call, by saved seat: who has it, and who has it if the table agrees.
    holders: dict[Seat, Player] = field(default_factory=dict)
    claims: dict[Seat, Player] = field(default_factory=dict)

    @property
    def saved_names(self) -> dict[Seat, str]:
        """The names in the unfinished play of the game that has been chosen."""
        return self.unfinished[self.game].setup.names or {}

    def disband(self) -> None:
        """Only phones are still in, and still have their names, until people join again."""
        roster = self.room.roster
        roster.leave(player for player in roster.players if not roster.on_a_phone(player))
        roster.renumber(roster.players)
        self.last_company = ()
        self.called.clear()

    def set_option(self, game: str, name: str, value: Any) -> None:
        preset = dict(self.preset.get(game, {}))
        self.preset = {**self.preset, game: preset}
        for options in [preset, self.options] if self.game == game else [preset]:
            options.pop(name, None)
            if value is not None:
                options[name] = value
        if self.game == game and value is None:
            self.reopened.add(name)

    def is_a_crowd(self, options: Mapping[str, Any] | None = None) -> bool:
        """Whether the game is played with handsets that are nobody's in particular."""
        crowd = self.loaded_games[self.game].game.crowd
        return bool(crowd and (self.options if options is None else options).get(crowd.name))


def lobby_script(own: Script, loaded_games: Mapping[str, LoadedGame]) -> Script:
    """The box's lines, plus each game's as `ID/KEY`, so that the lobby can say them too."""
    lines = dict(own.lines)
    for name, loaded_game in loaded_games.items():
        lines |= {f"{name}/{key}": line for key, line in loaded_game.script.lines.items()}
        lines[f"menu.{name}"] = loaded_game.script.line("menu")
    return Script(lines)


def settle_in(table: Table) -> None:
    table.ambience("fireside")
    table.glow(0.5)
