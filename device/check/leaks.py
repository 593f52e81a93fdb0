"""Plays a game again with one secret changed. The first thing to differ must be a reveal."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from device.check.faults import Fault
from device.check.heard import RECORD, Difference, Heard, Put, first_difference
from device.check.mishaps import GAME_ERRORS, fixed_chance
from device.check.replays import Twin
from device.check.screens import is_for_screens_alone, on_screens_only
from device.check.trial import Secret, Trial
from device.check.variations import twins
from engine.scenes.dice import DiceThrow

SECRETS_TRIED = 4
CARDS_TRIED = 8


def find_leaks(trial: Trial, most: int | None = SECRETS_TRIED) -> list[Fault]:
    """Tries `most` of a finished play's secrets, or with None every one."""
    random = Random(trial.sitting.company.setup.seed)
    secrets = trial.secrets if most is None else _some(trial.secrets, most, random)
    if most is not None and any(map(is_for_screens_alone, trial.passages)):
        # Few changes to a deal leave all else the same up to a late clue, so more are tried.
        dealt = {throw for shuffle in trial.watch.shuffles for throw in shuffle.throws}
        cards = [secret for secret in trial.secrets if secret.source in dealt]
        secrets = [*secrets, *cards[:CARDS_TRIED]]
    with fixed_chance(trial.sitting.company.setup.seed):
        faults = [fault for secret in secrets for fault in _faults(trial, secret, random)]
        if trial.sitting.subject.mentions(r"\.(whisper\w*|tell)\("):
            rolls = _some(trial.open_rolls, SECRETS_TRIED - 1, random)
            faults += [_whispered(roll, next(twins(trial, roll, random))[1]) for roll in rolls]
    return [fault for fault in faults if fault]


def _some(secrets: list[Secret], most: int, random: Random) -> list[Secret]:
    """The first, the last, and others by key, so that a rare kind has as good a chance."""
    if len(secrets) <= most:
        return secrets
    keys = list(dict.fromkeys(secret.key for secret in secrets))
    others = [
        random.choice([secret for secret in secrets if secret.key == key])
        for key in random.choices(keys, k=max(0, most - 2))
    ]
    return list(dict.fromkeys([secrets[0], secrets[-1], *others]))


def _faults(trial: Trial, secret: Secret, random: Random) -> Iterator[Fault | None]:
    for changed, twin in twins(trial, secret, random):
        found = twin.difference(private_too=False)
        yield _leak(found, twin, f"{changed} {secret.key!r} (line {secret.place.line})")
        if isinstance(secret.source, DiceThrow) and trial.sitting.subject.mentions(r"\.tell\("):
            unlit = trial.sitting.subject.mentions("light=None")
            yield on_screens_only(twin, matters=unlit or found is not None)


def _leak(found: Difference | Fault | None, twin: Twin, changed: str) -> Fault | None:
    if not isinstance(found, Difference):
        return found
    place, remedy = found.place, "say it with table.reveal, or do the same whatever the secret"
    if [rest[0].what for rest in found if rest] == [RECORD, RECORD]:
        remedy = "reveal it first, leave it out, or list its field in the game's `disclosed`"
    elif all(rest and isinstance(rest[0].detail, Put) for rest in found):
        remedy = "put the same question to everyone, and count a secret group with table.only"
        if found.ours[0].detail.shape == found.theirs[0].detail.shape:
            remedy = "ask the same question, for as long, whatever the secret"
    elif any(rest and isinstance(rest[0].private, dict) for rest in found):
        remedy = "light the same seats whatever the secret, some steady and the rest blinking"
    elif any(rest and rest[0].reveal for rest in found):
        if not _given_away(found, twin):
            return None
        place = next(rest[0].place for rest in found if not rest[0].reveal)
    text = f"of two plays that differ only in {changed}, {found}: {remedy}"
    return Fault("leak", place, text)


def _given_away(found: Difference, twin: Twin) -> bool:
    """One play has come to a reveal. Is the other's put off by something that only it does?"""
    revealing, other = found if found.ours and found.ours[0].reveal else found[::-1]
    if not other or other[0].reveal:
        return False
    first = other[0]
    if any(one.what == first.what or (first.speech and one.key == first.key) for one in revealing):
        return False
    if any(one.reveal for one in other):
        return True
    if not _question_in(other):
        return False
    # After its question, does it come to a reveal and then to where the first play is?
    later = twin.next_passages()[other is found.theirs]
    words = next((one for one in later if one.speech), None)
    rejoins = _question_in(later) == _question_in(revealing) != _question_in(other)
    return bool(words and words.reveal and rejoins)


def _question_in(passage: list[Heard]) -> str:
    return next((one.key for one in passage if isinstance(one.detail, Put)), "")


def _whispered(roll: Secret, twin: Twin) -> Fault | None:
    """An open roll is never tried as a secret, so it must not be used as one."""
    with suppress(*GAME_ERRORS):
        for ours, theirs in twin.pairs():
            if first_difference(ours, theirs, private_too=False):
                return None
            if first_difference(ours, theirs, private_too=True):
                text = f"the roll {roll.key!r} is whispered and not announced: add secret=True"
                return Fault("open secret", roll.place, text)
    return None
