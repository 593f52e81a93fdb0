"""The choices that are offered after a squeeze."""

from dataclasses import replace

import pytest

from device.settings.values import Settings
from engine.cues import Glow, Volume
from engine.reports import GamePutAway
from tests.engine.hosting.verbs import (
    FIRST,
    LONG,
    SECOND,
    TOLD,
    a_minute,
    a_story,
    afresh,
    at_menu,
    cues,
    hear,
    marks,
    sit_out,
    spoken,
    two_questions,
    two_votes,
    when_said,
)
from tests.support.parlour import answers, parlour, parlour_game
from tests.support.players import Players


def offered(table):
    """Squeezes, and steps through the menu until it comes round."""
    table.interrupt("1stop")
    table.press("1l" + " 1l" * 12)
    items = [key.removeprefix("stop.menu.") for key in hear(table) if key.startswith("stop.menu.")]
    return list(dict.fromkeys(items))


def a_secret(table, notes):
    table.whisper({1: True})
    table.pause(5)


def test_a_game_offers_every_choice_but_a_secret_that_it_does_not_have():
    usual = ["skip", "undo", "quieter", "louder", "where", "repeat", "sit-out", "end"]
    assert offered(parlour(two_questions)) == usual
    assert offered(parlour(two_questions, secrets=a_secret)) == [*usual[:4], "secret", *usual[4:]]


def test_the_lobby_offers_only_what_needs_no_game():
    assert offered(at_menu()) == ["quieter", "louder", "repeat", "menu"]


def test_from_the_lobby_the_stop_menu_leads_back_to_the_list_of_games():
    table = at_menu()
    table.choose("parlour")
    assert table.listen() == "join"
    table.choose_in_stop("menu")
    assert table.listen() == "menu"
    assert marks(table)[-4:] == ["paused", "resumed", "answered join", "ask menu"]


def test_the_offer_is_made_once_and_left_still_opens_the_menu_after_it():
    table = afresh(parlour(two_questions))
    table.interrupt("1stop")
    table.pass_time(600)
    assert spoken(table) == ["stop.offer"]
    assert table.accepts == ["1l", "2l", "3l", "big"]
    table.press("3l")
    assert table.listen() == "stop.menu"


def test_holding_big_in_a_stop_gives_the_offer_early():
    table = afresh(parlour(two_questions))
    table.interrupt("1stop repeat")
    assert spoken(table) == ["stop.offer"]


@pytest.mark.parametrize(
    ("item", "steps", "refusal"),
    [("quieter", [2, 1], "stop.quietest"), ("louder", [4, 5], "stop.loudest")],
)
def test_each_step_of_volume_chimes_until_there_is_no_further_to_go(item, steps, refusal):
    table = parlour(two_questions, settings=Settings(volume=3, ceiling=5))
    table.choose_in_stop(item)
    table.press("1r 1r")
    assert refusal in hear(table)
    assert [cue.step for cue in cues(table, Volume)] == steps
    assert table.sounds.count("chime") == 2


@pytest.mark.parametrize(
    ("secrets", "line"), [(a_secret, "stop.secret"), (lambda table, notes: None, "stop.no-secret")]
)
def test_the_table_is_told_whether_there_is_a_secret_to_look_at(secrets, line):
    table = parlour(two_questions, secrets=secrets)
    table.choose_in_stop("secret")
    assert hear(table).count(line) == 1


def test_a_secret_goes_dark_if_the_game_is_resumed_while_it_shows():
    table = parlour(two_questions, secrets=a_secret)
    table.choose_in_stop("secret")
    while table.peek(1) == "dark":
        assert table.step()
    table.interrupt("big")
    assert table.peek(1) == "dark"


def test_where_are_we_is_up_to_date_once_the_telling_is_over():
    table = parlour(two_questions)
    table.press("1r")
    afresh(table).choose_in_stop("where")
    assert "There have been 1 answers." in hear(table)


def test_where_are_we_says_so_when_the_game_has_nothing_to_tell():
    loaded_game = parlour_game(two_questions)["parlour"]
    silent = loaded_game._replace(game=replace(loaded_game.game, recap=None))
    table = Players("parlour", loaded_games={"parlour": silent})
    table.choose_in_stop("where")
    assert "stop.nothing-to-tell" in hear(table)


def test_hear_that_again_resumes_with_the_words_of_a_silence():
    table = afresh(parlour(a_minute))
    table.choose_in_stop("repeat")
    assert hear(table)[-1] == FIRST
    assert marks(table) == ["paused", "resumed"]


def test_hear_that_again_in_a_story_takes_up_the_line_that_was_cut():
    table = parlour(a_story)
    table.choose_in_stop("repeat")
    assert hear(table)[-3:] == [LONG, TOLD, FIRST]


def test_sitting_out_is_confirmed_and_resumes_the_game():
    table = afresh(parlour(two_questions))
    sit_out(table, 2)
    assert hear(table)[-3:] == ["stop.sit-out", "stop.sat-out", FIRST]
    assert when_said(table, FIRST) - when_said(table, "stop.sat-out") > 1


def test_left_backs_out_of_sitting_out():
    table = parlour(two_votes)
    table.choose_in_stop("sit-out")
    table.press("2l")
    assert table.listen() == "stop.menu"
    table.press("big 1r 3r")
    table.pass_time(15)
    assert table.listen() == "first"


@pytest.mark.parametrize(("inputs", "seconds"), [("1l", 0), ("", 16)])
def test_left_or_a_short_wait_backs_out_of_ending_the_game(inputs, seconds):
    table = parlour(two_questions)
    table.press("1r")
    table.choose_in_stop("end")
    assert table.listen() == "stop.end"
    table.press(inputs)
    table.pass_time(seconds)
    assert table.listen() == "stop.menu"
    table.press("big")
    assert hear(table)[-1] == SECOND
    table.press("1l")
    assert (answers(table), cues(table, GamePutAway)) == ([True, False], [])


def test_a_game_that_is_ended_tells_no_more_of_its_story():
    table = parlour(a_story)
    table.choose_in_stop("end")
    afresh(table).press("1hold")
    assert hear(table) == ["put-away"]
    assert cues(table, Glow)[-1].level == 0


def test_hear_that_again_leaves_the_question_open():
    table = afresh(parlour(two_questions))
    table.choose_in_stop("repeat")
    assert hear(table)[-2:] == ["stop.menu.repeat", FIRST]
    table.press("1r 1l")
    assert answers(table) == [True, False]
