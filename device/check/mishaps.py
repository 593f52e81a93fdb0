"""Plays a game once, and names whatever goes wrong in that one play."""

import ast
import random
import re
import sys
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from device.check.company import Company, Hands
from device.check.faults import Fault
from device.check.heard import Happening, hear
from device.check.subject import Subject
from device.check.trial import Sitting, Trial
from device.library.alarm import Runaway
from device.library.savable import field_line
from device.library.tracer import Place
from device.simulators.bots import DeadEnd
from engine.cues import Ambience, Sound
from engine.narration.script import Say, ScriptError
from engine.scenes.context import SceneError

GAME_ERRORS = (Exception, SystemExit, Runaway)
# By what the error looks like.
REMEDIES = {
    r"^KeyError\(\d": "use .get, since a vote or a pick may lack any seat, and seats have gaps",
    r"'NoneType'": "allow for None, as from a press that is skipped or runs out of time",
    r"'Held'": "see whether the answer is a Held before you use it",
    r"^IndexError": "allow for a list that is short or empty, and for a die that counts from 1",
    r"^ZeroDivisionError|empty": "allow for nobody: a group may be empty, and a vote skipped",
    r"^NameError": "mend the name, or import it",
    r"": "allow here for every size of table, option, roll and missing answer",
}
_FOLLOWS_FROM_NO_AWAIT = re.compile(r"\bAsk\b|coroutine|neither an Ending")


def first_play(subject: Subject, company: Company, traced: bool) -> tuple[Trial, list[Fault]]:
    stopped = None
    with _dropped_coroutines() as dropped, fixed_chance(company.setup.seed):
        sitting = Sitting(subject, subject.fresh(), company, traced, {})
        trial = Trial(sitting, Hands(company), tries_saves=True)
        try:
            list(trial.run())
            # A wrong kind of value, in a blank or a pause, fails only when it is performed.
            for happening, place in all_that_happened(trial):
                trial.handling = place
                hear(happening, place)
        except GAME_ERRORS as error:
            stopped, trial.record = fault_for(error, trial), None
            traceback.clear_frames(error.__traceback__)

    forgotten = [
        Fault("forgotten await", place, f"{question.key!r} is never asked: put `await` before it")
        for question, place in trial.watch.unasked.items()
    ]
    text = "this never runs: await it, or if it is the next scene, return its name with no brackets"
    forgotten += [Fault("forgotten await", place, text) for place in dropped]
    if trial.watch.unsavable:
        state, unsavable = subject.game.state, trial.watch.unsavable
        declaring = (
            Path(file)
            for file, node in subject.nodes()
            if isinstance(node, ast.ClassDef) and node.name == state.__name__
        )
        file = next(declaring, subject.file)
        place = Place(str(file), field_line(file, state, unsavable.name))
        faults = [Fault("lost in a save", place, str(unsavable))]
        return trial, forgotten or faults
    if stopped and not (forgotten and _may_follow_from_no_await(stopped)):
        return trial, [stopped]
    return trial, forgotten


def all_that_happened(trial: Trial) -> Iterator[tuple[Happening, Place]]:
    """With each distinct aside once."""
    told = [passage for passage in trial.passages if not passage.aside]
    for passage in [*told, *trial.sitting.asides.values()]:
        yield from zip(passage.happenings, passage.places, strict=True)


def missing_sounds(trial: Trial) -> list[Fault]:
    found = (trial.sitting.subject.missing_sound(*use) for use in sounds_used(trial))
    return [fault for fault in found if fault]


def sounds_used(trial: Trial) -> Iterator[tuple[str, bool, Place]]:
    """Each one's name, whether it is an ambience, and the line that plays it."""
    for happening, place in all_that_happened(trial):
        if isinstance(happening, Sound | Ambience):
            yield str(happening.name), isinstance(happening, Ambience), place
        elif isinstance(happening, Say) and happening.lead_in:
            yield str(happening.lead_in), False, place


def places_in(error: BaseException, subject: Subject) -> list[Place]:
    """The game's own lines in the traceback. Python wraps a StopIteration that leaves a scene."""
    files = [str(file) for file in subject.files]
    first = error.__cause__ if isinstance(error.__cause__, StopIteration) else error
    return [
        Place(frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(first.__traceback__)
        if frame.f_code.co_filename in files
    ]


def fault_for(error: BaseException, trial: Trial) -> Fault:
    stack = places_in(error, trial.sitting.subject) or [trial.handling or trial.watch.guard.last]
    place, text = stack[-1], " ".join(str(error).split())
    if isinstance(error, Runaway):
        text = "this goes on for ever without asking anything: add a way out, or a question"
        return Fault("dead end", _loop_around(stack, trial.sitting.subject) or place, text)
    if isinstance(error, DeadEnd) or (isinstance(error, SceneError) and "without asking" in text):
        return Fault("dead end", place, text)
    if isinstance(error, ScriptError) and text.startswith("there is no line"):
        return Fault("missing line", place, text)
    ours = isinstance(error, ScriptError | SceneError)
    remedy = next(words for pattern, words in REMEDIES.items() if re.search(pattern, repr(error)))
    if any(frame.f_code.co_name == "_aside" for frame, _ in traceback.walk_tb(error.__traceback__)):
        remedy = "`recap` and `secrets` must work at every question, even before anything is dealt"
    return Fault("crash", place, text if ours else f"{type(error).__name__}: {text}: {remedy}")


@contextmanager
def fixed_chance(seed: int | str) -> Iterator[None]:
    """So that the seed repeats a fault even in a game that uses `random`."""
    before = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(before)


def _may_follow_from_no_await(fault: Fault) -> bool:
    return fault.kind == "dead end" or bool(_FOLLOWS_FROM_NO_AWAIT.search(fault.text))


def _loop_around(stack: list[Place], subject: Subject) -> Place | None:
    loops = [(file, node) for file, node in subject.nodes() if isinstance(node, ast.While)]
    for place in reversed(stack):
        for file, loop in reversed(loops):
            if file == place.file and loop.lineno <= place.line <= (loop.end_lineno or 0):
                return Place(file, loop.lineno)
    return None


@contextmanager
def _dropped_coroutines() -> Iterator[list[Place]]:
    """Afterwards, the list holds the place of each call to an `async def` that nothing awaited."""
    places: list[Place] = []
    depth = sys.get_coroutine_origin_tracking_depth()
    sys.set_coroutine_origin_tracking_depth(1)
    try:
        with warnings.catch_warnings(record=True, action="always") as caught:
            yield places
    finally:
        sys.set_coroutine_origin_tracking_depth(depth)
    for warning in caught:
        if origin := getattr(warning.source, "cr_origin", None):
            places.append(Place(*origin[0][:2]))
