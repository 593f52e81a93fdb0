"""Variants that the box remembers, and stories that it asks for by name."""

from dataclasses import replace

import pytest

from engine.narration.script import read_script
from engine.scenes.game import LoadedGame
from tests.engine.hosting.verbs import sit_out, unplug
from tests.engine.lobby.tables import finish, offers, switch_on, take
from tests.support.parlour import LINES, parlour_game
from tests.support.players import Players

POOLS = {
    "omen": ["A crow.", "A hare.", "A moth.", "An owl.", "A toad."],
    "truth": ["It was true.", "No lie."],
    "taught": {"text": ["The long way.", "Less long."], "short": ["One.", "Two.", "Three."]},
    "tale": {
        "text": ["{who:player}. What did {other:player} see?", "{who:player}. What was lost?"],
        "idea": ["Was it cold?", "Was it yours?", "Was it alive?"],
    },
    "recall": {"done": "Last time, you finished."},
}


def games(*scenes):
    game = replace(parlour_game(*scenes)["parlour"].game, players=(1, 32))
    return {"parlour": LoadedGame(game, read_script({**LINES, **POOLS}))}


async def two_omens(table, said):
    table.say("omen")
    await table.yes_no("first")
    table.say("omen")
    await table.yes_no("second")
    table.reveal("truth")
    table.say("taught")


def evening(store, names="Ann Bob"):
    table = take(switch_on(names, store, games(two_omens)))
    table.press("1r 2r big")
    offers(table)
    return table


def to_the_end(table):
    table.press("1r 1r big")
    table.wait_for("again")
    return table


def test_the_next_evening_goes_on_in_each_pool_and_recalls_the_last(store):
    first, second = to_the_end(evening(store)).heard, to_the_end(evening(store)).heard
    assert "A crow." in first and "A hare." in first and "Last time" not in first
    assert "Last time, you finished. A moth." in second and "An owl." in second


def test_strangers_are_not_told_of_last_time_and_are_taught_from_the_start(store):
    to_the_end(evening(store))
    table = take(switch_on("Cy Dee", store, games(two_omens)))
    table.press("1r 2r big 1l 1r")
    heard = to_the_end(table).heard
    assert "Last time" not in heard and "The long way." in heard


def test_a_resumed_game_says_the_same_thing_for_the_same_event(store):
    to_the_end(evening(store))
    table = evening(store)
    table.press("1r")
    assert table.listen() == "second" and "An owl." in table.heard
    resumed = Players(save=table.save, loaded_games=games(two_omens))
    assert resumed.listen() == "second" and "An owl." in resumed.heard


def test_a_line_that_was_never_heard_does_not_move_its_pool(store):
    table = evening(store)
    table.press("1r 1r")
    table.interrupt("1stop")
    table.press("1l")
    table.choose("end")
    table.press("1hold")
    table.listen()
    assert "truth" not in store.memory().games["parlour"].places


async def tales(table, said):
    for _ in range(4):
        await table.story("tale")
    await table.yes_no("first")


def teller(table):
    assert table.listen() == "tale"
    return table.evening.view.question.teller


def test_whoever_has_been_asked_least_is_asked_and_each_play_starts_further_round(store):
    for expected in ([1, 2, 3, 1], [2, 3, 1, 2]):
        table = take(switch_on("", store, games(tales), seats=3))
        table.press("1r 2r 3r big")
        while table.listen() != "tale":
            table.press("1l")
        asked = []
        for _ in range(4):
            asked.append(teller(table))
            table.press("big")
        assert asked == expected
        finish(table)


@pytest.mark.parametrize(("presses", "asked"), [("1l", 2), ("1l 2l 3l", 1), ("2l", 1), ("1r", 1)])
def test_only_the_one_who_is_asked_passes_it_on_with_left(presses, asked):
    table = Players("parlour", 3, loaded_games=games(tales))
    table.press(presses)
    assert teller(table) == asked and table.accepts == ["big"]
    last = table.events("say")[-1]["text"]
    assert last.startswith(f"Player {asked}. What did") and f"player {asked}" not in last


def test_holding_big_at_a_story_gives_a_new_idea_each_time():
    table = Players("parlour", 3, loaded_games=games(tales))
    table.press("repeat repeat big repeat")
    table.listen()
    ideas = [entry["text"] for entry in table.events("say") if entry["text"].startswith("Was")]
    assert ideas == POOLS["tale"]["idea"]


def test_a_story_is_not_put_or_passed_to_someone_who_has_gone():
    table = Players("parlour", 4, loaded_games=games(tales))
    table.listen()
    sit_out(table, 1)
    assert teller(table) == 2 and "Player 1. What" not in table.heard.rpartition("either")[2]
    unplug(table, 3)
    table.press("2l")
    assert teller(table) == 4


def test_a_game_that_was_put_away_goes_on_with_the_next_idea(store):
    table = take(switch_on("", store, games(tales), seats=2))
    table.press("1r 2r big 1l repeat")
    table.listen()
    table.choose_in_stop("end")
    table.press("1hold")
    take(table).press("1r big repeat")
    table.listen()
    ideas = [entry["text"] for entry in table.events("say") if entry["text"].startswith("Was")]
    assert ideas == POOLS["tale"]["idea"][:2]
