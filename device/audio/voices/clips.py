"""The text that a voice is given for a clip, and the name of the narrator's file of it."""

import re
import unicodedata
from collections.abc import Mapping

from device.audio.voices.reading import (
    with_numerals_as_digits,
    with_signs_in_english,
    without_marks,
)
from engine.cues import ENGLISH, Sentence
from sounds.narrator import slug, voice_path

LONGEST_TEXT = 1000


def text_to_say(text: str, language: str = ENGLISH) -> str:
    """What any voice is given. Names of files come from `plain_text`, so this may change freely."""
    if language == ENGLISH:
        text = plain_text(without_marks(with_signs_in_english(text[:LONGEST_TEXT])))
    else:
        text = _disarmed(unicodedata.normalize("NFC", without_marks(text[:LONGEST_TEXT])))
    return with_numerals_as_digits(text, language)


def plain_text(text: str) -> str:
    """Transliterated to Latin letters, for an English voice."""
    return _disarmed("".join(map(_in_latin, unicodedata.normalize("NFKC", text[:LONGEST_TEXT]))))


def _disarmed(text: str) -> str:
    """Without the control codes, <tags> and [[phonemes]] that a voice would obey.

    Only the brackets are removed, since they may hold somebody's name.
    """
    return " ".join(re.sub(r"[<>\[\]]", " ", "".join(map(_printable, text))).split())


def _printable(character: str) -> str:
    kind = unicodedata.category(character)
    if kind[0] == "C":
        return "" if kind == "Cf" else " "  # A joiner or a soft hyphen stands inside a word.
    return character


def _in_latin(character: str) -> str:
    # The voices know signs such as £.
    if character.isascii() or unicodedata.category(character)[0] not in "LMN":
        return character
    from anyascii import anyascii

    return anyascii(character).replace("'", "").replace("`", "")


def as_said(clip: Sentence, spellings: Mapping[str, str]) -> Sentence:
    """Gives a name its respelling from the settings, and the plain manner, so it needs one file."""
    if not clip.is_name:
        return clip
    name, ending = re.split(r"((?:['\u2019]s)?\.?)$", clip.spoken, maxsplit=1)[:2]
    sound = next((s for written, s in spellings.items() if slug(written) == slug(name)), name)
    return clip._replace(spoken=sound + ending, manner="plain")


def file_name(clip: Sentence) -> str:
    if clip.language != ENGLISH:
        return voice_path(f"{clip.manner} {clip.language}", clip.spoken).name
    if not clip.is_name:
        return voice_path(clip.manner, clip.spoken).name
    latin = slug(plain_text(clip.spoken)).encode("ascii", "ignore").decode()[:80]
    if hides_its_vowels(clip.spoken):
        # Add a hash of the original, since two such names may transliterate alike.
        return f"name-{latin}{voice_path('plain', slug(clip.spoken)).name}"
    return f"name-{latin}.opus"


def hides_its_vowels(text: str) -> bool:
    """Whether it is in a right-to-left script, such as Arabic, which leaves vowels unwritten."""
    return any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)


def has_words(clip: Sentence) -> bool:
    return any(each.isalnum() or each == "&" for each in text_to_say(clip.spoken))
