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
    """Turns a `Say` into speech. Variants rotate, so the wording never hints at a secret roll."""

    def __init__(self, names: Mapping[Seat, str], short: bool = False, gain: float = 1.0) -> None:
        self._names = names
        self._short = short
        self._gain = gain
        self._times_said: Counter[Line] = Counter()

    def speech(self, say: Say) -> Speech:
        line, times = say.line, self._times_said[say.line]
        if say.form == "usual":
            self._times_said[line] += 1
            brief = self._short or times >= TIMES_TOLD_IN_FULL
            variants = line.short if brief and line.short else line.text
        else:
            variants = line.help if say.form == "help" else line.text
            times = max(0, times - 1)
        sentences: list[Sentence] = []
        for template in variants[times % len(variants)] if variants else ():
            for values in _repeats(template, say.blanks):
                sentences.append(fill(template, values, line.voice, self._names))
        return Speech(tuple(sentences), say.reveal, say.lead_in, self._gain, say.protected)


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
