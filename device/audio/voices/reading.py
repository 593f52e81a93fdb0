"""Rewrites what a person would read differently from a voice: marks, emoji and Roman numerals."""

import re
import unicodedata

# Marks of emphasis and layout, bullets, and arrows.
MARKS = re.compile(r"[*_~`#|\\^{}\u00a7\u00b6\u2020-\u2023\u2190-\u21ff\u25a0-\u25ff\u2900-\u297f]")
ROMAN_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50}
NUMERAL = r"(?=[IVXL])(?:XL|L?X{0,3})(?:IX|IV|V?I{0,3})\b(?<=[IVXL])"
HEADINGS = "Act|Scene|Part|Chapter|Book|Volume|Episode|Round|Level|Stage|Phase|War"
RULERS = r"(?:King|Queen|Pope|Emperor|Tsar) [A-Z]\w+|Henry|Edward|George|Elizabeth|Richard|William"


def without_marks(text: str) -> str:
    """Only a mark between two words leaves a space, so `*Ann*'s` stays one word."""
    text = "".join("*" if _is_a_picture(each) else each for each in text)
    return MARKS.sub("", re.sub(rf"(?<=[^\W_]){MARKS.pattern}+(?=[^\W_])", " ", text))


def _is_a_picture(character: str) -> bool:
    is_skin_tone = "\U0001f3fb" <= character <= "\U0001f3ff"
    return is_skin_tone or (unicodedata.category(character) == "So" and character not in "°℃℉№")


def with_numerals_as_digits(text: str) -> str:
    """A lone I, and names such as Liv and Xi, are numerals only after a heading or a ruler."""
    text = re.sub(rf"\b({RULERS}) (?!I [a-z]|I')({NUMERAL})", _ruler, text)
    headed = rf"\b((?:{HEADINGS}|{HEADINGS.upper()}) )({NUMERAL})(?!')"
    for pattern in (headed, rf"()\b(?!LIV?\b|XL\b|.\b)({NUMERAL})", r"()\b(x*v?iii?)\b"):
        text = re.sub(pattern, lambda found: f"{found[1]}{_value(found[2])}", text)
    return text


def _ruler(found: re.Match[str]) -> str:
    number = _value(found[2])
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number if number < 20 else number % 10, "th")
    return f"{found[1]} the {number}{ending}"


def _value(numeral: str) -> int:
    values = [ROMAN_VALUES[letter] for letter in numeral.upper()]
    pairs = zip(values, [*values[1:], 0], strict=True)
    return sum(-value if value < following else value for value, following in pairs)
