"""A hold that breaks in on a question, or on the story before it."""

from engine.cues import StopSpeech
from tests.engine.hosting.verbs import (
    LONG,
    SECOND,
    afresh,
    cues,
    hear,
    marks,
)
from tests.support.parlour import answers, parlour


async def open_to_a_hold(table, said):
    table.say("long")
    said.append(str(await table.yes_no("first").or_hold([2])))
    said.append(str(await table.yes_no("second").or_hold([2])))


def test_a_hold_at_a_question_is_acknowledged_and_says_whose_it_was():
    table = afresh(parlour(open_to_a_hold))
    table.press("1hold 2l")
    assert table.sounds == ["refuse", "tap"]
    afresh(table).press("2hold")
    assert table.sounds == ["tap"]
    assert answers(table) == ["False", "Held(seat=2)"]


def test_a_hold_in_a_story_lets_it_finish_and_answers_only_the_next_question():
    table = parlour(open_to_a_hold)
    table.interrupt("2hold")
    assert (hear(table), cues(table, StopSpeech)) == ([LONG, SECOND], [])
    assert marks(table) == ["ask first", "answered first", "ask second"]


def test_in_a_story_a_tap_or_a_hold_from_another_seat_does_not_break_in():
    table = parlour(open_to_a_hold)
    table.interrupt("2r 1hold")
    assert (table.listen(), table.sounds) == ("first", [])


def test_a_seat_that_may_break_in_can_still_stop_the_game():
    table = afresh(parlour(open_to_a_hold))
    table.interrupt("2stop")
    assert marks(table) == ["paused"]
