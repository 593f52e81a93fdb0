"""The whole check: many plays at each size of table, their faults, and figures on their pace."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, count
from typing import Any, NamedTuple

from device.audio.speaker import SilentSpeaker
from device.check.lint import all_events, option_faults, trace_faults
from device.check.perturb import OriginalPlay, new_process_faults, perturbation_faults
from device.check.play import play
from device.check.scenario import Scenario, lucky_scenario, tidy_scenario, untidy_scenario
from device.check.subject import Fault, GameUnderCheck, SourceLine
from device.check.trace import AskedQuestion, Trace
from engine.cues import Sound
from engine.narration.narrator import Narrator
from engine.narration.script import Say
from engine.saves import Setup
from engine.scenes.directions import Pause

# Work is counted in events and not timed, so that a check always finds the same faults.
WORK_FOR_A_CHECK = 80_000
WORK_TO_START_A_PLAY = 25
LARGEST_TABLE_REPLAYED = 12
# How long people take cannot be known, so the pace assumes these.
SECONDS_OF_TALK = 30  # wherever the box waits for the big button
SECONDS_TO_PRESS = 3


class Pace(NamedTuple):
    presses: float  # for each player
    minutes: float  # of narration
    share: float  # narration, as a percentage of narration and the players' time together
    longest_wait: float  # seconds from an answer to the end of the next prompt


@dataclass
class CheckResults:
    faults: list[Fault] = field(default_factory=list)
    plays: int = 0
    sizes: set[int] = field(default_factory=set)
    endings: Counter[str] = field(default_factory=Counter)  # of the plays with fair dice
    paces: list[Pace] = field(default_factory=list)  # of the plays where nothing is skipped
    unreached: list[str] = field(default_factory=list)  # the keys of lines that no play said
    goes_round: SourceLine | None = None  # a question that keeps coming back if all are skipped

    def add(self, faults: Iterable[Fault], setup: Setup | None = None) -> None:
        """Keeps one fault of each kind for a line, however many plays show it."""
        for fault in faults:
            if not any((f.kind, f.line) == (fault.kind, fault.line) for f in self.faults):
                repeat = {"players": setup.players, "seed": setup.seed} if setup else {}
                self.faults.append(Fault(fault.kind, fault.line, fault.text, **repeat))


def survey(
    subject: GameUnderCheck,
    tables: Sequence[tuple[int, int]],
    options: Mapping[str, Any] | None = None,
    budgeted: bool = False,
    progress: Callable[[float], None] = lambda _: None,
) -> CheckResults:
    """Each of `tables` is a count of players and a seed, and is played in up to three scenarios.

    If `budgeted`, a long game gets through only some of them, and a short one gets more seeds.
    """
    found, game, work = CheckResults(), subject.game, 0
    names = [option.name for option in game.options]
    said = {"title", "menu", "about", *(f"{k}.{n}" for k in ("about", "option") for n in names)}
    further = ((size, seed + n * len(tables)) for n in count(1) for size, seed in tables)
    for number, (size, seed) in enumerate(chain(tables, further if budgeted else ()), 1):
        spent = work / WORK_FOR_A_CHECK if budgeted else 0
        if spent > 1 or (number > len(tables) and (spent > 0.4 or found.faults)):
            break
        progress(min(1.0, max(number / len(tables), spent)))
        found.sizes.add(size)
        tidy, lucky = tidy_scenario(game, size, seed, options), lucky_scenario(game, size, seed)
        rolled = False
        for scenario in (tidy, untidy_scenario(game, size, seed), lucky):
            # Replays of the largest tables would use up a long game's whole budget.
            affordable = work < 0.6 * WORK_FOR_A_CHECK and size <= LARGEST_TABLE_REPLAYED
            replays = not budgeted or not found.plays or affordable
            if scenario is lucky and not (rolled and replays):
                continue
            trace, sizes = _examine(subject, scenario, replays, found)
            found.plays += 1
            work += sum(WORK_TO_START_A_PLAY + each for each in sizes)
            rolled |= bool(trace.rolls)
            said.update(e.line.key for _, e in all_events(trace) if isinstance(e, Say))
            if trace.record and scenario is not lucky:
                found.endings[trace.record["outcome"]] += 1
            if trace.record and scenario is tidy and number <= len(tables):
                found.paces.append(_pace(subject, scenario.setup, trace))
            if trace.failure and trace.failure.kind == "dead end":
                return found  # A play that never ends is slow, and the next would be no different.
    if not found.faults:
        _skip_everything(subject, tidy_scenario(game, *tables[0], options), found)
    if not found.faults and subject.sources:
        found.add(new_process_faults(subject))
    found.add(option_faults(subject))
    found.unreached = [key for key in subject.script.lines if key not in said]
    return found


def _examine(
    subject: GameUnderCheck, scenario: Scenario, replays: bool, found: CheckResults
) -> tuple[Trace, list[int]]:
    """Adds one scenario's faults. Returns its trace, and the size of each play that it took."""
    trace = play(subject, scenario)
    faults = [*trace.faults, *trace_faults(subject, scenario.setup, trace)]
    # A forgotten await usually causes the failure that follows it.
    if trace.failure and not any(fault.kind == "forgotten await" for fault in faults):
        faults.append(trace.failure)
    original = OriginalPlay(subject, scenario, trace)
    if replays and trace.record and not trace.faults:
        faults += perturbation_faults(original)
    found.add(faults, scenario.setup)
    return trace, [trace.size(), *original.replayed]


def _skip_everything(subject: GameUnderCheck, scenario: Scenario, found: CheckResults) -> None:
    """Never ending is no fault here: some games rightly go on until somebody answers."""
    trace = play(subject, scenario._replace(chance_of_skipping=1))
    if trace.failure:
        found.add([trace.failure], scenario.setup)
    elif not trace.record:
        found.goes_round = trace.public[-1].line


def _pace(subject: GameUnderCheck, setup: Setup, trace: Trace) -> Pace:
    narrator = Narrator({})

    def seconds_of(event: object) -> float:
        """As `emberbox demo` times it."""
        speaker = SilentSpeaker()
        if isinstance(event, Say) and (speech := narrator.speech(event)).sentences:
            speaker.perform(0.0, speech)
        elif isinstance(event, Sound) and event.wait:
            speaker.perform(0.0, event)
        else:
            return event.seconds if isinstance(event, Pause) else 0.0
        return speaker.deadline

    narration = seconds_of(Say(subject.script.line(subject.loaded.about(setup.options)), {}))
    theirs, waits = 0.0, [0.0]
    events = [event for _, event in trace.events]
    for event, following in zip(events, [*events[1:], None], strict=True):
        if isinstance(event, AskedQuestion):
            theirs += event.seconds or (
                SECONDS_OF_TALK if "big" in event.shape else SECONDS_TO_PRESS
            )
            waits.append(0.0)
        elif not (isinstance(following, AskedQuestion) and following.quiet):
            waits[-1] += (seconds := seconds_of(event))
            narration += seconds if isinstance(event, Say) else 0
    presses = sum(map(len, trace.answers)) / setup.players
    return Pace(presses, narration / 60, 100 * narration / (narration + theirs or 1), max(waits))
