"""Tries the parts of a game that no play runs: those for the lobby and the history."""

from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import partial
from itertools import product

from device.check.faults import Fault
from device.check.mishaps import GAME_ERRORS, places_in
from device.check.subject import Subject
from device.check.trial import Trial
from device.library.alarm import Alarm
from device.library.tracer import Place
from device.storage.history import named
from engine.scenes.options import Turnout


def summary_faults(trial: Trial) -> Iterator[Fault]:
    subject, summary = trial.sitting.subject, trial.sitting.loaded_game.game.summary
    if summary and (record := trial.record):
        remedy = "return a sentence for every record that an Ending can give"

        def tell() -> object:
            return summary(record, partial(named, {})).strip()[0]

        yield from _crash(subject, summary, tell, f"in `summary`, {remedy}")


def lobby_faults(subject: Subject) -> Iterator[Fault]:
    fewest, most = subject.game.players
    turnouts = product(range(fewest, most + 1), (False, True), (False, True))
    remedy = f"`ask_if` is given only {', '.join(Turnout._fields)}"
    for turnout, option in product(turnouts, subject.game.options):
        yield from _crash(subject, option.ask_if, partial(option.ask_if, Turnout(*turnout)), remedy)


def _crash(
    subject: Subject, function: object, call: Callable[[], object], remedy: str
) -> Iterator[Fault]:
    try:
        with Alarm(), redirect_stdout(None):
            call()
    except GAME_ERRORS as error:
        code = getattr(function, "__code__", None)
        written = Place(code.co_filename, code.co_firstlineno) if code else subject.at(1)
        place = [written, *places_in(error, subject)][-1]
        yield Fault("crash", place, f"{type(error).__name__}: {error}: {remedy}")
