"""A game that is nothing but the scene that a test gives it."""

from dataclasses import dataclass, field

from engine import Ending, Game
from engine.narration.script import read_script
from engine.scenes.game import LoadedGame
from tests.support.players import Players

LINES = {
    "menu": "Parlour.",
    "about": "",
    "title": "Parlour.",
    "long": "This line goes on and on, for many words, so that there is time to break in.",
    "told": "It is told.",
    "where": "There have been {count} answers.",
    "first": {"text": "First question?", "short": "First?", "help": "Fuller help."},
    "second": "Second question?",
    "third": "Third question?",
    "list": {"text": "Which one?", "option": "Number {option}."},
    "with": "You are with {who:players}.",
    "last": "Tap to finish.",
}


@dataclass
class Notes:
    answers: list = field(default_factory=list)


def parlour_game(*scenes, **declared):
    """Each scene is followed by the next, and the last by a question that keeps the game open."""

    def chained(number, scene):
        async def step(table, notes):
            await scene(table, notes.answers)
            return steps[number + 1]

        step.__name__ = scene.__name__
        return step

    async def last(table, notes):
        await table.go_on("last")
        return Ending("done", answers=notes.answers)

    steps = [*(chained(*numbered) for numbered in enumerate(scenes)), last]
    game = Game(
        id="parlour",
        title="Parlour",
        players=(1, 32),
        state=Notes,
        scenes=steps,
        outcomes=["done"],
        recap=lambda table, notes: table.say("where", count=len(notes.answers)),
        **declared,
    )
    return {"parlour": LoadedGame(game, read_script(LINES))}


def parlour(*scenes, players=3, secrets=None, **extras):
    loaded_games = parlour_game(*scenes, secrets=secrets)
    return Players(
        None if "save" in extras else "parlour", players, loaded_games=loaded_games, **extras
    )


def answers(table):
    table.answer("last", "big")
    return table.record["answers"]
