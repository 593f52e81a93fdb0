"""Double taps, and presses that began before their question."""

import pytest

from tests.engine.hosting.verbs import (
    at_speed,
    button,
    marks,
    times,
)
from tests.support.parlour import answers, parlour


async def quiet_questions(table, said):
    said.append(str(await table.press("first", "right", "big", quiet=True)))
    said.append(str(await table.press("second", "right", quiet=True)))


@pytest.mark.parametrize("speed", [1, 10])
def test_a_question_is_not_announced_until_a_press_is_sure_to_be_taken(speed):
    table = at_speed(speed, quiet_questions)
    table.press("1r")
    assert marks(table) == ["ask first", "answered first"]
    table.listen()
    assert times(table, "ask")[1] - times(table, "answered")[0] >= 0.699
    table.press("1r")
    assert answers(table) == ["1r", "1r"]


def test_in_a_fast_game_only_the_same_finger_has_to_wait():
    table = at_speed(100, quiet_questions)
    table.press("big")
    table.listen()
    assert times(table, "ask")[1] - times(table, "answered")[0] < 0.1


def test_a_timer_starts_at_once_after_an_answer():
    async def scene(table, said):
        await table.yes_no("first")
        await table.wait("second", 5, quiet=True)

    table = parlour(scene)
    table.press("1r")
    assert times(table, "ask")[1] == times(table, "answered")[0]


def press_slowly_after(table, seconds):
    table.listen()
    table.pass_time(seconds)
    button(table, 1, "right", True)
    table.pass_time(1.5)
    button(table, 1, "right", False)


@pytest.mark.parametrize(("quiet", "taken"), [(True, True), (False, False)])
def test_a_press_that_spans_the_end_of_a_timer_counts_only_if_nothing_new_is_said(quiet, taken):
    async def scene(table, said):
        await table.wait("first", 5)
        await table.press("second", "right", quiet=quiet)

    table = parlour(scene)
    press_slowly_after(table, 4)
    assert table.listen() == ("last" if taken else "second")


def test_a_press_begun_in_a_vote_never_answers_what_follows_it():
    async def scene(table, said):
        await table.vote("first")
        await table.press("second", "right", quiet=True)

    table = parlour(scene)
    table.press("1r 2r 3r")
    press_slowly_after(table, 5)
    table.pass_time(5)
    assert table.listen() == "second"


async def a_question_and_a_tap(table, said):
    table.say("long")
    await table.yes_no("first", among=[2])
    await table.go_on("second", quiet=True)


def test_in_a_fast_game_a_double_tap_that_goes_on_without_someone_goes_no_further():
    table = at_speed(100, a_question_and_a_tap)
    table.pass_time(10)
    table.interrupt("big big")
    assert table.listen() == "second"


@pytest.mark.parametrize("inputs", ["big big", "1stop big big"], ids=["cuts", "resumes"])
def test_in_a_fast_game_a_double_tap_that_cuts_a_line_or_resumes_goes_no_further(inputs):
    async def scene(table, said):
        table.say("long")
        await table.go_on("long", quiet="stop" in inputs)

    table = at_speed(20, scene)
    table.interrupt(inputs)
    assert table.listen() == "long"
