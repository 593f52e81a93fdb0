from dataclasses import dataclass, field

import pytest

from engine import Ending, Game, Interruption
from engine.narration.script import read_script
from engine.scenes.game import LoadedGame
from tests.support.players import Players

LINES = dict.fromkeys(["title", "menu", "about", "who", "last", "speak"], "Press.")


@dataclass
class Camp:
    silent: list[int] = field(default_factory=lambda: [2, 3])
    gathered: list[int] = field(default_factory=list)


async def speak(table, camp, seat):
    await table.go_on("speak")
    camp.silent.remove(seat)


async def night(table, camp):
    await table.go_on("last")
    return Ending("done", silent=camp.silent, gathered=camp.gathered)


def sit_down(grave=False, during=None, **more):
    async def day(table, camp):
        camp.gathered = await table.gather("who", grave=grave)
        return night

    game = Game(
        id="camp",
        title="Camp",
        players=(3, 3),
        state=Camp,
        scenes=[day, night],
        outcomes=["done"],
        interruption=Interruption(speak, lambda camp: camp.silent, during or [day]),
    )
    loaded_games = {"camp": LoadedGame(game, read_script(LINES))}
    return Players(None if more else "camp", 3, loaded_games=loaded_games, **more)


def finish(table):
    table.answer("last", "big")
    table.listen()
    return table.record["silent"], table.record["gathered"]


def test_the_question_is_put_again_and_keeps_who_had_pressed():
    table = sit_down()
    table.answer("who", "1r 2hold")
    table.answer("speak", "big")
    table.answer("who", "2r 3hold")
    table.answer("speak", "big")
    table.answer("who", "big")
    assert finish(table) == ([], [1, 2])


def test_nobody_breaks_in_on_an_interruption_or_in_another_scene():
    table = sit_down()
    table.answer("who", "2hold")
    table.answer("speak", "3hold big")
    table.answer("who", "big")
    table.press("3hold")
    assert finish(table) == ([3], [])


def test_a_hold_that_answers_the_question_is_no_interruption():
    table = sit_down(grave=True)
    table.answer("who", "2hold big")
    assert finish(table) == ([2, 3], [2])


def test_a_game_resumes_within_an_interruption():
    table = sit_down()
    table.answer("who", "2hold")
    table.listen()
    table = sit_down(save=table.save)
    table.answer("speak", "big")
    table.answer("who", "1r big")
    assert finish(table) == ([3], [1])


def test_an_interruption_must_name_scenes_of_the_game():
    with pytest.raises(ValueError, match="during"):
        sit_down(during=[speak])
