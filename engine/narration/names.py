"""Checks people's names, wherever they are typed, and finds names that sound alike."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from anyascii import anyascii

LONGEST_NAME = 40

_NUMBER_WORDS = re.compile(
    "(zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    "|(thir|four|fif|six|seven|eigh|nine)teen|twenty|thirty)+"
)
_WORDS_FOR_NO_PLAYER = ("nobody", "noone", "noneofthese")
# Spellings that make no difference to the ear, as in Anne and Ann, or Kat and Cat.
_SAME_SOUNDS = (
    (r"([b-df-hj-np-tv-z])\1e$", r"\1"),
    (r"ph", "f"),
    (r"ck|c(?![eiyh])", "k"),
    (r"(?<=[aeiou])h(?![aeiouy])", ""),
    (r"(?<=[b-df-hj-np-tv-z])(ie|ey|y)$", "i"),
    (r"([b-df-hj-np-tv-z])\1", r"\1"),
)


def tidied(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))


def fault_in_name(name: str) -> str | None:
    """Why this cannot be a name, with the remedy, or None if it can."""
    if len(name) > LONGEST_NAME:
        return f"it is over the limit of {LONGEST_NAME} characters: shorten it"
    if any(unicodedata.category(each) == "Cc" for each in name):
        return "it holds a control character: type it again"
    if name and not any(map(str.isalnum, name)):
        return "it cannot be said aloud: spell it in letters"
    return None


def fault_in_player(name: str, others: Iterable[str] = ()) -> str | None:
    """Why a player cannot have this name among the `others`, with the remedy, or None."""
    letters = _letters(name)
    number = letters.removeprefix("player")
    if fault := fault_in_name(name):
        return fault
    if not letters:
        return "it cannot be said aloud: spell it in letters"
    if number.isdigit() or (number != letters and _NUMBER_WORDS.fullmatch(number)):
        return "it sounds like a player's number: give a name"
    if letters in _WORDS_FOR_NO_PLAYER:
        return "the box says that when it means no player: give a name"
    if other := next((other for other in others if sound_alike(name, other)), None):
        return f"it sounds like {other}: add a surname or a nickname"
    return None


def sound_alike(name: str, other: str) -> bool:
    return bool(name and other) and _sound(name) == _sound(other)


@lru_cache(maxsize=256)
def _sound(name: str) -> str:
    sound = _letters(name)
    for pattern, replacement in _SAME_SOUNDS:
        sound = re.sub(pattern, replacement, sound)
    return sound


def _letters(name: str) -> str:
    """The name as lower-case ASCII letters and digits, with all else left out."""
    spoken = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name)))
    return re.sub("[^a-z0-9]", "", anyascii(spoken).lower())
