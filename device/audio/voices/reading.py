"""Rewrites what a person would read differently from a voice: marks, emoji and numbers."""

import re
import unicodedata

from engine.cues import ENGLISH

# Marks of emphasis and layout, bullets, and arrows.
MARKS = re.compile(r"[*_~`#|\\^{}\u00a7\u00b6\u2020-\u2023\u2190-\u21ff\u25a0-\u25ff\u2900-\u297f]")
# Tags of HTML, rules, smileys, and any sign that the next character asks to be drawn as an emoji.
DECORATIONS = r"</?(?:[biup]|em|strong|br ?/?)>|==+|(?<!\S)(?:[:;]-?[DPp]|<3)\b|\D\ufe0f"
SIGNS_IN_ENGLISH = {
    r"(?<!\w)___+(?!\w)": "blank",
    r"(?<!\w)#(?=\d)": "number ",
    r"(?<=\d)(?: \* |\*)(?=\d)": " times ",
    r"(?<=\d) ?(?=[¼-¾⅐-⅞])": " and ",
}

ROMAN_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50}
NUMERAL = r"(?=[IVXL])(?:XL|L?X{0,3})(?:IX|IV|V?I{0,3})\b(?<=[IVXL])"
HEADINGS = "Act|Scene|Part|Chapter|Book|Volume|Episode|Round|Level|Stage|Phase|War"
RULERS = (
    r"(?:King|Queen|Pope|Emperor|Tsar) [A-Z]\w+"
    "|Charles|Edward|Elizabeth|George|Henry|James|Louis|Paul|Richard|William"
)
# Each has two groups: what comes before, and the numeral. I, Liv and Xi are more often words.
LONG_NUMERAL = rf"()\b(?!LIV?\b|XL\b|.\b)({NUMERAL})"
NUMERALS_IN_ENGLISH = (
    rf"(?<!The )(?<!That )\b((?:{HEADINGS}|{HEADINGS.upper()}) )(?!I')({NUMERAL})",
    rf"(?i)\b((?:{HEADINGS}|Day|Night|Week|Year) )(?!I\b(?!:|\.?$)|Li|Xi)({NUMERAL})",
    r"()\b(x*(?:v?iii?|i[vx]))\b",
    LONG_NUMERAL,
)


def without_marks(text: str) -> str:
    """Only a mark between two words leaves a space, so `*Ann*'s` stays one word."""
    text = "".join("*" if _is_a_picture(each) else each for each in re.sub(DECORATIONS, "*", text))
    return MARKS.sub("", re.sub(rf"(?<=[^\W_]){MARKS.pattern}+(?=[^\W_])", " ", text))


def _is_a_picture(character: str) -> bool:
    is_skin_tone = "\U0001f3fb" <= character <= "\U0001f3ff"
    return is_skin_tone or (unicodedata.category(character) == "So" and character not in "°℃℉№")


def with_signs_in_english(text: str) -> str:
    for sign, words in SIGNS_IN_ENGLISH.items():
        text = re.sub(sign, words, text)
    # Unicode's name for ¾ is VULGAR FRACTION THREE QUARTERS.
    return re.sub("[¼-¾⅐-⅞]", lambda sign: unicodedata.name(sign[0]).split(" ", 2)[2].lower(), text)


def with_numerals_as_digits(text: str, language: str) -> str:
    if language.startswith("it"):  # espeak reads them as Italians do: Enrico IV is "quarto".
        return text
    if language == ENGLISH:
        text = re.sub(rf"\b({RULERS}) (?!I [a-z]|I')({NUMERAL})", _ruler, text)
    for pattern in NUMERALS_IN_ENGLISH if language == ENGLISH else [LONG_NUMERAL]:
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
