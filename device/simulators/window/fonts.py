"""Finds the system's fonts, and for each character one that can draw it."""

import warnings
from contextlib import suppress
from functools import cache, lru_cache
from itertools import chain, groupby
from typing import Literal, TypeAlias

from device.drivers.sdl import pygame

Typeface: TypeAlias = Literal["story", "aside", "label"]

_SERIF = "georgia,palatino,notoserif,liberationserif,dejavuserif"
_SANS = "segoeui,helveticaneue,notosans,liberationsans,dejavusans"


def runs(text: str, face: Typeface, pixels: int) -> list[tuple[pygame.font.Font, str]]:
    """Splits a text wherever it needs another font."""
    parts = groupby(text, lambda character: _file_with(character, face))
    return [(_font(file, pixels), "".join(part)) for file, part in parts]


@lru_cache(maxsize=64)
def _font(file: str | None, pixels: int) -> pygame.font.Font:
    pygame.font.init()
    # pygame draws its built-in font smaller than asked, so ask for a larger size.
    return pygame.font.Font(file, max(4, pixels if file else round(pixels / 0.75)))


@cache
def _file_with(character: str, face: Typeface) -> str | None:
    """The face's usual font, unless that lacks the character and another has it."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # With no system fonts, pygame warns and uses its own.
        names = _SANS if face == "label" else _SERIF
        usual = pygame.font.match_font(names, bold=face == "label", italic=face == "aside")
        others = map(pygame.font.match_font, sorted(pygame.font.get_fonts()))
    if character.isascii():
        return usual
    return next((file for file in chain([usual], others) if _has(file, character)), usual)


def _has(file: str | None, character: str) -> bool:
    from pygame import freetype  # Unlike pygame.font, it tells a missing glyph from an empty box.

    freetype.init()
    with suppress(OSError, pygame.error):
        font = freetype.Font(file, 12)
        return bool(file) and font.scalable and None not in font.get_metrics(character)
    return False
