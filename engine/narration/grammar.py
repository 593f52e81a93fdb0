"""All the English grammar: lists, plurals, capitals, sentence ends and whole words."""

import re
from collections.abc import Mapping, Sequence

NOBODY = "nobody"

# Abbreviations whose full stop does not end a sentence, as in "Dr. Watson".
_TITLES = re.compile(
    r"(Mr|Mrs|Ms|Mx|Messrs|Mme|Mlle|Dr|Drs|Prof|Rev|Revd|Fr|Hon|Pres|Gov|Sen|Rep|Insp|Det|Supt"
    r"|Capt|Cpt|Cdr|Cmdr|Col|Gen|Maj|Lt|Lieut|Sgt|Cpl|Pvt|Adm|Brig|St|Ste|Mt|Ft|MR|MRS|DR)\."
)
_LINKS = re.compile(r"(e\.g|i\.e|vs|cf|viz|approx|incl)\.", re.IGNORECASE)
# Abbreviations that end a sentence unless the next word is in lower case.
_ABBREVIATIONS = re.compile(
    r"(etc|Jr|Sr|Esq|Inc|Ltd|Co|Corp|Bros|Dept|Ave|Rd|Ph\.D|min|mins|sec|hr|hrs|ft|lb|lbs|oz"
    r"|([A-Za-z]\.)+[A-Za-z])\."
)
_BEFORE_A_NUMBER = re.compile(
    r"([Vv]ol|[Cc]h|[Ff]ig|pp?|Nos?|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\."
)
_INITIALS = re.compile(r"([A-Z]\.)+")
# Words that start a sentence and are not names, so "Baker St. Then" is two sentences.
_OPENERS = re.compile(
    r"(A|An|The|This|That|These|Those|There|Then|Now|And|But|Or|If|When|What|Who|Where|Why|How|I"
    r"|You|Your|He|His|She|Her|It|Its|We|Our|They|Their|Nobody|Nothing|Somebody|Someone|Something"
    r"|Everyone|Each|In|At|Is|Are|Press|Tap|Hold|Tell|Say|Take|Listen|Wait)(?![\w.-])"
)
_ENDINGS = tuple(stop + quote for stop in ".!?" for quote in ("", '"', "”"))
_OPENING_MARKS = "\"'([“\u2018"


def listed(words: Sequence[str]) -> str:
    """As in "Ann, Bo and Cy", or "nobody" if there are no words."""
    pairs = zip(joints(len(words)), words, strict=True)
    return "".join(joint + word for joint, word in pairs) or NOBODY


def joints(count: int, last: str = " and ") -> list[str]:
    """What goes before each item of a list of `count`: nothing, then commas, then "and"."""
    return ["", *[", "] * (count - 2), last][:count]


def counted(value: int | str | tuple[int | str, ...], forms: str) -> str:
    """Picks from "# coin|# coins" or "none|# coin|# coins". A tuple counts as its length."""
    number = len(value) if isinstance(value, tuple) else value
    *zero, one, many = forms.split("|")
    if zero and number == 0:
        return zero[0].replace("#", "0")
    # An empty list reads as "nobody", which is singular.
    form = one if number == 1 or value == () else many
    return form.replace("#", str(number))


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it keeps the capitals of any names further on."""
    return text[:1].upper() + text[1:]


def split_sentences(text: str) -> list[str]:
    words, sentences, start = text.split(), [], 0
    for index, word in enumerate(words[:-1]):
        if not word.endswith(_ENDINGS):
            continue
        if _ends_sentence(words[index - 1] if index > start else "", word, words[index + 1]):
            sentences.append(" ".join(words[start : index + 1]))
            start = index + 1
    return [*sentences, " ".join(words[start:])] if words else []


def _ends_sentence(before: str, word: str, after: str) -> bool:
    word, after = word.lstrip(_OPENING_MARKS), after.lstrip(_OPENING_MARKS)
    if _LINKS.fullmatch(word):
        return False
    if _OPENERS.match(after):
        return True
    if _TITLES.fullmatch(word):
        return False
    if _BEFORE_A_NUMBER.fullmatch(word):
        # "No. 5" goes on, but a "No." that starts a sentence is the answer no, and ends it.
        return not after[:1].isdigit() or (word == "No." and not before)
    if _INITIALS.fullmatch(word):
        # A lone letter ends a sentence ("Mark an X. Fold it."), unless it is an initial.
        in_a_name = not before or _TITLES.fullmatch(before) or _INITIALS.fullmatch(before)
        return not (len(word) > 2 or in_a_name or _INITIALS.fullmatch(after))
    return not (_ABBREVIATIONS.fullmatch(word) and after[:1].islower())


def respelt(text: str, spellings: Mapping[str, str]) -> str:
    """Respells whole words for the voice: "Al" changes in "Al's", but not in "Alice"."""
    words = sorted((word for word in spellings if word and word in text), key=len, reverse=True)
    if not words:
        return text
    return re.sub("|".join(map(_whole, words)), lambda found: spellings[found[0]], text)


def _whole(word: str) -> str:
    start = r"(?<!\w)(?<!\w['\u2019])" if word[0].isalnum() else ""
    end = r"(?!\w|['\u2019]t\b)" if word[-1].isalnum() else ""
    return start + re.escape(word) + end
