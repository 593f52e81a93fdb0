"""The Invaders, by Marc Majcher: talks in pairs, and something passing from one to the next."""

from collections.abc import Callable, Mapping
from typing import Any

from engine import Game, Scene, Table

from . import by_box, by_cards, older_saves
from .rules import TownState
from .shared import CARDS, QUICK_DRAW, TALK_SECONDS, round_line

VERDICTS = {"humans": "The humans won", "invaders": "The Invaders won", "stalemate": "Nobody won"}


async def writing(table: Table, town: TownState) -> Scene:
    table.ambience("hum")
    table.glow(0.8)
    table.play("static", wait=False, gain=0.5)
    table.say("intro")
    return await (by_cards.writing if table.option(CARDS) else by_box.writing)(table, town)


def recap(table: Table, town: TownState) -> None:
    if not town.round:
        table.say("recap.unbegun")
        return
    table.say(round_line(town.round), round=town.round)
    table.say("rounds")
    (by_cards.remind if table.option(CARDS) else by_box.remind)(table, town)


def summary(record: Mapping[str, Any], who: Callable[..., str]) -> str:
    verdict = VERDICTS[record["outcome"]]
    if "first" not in record:  # Players kept their own cards, so the box knows no more.
        return f"{verdict}."
    rounds = len(record["rounds"])
    after = f"after {rounds} round{'s' * (rounds != 1)}"
    return f"{verdict} {after}. The first Invader was {who(record['first'])}."


GAME = Game(
    id="invaders",
    title="The Invaders",
    author="Marc Majcher",
    players=(6, 32),
    needs="a card and a pen each, some light, and room to talk in pairs",
    state=TownState,
    scenes=[writing, *by_box.SCENES, *by_cards.SCENES, *older_saves.SCENES],
    outcomes=["humans", "invaders", "stalemate"],
    motif="sting",
    summary=summary,
    options=[CARDS, QUICK_DRAW, TALK_SECONDS],
    crowd=CARDS,
    disclosed=["rounds", "cards"],  # The cards are shown at the end.
    eliminated=lambda town: town.eliminated,
    recap=recap,
    secrets=by_box.show_again,
    renamed=older_saves.renamed,
)
