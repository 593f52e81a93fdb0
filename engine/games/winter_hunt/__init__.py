"""The Winter Hunt, by Marc Majcher: four weeks of dreaming and hunting, and too little to eat."""

from collections.abc import Callable, Mapping
from typing import Any

from engine import Game, Scene, Switch, Table

from . import rules
from .rules import TribeState, pairs
from .weeks import SCENES, choosing, hunter_names, tell_stores

# Gives an odd number of hunters one more animal at the start. Newcomers are not asked about it.
GENTLE = Switch(
    "gentle",
    label="An odd number of hunters start with one more animal",
    ask_if=lambda table: (
        table.knows_game and len(rules.first_hunters(range(table.players))) % 2 == 1
    ),
)


async def first_snow(table: Table, tribe: TribeState) -> Scene:
    tribe.living = rules.first_hunters(table.seats)
    tribe.hunters = len(tribe.living)
    tribe.animals = rules.first_animals(tribe.hunters, table.option(GENTLE))
    table.ambience("camp-lean")
    table.glow(0.5)
    table.say("intro")
    table.say("intro.two-each" if pairs(tribe.living) else "intro.one-each")
    await table.go_on("begin")
    table.say("questions")
    return choosing


def recap(table: Table, tribe: TribeState) -> None:
    if not tribe.weeks:
        table.say("recap.start")
        return
    table.say("recap.week", week=len(tribe.weeks))
    tell_stores(table, tribe)
    if tribe.yet_to_dream:
        table.say("recap.dreamers", **hunter_names(tribe.yet_to_dream))
    if tribe.yet_to_hunt:
        table.say("recap.hunters", **hunter_names(tribe.yet_to_hunt))


def summary(record: Mapping[str, Any], who: Callable[..., str]) -> str:
    hunters, weeks = record["hunters"], record["weeks"]
    if record["outcome"] == "lost":
        return f"The last of {hunters} hunters died in week {len(weeks)}."
    living = hunters - sum(week["starved"] for week in weeks)
    return f"Spring came, and {living} of {hunters} hunters lived to see it."


GAME = Game(
    id="winter-hunt",
    title="The Winter Hunt",
    author="Marc Majcher",
    players=(1, 32),
    state=TribeState,
    scenes=[first_snow, *SCENES],
    outcomes=["spring", "lost"],
    motif="call",
    summary=summary,
    options=[GENTLE],
    recap=recap,
)
