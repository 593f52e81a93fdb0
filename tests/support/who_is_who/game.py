"""A short game in which every secret says whose it is."""

from dataclasses import dataclass

from engine import Ending, Game
from engine.narration.script import read_script
from engine.scenes.game import LoadedGame

LINES = {
    "menu": "Cards.",
    "title": "Cards.",
    "about": "",
    "card": "Card {n}.",
    "lit": "Light {n} is steady.",
    "look": "Light {n} is steady. Tap the big button.",
    "vote": "Yes or no?",
    "pick": {"text": "Which?", "option": "Number {option}."},
    "last": "Tap the big button to finish.",
}


@dataclass
class Nothing:
    pass


def tell_secrets(table, _):
    for seat in table.seats:
        table.tell(seat, "card", light=None, n=seat)
    for seat in table.seats:
        table.whisper({other: other == seat for other in table.seats})
        table.say("lit", n=seat)
    table.whisper({})


async def deal(table, state):
    tell_secrets(table, state)
    # These lights stay on through whatever happens at the question.
    first = table.seats[0]
    table.whisper({seat: seat == first for seat in table.seats})
    await table.go_on("look", n=first)
    return decide


async def decide(table, state):
    await table.vote("vote")
    await table.pick("pick", [1, 2])
    tell_secrets(table, state)
    await table.go_on("last")
    return Ending("done")


GAME = Game(
    id="cards",
    title="Cards",
    players=(2, 12),
    state=Nothing,
    scenes=[deal, decide],
    outcomes=["done"],
    secrets=tell_secrets,
)
PLAYBOOKS = {"cards": LoadedGame(GAME, read_script(LINES))}
