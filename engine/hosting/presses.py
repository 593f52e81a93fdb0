"""The one place that decides what a press means. It changes nothing: the host acts on it."""

from enum import Enum, auto
from math import inf

from engine.cues import Speech
from engine.events import BIG, REPEAT, AnyPress, Chose, SlowTap
from engine.hosting.asking import Asking
from engine.hosting.stage import Stage
from engine.scenes.questions import Question

LONG_PRESS = 1.0


class Meaning(Enum):
    NOTHING = auto()
    REFUSED = auto()
    ANSWER = auto()
    BREAK_IN = auto()
    CUT_SPEECH = auto()
    GO_ON_WITHOUT = auto()
    REPEAT = auto()
    STOP = auto()
    RESUME = auto()


def meaning_of(press: AnyPress, now: float, stage: Stage, stopped: bool) -> Meaning:
    """`stage` is the one that has the room's ear: the stop menu's, if the game is `stopped`."""
    pressed, asking, coming = press.input, stage.asking, stage.run.question
    accepted = asking is not None and asking.accepts(pressed)
    breaks_in = bool(coming and pressed.gesture == "hold" and pressed.seat in coming.holders)
    if pressed.gesture == "stop" and not accepted:
        return Meaning.STOP
    if pressed == REPEAT and not accepted:
        return Meaning.REPEAT
    if now < stage.room.echoes.ends([pressed]):
        return Meaning.NOTHING
    if breaks_in and not _began_in_secret(press, stage):
        return Meaning.BREAK_IN
    if _would_tell_a_vote(press, stage):
        return Meaning.NOTHING
    if pressed == BIG and stopped and not accepted:
        return Meaning.RESUME
    if asking and asking.can_go_on_without and _means_go_on(press, now, asking):
        return Meaning.GO_ON_WITHOUT
    if _is_late(press, stage, coming):
        return Meaning.NOTHING
    speech = stage.performer.current
    # Over a remark or a warning, big still answers, as the question has been heard.
    answers = accepted and (stage.performer.remarking or (coming and coming.press_cuts_speech))
    if pressed == BIG and isinstance(speech, Speech) and not answers:
        return Meaning.NOTHING if speech.protected else Meaning.CUT_SPEECH
    if asking is None or press.began < asking.opened_at:
        return Meaning.NOTHING
    if accepted:
        return Meaning.ANSWER
    if pressed.gesture != "knock" and asking.question.awaited() and not stage.performer.busy:
        return Meaning.REFUSED
    return Meaning.NOTHING


def _began_in_secret(press: AnyPress, stage: Stage) -> bool:
    """A phone makes no hold in a secret question, and does not say when an earlier one began."""
    is_open = bool(stage.asking and stage.asking.question.secret)
    return is_open or -inf < press.began < stage.room.echoes.secret_ended_at


def _would_tell_a_vote(press: AnyPress, stage: Stage) -> bool:
    """Left becomes a hold after one second and right after two, so a vote waits for the release."""
    voting = bool(stage.asking and stage.asking.question.kind == "vote")
    if isinstance(press, SlowTap):
        return not voting
    is_a_hold = press.seat and press.input.gesture in ("hold", "big")
    return bool(is_a_hold) and (voting or press.began < stage.room.echoes.secret_ended_at)


def _means_go_on(press: AnyPress, now: float, asking: Asking) -> bool:
    """With no big button, a long press of either button does it, from someone who has voted."""
    question = asking.question
    voted = question.kind == "vote" and press.seat and press.seat not in question.awaited()
    is_long = isinstance(press, SlowTap) or now - press.began >= LONG_PRESS
    return press.input == BIG or bool(voted and is_long)


def _is_late(press: AnyPress, stage: Stage, coming: Question | None) -> bool:
    """Once the question has been put, every press is taken."""
    if isinstance(press, Chose) or (stage.asking and stage.asking.announced):
        return False
    return stage.room.echoes.is_late(press, (coming or Question).late_for)
