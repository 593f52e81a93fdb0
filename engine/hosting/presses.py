"""The one place that decides what a press means. It changes nothing: the host acts on it."""

from enum import Enum, auto
from math import inf

from engine.cues import Speech
from engine.events import BIG, REPEAT, AnyPress, Input, ListChoice, SlowTap
from engine.hosting.open_question import OpenQuestion
from engine.hosting.question_runner import QuestionRunner
from engine.scenes.questions import Question

LONG_PRESS = 1.0


class PressMeaning(Enum):
    NOTHING = auto()
    REFUSED = auto()
    ANSWER = auto()
    BREAK_IN = auto()
    CUT_SPEECH = auto()
    GO_ON_WITHOUT = auto()
    PASS = auto()
    REPEAT = auto()
    STOP = auto()
    RESUME = auto()


def meaning_of(press: AnyPress, now: float, runner: QuestionRunner, stopped: bool) -> PressMeaning:
    """`runner` is the one that is speaking: the stop menu's, if the game is `stopped`."""
    pressed, pending, coming = press.input, runner.pending, runner.run.question
    accepted = pending is not None and pending.accepts(pressed)
    breaks_in = bool(coming and pressed.gesture == "hold" and pressed.seat in coming.holders)
    if pressed.gesture == "stop" and not accepted:
        return PressMeaning.STOP
    if pressed == REPEAT and not accepted:
        return PressMeaning.REPEAT
    if runner.room.double_taps.ignores(press, now):
        return PressMeaning.NOTHING
    if breaks_in and not _began_in_secret(press, runner):
        return PressMeaning.BREAK_IN
    if _would_tell_a_vote(press, runner):
        return PressMeaning.NOTHING
    if pressed == BIG and stopped and not accepted:
        return PressMeaning.RESUME
    if pending and pending.can_go_on_without and _means_go_on(press, now, pending):
        return PressMeaning.GO_ON_WITHOUT
    if _is_late(press, runner, coming):
        return PressMeaning.NOTHING
    speech = runner.cue_queue.current
    # No question is open during the story before it, so there big only cuts the line.
    if pressed == BIG and isinstance(speech, Speech) and not accepted:
        return PressMeaning.NOTHING if speech.protected else PressMeaning.CUT_SPEECH
    if pending is None or press.began < pending.opened_at:
        return PressMeaning.NOTHING
    if pending.question.may_pass and pressed == Input("left", pending.question.teller):
        return PressMeaning.PASS
    if accepted:
        return PressMeaning.ANSWER
    if pressed.gesture != "knock" and pending.question.awaited() and not runner.cue_queue.busy:
        return PressMeaning.REFUSED
    return PressMeaning.NOTHING


def _began_in_secret(press: AnyPress, runner: QuestionRunner) -> bool:
    """Whether this hold may really be a slow vote. A phone's late hold has `began` at -inf."""
    is_open = bool(runner.pending and runner.pending.question.secret)
    return is_open or -inf < press.began < runner.room.double_taps.secret_ended_at


def _would_tell_a_vote(press: AnyPress, runner: QuestionRunner) -> bool:
    """Whether acting on this press would reveal a vote.

    Left becomes a hold after one second and right after two, so the timing of a hold shows which
    button it was. In a vote, holds are ignored and the release (a `SlowTap`) counts instead.
    """
    voting = bool(runner.pending and runner.pending.question.everyone_answers)
    if isinstance(press, SlowTap):
        return not voting
    is_a_hold = press.seat and press.input.gesture in ("hold", "big")
    return bool(is_a_hold) and (voting or press.began < runner.room.double_taps.secret_ended_at)


def _means_go_on(press: AnyPress, now: float, pending: OpenQuestion) -> bool:
    """Big means go on. So does a long press by one who has voted, as a box may have no big."""
    voted = press.seat and pending.question.has_vote_from(press.seat)
    is_long = isinstance(press, SlowTap) or now - press.began >= LONG_PRESS
    # One that began earlier is the hold that ended a stop, which is only now being let go.
    return press.began >= pending.opened_at and (press.input == BIG or bool(voted and is_long))


def _is_late(press: AnyPress, runner: QuestionRunner, coming: Question | None) -> bool:
    """Whether the press was meant for the last question. Never, once the new one is spoken."""
    if isinstance(press, ListChoice) or (runner.pending and runner.pending.announced):
        return False
    return runner.room.double_taps.is_late(press, (coming or Question).late_for)
