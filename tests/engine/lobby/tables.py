"""A lobby with a game for anybody and a game for two, and the verbs that its tests share."""

from dataclasses import replace

from device.settings.values import Settings, reference_wiring
from engine.narration.script import read_script
from engine.reports import GameBegan
from engine.scenes.game import LoadedGame
from engine.startup import Welcome
from tests.support.parlour import LINES, parlour_game
from tests.support.players import Players


async def one_question(table, said):
    said.append(await table.yes_no("first"))


def games(*scenes, **declared):
    game = parlour_game(*scenes or [one_question], **declared)["parlour"].game
    script = read_script({**LINES, "option": {each.name: "Well?" for each in game.options}})
    sizes = {"six": (6, 9), "duet": (2, 2), "parlour": (1, 32)}
    return {id: LoadedGame(replace(game, id=id, players=sizes[id]), script) for id in sizes}


def switch_on(names="", store=None, loaded_games=None, seats=5):
    """As `emberbox run` does, it offers what the store has."""
    saves = store.unfinished() if store else []
    shelved = [save for save, put_away in saves if put_away]
    playing = [save for save, put_away in saves if not put_away]
    return Players(
        settings=Settings(reference_wiring(seats), names=dict(enumerate(names.split(), 1))),
        loaded_games=loaded_games or games(),
        opening=Welcome(shelved, playing),
        store=store,
    )


def take(table, game="parlour"):
    if table.listen() == "lesson.offer":
        table.press("1l")
    table.choose(game)
    return table


def called(table, name, inputs="", key="call"):
    assert table.listen() == key
    assert table.events("say")[-1]["text"] == f"{name}."
    table.answer(key, inputs)


def offers(table):
    """Declines all that the lobby still offers before the game, and returns what that was."""
    declined = []
    while (key := table.listen()) != "first":
        declined.append(key)
        table.answer(key, f"{table.evening.view.question.among[0]}l")
    return declined


def finish(table):
    offers(table)
    table.answer("first", f"{min(table.evening.view.company)}r")
    table.answer("last", "big")
    table.wait_for("again")


def next_game(table, game):
    finish(table)
    table.press("1l")
    take(table, game)


def setup(table):
    offers(table)
    return [cue.setup for _, cue in table.witness.outputs if isinstance(cue, GameBegan)][-1]
