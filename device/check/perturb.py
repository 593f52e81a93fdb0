"""Replays a game with one thing changed. `PERTURBATIONS` says what must then stay the same."""

import json
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, TypeVar

from device.check import compare
from device.check.play import play
from device.check.scenario import Scenario, tidy_scenario
from device.check.subject import Fault, GameUnderCheck, SourceLine
from device.check.trace import RandomDraw, SecretBallot, Trace
from device.errors import UserError
from device.library.loading import load_one
from engine.events import Input, Seat
from engine.scenes.directions import LightsOnlyMarker

Secret = TypeVar("Secret", RandomDraw, SecretBallot)
SECRETS_TRIED = 3  # of each sort, in one play
# A hash seed and a time zone for each fresh process.
PROCESSES = (("1", "UTC"), ("2", "AAA+11"), ("3", "BBB-13"))
PLAYS_A_PROCESS = 4


class OriginalPlay:
    """A finished play, which the perturbations repeat."""

    def __init__(self, subject: GameUnderCheck, scenario: Scenario, trace: Trace) -> None:
        self.subject, self.scenario, self.trace = subject, scenario, trace
        self.random = Random(scenario.setup.seed)
        self.replayed: list[int] = []  # the size of each replay

    def replay(self, answers: list[list[Input]] | None = None, **changes: Any) -> Trace:
        scenario = self.scenario._replace(**changes)
        trace = play(self.subject, scenario, self.trace, answers)
        self.replayed.append(trace.size())
        return trace

    def sample(self, secrets: Sequence[Secret]) -> list[Secret]:
        """The first, the last, and one drawn by key, so that a rare key is as likely."""
        if len(secrets) <= SECRETS_TRIED:
            return list(secrets)
        key = self.random.choice(sorted({one.key for one in secrets}))
        return [secrets[0], secrets[-1], self.random.choice([s for s in secrets if s.key == key])]


class Replay(NamedTuple):
    change: str  # completes "of two plays..."
    trace: Trace
    cause: SourceLine | None = None  # the line to blame, if not the one where the plays differ


def rerun(original: OriginalPlay) -> Iterator[Replay]:
    """As after an undo: the game's globals are as the first play left them."""
    yield Replay("with the same dice and answers", original.replay(random_seed=1))


def resume(original: OriginalPlay) -> Iterator[Replay]:
    if original.trace.scenes:
        scene = original.random.randint(1, original.trace.scenes)
        yield Replay("of which one was resumed from a save", original.replay(restart_at=scene))


def no_sensor(original: OriginalPlay) -> Iterator[Replay]:
    if original.scenario.feels_knocks:
        yield Replay("with and without a knock sensor", original.replay(feels_knocks=False))


def all_screens(original: OriginalPlay) -> Iterator[Replay]:
    if any(isinstance(event, LightsOnlyMarker) for _, event in original.trace.events):
        yield Replay("with lights and with phones", original.replay(all_screens=True))


def other_open_roll(original: OriginalPlay) -> Iterator[Replay]:
    if original.trace.private:
        for roll in original.sample([one for one in original.trace.rolls if not one.result.secret]):
            change = f"that differ only in the roll {roll.key!r}"
            yield Replay(change, _with_another_face(original, roll), roll.line)


def other_secret_roll(original: OriginalPlay) -> Iterator[Replay]:
    rolls, face = [one for one in original.trace.rolls if one.result.secret], original.scenario.face
    for roll in original.sample(rolls):
        yield Replay(_only("the secret roll", roll), _with_another_face(original, roll))
        # Exchanging two faces keeps their total, so it finds what leaks after that is revealed.
        ours = roll.result
        alike = (
            one.result for one in rolls if (one.key, one.result.sides) == (ours.key, ours.sides)
        )
        if others := [throw for throw in alike if face(throw) != face(ours)]:
            other = original.random.choice(others)
            trace = original.replay(faces={ours: face(other), other: face(ours)})
            yield Replay(_only("the order of the rolls", roll), trace)


def other_cards(original: OriginalPlay) -> Iterator[Replay]:
    shuffles = original.trace.shuffles
    for shuffle in original.sample([one for one in shuffles if one.result]) * 2:
        cards = shuffle.result
        one = original.random.randrange(len(cards))
        if unlike := [other for other, card in enumerate(cards) if card != cards[one]]:
            number = next(n for n, each in enumerate(shuffles) if each is shuffle)
            trace = original.replay(exchange=(number, one, original.random.choice(unlike)))
            yield Replay(_only("two cards of", shuffle), trace)


