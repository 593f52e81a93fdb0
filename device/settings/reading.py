"""Reads the settings file. A mistake is one line, with the file, the key and the remedy."""

import logging
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from device.errors import UserError
from device.files import CURLY_QUOTES, CURLY_REMEDY, read_toml, shortened
from device.library.catalogue import Library
from device.settings.converting import Mistake, converted, folded, nearest, wrong
from device.settings.reading_wiring import read_wiring
from device.settings.schema import A_HOST, KEYS, NameList
from device.settings.values import PhoneSettings, Settings, SoundSettings, checked_host
from engine import Game, Names
from engine.events import MOST_SEATS
from engine.narration.names import fault_in_name, tidied

log = logging.getLogger(__name__)

LARGEST_FILE = 50_000
MOST_NAMES = MOST_SEATS
LIKENESS_OF_A_SLIP = 0.8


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
    except Mistake as mistake:
        raise UserError(f"{path}: {mistake}") from None


def _sound(file: Path, table: dict[str, str]) -> SoundSettings:
    """A folder starts from the file's own. One that is absent is for the doctor to report."""
    folder = file.absolute().parent
    table = {key: re.sub(r"\s", " ", text).strip() for key, text in table.items() if text.strip()}
    try:
        return msgspec.convert(
            table, SoundSettings, dec_hook=lambda _, text: folder / Path(text).expanduser()
        )
    except RuntimeError:
        raise Mistake("sound: a ~ names no home here: write the folder's whole path") from None


def _phones(table: dict[str, Any]) -> PhoneSettings:
    phones = PhoneSettings(**table)
    try:
        return phones._replace(host=checked_host(phones.host.strip()))
    except ValueError:
        raise wrong("phones.host", phones.host, A_HOST) from None


def _names(listed: list[str], key: str) -> list[str]:
    if len(listed) > MOST_NAMES:
        raise Mistake(f"{key}: it is over the limit of {MOST_NAMES} names: take some out")
    names = [tidied(name) for name in listed]
    for name in names:
        if fault := _fault_in_name(name):
            raise Mistake(f'{key}: "{shortened(name)}": {fault}')
    return names


def _spellings(given: dict[str, str]) -> dict[str, str]:
    pairs = (_names(list(pair), "names.respell") for pair in given.items())
    return {name: sound for name, sound in pairs if sound}


def _fault_in_name(name: str) -> str | None:
    # Between two straight quotes, curly ones would join several names into one.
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
            raise Mistake(f"{key}: it is under no game's heading: {remedy}")
        close = nearest(written, ids)
        remedy = f"did you mean {ids[close]}?" if close else "see `emberbox games` for their ids"
        # Otherwise it may well be a game of one's own, which is broken or has been taken away.
        if not library.faults and _is_a_slip(written, ids):
            raise Mistake(f"{key}: there is no such game: {remedy}")
        log.warning("%s: %s: ignored, as there is no such game: %s", file, key, remedy)
    return {game: chosen for game, chosen in options.items() if chosen}


def _is_a_slip(written: str, ids: dict[str, str]) -> bool:
    """A known id with a word added is someone's own version of that game."""
    words = "-" + re.sub(r"[_\s]", "-", written.casefold()) + "-"
    close = nearest(written, ids, LIKENESS_OF_A_SLIP)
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
