"""What a window, a terminal or a bot is shown."""

import pytest

from device.settings.values import Settings
from tests.engine.hosting.verbs import (
    a_minute,
    a_story,
    afresh,
    at_menu,
    at_speed,
    plug_in,
    speaker_works,
    two_questions,
    unplug,
)
from tests.support.parlour import parlour


def shown(table):
    view = table.evening.view
    return view.question and view.question.key, view.listening, len(view.accepts)


def test_nothing_is_shown_as_open_until_the_story_and_the_prompt_are_over():
    table = parlour(a_story)
    assert (shown(table), table.evening.view.question_number) == ((None, False, 0), 0)
    while not table.evening.view.question:
        assert table.step()
    assert shown(table) == ("first", False, 0)
    table.listen()
    assert shown(table) == ("first", True, 6)


def test_nothing_is_shown_as_open_while_the_question_is_repeated():
    table = parlour(two_questions)
    table.press("repeat")
    assert shown(table) == ("first", False, 0)
    assert not table.evening.view.waits_for_people


def test_a_quiet_question_is_not_shown_as_open_while_a_press_would_be_a_double_tap():
    async def scene(table, said):
        await table.yes_no("first")
        await table.press("second", "right", quiet=True)

    table = parlour(scene)
    table.press("1r")
    assert shown(table) == ("second", False, 0)


def test_the_same_question_asked_again_has_a_new_number():
    async def scene(table, said):
        for _ in range(2):
            await table.yes_no("first")

    table = afresh(parlour(scene))
    before = table.evening.view.question_number
    table.press("1r")
    assert 0 < before < table.evening.view.question_number


@pytest.mark.parametrize(("scene", "waits"), [(two_questions, True), (a_minute, False)])
def test_it_waits_for_people_only_if_no_timer_will_close_the_question(scene, waits):
    view = afresh(parlour(scene)).evening.view
    assert (view.waits_for_people, view.timer is None) == (waits, waits)


def test_a_timer_is_shown_from_the_end_of_its_prompt_and_stands_still_in_a_stop():
    table = at_speed(2, a_minute)
    assert table.evening.view.timer is None
    table.listen()
    table.pass_time(5)
    assert table.evening.view.timer.seconds == 60
    assert table.evening.view.seconds_left(table.now) == pytest.approx(50)
    assert table.evening.view.seconds_left(table.now + 100) == 0
    table.interrupt("1stop")
    table.pass_time(100)
    assert table.evening.view.seconds_left(table.now) == pytest.approx(49, abs=0.1)
    assert table.evening.view.paused


def test_without_a_speaker_the_game_is_shown_as_paused_with_nothing_open():
    table = afresh(parlour(two_questions))
    assert (table.evening.view.paused, table.evening.view.speaker_works) == (False, True)
    speaker_works(table, False)
    assert (table.evening.view.paused, table.evening.view.speaker_works) == (True, False)
    assert shown(table) == ("first", False, 0)


def test_it_shows_who_is_playing_and_on_what():
    table = parlour(two_questions, players=3, settings=Settings(names={1: "Ann"}))
    unplug(table, 2)
    plug_in(table, 7, wireless=True)
    view = table.evening.view
    assert (view.seats, view.playing) == ((1, 2, 3, 4, 5, 7), {1, 3})
    assert (view.names, view.buzzing) == ({1: "Ann"}, {7})
    assert (view.in_game, at_menu().evening.view.in_game) == (True, False)
