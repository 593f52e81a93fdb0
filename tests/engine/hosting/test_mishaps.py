"""A game pad that comes or goes, a button that sticks."""

import pytest

from engine.events import ButtonStuck
from tests.engine.hosting.verbs import (
    FIRST,
    LAST,
    LONG,
    SECOND,
    TOLD,
    a_minute,
    a_story,
    afresh,
    at_menu,
    hear,
    marks,
    plug_in,
    report,
    spoken,
    times,
    two_questions,
    unplug,
)
from tests.support.parlour import parlour, parlour_game
from tests.support.players import Players


def test_a_dropped_pad_says_why_the_game_stopped_and_who_is_back():
    table = afresh(parlour(two_questions))
    unplug(table, 2, wireless=True)
    assert hear(table) == ["handset.dropped"]
    plug_in(table, 2, wireless=True)
    assert hear(table) == ["handset.dropped", "handset.back"]
    assert "Player 2." in table.heard
    table.press("1l")
    assert (table.listen(), marks(table)) == ("stop.menu", ["paused"])


def test_a_dropped_pad_stops_the_timer():
    table = parlour(a_minute)
    table.listen()
    table.pass_time(10)
    unplug(table, 2, wireless=True)
    table.pass_time(100)
    table.interrupt("big")
    table.wait_for("last")
    assert times(table, "answered")[0] - times(table, "resumed")[0] == pytest.approx(50, abs=0.01)


@pytest.mark.parametrize(("seat", "line"), [(2, "stuck.handset"), (None, "stuck.big")])
def test_news_of_a_stuck_button_waits_for_the_end_of_the_story_and_is_told_once(seat, line):
    table = parlour(a_story)
    report(table, ButtonStuck(seat))
    table.press("1r")
    assert hear(table) == [LONG, TOLD, line, FIRST, LAST]
    assert ("Player 2." in table.heard) == (seat == 2)


def test_in_the_lobby_a_stuck_button_is_reported_at_once():
    table = at_menu()
    report(table, ButtonStuck(2))
    assert hear(table) == ["stuck.handset"]


def test_a_pad_that_drops_in_the_lobby_stops_nothing():
    table = at_menu()
    unplug(table, 2, wireless=True)
    assert table.transcript == []


def test_a_pad_connected_in_the_lobby_can_answer_this_question_and_the_next():
    table = at_menu()
    plug_in(table, 7, wireless=True)
    assert table.accepts == [f"{seat}{side}" for seat in (1, 2, 3, 7) for side in "rl"]
    table.choose("_off")
    assert "7hold" in table.accepts


def start_with_secrets(*changes):
    loaded_games = parlour_game(two_questions, secrets=lambda table, notes: None)
    table = Players(seats=3, loaded_games=loaded_games)
    for change in changes:
        plug_in(table, 2, **change)
    table.answer("lesson.offer", "1l")
    table.choose("parlour")
    table.answer("join", "1r 2r big")
    table.answer("narration", "1r")
    return [line for line in hear(table) if line in ("buzzing", "cannot-signal")]


@pytest.mark.parametrize(
    ("changes", "warnings"),
    [
        ([{}], []),
        ([{"wireless": True}], ["buzzing"]),
        ([{"wireless": True, "can_signal": False}], ["cannot-signal"]),
        ([{"can_signal": False}, {"can_signal": True}], []),
    ],
)
def test_a_game_with_secrets_says_how_the_handsets_now_connected_will_tell_them(changes, warnings):
    assert start_with_secrets(*changes) == warnings


def test_a_game_that_fails_in_a_stop_leaves_nothing_open_in_the_transcript():
    async def scene(table, said):
        await table.yes_no("first")
        raise RuntimeError

    table = parlour(scene, forgiving=True)
    table.listen()
    table.choose_in_stop("skip")
    assert hear(table)[-1] == "trouble"
    assert marks(table) == ["ask first", "paused", "resumed", "answered first"]


def test_a_lobby_that_falls_asleep_in_a_stop_leaves_nothing_open_in_the_transcript():
    table = at_menu()
    table.interrupt("1stop")
    table.pass_time(700)
    assert marks(table) == ["paused", "resumed", "answered menu", "ask asleep"]


def test_on_waking_the_box_explains_the_buttons_of_a_pad_that_was_connected():
    table = at_menu()
    plug_in(table, 7, wireless=True)
    plug_in(table, 1, wireless=True)
    unplug(table, 2)
    unplug(table, 3)
    table.pass_time(700)
    table.press("big")
    assert "two-shoulders" in hear(table)
    assert "two-buttons" not in spoken(table)


def test_a_pad_connected_late_cannot_answer_for_those_who_have_joined():
    table = at_menu()
    table.choose("parlour")
    table.answer("join", "1r big")
    before = table.accepts
    plug_in(table, 7, wireless=True)
    assert table.accepts == before == ["1r", "1l"]


def test_one_fault_after_another_is_each_reported_before_the_next_question():
    table = afresh(parlour(two_questions))
    for _ in range(2):
        report(table, ButtonStuck(None))
        table.press("1r")
        table.listen()
    assert spoken(table) == ["stuck.big", SECOND, "stuck.big", LAST]


def test_a_fault_in_a_games_secrets_does_not_break_the_stop_for_a_dropped_pad():
    table = afresh(parlour(two_questions, secrets=lambda table, _: table.say("no-such-line")))
    unplug(table, 2, wireless=True)
    table.press("big")
    assert table.listen() == "first"
