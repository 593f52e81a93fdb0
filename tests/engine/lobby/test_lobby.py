from random import Random

import pytest

from device.settings.values import Settings, Wiring, reference_wiring
from engine.cues import Glow
from engine.events import parse_input
from engine.reports import GameBegan, GamePutAway
from engine.startup import Welcome
from tests.engine.hosting.verbs import plug_in
from tests.support.parlour import parlour_game
from tests.support.players import Players


async def one_question(table, said):
    said.append(await table.yes_no("first"))


def at_menu(seats=5, **extras):
    table = Players(seats=seats, **extras)
    table.answer("lesson.offer", "1l")
    return table


def in_parlour(*scenes, **extras):
    table = at_menu(loaded_games=parlour_game(*scenes), **extras)
    table.choose("parlour")
    table.answer("join", "4r 2r big")
    table.answer("narration", "2r")
    return table


def setups(table):
    return [cue.setup for _, cue in table.witness.outputs if isinstance(cue, GameBegan)]


def test_the_lesson_is_learnt_by_doing_in_about_thirty_seconds():
    table = Players(seats=5)
    assert table.sounds == ["ready"]
    table.answer("lesson.offer", "3r")
    began = table.now
    table.press("big repeat 2stop")
    while "That is all." not in table.heard:
        table.step()
    assert table.now - began < 30
    assert table.listen() == "menu"
    assert not table.events("paused")


def test_nobody_is_trapped_in_the_lesson():
    table = Players(seats=5)
    table.press("1r")
    table.wait_for("menu")
    assert table.now < 120


def test_a_game_says_what_it_holds_before_anyone_joins_and_each_is_told_their_number():
    table = at_menu()
    table.choose("only-ones-left")
    assert table.listen() == "join"
    assert "sudden bangs" in table.heard
    table.answer("join", "5r 3r 1r big")
    assert "Player 5. Player 3. This game has no room for more." in table.heard
    assert {"note-1", "note-2"} <= set(table.sounds)
    table.answer("only-ones-left/option.bumps", "5l")
    table.answer("narration", "3l")
    [setup] = setups(table)
    assert (setup.seats, setup.options["bumps"], setup.short) == ((5, 3), False, True)


def test_an_option_in_the_settings_is_not_asked():
    table = at_menu(settings=Settings(options={"only-ones-left": {"bumps": False}}))
    table.choose("only-ones-left")
    table.answer("join", "1r 2r big")
    assert table.listen() == "narration"


def test_too_few_may_find_more_or_else_go_back():
    table = at_menu()
    table.choose("only-ones-left")
    table.answer("join", "1r big")
    table.answer("join", "big")
    assert table.listen() == "menu"
    assert "at least 2 players" in table.heard


def test_a_crowd_larger_than_the_box_chooses_its_number_and_plays_by_cards():
    table = at_menu()
    table.choose("invaders")
    table.choose(9)
    while not setups(table):
        table.press("1l")
    [setup] = setups(table)
    assert (setup.players, len(setup.seats), setup.options["cards"]) == (9, 5, True)


def test_a_role_goes_to_whoever_asks_for_it(mocker):
    mocker.patch("engine.lobby.game_setup.anyone_new", return_value=False)
    table = at_menu()
    table.choose("first-winter")
    table.press("1r 2r 3r big 1r")
    table.answer("role", "3r")
    table.listen()
    assert setups(table)[0].options == {"gm": 3}


def test_after_twenty_quiet_seconds_the_same_players_can_play_again_with_new_dice():
    table = in_parlour(one_question)
    table.press("2r big")
    table.wait_for("again")
    assert table.events("say")[-1]["t"] - table.events("end")[0]["t"] > 19.99
    table.press("4r big")
    table.listen()
    first, second = setups(table)
    assert (second.seats, second.seed) == (first.seats, first.seed + 1)


