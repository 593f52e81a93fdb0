"""The whole check: many plays at each size, each tried again in several ways, and the figures."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, count
from typing import Any

from device.check import outside, reading
from device.check.callbacks import lobby_faults
from device.check.company import Company, lucky_company, tidy_company, untidy_company
from device.check.conduct import misconduct
from device.check.faults import Fault
from device.check.habits import Habits
from device.check.hashing import order_faults
from device.check.leaks import find_leaks
from device.check.mishaps import all_that_happened, first_play, missing_sounds, sounds_used
from device.check.pace import Pace, pace_of
from device.check.replays import replay_fault, resume_fault, sensor_fault
from device.check.skipping import skip_everything
from device.check.subject import Subject
from device.check.trial import Trial
from device.library.alarm import alarms_work
from engine.narration.script import Say
from engine.scenes.directions import PrivateNote

# In passages played, each weighed by its table's size.
# Counted and not timed, so that a check always finds the same faults.
WORK_FOR_A_CHECK = 16_000
LARGEST_TABLE_WITH_TWINS = 12
WORK_FOR_A_PLAY = 12  # besides its passages


@dataclass
class Survey:
    """The pace is that of the tidy plays, where nothing is skipped."""

    faults: list[Fault] = field(default_factory=list)
    plays: int = 0
    sizes: set[int] = field(default_factory=set)
    endings: Counter[str] = field(default_factory=Counter)  # with fair dice
    paces: list[Pace] = field(default_factory=list)
    unreached: list[str] = field(default_factory=list)  # lines that could be said, but were not
    goes_round: str | None = None  # a question that comes again for as long as all are skipped

    def add(self, faults: Iterable[Fault]) -> None:
        """Keeps only what is new. One line of the game can go wrong in any number of plays."""
        for fault in faults:
            if not any((f.kind, f.place) == (fault.kind, fault.place) for f in self.faults):
                self.faults.append(fault)


def survey(
    subject: Subject,
    tables: Sequence[tuple[int, int]],
    options: Mapping[str, Any] | None = None,
    budgeted: bool = False,
    progress: Callable[[float], None] = lambda _: None,
) -> Survey:
    """Each of `tables` is a count of players and a seed, and is played by three companies.

    If `budgeted`, a long game gets through only some, and a short one gets further tables.
    """
    found, game, habits = Survey(), subject.game, Habits()
    found.add(outside.waits(subject))
    if found.faults:
        return found  # Each play would sleep too.
    said, played = reading.lobby_lines(subject), set[str]()
    seen: set[object] = set()
    work, rolls = 0, subject.mentions(r"\.(roll|flip)\(")
    further = ((size, seed + n * len(tables)) for n in count(1) for size, seed in tables)
    for number, table in enumerate(chain(tables, further if budgeted else ()), 1):
        if budgeted and work > WORK_FOR_A_CHECK:
            break
        if number > len(tables) and (work > WORK_FOR_A_CHECK / 2 or found.faults):
            break
        progress(min(1.0, max(number / len(tables), budgeted * work / WORK_FOR_A_CHECK)))
        found.sizes.add(table[0])
        # Twins of the largest table would use up a long game's whole budget.
        affordable = work < WORK_FOR_A_CHECK * 0.6 and table[0] <= LARGEST_TABLE_WITH_TWINS
        thorough = not budgeted or affordable or number == 1
        tidy, untidy = tidy_company(game, *table, options), untidy_company(game, *table)
        lucky = [lucky_company(game, *table)] if rolls and thorough else []
        for company in (tidy, untidy, *lucky):
            trial, faults = _examine_quickly(subject, company, seen, thorough)
            found.add(fault._replace(players=table[0], seed=table[1]) for fault in faults)
            found.plays += 1
            work += WORK_FOR_A_PLAY + (2 * len(trial.passages) + trial.work) * (10 + table[0]) // 14
            habits.note(trial)
            said.update(_lines_said(trial))
            played.update(name for name, _, _ in sounds_used(trial))
            if trial.record and company not in lucky:
                found.endings[trial.record["outcome"]] += 1
            if trial.record and company is tidy and number <= len(tables):
                found.paces.append(pace_of(trial))
        if any(fault.kind == "dead end" for fault in found.faults):
            break  # A play that never ends is slow, and the next would be no different.

    if not found.faults:
        found.add([*order_faults(subject), *habits.faults(subject)])
        skipped = skip_everything(subject, tidy_company(game, *tables[0], options))
        if isinstance(skipped, Fault):
            found.add([skipped._replace(players=tables[0][0], seed=tables[0][1])])
        else:
            found.goes_round = skipped
    found.faults = _by_their_causes(found.faults, subject)
    found.add([*reading.missing_names(subject), *lobby_faults(subject)])
    unsaid = [key for key in subject.script.lines if key not in said]
    unused = reading.unused_lines(subject, unsaid)
    found.faults += [*unused.values(), *reading.unused_sounds(subject, played)]
    found.unreached = [key for key in unsaid if key not in unused]
    return found


def _by_their_causes(faults: list[Fault], subject: Subject) -> list[Fault]:
    """Two plays may part far from the line that makes them differ. Where it shows, name that."""
    causes = [*outside.clock_readings(subject), *outside.own_dice(subject)]
    differing = [fault for fault in faults if fault.kind.startswith("differs")]
    if differing:
        first = differing[0]
        remedy = "which a resume loses and an undo keeps: put it in the state"
        causes = [cause._replace(players=first.players, seed=first.seed) for cause in causes] or [
            first._replace(place=place, text=f"this changes the global {name}, {remedy}")
            for name, place in dict(outside.changed_globals(subject)).items()
        ]
    faults = [*(f for f in faults if not (causes and f in differing)), *causes]
    if any(fault.kind == "unfaithful aside" for fault in faults):
        return [fault for fault in faults if fault in causes or fault not in differing]
    if any(fault.kind == "differs on replay" for fault in faults):
        # Two plays that differ by themselves show nothing about secrets or restarts.
        return [fault for fault in faults if fault.kind not in ("leak", "differs on resume")]
    return faults


def examine(
    subject: Subject, company: Company, traced: bool, thorough: bool = True
) -> tuple[Trial, list[Fault]]:
    """One play, and its faults. It depends on no earlier play, so its seed repeats them."""
    trial, faults = first_play(subject, company, traced)
    if not faults:
        faults = misconduct(trial)
        if thorough and (differs := replay_fault(trial)):
            faults.append(differs)
        elif thorough and not any(fault.kind == "unfaithful aside" for fault in faults):
            faults += filter(None, [resume_fault(trial), sensor_fault(trial), *find_leaks(trial)])
    return trial, [*faults, *missing_sounds(trial)]


def _examine_quickly(
    subject: Subject, company: Company, seen: set[object], thorough: bool
) -> tuple[Trial, list[Fault]]:
    """Tracing is slow, so it is kept for a play that shows signs not yet `seen`."""
    trial, suspicions = examine(subject, company, not alarms_work(), thorough)
    if trial.sitting.traced:
        return trial, suspicions
    signs = {(fault.kind, fault.place, re.sub(r"\d+", "", fault.text)) for fault in suspicions}
    if signs <= seen:
        return trial, []
    trial, faults = examine(subject, company, traced=True)
    if faults:
        seen |= signs
    return trial, faults


def _lines_said(trial: Trial) -> Iterator[str]:
    for happening, _ in [*all_that_happened(trial), *trial.choices]:
        for say in happening.each.values() if isinstance(happening, PrivateNote) else [happening]:
            if isinstance(say, Say):
                yield say.line.key
