"""Finds the system's fonts, and for each character one that can draw it."""

import re
import unicodedata
import warnings
from contextlib import suppress
from functools import cache, lru_cache
from itertools import chain, groupby
from typing import Literal, TypeAlias

from device.drivers.sdl import pygame

Typeface: TypeAlias = Literal["story", "aside", "label"]

_SERIF = "georgia,palatino,notoserif,liberationserif,dejavuserif"
_SANS = "segoeui,helveticaneue,notosans,liberationsans,dejavusans"
# SDL joins and orders letters only if it is told their script. The keys begin Unicode's names.
_SCRIPTS = {"ARAB": "Arab", "BENG": "Beng", "DEVA": "Deva", "HEBR": "Hebr", "TAMI": "Taml"}
_OF_EMOJI = ("So", "Sk", "Mn", "Cf", "Cn")  # Unicode's categories of emoji and their parts
_RIGHT_TO_LEFT = re.compile(r"[\u0590-\u08ff]+(?:[\W\d]+[\u0590-\u08ff]+)*")
# These are tried before the system's other fonts, of which there may be hundreds.
_fonts_that_helped: dict[str | None, None] = {}


def runs(text: str, face: Typeface, pixels: int) -> list[tuple[pygame.font.Font, str]]:
    """Splits a text wherever it needs another font, in the order of drawing from the left."""
    parts = groupby(_RIGHT_TO_LEFT.sub(_mirrored, text), lambda each: _choice(each, face))
    return [(_font(*choice, pixels), "".join(part)) for choice, part in parts if choice]


def _mirrored(words: re.Match[str]) -> str:
    """Reverses Hebrew or Arabic, but not the digits of a number, nor a letter and its vowels."""
    units: list[str] = []
    for each in words[0]:
        if units and (unicodedata.combining(each) or (units[-1] + each).isdigit()):
            units[-1] += each
        else:
            units.append(each)
    return "".join(reversed(units))


@lru_cache(maxsize=64)
def _font(file: str | None, script: str, pixels: int) -> pygame.font.Font:
    pygame.font.init()
    # pygame draws its built-in font smaller than asked, so ask for a larger size.
    font = pygame.font.Font(file, max(4, pixels if file else round(pixels / 0.75)))
    font.set_script(script)
    return font


@cache
def _choice(character: str, face: Typeface) -> tuple[str | None, str] | None:
    """A font's file and the script. None leaves out an emoji that would only be an empty box."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # With no system fonts, pygame warns and uses its own.
        names = _SANS if face == "label" else _SERIF
        usual = pygame.font.match_font(names, bold=face == "label", italic=face == "aside")
        others = map(pygame.font.match_font, sorted(pygame.font.get_fonts()))
    script = _SCRIPTS.get(unicodedata.name(character, "")[:4], "Latn")
    if character.isascii() or _has(usual, character):
        return usual, script
    for file in chain(_fonts_that_helped, others):
        if _has(file, character):
            _fonts_that_helped[file] = None
            return file, script
    return None if unicodedata.category(character) in _OF_EMOJI else (usual, script)


def _has(file: str | None, character: str) -> bool:
    from pygame import freetype  # Unlike pygame.font, it tells a missing glyph from an empty box.

    freetype.init()
    with suppress(OSError, pygame.error):
        font = freetype.Font(file, 12)
        return bool(file) and font.scalable and None not in font.get_metrics(character)
    return False
