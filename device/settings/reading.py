"""Reads the settings file. A mistake is one line, with the file, the key and the remedy."""

import logging
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from device.errors import UserError
from device.files import CURLY_QUOTES, CURLY_REMEDY, read_toml, shortened
from device.library.catalogue import Library
from device.settings import pinmap
from device.settings.pinmap import HeaderSeat
from device.settings.schema import (
    HANDSETS,
    KEYS,
    NameList,
    SettingsMistake,
    converted,
    folded,
    nearest,
    wrong,
)
from device.settings.values import (
    A_HOST,
    PhoneSettings,
    Pin,
    Settings,
    SoundSettings,
    Wiring,
    checked_host,
)
from engine import Game, Names
from engine.events import MOST_SEATS
from engine.narration.names import fault_in_name, tidied

log = logging.getLogger(__name__)

LARGEST_FILE = 50_000
LIKENESS_OF_A_TYPO = 0.8
USUAL_EXPANDER_SEATS = 12


def load_settings(path: Path, library: Library, bound_for: Path | None = None) -> Settings:
    """If the file is `bound_for` another place, the paths in it are read as from there."""
    games = [loaded_game.game for loaded_game in library.loaded_games.values()]
    homes = {folded(option.name): f"games.{game.id}" for game in games for option in game.options}
    homes |= {folded(key): heading for heading, keys in KEYS.items() for key in keys}
    try:
        given = read_toml(path, LARGEST_FILE, composed=True)
        top = converted(given, "", dict.fromkeys([*KEYS, "games"], Any) | KEYS["play"], homes)
        tables = (converted(top.get(h, {}), h, KEYS[h], homes) for h in KEYS)
        wiring, sound, names, phones, play = tables
        levels = {key: sound.pop(key) for key in ("volume", "ceiling") if key in sound}
        players = _names(names.get("players", []), "names.players")
        return Settings(
            _wiring(wiring),
            wiring.get("gamepads", True),
            replace(
                _sound(bound_for or path, sound), spellings=_spellings(names.get("respell", {}))
            ),
            **levels,
            names={seat: name for seat, name in enumerate(players, start=1) if name},
            options=_all_options(path, top.get("games", {}), library, homes),
            phones=_phones({"open": "phones" in top} | phones),
            # One line is all that some files hold, so it may stand above every heading.
            pace=(top | play).get("pace", "usual"),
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


class PinUse(NamedTuple):
    """A pin, the key of the settings that chooses it, and what an error calls its part."""

    pin: int | None
    key: str
    name: str
    output: bool = False


def _wiring(table: dict[str, Any]) -> Wiring:
    layout = table.get("layout", "custom" if "handsets" in table else "starter")
    given: dict[str, Any] = {key: table[key] for key in ("knock_sensor", "motors") if key in table}
    for key in ("big", "knock", "glow"):
        if (pin := table.get(key, layout != "none")) is not True:
            given[key] = None if pin is False else pin
    wiring = Wiring(*_seats(table, layout), **given)
    if absent := wiring.motors.difference(seats := wiring.seats):
        remedy = f"list only seats from 1 to {len(seats)}" if seats else "take this out"
        raise SettingsMistake(f"wiring.motors: no seat {min(absent)} is wired: {remedy}")
    _check_pins(wiring, table)
    return wiring


def _seats(table: dict[str, Any], layout: str) -> tuple[tuple[HeaderSeat, ...], int]:
    def count(most: int, usual: int, hint: str = "") -> int:
        if type(seats := table.get("seats", usual)) is not int or not 1 <= seats <= most:
            raise wrong("wiring.seats", seats, f"a whole number from 1 to {most}{hint}")
        return seats

    if (layout == "custom") != ("handsets" in table):
        raise SettingsMistake(f'wiring.handsets: layout = "custom", and no other, needs {HANDSETS}')
    if layout == "none":
        if table.get("seats"):
            raise SettingsMistake('wiring.seats: layout "none" has no seats: take this out')
        return (), 0
    if layout == "expanders":
        return (), count(pinmap.MOST_CHIPS * len(pinmap.CHIP_SEATS), USUAL_EXPANDER_SEATS)
    listed = tuple(_handset(*each) for each in enumerate(table.get("handsets", ()), start=1))
    seats = listed or pinmap.STARTER_SEATS
    for_more = "list more handsets" if listed else 'use layout = "expanders"'
    return seats[: count(len(seats), len(seats), f", or {for_more}")], 0


def _handset(seat: int, given: object) -> HeaderSeat:
    heading = f"wiring.handsets, seat {seat}"
    pins = converted(given, heading, dict.fromkeys(HeaderSeat._fields, Pin))
    if missing := [key for key in HeaderSeat._fields if key not in pins]:
        raise SettingsMistake(f"{heading}.{missing[0]}: it is missing: give {HANDSETS}")
    return HeaderSeat(**pins)


def _check_pins(wiring: Wiring, written: Collection[str]) -> None:
    uses = []
    for seat, pins in enumerate(wiring.header_seats, start=1):
        signal = "motor" if seat in wiring.motors else "light"
        uses += [
            PinUse(pins.left, "handsets", f"seat {seat}'s left button"),
            PinUse(pins.right, "handsets", f"seat {seat}'s right button"),
            PinUse(pins.light, "handsets", f"seat {seat}'s {signal}", output=True),
        ]
    uses += [
        PinUse(wiring.big, "big", "the big button"),
        PinUse(wiring.knock, "knock", "the knock sensor"),
        PinUse(wiring.glow, "glow", "the glow", output=True),
    ]
    # Check default pins first, so that a clash is reported under the key that the user wrote.
    uses.sort(key=lambda use: use.key in written)
    taken: dict[int | None, str] = {}
    for use in uses:
        if use.pin is None:
            continue
        if use.pin in pinmap.RESERVED:
            cause = f"GPIO {use.pin} is kept for {pinmap.RESERVED[use.pin]}"
        elif use.pin in taken:
            cause = f"GPIO {use.pin} is already used by {taken[use.pin]}"
        elif use.output and use.pin in pinmap.HIGH_AT_BOOT:
            cause = f"GPIO {use.pin} is high while the Pi starts, which would turn it on"
        else:
            taken[use.pin] = use.name
            continue
        remedy = _suggest_free_pins(use, uses)
        raise SettingsMistake(f"wiring.{use.key}: {use.name} cannot go there, as {cause}: {remedy}")


def _suggest_free_pins(use: PinUse, uses: list[PinUse]) -> str:
    barred = {*pinmap.RESERVED, *(other.pin for other in uses)}
    if use.output:
        barred |= pinmap.HIGH_AT_BOOT
    free = [str(pin) for pin in pinmap.HEADER_PINS if pin not in barred]
    if free:
        return f"move it to a free one, such as {' or '.join(free[:2])}"
    return 'none that suits it is free, so take out a seat or use layout = "expanders"'
