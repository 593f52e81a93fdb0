"""The keys of the settings file, and how a table of them is checked, however they are spelt."""

import json
import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from device.files import shortened
from device.settings.values import A_PIN, PhoneSettings, Pin, Settings, SoundSettings, Wiring

HANDSETS = "each seat's pins, as in [{ left = 4, right = 5, light = 22 }]"
ONE_LINE = "one line of text in quotes, with / for any backslash"

Text = Annotated[str, Meta(pattern=r"\A[^\x00-\x1f\x7f-\x9f]*\Z", description=ONE_LINE)]
NameList = Annotated[list[str], Meta(description='a list of names in quotes: ["Red", "Blue"]')]
Spellings = Annotated[dict[str, str], Meta(description='names and sounds: { Niamh = "Neev" }')]

# What the file holds for a field of each of these types. TOML has no paths and no None.
WRITTEN_AS: dict[Any, Any] = {
    bool: Annotated[bool, Meta(description="true or false")],
    str | None: Text,
    Path | None: Text,
    Pin | None: Annotated[Pin | bool, Meta(description=f"{A_PIN} or false")],
}


def _keys(struct: type[Struct], *, without: Iterable[str] = ()) -> dict[str, Any]:
    fields = (each for each in msgspec.structs.fields(struct) if each.name not in without)
    return {each.name: WRITTEN_AS.get(each.type, each.type) for each in fields}


_GENERAL = _keys(Settings)
# The type of each key, by heading. Those spelt out here are not fields, but are turned into some.
KEYS: dict[str, dict[str, Any]] = {
    "wiring": {
        "layout": Literal["starter", "expanders", "custom", "none"],
        "seats": Any,  # Checked later, since its limit depends on the layout.
        "handsets": Annotated[list[dict[str, Any]], Meta(min_length=1, description=HANDSETS)],
        **_keys(Wiring, without=["header_seats", "expander_seats"]),
        "gamepads": _GENERAL["gamepads"],
    },
    "sound": _keys(SoundSettings, without=["spellings", "game_folders"])
    | {key: _GENERAL[key] for key in ("volume", "ceiling")},
    "names": {"players": NameList, "respell": Spellings},
    "phones": _keys(PhoneSettings),
    "play": {"pace": _GENERAL["pace"]},
}


class SettingsMistake(Exception):
    """A mistake in the settings file. Its text is the dotted key, the cause and the remedy."""


def folded(word: str) -> str:
    """Spellings that differ only in letter case, hyphens, underscores or spaces become one."""
    return re.sub(r"[-_\s\u2010-\u2015]", "", unicodedata.normalize("NFKC", word).casefold())


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    spellings = {folded(each): each for each in known}
    close = get_close_matches(folded(word), spellings, n=1, cutoff=likeness)
    return spellings[close[0]] if close else None


def wrong(key: str, value: object, wanted: str) -> SettingsMistake:
    shown = json.dumps(value, ensure_ascii=False, default=str)
    quotes = ", without quotes" if re.fullmatch(r'"(\d+|true|false)"', shown.lower()) else ""
    return SettingsMistake(f"{key}: {shortened(shown)} will not do: write {wanted}{quotes}")


def converted(
    given: object, heading: str, kinds: Mapping[str, Any], homes: Mapping[str, str] = {}
) -> dict[str, Any]:
    """Checks a table against `kinds`, its keys' types, and returns it with the keys spelt right.

    `homes` maps every key of the file to its heading, to say where a misplaced one belongs.
    """
    if not isinstance(given, dict):
        raise SettingsMistake(f"{heading}: it must be a heading: write [{heading}] on its own line")
    spellings, values = {folded(key): key for key in reversed([*kinds])}, {}
    for written, value in given.items():
        key = spellings.get(folded(written))
        dotted = f"{heading}.{shortened(key or written)}".removeprefix(".")
        if key is None and (home := homes.get(folded(written))):
            raise SettingsMistake(f"{dotted}: it is in the wrong place: move it under [{home}]")
        if key is None:
            known = f"use one of {', '.join(kinds)}" if kinds else "take it out"
            remedy = f"did you mean {close}?" if (close := nearest(written, kinds)) else known
            raise SettingsMistake(f"{dotted}: there is no such setting: {remedy}")
        if key in values:
            raise SettingsMistake(f"{dotted}: it is there twice, spelt two ways: take one out")
        values[key] = _checked(value, dotted, kinds[key])
    return values


def _checked(value: object, key: str, kind: Any) -> Any:
    choices = [each for each in get_args(kind) if isinstance(each, str)]
    try:
        return msgspec.convert(folded(value) if choices and isinstance(value, str) else value, kind)
    except msgspec.ValidationError:
        if close := nearest(str(value), choices):
            raise SettingsMistake(f'{key}: it is not a choice: did you mean "{close}"?') from None
        wanted = " or ".join(map(json.dumps, choices)) or kind.__metadata__[-1].description
        raise wrong(key, value, wanted) from None
