"""Chooses the words for a line: which variant, long or short, and what fills its blanks."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import product

from engine.cues import Sentence, Speech
from engine.events import Seat
from engine.narration.filling import Value, fill
from engine.narration.script import Line, Say, Template

TIMES_TOLD_IN_FULL = 2


class Narrator:
    """Turns a `Say` into speech. Variants rotate, so the wording never hints at a secret roll.

    `places` has the next variant of each line that comes with none of its own, and is moved on.
    """

    def __init__(
        self,
        names: Mapping[Seat, str],
        short: bool = False,
        gain: float = 1.0,
        places: dict[str, int] | None = None,
    ) -> None:
        self._names = names
        self._short = short
        self._gain = gain
        self._places = {} if places is None else places
        self._times_said: Counter[Line] = Counter()
        self.last_words: dict[Line, str] = {}  # of each line, in its usual form
        self._last_place: dict[Line, int] = {}

    def is_brief(self, line: Line) -> bool:
        """Whether the line will next be said in its short form."""
        return bool(line.short) and (self._short or self._times_said[line] >= TIMES_TOLD_IN_FULL)

    def speech(self, say: Say) -> Speech:
        line, times, place = say.line, self._times_said[say.line], say.variant
        variants = line.help if say.form == "help" else line.text
        if say.form == "usual":
            variants = line.short if self.is_brief(line) else line.text
            self._times_said[line] += 1
            if place is None:
                place = self._places.get(line.key, 0)
                self._places |= {line.key: place + 1} if line.is_a_pool else {}
            self._last_place[line] = place
        else:
            times = max(0, times - 1)
            place = self._last_place.get(line, 0) if place is None else place
        if line.short and variants is line.text:
            place = times  # The full texts of such a line teach, so each game starts at the first.
        sentences: list[Sentence] = []
        for template in variants[place % len(variants)] if variants else ():
            for values in _repeats(template, say.blanks):
                sentences.append(fill(template, values, line.voice, self._names))
        speech = Speech(tuple(sentences), say.reveal, say.lead_in, self._gain, say.protected)
        if say.form == "usual":
            self.last_words[line] = speech.text
        return speech


def _repeats(template: Template, blanks: Mapping[str, Value]) -> Iterator[dict[str, Value]]:
    """The values for each repeat of a sentence: one per item in a blank, except `:players`."""
    listed = template.blanks_in("players")
    choices: list[tuple[Value, ...]] = []
    for name in template.blanks:
        held = blanks[name]
        several = held if isinstance(held, tuple) else (held,)
        choices.append((several,) if name in listed else several)
    for values in product(*choices):
        yield dict(zip(template.blanks, values, strict=True))