def other_votes(original: OriginalPlay) -> Iterator[Replay]:
    answers, random = original.trace.answers, original.random
    for ballot in original.sample(original.trace.ballots):
        cast: dict[Seat, list[tuple[int, str]]] = {}
        for turn in ballot.turns:
            for gesture, seat in answers[turn]:
                cast.setdefault(seat, []).append((turn, gesture))
        if not cast:
            continue
        voter = random.choice(list(cast))
        turn, _ = random.choice(cast[voter])
        turned = [_opposite(one) if one.seat == voter else one for one in answers[turn]]
        trace = original.replay([*answers[:turn], turned, *answers[turn + 1 :]])
        yield Replay(_only("one vote on", ballot), trace)
        # Exchanging two votes keeps the count, so it finds what leaks after that is revealed.
        alike = (seat for seat in cast if len(cast[seat]) == len(cast[voter]))
        if others := [seat for seat in alike if cast[seat] != cast[voter]]:
            other = random.choice(others)
            swap, swapped = {voter: other, other: voter}, list(answers)
            for turn in ballot.turns:
                swapped[turn] = [Input(g, swap.get(seat, seat)) for g, seat in answers[turn]]
            yield Replay(_only("who cast which vote on", ballot), original.replay(swapped))


SECRECY = (compare.leak, compare.left_out_of_secrets)
DEALING = (*SECRECY, compare.told_to_screens_only)
# Each way to change a play, and the comparisons that the two traces must then pass.
PERTURBATIONS: dict[Callable[[OriginalPlay], Iterator[Replay]], Sequence[compare.Comparison]] = {
    rerun: [compare.differs_on_replay],
    resume: [compare.differs_on_resume],
    no_sensor: [compare.needs_a_sensor],
    all_screens: [compare.unheard_with_screens],
    other_open_roll: [compare.open_secret],
    other_secret_roll: DEALING,
    other_cards: DEALING,
    other_votes: SECRECY,
}


def perturbation_faults(original: OriginalPlay) -> Iterator[Fault]:
    for perturb, comparisons in PERTURBATIONS.items():
        for change, trace, cause in perturb(original):
            found = [
                fault._replace(
                    line=cause or fault.line, text=f"of two plays {change}, {fault.text}"
                )
                for comparison in comparisons
                if (fault := comparison(original.trace, trace))
            ]
            yield from found or filter(None, [trace.failure])
            if found and perturb is rerun:
                return  # A game that differs by itself would fail every other comparison too.


def new_process_faults(subject: GameUnderCheck) -> Iterator[Fault]:
    """Python orders a set of strings differently each time it starts, so compare fresh starts."""
    children = [
        subprocess.Popen(
            [sys.executable, "-m", __name__, str(subject.file)],
            env=os.environ | {"PYTHONHASHSEED": hash_seed, "TZ": zone},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
        )
        for hash_seed, zone in PROCESSES
    ]
    outputs = [child.communicate()[0] for child in children]
    if any(child.returncode for child in children):
        raise UserError(f"{subject.file}: it could not be played in a new process: see above")
    first, *others = map(pickle.loads, outputs)
    for ours, theirs in (pair for other in others for pair in zip(first, other, strict=True)):
        if fault := compare.differs_in_a_new_process(ours, theirs):
            yield fault._replace(text=f"of two plays with a restart between, {fault.text}")
            return


def _with_another_face(original: OriginalPlay, roll: RandomDraw) -> Trace:
    throw = roll.result
    others = original.random.randrange(throw.sides - 1)
    return original.replay(
        faces={throw: (original.scenario.face(throw) + others) % throw.sides + 1}
    )


def _only(what: str, secret: RandomDraw | SecretBallot) -> str:
    return f"that differ only in {what} {secret.key!r} (line {secret.line.number})"


def _opposite(pressed: Input) -> Input:
    return Input("left" if pressed.gesture == "right" else "right", pressed.seat)


def _portable_traces(subject: GameUnderCheck) -> Iterator[Trace]:
    """A few plays, with only their entries, and none of the game's own objects in those."""
    fewest, most = subject.game.players
    for seed in range(PLAYS_A_PROCESS):
        trace = play(subject, tidy_scenario(subject.game, min(most, fewest + seed % 2), seed))
        portable = Trace()
        portable.public, portable.private = (
            [e._replace(detail=json.dumps(e.detail, sort_keys=True, default=str)) for e in entries]
            for entries in (trace.public, trace.private)
        )
        yield portable


if __name__ == "__main__":
    file = Path(sys.argv[1])
    pickle.dump(list(_portable_traces(GameUnderCheck(file, load_one(file)))), sys.stdout.buffer)
