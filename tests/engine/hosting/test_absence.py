"""Someone sits out, or loses their handset."""

import pytest

from engine.reports import Asked
from tests.engine.hosting.verbs import (
    FIRST,
    HELP,
    SECOND,
    a_minute,
    afresh,
    cues,
    for_seat_two,
    forget,
    hear,
    marks,
    plug_in,
    sit_out,
    spoken,
    two_questions,
    two_votes,
    unplug,
)
from tests.support.parlour import answers, parlour


def test_a_question_for_someone_who_is_away_is_opened_to_all_once_and_never_reminded():
    table = afresh(parlour(for_seat_two))
    sit_out(table, 2)
    assert hear(table)[-2:] == [FIRST, "anyone"]
    assert table.accepts == ["1r", "1l", "2r", "2l", "3r", "3l"]
    forget(table).interrupt("1stop big")
    table.pass_time(500)
    assert spoken(table) == [FIRST]
    forget(table).press("1r")
    assert hear(table) == [SECOND, "anyone"]
    assert len(cues(table, Asked)[0].accepts) == 6


@pytest.mark.parametrize(("pressed", "counted"), [("1r", "2r"), ("3l", "3l")])
def test_a_stand_in_answers_as_the_player_who_is_away(pressed, counted):
    async def scene(table, said):
        said.append(str(await table.press("first", "right", "left", among=[2, 3])))

    table = parlour(scene)
    unplug(table, 2)
    sit_out(table, 3)
    table.press(pressed)
    assert answers(table) == [counted]


def test_nobody_stands_in_while_one_of_those_asked_is_here():
    async def scene(table, said):
        await table.yes_no("first", among=[2, 3])

    table = afresh(parlour(scene))
    unplug(table, 2)
    assert (hear(table), table.accepts) == ([], ["2r", "2l", "3r", "3l"])


def test_nobody_stands_in_at_a_secret_vote():
    table = afresh(parlour(two_votes))
    table.press("1r 3r")
    unplug(table, 2)
    table.answer("first")
    assert "anyone" not in spoken(table)


def test_with_everyone_away_a_vote_waits():
    table = afresh(parlour(two_votes, players=2))
    unplug(table, 1)
    unplug(table, 2)
    table.pass_time(15)
    assert marks(table) == []


def test_a_handset_that_is_plugged_in_again_is_waited_for_again():
    table = afresh(parlour(two_votes))
    unplug(table, 2)
    plug_in(table, 2)
    table.press("1r 3r")
    table.pass_time(15)
    assert (marks(table), spoken(table)) == ([], [])


def test_unplugging_the_one_who_is_asked_opens_the_question_at_once():
    table = afresh(parlour(for_seat_two))
    unplug(table, 2)
    assert hear(table) == ["anyone"]
    table.press("1l")
    assert hear(table) == ["anyone", "handset.unplugged", SECOND, "anyone"]
    assert "Player 2." in table.heard


def test_a_handset_unplugged_in_a_stop_is_allowed_for_when_the_game_goes_on():
    table = afresh(parlour(for_seat_two))
    table.interrupt("1stop")
    unplug(table, 2)
    table.interrupt("big")
    assert hear(table) == [FIRST, "anyone"]


def test_a_handset_that_is_not_in_the_game_comes_and_goes_unremarked():
    table = afresh(parlour(two_questions, players=2, seats=4))
    unplug(table, 3)
    unplug(table, 4, wireless=True)
    table.press("1r")
    assert hear(table) == [SECOND]


async def a_group(table, said):
    await table.gather("first", among=[1, 2])


async def a_quiet_tap(table, said):
    await table.press("first", "right", "big", quiet=True)


@pytest.mark.parametrize(
    ("scene", "seat", "lines"),
    [(a_group, 2, [HELP]), (a_group, 3, []), (a_quiet_tap, 2, []), (a_minute, 2, [])],
)
def test_the_way_on_is_explained_only_where_big_can_pass_over_who_is_away(scene, seat, lines):
    table = afresh(parlour(scene))
    unplug(table, seat)
    assert hear(table) == lines


def test_a_double_tap_on_sitting_out_does_not_come_back_in():
    table = afresh(parlour(two_votes))
    sit_out(table, 2)
    table.interrupt("2r")
    assert table.listen() == "first" and table.evening.view.holders[2].status == "sitting-out"
