"""The one rule for people's names, wherever they are typed."""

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
_THE_BOXS_OWN = ("nobody", "noone", "noneofthese")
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
    """Why the box cannot take this as a name of any kind, and the remedy."""
    if len(name) > LONGEST_NAME:
        return f"it is over the limit of {LONGEST_NAME} characters: shorten it"
    if any(unicodedata.category(each) == "Cc" for each in name):
        return "it holds a control character: type it again"
    if name and not any(map(str.isalnum, name)):
        return "it cannot be said aloud: spell it in letters"
    return None


def fault_in_player(name: str, others: Iterable[str] = ()) -> str | None:
    """Why a player cannot be called this beside the `others`, and the remedy."""
    letters = _letters(name)
    number = letters.removeprefix("player")
    if fault := fault_in_name(name):
        return fault
    if not letters:
        return "it cannot be said aloud: spell it in letters"
    if number.isdigit() or (number != letters and _NUMBER_WORDS.fullmatch(number)):
        return "it sounds like a player's number: give a name"
    if letters in _THE_BOXS_OWN:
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
    """In small ASCII letters and digits, without accents, marks, emoji or invisible characters."""
    spoken = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name)))
    return re.sub("[^a-z0-9]", "", anyascii(spoken).lower())
