"""What several commands do first."""

import logging
import os
import sys
from argparse import Namespace
from collections.abc import Iterator

from msgspec.structs import replace

from device.drivers.system.pi import pi_model
from device.errors import UserError
from device.library.catalogue import Library, open_library
from device.settings.values import Settings
from device.storage.fault_log import SafeToLog
from device.storage.paths import Paths, find_paths
from engine import Game, Seat
from engine.narration.names import fault_in_player

log = logging.getLogger(__name__)


def paths_and_library(args: Namespace) -> tuple[Paths, Library]:
    paths = find_paths(args.config, args.data)
    library = open_library(paths.games)
    for fault in library.faults:
        log.warning("left out %s", SafeToLog(fault))
    return paths, library


def read_settings(paths: Paths, library: Library) -> Settings:
    settings = Settings()
    if paths.config_was_named or paths.config.exists():
        from device.settings.reading import load_settings

        settings = load_settings(paths.config, library)
    elif paths.config_is_expected:
        log.warning(
            "EMBERBOX_CONFIG names %s, which is absent: the usual settings hold", paths.config
        )
    for fault in faults_in_names(settings):
        log.warning("%s", SafeToLog(fault))
    sound = settings.sound
    if sound.recordings is None and paths.recordings.is_dir():
        sound = replace(sound, recordings=paths.recordings)
    folders = tuple(filter(None, map(library.sounds_folder, library.files)))
    return replace(settings, sound=replace(sound, game_folders=folders))


def faults_in_names(settings: Settings) -> Iterator[str]:
    """Warnings about names in the settings that sound alike, or that no player may have."""
    names = list(settings.names.values())
    for place, name in enumerate(names):
        if fault := fault_in_player(name, names[:place]):
            yield f'names.players: "{name}" may go by a number, as {fault}'


def household_names(settings: Settings) -> list[str]:
    """The players, and those in the games' lists of names."""
    values = (value for options in settings.options.values() for value in options.values())
    listed = (name for value in values if isinstance(value, list | tuple) for name in value)
    return list(dict.fromkeys(filter(None, [*settings.names.values(), *listed])))


def player_range(game: Game) -> str:
    fewest, most = game.players
    return str(fewest) if fewest == most else f"{fewest} to {most}"


def checked_players(game: Game, players: int | None) -> int:
    """Checks `--players`. With none given, it is the allowed number that is nearest to four."""
    fewest, most = game.players
    if players is None:
        return max(fewest, min(most, 4))
    if not fewest <= players <= most:
        wanted = player_range(game)
        raise UserError(f"{game.id} is for {wanted} players, not {players}: use --players {wanted}")
    return players


def usual_table() -> str:
    if pi_model():
        return "box"
    desktop = sys.platform in ("darwin", "win32") and "SSH_CONNECTION" not in os.environ
    display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return "window" if desktop or display else "terminal"


def first_seats(game: Game, players: int, seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    if players > len(seats) and not (game.crowd and seats):
        raise UserError(
            f"this box has {len(seats)} seats, too few for {players} players: "
            "add --phones PORT, connect gamepads, or list more seats under [wiring] in the settings"
        )
    return seats[:players]
