"""The Invaders, by Marc Majcher: talks in pairs, and something passing from one to the next."""

from engine import Game, Scene, Table

from . import by_box, by_cards, older_saves, private
from .history import summary
from .shared import CARDS, QUICK_DRAW, TALK_SECONDS, round_line
from .town import Town


async def writing(table: Table, town: Town) -> Scene:
    table.ambience("hum")
    table.glow(0.8)
    table.play("static", wait=False, gain=0.5)
    table.say("intro")
    return await (by_cards.writing if table.option(CARDS) else by_box.writing)(table, town)


def recap(table: Table, town: Town) -> None:
    if not town.round:
        table.say("recap.unbegun")
        return
    table.say(round_line(town.round), round=town.round)
    table.say("rounds")
    (by_cards.remind if table.option(CARDS) else by_box.remind)(table, town)


GAME = Game(
    id="invaders",
    title="The Invaders",
    author="Marc Majcher",
    players=(6, 32),
    needs="a card and a pen each, some light, and room to talk in pairs",
    state=Town,
    scenes=[writing, *by_box.SCENES, *by_cards.SCENES, *older_saves.SCENES],
    outcomes=["humans", "invaders", "stalemate"],
    motif="sting",
    summary=summary,
    options=[CARDS, QUICK_DRAW, TALK_SECONDS],
    crowd=CARDS,
    disclosed=["rounds", "cards"],  # The cards are shown at the end.
    recap=recap,
    secrets=private.show_again,
    renamed=older_saves.renamed,
)
