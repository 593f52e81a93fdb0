"""The faults that raise no error, but show in what one play says and lights."""

import re
from collections.abc import Iterator
from functools import lru_cache

from device.check.callbacks import summary_faults
from device.check.faults import Fault
from device.check.heard import Happening
from device.check.mishaps import all_that_happened
from device.check.trial import Trial
from device.check.whispers import whisper_faults
from engine.cues import Lights
from engine.narration.script import Line, Say
from engine.scenes.directions import Pause, PrivateNote

LONGEST_PAUSE = 300


def misconduct(trial: Trial) -> list[Fault]:
    finders = (_empty_seats, _unnamed_players, _long_pauses, whisper_faults, summary_faults)
    return [*trial.watch.misuses, *(fault for find in finders for fault in find(trial))]


def _empty_seats(trial: Trial) -> Iterator[Fault]:
    setup, crowd = trial.sitting.company.setup, trial.sitting.loaded_game.game.crowd
    there = set(setup.seats)
    if crowd and setup.options[crowd.name]:  # A crowd counts off.
        there.update(range(1, setup.players + 1))
    for happening, place in [*all_that_happened(trial), *trial.choices]:
        for seat in _seats_in(happening):
            if seat not in there:
                text = f"this is for seat {seat!r}, but the seats are {list(setup.seats)}"
                yield Fault("empty seat", place, f"{text}: take it from table.seats")
                return


def _seats_in(happening: Happening | None) -> Iterator[object]:
    if isinstance(happening, Lights):
        yield from happening.signs
    elif isinstance(happening, PrivateNote):
        for seat, say in happening.each.items():
            yield from (seat, *_seats_in(say))
    elif isinstance(happening, Say):
        for blank in _player_blanks(happening.line):
            held = happening.blanks[blank]
            seats = held if isinstance(held, tuple) else (held,)
            yield from (int(seat) if str(seat).isdecimal() else seat for seat in seats)


@lru_cache(maxsize=1024)
def _player_blanks(line: Line) -> set[str]:
    parts = (part for template in line.templates for part in template.parts)
    return {blank for _, blank, spec in parts if spec in ("player", "players")}


def _unnamed_players(trial: Trial) -> Iterator[Fault]:
    for happening, place in all_that_happened(trial):
        if not isinstance(happening, Say) or not isinstance(happening.blanks.get("who"), int):
            continue
        if _has_a_bare_who(happening.line):
            text = f"line {happening.line.key!r} says a bare number: write {{who:player}}"
            yield Fault("unnamed player", place, text)


@lru_cache(maxsize=1024)
def _has_a_bare_who(line: Line) -> bool:
    parts = (part for template in line.templates for part in template.parts)
    return any(
        (blank, spec) == ("who", "") and not re.search(r"(?i)(player|seat|number) $", words)
        for words, blank, spec in parts
    )


def _long_pauses(trial: Trial) -> Iterator[Fault]:
    for happening, place in all_that_happened(trial):
        if isinstance(happening, Pause) and happening.seconds > LONGEST_PAUSE:
            text = f"this pause lasts {happening.seconds:g} seconds: shorten it, or await `wait`"
            yield Fault("holds up the box", place, text)
