"""Lists the sentences that a line can become, so that their speech can be made in advance."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice, product
from math import prod

from engine.cues import Sentence
from engine.events import Seat
from engine.narration.filling import Value, fill
from engine.narration.script import NAME_FORMATS, Line, Template, VoiceSettings

# The most forms listed for one sentence. Two blanks of 1,000 values would make a million.
MOST_FORMS = 2000
ANYBODY = "?"  # fills a blank for a name that is not known yet


def all_forms(
    line: Line, seats: Sequence[Seat], names: Mapping[Seat, str] | None = None
) -> Iterator[Sentence]:
    """The line's sentences, filled in every way. Lists of players come once for each length."""
    for template in line.templates:
        yield from _forms(template, _choices(template, line.voice, seats), line.voice, names or {})


def all_clips(line: Line, seats: Sequence[Seat]) -> Iterator[Sentence]:
    """The line's clips, with repeats. Unknown names and sentences with `open_blanks` give none."""
    for template in line.templates:
        if _open_blanks(template, line.voice, seats):
            continue
        choices, people = _choices(template, line.voice, seats), template.blanks_in(*NAME_FORMATS)
        few = _with_few_people(template, choices)
        first = {blank: values[:1] for blank, values in few.items()}
        for some in (few, *(first | {blank: choices[blank]} for blank in sorted(people))):
            for sentence in _forms(template, some, line.voice, {}):
                yield from (clip for clip in sentence.clips if clip.spoken[:1] != ANYBODY)


def open_blanks(line: Line, seats: Sequence[Seat]) -> set[str]:
    """The blanks whose values are not listed, or are too many to be spoken ahead of time."""
    return {blank for each in line.templates for blank in _open_blanks(each, line.voice, seats)}


def could_say(line: Line, slug: Callable[[str], str], name: str) -> bool:
    """Whether a recording called `name` could be one of the line's sentences or clips."""
    letters = name.replace("-", "")
    for template in line.templates:
        runs: list[list[str]] = [[]]
        whole: list[str] = []
        for words, blank, spec in template.parts:
            fixed = [slug(words).replace("-", ""), *([""] if blank else [])]
            whole += fixed
            runs[-1] += fixed[:1] if spec in NAME_FORMATS else fixed
            runs += [[]] if spec in NAME_FORMATS else []
        # An empty text is a blank, which matches anything. A run of only blanks does not count.
        for texts in (whole, *runs):
            pattern = re.sub(r"(\.\*)+", ".*", "".join(re.escape(t) or ".*" for t in texts))
            if any(texts) and re.fullmatch(pattern, letters):
                return True
    return False


def _choices(
    template: Template, voice: VoiceSettings, seats: Sequence[Seat]
) -> dict[str, Sequence[Value]]:
    choices: dict[str, Sequence[Value]] = {
        blank: voice.values.get(blank, ())[: MOST_FORMS + 1] for blank in template.blanks
    }
    lists = [tuple(seats[:count]) for count in range(len(seats) + 1)]
    choices |= dict.fromkeys(template.blanks_in("player"), seats)
    return choices | dict.fromkeys(template.blanks_in("players"), lists)


def _with_few_people(
    template: Template, choices: dict[str, Sequence[Value]]
) -> dict[str, Sequence[Value]]:
    """Trims the choices for names, since the words around a name do not depend on it."""
    counted = {blank for _, blank, spec in template.parts if spec not in NAME_FORMATS}
    few = dict(choices)
    for blank in template.blanks_in(*NAME_FORMATS) - counted:
        # Keep three lists of players: the wording differs for none, one and several.
        few[blank] = choices[blank][: 3 if blank in template.blanks_in("players") else 1]
    return few | {blank: few[blank] or (ANYBODY,) for blank in template.blanks_in("name")}


def _open_blanks(template: Template, voice: VoiceSettings, seats: Sequence[Seat]) -> set[str]:
    few = _with_few_people(template, _choices(template, voice, seats))
    if prod(map(len, few.values())) > MOST_FORMS:
        return set(few) - template.blanks_in(*NAME_FORMATS) or set(few)
    return {blank for blank, values in few.items() if not values}


def _forms(
    template: Template,
    choices: Mapping[str, Sequence[Value]],
    voice: VoiceSettings,
    names: Mapping[Seat, str],
) -> Iterator[Sentence]:
    for values in islice(product(*choices.values()), MOST_FORMS):
        yield fill(template, dict(zip(choices, values, strict=True)), voice, names)
