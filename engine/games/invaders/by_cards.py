"""The scenes for when players mark their own cards, and need no handsets."""

from engine import Ending, Scene, Table

from . import shared
from .rules import TownState


async def writing(table: Table, town: TownState) -> Scene:
    town.playing = list(range(1, table.players + 1))
    await table.go_on("cards.count-off")
    await table.go_on("cards.deal")
    await shared.write_facts(table)
    return own_briefing


async def own_briefing(table: Table, town: TownState) -> Scene:
    table.say("cards.dealt")
    await shared.brief(table)
    return own_pairing


async def own_pairing(table: Table, town: TownState) -> Scene:
    shared.begin_round(table, town, town.playing)
    _call_pairs(table, town)
    if town.round > 1:
        table.say("cards.alone")
    await table.go_on("pair")
    return own_conversation


async def own_conversation(table: Table, town: TownState) -> Scene:
    await shared.talk(table, town)
    return own_marks


async def own_marks(table: Table, town: TownState) -> Scene:
    town.marking = True
    quick = int(table.option(shared.QUICK_DRAW))
    # The box cannot see the cards, so a player may hold right to end the game early.
    held = await table.go_on("cards.mark", quick=quick).or_hold(table.seats)
    if town.round == table.players or (held and await table.yes_no("cards.end-early")):
        return own_count
    return own_pairing


async def own_count(table: Table, town: TownState) -> Scene:
    table.glow(1)
    await table.go_on("show")
    if not await table.yes_no("cards.any-invader", default=True):
        outcome = "humans"
    elif await table.yes_no("cards.twice-the-humans"):
        outcome = "invaders"
    else:
        outcome = "humans" if await table.yes_no("cards.twice-the-xs") else "stalemate"
    shared.give_verdict(table, outcome)
    await table.go_on("cards.spread")
    await shared.hear_the_ending(table, outcome)
    return Ending(outcome)


def remind(table: Table, town: TownState) -> None:
    if not town.marking:
        _call_pairs(table, town)


def _call_pairs(table: Table, town: TownState) -> None:
    for a, b in town.pairings[-1]:
        table.say("cards.pair", a=a, b=b)
    for player in set(town.playing).difference(town.talkers):
        table.say("cards.rest", a=player)


SCENES = [own_briefing, own_pairing, own_conversation, own_marks, own_count]
