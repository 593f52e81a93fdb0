"""Converts a table of the settings file to its types, however its keys are spelt."""

import json
import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any, get_args

import msgspec

from device.files import shortened


class Mistake(Exception):
    """Its text is the dotted key, the cause and the remedy."""


def folded(word: str) -> str:
    """Spellings that differ only in letter case, hyphens, underscores or spaces become one."""
    return re.sub(r"[-_\s\u2010-\u2015]", "", unicodedata.normalize("NFKC", word).casefold())


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    spellings = {folded(each): each for each in known}
    close = get_close_matches(folded(word), spellings, n=1, cutoff=likeness)
    return spellings[close[0]] if close else None


def wrong(key: str, value: object, wanted: str) -> Mistake:
    shown = json.dumps(value, ensure_ascii=False, default=str)
    quotes = ", without quotes" if re.fullmatch(r'"(\d+|true|false)"', shown.lower()) else ""
    return Mistake(f"{key}: {shortened(shown)} will not do: write {wanted}{quotes}")


def converted(
    given: object, heading: str, kinds: Mapping[str, Any], homes: Mapping[str, str] = {}
) -> dict[str, Any]:
    """Only the keys that are given. `homes` has the heading of each folded key that is known."""
    if not isinstance(given, dict):
        raise Mistake(f"{heading}: it must be a heading: write [{heading}] on its own line")
    spellings, values = {folded(key): key for key in reversed([*kinds])}, {}
    for written, value in given.items():
        key = spellings.get(folded(written))
        dotted = f"{heading}.{shortened(key or written)}".removeprefix(".")
        if key is None and (home := homes.get(folded(written))):
            raise Mistake(f"{dotted}: it is in the wrong place: move it under [{home}]")
        if key is None:
            known = f"use one of {', '.join(kinds)}" if kinds else "take it out"
            remedy = f"did you mean {close}?" if (close := nearest(written, kinds)) else known
            raise Mistake(f"{dotted}: there is no such setting: {remedy}")
        if key in values:
            raise Mistake(f"{dotted}: it is there twice, spelt two ways: take one out")
        values[key] = _checked(value, dotted, kinds[key])
    return values


def _checked(value: object, key: str, kind: Any) -> Any:
    choices = [each for each in get_args(kind) if isinstance(each, str)]
    try:
        return msgspec.convert(folded(value) if choices and isinstance(value, str) else value, kind)
    except msgspec.ValidationError:
        if close := nearest(str(value), choices):
            raise Mistake(f'{key}: it is not a choice: did you mean "{close}"?') from None
        wanted = " or ".join(map(json.dumps, choices)) or kind.__metadata__[-1].description
        raise wrong(key, value, wanted) from None
