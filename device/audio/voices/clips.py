"""The text that a voice is given for a clip, and the name of the narrator's file of it."""

import re
import unicodedata
from collections.abc import Mapping

from device.audio.voices.reading import with_numerals_as_digits, without_marks
from engine.cues import Sentence
from sounds.narrator import slug, voice_path

LONGEST_TEXT = 1000


def text_to_say(text: str) -> str:
    """What any voice is given. Names of files come from `plain_text`, so this may change freely."""
    return with_numerals_as_digits(plain_text(without_marks(text[:LONGEST_TEXT])))


def plain_text(text: str) -> str:
    """Transliterates to Latin letters, and disarms control codes, <tags> and [[phonemes]].

    A voice would obey those. Only the brackets are removed, since they may hold somebody's name.
    """
    text = "".join(map(_readable, unicodedata.normalize("NFKC", text[:LONGEST_TEXT])))
    return " ".join(re.sub(r"[<>\[\]]", " ", text).split())


def _readable(character: str) -> str:
    kind = unicodedata.category(character)
    if kind[0] == "C":
        return "" if kind == "Cf" else " "  # A joiner or a soft hyphen stands inside a word.
    if character.isascii() or kind[0] not in "LMN":  # The voices know signs such as £.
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