def test_a_game_put_away_can_be_taken_up_from_the_menu():
    table = in_parlour(one_question)
    table.press("2r")
    table.choose_in_stop("end", seat=2)
    table.press("2hold")
    table.choose("parlour")
    table.answer("resume-or-new", "1r")
    table.answer("roll-call", "big")
    table.answer("last", "big")
    assert table.record["answers"] == [True]


@pytest.mark.parametrize(("reply", "then"), [("1r", "roll-call"), ("1l", "lesson.offer")])
def test_an_interrupted_game_is_offered_at_start_up(reply, then):
    before = in_parlour(one_question)
    before.press("2r")
    table = Players(
        seats=5,
        loaded_games=parlour_game(one_question),
        opening=Welcome([before.save], [before.save]),
    )
    table.answer("resume", reply)
    assert table.listen() == then
    refused = any(isinstance(cue, GamePutAway) for _, cue in table.witness.outputs)
    assert refused == (reply == "1l")


def test_an_error_in_a_scene_returns_to_the_menu_with_the_game_kept():
    async def faulty(table, said):
        await table.yes_no("first")
        raise RuntimeError

    table = in_parlour(faulty, forgiving=True)
    table.press("2r")
    table.choose("parlour")
    table.answer("resume-or-new", "1r")
    table.answer("roll-call", "big")
    assert table.listen() == "first"
    assert "Something went wrong" in table.heard


@pytest.mark.parametrize("waking", ["knock", "big", "3l", "5r", "2stop", "repeat"])
def test_it_sleeps_after_ten_idle_minutes_and_anything_wakes_it(waking):
    table = at_menu()
    table.pass_time(595)
    assert table.listen() == "menu"
    table.pass_time(10)
    assert table.listen() == "asleep"
    assert [cue for _, cue in table.witness.outputs if isinstance(cue, Glow)][-1].level == 0
    table.press(waking)
    assert table.listen() == "lesson.offer"
    assert table.sounds.count("ready") == 2


def test_however_fast_it_runs_there_is_time_to_press_before_it_sleeps():
    table = at_menu()
    table.evening._room.speed = 10_000
    table.interrupt("1l")
    table.pass_time(0.8)
    assert "sleep" not in table.sounds
    table.pass_time(0.8)
    assert "sleep" in table.sounds


def test_it_does_not_sleep_in_a_game():
    table = in_parlour(one_question)
    table.pass_time(7200)
    assert table.listen() == "first"


def test_switching_off_takes_a_hold_and_then_stillness():
    table = at_menu()
    table.choose("_off")
    table.answer("off.confirm", "2hold")
    table.answer("off.hands-off")
    assert table.listen() is None
    assert table.evening.closed == "off"


def test_mashing_buttons_never_switches_it_off():
    random, table = Random(0), at_menu(loaded_games={})
    for _ in range(8000):
        table.make(parse_input(random.choice(["1r", "2r", "1l", "1hold", "2hold", "big", "1stop"])))
        table.pass_time(random.uniform(0, 2))
    assert "off.hands-off" in [entry["key"] for entry in table.events("ask")]
    assert not table.evening.closed


def test_a_gamepad_connected_in_the_lobby_can_answer_the_open_question():
    table = Players(settings=Settings(wiring=Wiring((), 0)))
    table.listen()
    assert "cannot find any handsets" in table.heard
    assert "shoulder buttons" in table.heard
    assert "ridged" not in table.heard
    plug_in(table, 1, wireless=True)
    table.sense()
    assert table.accepts == ["1r", "1l"]


def test_a_handset_that_cannot_signal_is_told_so_before_a_game_with_secrets():
    table = at_menu(settings=Settings(wiring=reference_wiring(2)))
    plug_in(table, 2, wireless=True, can_signal=False)
    table.choose("only-ones-left")
    table.press("1r 2r big 1r 1r")
    table.listen()
    assert "Player 2. Your handset cannot light up or buzz" in table.heard


def test_a_game_that_is_chosen_is_announced_by_its_motif():
    table = at_menu()
    assert "wolves" not in table.sounds
    table.choose("werewolf")
    assert table.listen() == "join"
    assert table.sounds.count("wolves") == 1
