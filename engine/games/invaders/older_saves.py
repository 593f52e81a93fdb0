"""Scenes kept so that saves of version 1.0 resume. A new game never enters them."""

from engine import Scene, Table

from . import by_box, by_cards, shared
from .rules import LINES, TownState


def renamed(table: Table, scene: str) -> str:
    """In 1.0 both ways of playing shared two scene names. By cards they are now `own_NAME`."""
    in_both = scene in ("briefing", "pairing")
    return f"own_{scene}" if in_both and table.option(shared.CARDS) else scene


async def talking(table: Table, town: TownState) -> Scene:
    shared.begin_talk(table, town)
    until_the_chime = table.option(shared.TALK_SECONDS) - shared.SECONDS_AFTER_THE_CHIME
    await table.wait("talk.on", until_the_chime, quiet=True)
    table.play("chime", wait=False)
    await table.wait("talk.last", shared.SECONDS_AFTER_THE_CHIME, quiet=True)
    shared.ring_the_bell(table, town)
    return by_cards.own_marks if table.option(shared.CARDS) else by_box.reports


async def reporting(table: Table, town: TownState) -> Scene:
    pointed = await table.vote("pointed", among=town.talkers)
    lines = await table.pick("came-up", LINES, among=town.talkers)
    town.settle(pointed, lines, table.option(shared.QUICK_DRAW))
    return by_box.marking


SCENES = [talking, reporting]
