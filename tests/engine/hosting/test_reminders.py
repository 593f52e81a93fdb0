"""Someone does not answer."""

import pytest

from tests.engine.hosting.verbs import (
    FIRST,
    afresh,
    at_speed,
    button,
    for_seat_two,
    forget,
    hear,
    marks,
    spoken,
    times,
    two_questions,
    two_votes,
    when_said,
)
from tests.support.parlour import answers, parlour


@pytest.mark.parametrize(
    ("scene", "speed", "patience"),
    [(two_votes, 1, 20), (for_seat_two, 1, 60), (for_seat_two, 4, 15), (two_votes, 100, 3)],
)
def test_a_reminder_comes_and_after_as_long_again_the_way_on(scene, speed, patience):
    table = at_speed(speed, scene)
    table.listen()
    asked = table.now
    forget(table).pass_time(patience + 0.001)
    assert hear(table) == ["reminder", FIRST]
    assert when_said(table, "reminder") == pytest.approx(asked + patience)
    assert "big" not in table.accepts
    reminded = table.now
    forget(table).pass_time(patience * 10)
    assert (spoken(table), marks(table)) == (["go-on-without"], [])
    assert when_said(table, "go-on-without") == pytest.approx(reminded + patience)
    assert "big" in table.accepts


def test_a_reminder_puts_the_question_in_full_though_it_had_grown_short():
    async def scene(table, said):
        table.say("first")
        table.say("first")
        await table.vote("first")

    table = afresh(parlour(scene))
    table.press("1r")
    table.pass_time(30)
    assert spoken(table) == ["reminder", FIRST]


def test_each_press_in_a_vote_puts_the_reminder_off():
    table = afresh(parlour(two_votes))
    table.pass_time(15)
    table.press("1r")
    table.pass_time(19)
    assert spoken(table) == []
    table.pass_time(1.5)
    assert spoken(table) == ["reminder"]


def test_a_vote_is_reminded_even_when_nobody_has_pressed():
    table = afresh(parlour(two_votes, players=1))
    table.pass_time(21)
    assert spoken(table)[0] == "reminder"


async def a_timed_question(table, said):
    await table.press("first", "right", among=[2], seconds=1000)


@pytest.mark.parametrize("scene", [two_questions, a_timed_question])
def test_nobody_is_missed_when_anyone_may_answer_or_a_timer_will(scene):
    table = afresh(parlour(scene))
    table.pass_time(900)
    assert spoken(table) == []


def test_big_does_not_go_on_without_someone_after_only_one_reminder():
    table = parlour(for_seat_two)
    table.pass_time(80)
    table.press("big")
    assert (table.listen(), table.sounds) == ("first", ["refuse"])


def test_going_on_without_someone_is_acknowledged_and_a_double_tap_goes_no_further():
    async def scene(table, said):
        await table.yes_no("first", among=[2])
        await table.go_on("second", quiet=True)

    table = parlour(scene)
    table.pass_time(150)
    table.interrupt("big big")
    assert (table.listen(), table.sounds) == ("second", ["tap"])


def test_someone_may_still_answer_after_the_way_on_is_offered():
    table = parlour(for_seat_two)
    table.pass_time(150)
    table.press("2l")
    assert table.accepts == ["2r", "2l"]
    table.press("2l")
    assert answers(table) == [False, False]


def test_a_timer_that_runs_out_leaves_nobody_sitting_out():
    table = parlour(a_timed_question, two_votes)
    table.answer("first")
    table.press("1r 3r")
    forget(table).pass_time(15)
    assert times(table, "answered") == []


async def for_two_of_three(table, said):
    await table.yes_no("first", among=[1, 2])
    await table.yes_no("second")


@pytest.mark.parametrize(
    ("scene", "presses", "still_in"),
    [
        (for_two_of_three, "", {1, 2, 3}),
        (two_votes, "", {1, 2, 3}),
        (two_votes, "1r", {1}),
        (for_seat_two, "", {1, 3}),
    ],
)
def test_going_on_sits_nobody_out_when_a_whole_group_was_only_talking(scene, presses, still_in):
    table = parlour(scene)
    table.press(presses)
    table.pass_time(150)
    table.press("big")
    assert (table.listen(), table.evening.view.company) == ("second", still_in)


def test_letting_go_of_the_left_that_ended_a_stop_does_not_go_on_without_anyone():
    table = parlour(two_votes)
    table.press("1r 2r")
    table.pass_time(60)
    table.interrupt("1stop")
    table.pass_time(2)
    button(table, 1, "left", True)
    table.pass_time(2.5)
    button(table, 1, "left", False)
    assert table.listen() == "first" and not table.evening.view.paused
