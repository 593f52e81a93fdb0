"""The faults that no one play proves, since they could be chance, but that every play shows."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from device.check.company import Company
from device.check.faults import Fault
from device.check.mishaps import all_that_happened, first_play
from device.check.subject import Subject
from device.check.trial import Trial
from engine.narration.script import Line, Say

PLAYS_TO_BE_SURE = 4
# After any other word, as in "door 3", the number may be meant.
BEFORE_A_NAME = re.compile(r"(?i)(^|[.!?,:] |\b(is|was|were|and|or|to|for|by|at|with|from) )$")


class Sighting(NamedTuple):
    """One that does not `fit` clears the suspect for good. One that is `telling` is evidence."""

    suspect: tuple[str, ...]
    fits: bool
    telling: bool
    fault: Fault


class Habits:
    def __init__(self) -> None:
        self._cleared: set[tuple[str, ...]] = set()
        self._plays: Counter[tuple[str, ...]] = Counter()
        self._seen_in: dict[tuple[str, ...], Company] = {}

    def note(self, trial: Trial) -> None:
        seen = list(_sightings(trial))
        self._cleared.update(one.suspect for one in seen if not one.fits)
        for suspect in dict.fromkeys(one.suspect for one in seen if one.telling):
            self._plays[suspect] += 1
            self._seen_in.setdefault(suspect, trial.sitting.company)

    def faults(self, subject: Subject) -> Iterator[Fault]:
        for suspect, plays in self._plays.items():
            if plays >= PLAYS_TO_BE_SURE and suspect not in self._cleared:
                trial, _ = first_play(subject, self._seen_in[suspect], traced=True)
                yield from [one.fault for one in _sightings(trial) if one.suspect == suspect][:1]


def _sightings(trial: Trial) -> Iterator[Sighting]:
    for seat, say, pointers, place in trial.watch.clues:
        for blank in _spoken_of(say.line):
            text = f"{say.line.key!r} always goes to the player it is about: tell whoever pointed"
            fits = bool(pointers) and say.blanks[blank] in (seat, (seat,))
            telling = fits and seat not in pointers
            yield Sighting(("clue", say.line.key), fits, telling, Fault("wrong seat", place, text))
    setup = trial.sitting.company.setup
    for said, place in [*all_that_happened(trial), *trial.choices]:
        for blank in _bare_blanks(said.line) if isinstance(said, Say) else ():
            assert isinstance(said, Say)
            held = said.blanks[blank]
            values = held if isinstance(held, tuple) else (held,)
            fits = set(values) <= set(setup.seats)
            # No count or place in a list would follow the seats past a gap.
            telling = fits and any(int(value) > setup.players for value in values)
            text = f"line {said.line.key!r} says a bare number: write {{{blank}:player}}"
            fault = Fault("unnamed player", place, text)
            yield Sighting(("number", said.line.key, blank), fits, telling, fault)


@lru_cache(maxsize=1024)
def _spoken_of(line: Line) -> list[str]:
    """The blanks that name a player whom the line speaks of, and not to: no comma follows."""
    return [
        blank
        for template in line.templates
        for (_, blank, spec), (after, _, _) in pairwise(template.parts)
        if blank and spec in ("player", "players") and re.match(r" \w|'s", after)
    ]


@lru_cache(maxsize=1024)
def _bare_blanks(line: Line) -> list[str]:
    parts = (part for template in line.templates for part in template.parts)
    bare = (b for words, b, spec in parts if b and not spec and BEFORE_A_NAME.search(words))
    return list(dict.fromkeys(bare))
