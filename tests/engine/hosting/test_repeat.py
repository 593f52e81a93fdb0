"""Holding big."""

import pytest

from tests.engine.hosting.verbs import (
    FIRST,
    HELP,
    LONG,
    SECOND,
    TOLD,
    a_story,
    afresh,
    for_seat_two,
    hear,
    spoken,
    times,
    two_questions,
)
from tests.support.parlour import parlour

WHERE = "There have been {} answers.".format


def test_holding_big_gives_the_question_and_the_help_by_turns():
    table = afresh(parlour(two_questions))
    table.press("repeat repeat repeat repeat")
    assert hear(table) == [FIRST, WHERE(0), HELP, FIRST] * 2
    assert table.sounds == ["tap"] * 4


def test_a_question_with_no_help_of_its_own_gets_the_help_for_its_kind():
    table = parlour(two_questions)
    table.press("1r repeat")
    afresh(table).press("repeat")
    assert hear(table) == [WHERE(1), "help.yes-no", SECOND]


def test_a_question_with_no_help_at_all_is_just_put_again():
    async def scene(table, said):
        await table.press("second", "right")

    table = parlour(scene)
    table.press("repeat")
    afresh(table).press("repeat")
    assert hear(table) == [WHERE(0), SECOND]


def test_a_question_that_has_grown_short_is_repeated_in_full():
    async def scene(table, said):
        table.say("first")
        table.say("first")
        await table.yes_no("first")

    table = parlour(scene)
    table.press("repeat")
    assert hear(table)[-2:] == ["First?", FIRST]


def test_a_list_is_repeated_at_the_option_that_it_has_reached():
    async def scene(table, said):
        await table.choose("list", [1, 2, 3])

    table = parlour(scene)
    table.press("1l")
    afresh(table).press("repeat")
    assert hear(table) == ["Which one?", "Number 2."]


def test_in_a_story_holding_big_starts_the_line_again():
    table = parlour(a_story)
    table.interrupt("repeat")
    assert spoken(table) == [LONG, LONG]
    assert hear(table) == [LONG, LONG, TOLD, FIRST]


def test_hearing_a_question_again_puts_its_reminder_off():
    table = afresh(parlour(for_seat_two))
    table.pass_time(50)
    table.press("repeat")
    table.pass_time(55)
    assert spoken(table) == [FIRST]


def test_a_timer_runs_on_and_ends_on_time_while_its_words_are_repeated():
    async def scene(table, said):
        await table.wait("long", 3)

    table = parlour(scene)
    table.press("repeat")
    table.wait_for("last")
    assert times(table, "answered")[0] - times(table, "ask")[0] == pytest.approx(3, abs=0.01)
