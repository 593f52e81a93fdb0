"""Late presses, and announcements that are out of date."""

import pytest

from tests.engine.hosting.verbs import afresh, at_menu, hear, plug_in, two_votes, unplug
from tests.support.parlour import answers, parlour
from tests.support.players import Players


async def a_long_second_question(table, said):
    said.append(await table.yes_no("first"))
    said.append(await table.yes_no("long"))


@pytest.mark.parametrize("late", [0.1, 0.9, 1.9, 2.8])
def test_a_neighbour_who_agrees_a_moment_late_answers_nothing(late):
    table = parlour(a_long_second_question)
    table.press("1r")
    table.pass_time(late)
    table.interrupt("2r")
    table.answer("long", "3l")
    assert answers(table) == [True, False]


@pytest.mark.parametrize(("seat", "after"), [(1, 1.0), (2, 3.2)])
def test_someone_who_knows_the_prompt_may_still_answer_during_it(seat, after):
    table = parlour(a_long_second_question)
    table.press("1r")
    table.pass_time(after)
    table.interrupt(f"{seat}r")
    assert answers(table) == [True, True]


def test_a_press_after_the_question_has_been_put_is_taken_however_soon():
    async def scene(table, said):
        said.append(await table.yes_no("first"))
        said.append(await table.yes_no("second"))

    table = parlour(scene)
    table.press("1r 2l")
    assert table.events("answered")[1]["t"] - table.events("answered")[0]["t"] < 2
    assert answers(table) == [True, False]


def test_a_change_of_vote_that_comes_too_late_does_not_answer_in_the_open():
    async def scene(table, said):
        await table.vote("first")
        said.append(await table.yes_no("long"))

    table = parlour(scene, players=2)
    table.answer("first", "1r 2r")
    table.pass_time(1)
    table.interrupt("1l")
    table.answer("long", "2r")
    assert answers(table) == [True]


def test_a_late_no_to_the_lesson_skips_no_game():
    table = Players(seats=5)
    table.press("1l")
    table.pass_time(1.9)
    table.interrupt("2l")
    table.listen()
    prompt = Players(seats=5)
    prompt.press("1l")
    prompt.listen()
    assert table.heard == prompt.heard


def test_the_box_is_quiet_soon_after_a_burst_of_joining_and_leaving():
    table = at_menu()
    table.choose("parlour")
    afresh(table)
    table.interrupt("2r " + "1r 1l " * 39 + "1r")
    ended = table.now
    table.listen()
    assert table.now - ended < 3
    assert "Player 2." in table.heard


def test_a_loose_lead_is_announced_once_and_not_after_it_is_mended():
    table = parlour(two_votes)
    for _ in range(20):
        unplug(table, 3)
        plug_in(table, 3)
        unplug(table, 2)
    table.answer("first", "1r 3r")
    assert hear(table).count("handset.unplugged") == 1
    assert "Player 3" not in table.heard


def test_once_a_player_is_back_nobody_else_may_answer_for_them():
    async def scene(table, said):
        await table.yes_no("first", among=[2])

    table = parlour(scene)
    unplug(table, 2)
    table.listen()
    plug_in(table, 2)
    assert table.accepts == ["2r", "2l"]


def test_a_pad_that_drops_during_a_stop_is_named():
    table = parlour(two_votes)
    table.interrupt("1stop")
    unplug(table, 3, wireless=True)
    table.pass_time(5)
    assert "handset.gone" in hear(table)
