"""Reads the settings file. A mistake is one line, with the file, the key and the remedy."""

import logging
import re
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from device.errors import UserError
from device.files import CURLY_QUOTES, CURLY_REMEDY, read_toml, shortened
from device.library.catalogue import Library
from device.settings.reading_wiring import read_wiring
from device.settings.schema import (
    KEYS,
    NameList,
    SettingsMistake,
    converted,
    folded,
    nearest,
    wrong,
)
from device.settings.values import A_HOST, PhoneSettings, Settings, SoundSettings, checked_host
from engine import Game, Names
from engine.events import MOST_SEATS
from engine.narration.names import fault_in_name, tidied

log = logging.getLogger(__name__)

LARGEST_FILE = 50_000
LIKENESS_OF_A_TYPO = 0.8


def load_settings(path: Path, library: Library) -> Settings:
    games = [loaded_game.game for loaded_game in library.loaded_games.values()]
    homes = {folded(option.name): f"games.{game.id}" for game in games for option in game.options}
    homes |= {folded(key): heading for heading, keys in KEYS.items() for key in keys}
    try:
        given = read_toml(path, LARGEST_FILE, composed=True)
        top = converted(given, "", dict.fromkeys([*KEYS, "games"], Any), homes)
        wiring, sound, names, phones = (converted(top.get(h, {}), h, KEYS[h], homes) for h in KEYS)
        levels = {key: sound.pop(key) for key in ("volume", "ceiling") if key in sound}
        players = _names(names.get("players", []), "names.players")
        return Settings(
            read_wiring(wiring),
            wiring.get("gamepads", True),
            replace(_sound(path, sound), spellings=_spellings(names.get("respell", {}))),
            **levels,
            names={seat: name for seat, name in enumerate(players, start=1) if name},
            options=_all_options(path, top.get("games", {}), library, homes),
            phones=_phones({"open": "phones" in top} | phones),
        )
    except RecursionError:
        raise UserError(f"{path}: it is nested too deeply: take out brackets or dots") from None
    except SettingsMistake as mistake:
        raise UserError(f"{path}: {mistake}") from None


def _sound(file: Path, table: dict[str, str]) -> SoundSettings:
    """Paths are relative to the settings file. A missing folder is no error: `doctor` names it."""
    folder = file.absolute().parent
    table = {key: re.sub(r"\s", " ", text).strip() for key, text in table.items() if text.strip()}
    try:
        return msgspec.convert(
            table, SoundSettings, dec_hook=lambda _, text: folder / Path(text).expanduser()
        )
    except RuntimeError:
        raise SettingsMistake(
            "sound: a ~ names no home here: write the folder's whole path"
        ) from None


def _phones(table: dict[str, Any]) -> PhoneSettings:
    phones = PhoneSettings(**table)
    try:
        return replace(phones, host=checked_host(phones.host.strip()))
    except ValueError:
        raise wrong("phones.host", phones.host, A_HOST) from None


def _names(listed: list[str], key: str) -> list[str]:
    if len(listed) > MOST_SEATS:
        raise SettingsMistake(f"{key}: it is over the limit of {MOST_SEATS} names: take some out")
    names = [tidied(name) for name in listed]
    for name in names:
        if fault := _fault_in_name(name):
            raise SettingsMistake(f'{key}: "{shortened(name)}": {fault}')
    return names


def _spellings(given: dict[str, str]) -> dict[str, str]:
    pairs = (_names(list(pair), "names.respell") for pair in given.items())
    return {name: sound for name, sound in pairs if sound}


def _fault_in_name(name: str) -> str | None:
    # A list typed with curly quotes between its names parses as one long name.
    if re.search(f"[{CURLY_QUOTES}] ?, ?[{CURLY_QUOTES}]", name):
        return CURLY_REMEDY
    return fault_in_name(name)


def _all_options(file: Path, given: Any, library: Library, homes: dict[str, str]) -> dict[str, Any]:
    games = {id: loaded_game.game for id, loaded_game in library.loaded_games.items()}
    ids = {game.title: game.id for game in games.values()} | {id: id for id in games}
    anything = dict.fromkeys([*games, *(given if isinstance(given, dict) else ())], Any)
    options = {}
    for written, table in converted(given, "games", anything).items():
        key = f"games.{shortened(written)}"
        if written in games:
            options[written] = _options(table, key, games[written], homes)
            continue
        if not isinstance(table, dict):
            remedy = "move it under [games.ID], with an id from `emberbox games`"
            raise SettingsMistake(f"{key}: it is under no game's heading: {remedy}")
        close = nearest(written, ids)
        remedy = f"did you mean {ids[close]}?" if close else "see `emberbox games` for their ids"
        # Only a typo is an error. Other ids may be of own games that are broken or were removed.
        if not library.faults and _is_a_typo(written, ids):
            raise SettingsMistake(f"{key}: there is no such game: {remedy}")
        log.warning("%s: %s: ignored, as there is no such game: %s", file, key, remedy)
    return {game: chosen for game, chosen in options.items() if chosen}


def _is_a_typo(written: str, ids: dict[str, str]) -> bool:
    """Whether it is close to a game's id or title. A whole id plus a word is another game."""
    words = "-" + re.sub(r"[_\s]", "-", written.casefold()) + "-"
    close = nearest(written, ids, LIKENESS_OF_A_TYPO)
    return close is not None and (close != ids[close] or f"-{close}-" not in words)


def _options(given: object, heading: str, game: Game, homes: dict[str, str]) -> dict[str, Any]:
    kinds = {each.name: NameList if isinstance(each, Names) else Any for each in game.options}
    values = converted(given, heading, kinds, homes)
    for option in (option for option in game.options if option.name in values):
        key, value = f"{heading}.{option.name}", values[option.name]
        listed = _names(value, key) if isinstance(option, Names) else value
        try:
            values[option.name] = option.checked(listed)
        except ValueError as wanted:
            raise wrong(key, value, str(wanted)) from None
    return values
