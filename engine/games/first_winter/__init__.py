"""The First Winter, by Feowulf: the last children on the Island, and seven days to leave it."""

from collections.abc import Callable, Mapping
from typing import Any

from engine import Game, Interruption, Scene, Table

from . import days
from .rules import GM, Child, IslandState

ENDINGS = {
    "ship": "and the ship came for those who had spoken",
    "no-ship": "but the ship never came",
}


async def arrival(table: Table, island: IslandState) -> Scene:
    days.set_mood(table, island)
    table.say("intro")
    await table.go_on("begin")
    if master := table.option(GM):
        table.say("one-master", who=master)
    return naming


async def naming(table: Table, island: IslandState) -> Scene:
    seat, *still_unnamed = (s for s in table.seats if s not in (table.option(GM), *island.seats))
    child = Child(seat, table.roll("skill"), table.roll("fear"), introduced=False)
    island.children.append(child)
    if seat in table.present:
        await days.introduce(table, child)
    return naming if still_unnamed else dealing


async def dealing(table: Table, island: IslandState) -> Scene:
    for child in island.children:
        child.secret = table.roll("secret", secret=True)
    table.say("unsaid")
    return listening


async def listening(table: Table, island: IslandState) -> Scene:
    days.whisper_secrets(table, island)
    pressed = await table.press("secrets-again", "right", "big")
    if pressed and pressed.gesture == "right":
        return listening
    table.say("stakes")
    await table.go_on("how-to-confess")
    return days.morning


def recap(table: Table, island: IslandState) -> None:
    if not island.days:
        table.say("recap.start")
        return
    table.say("recap.dusk" if island.dusk else "recap.day", day=len(island.days))
    days.tell_score(table, island)
    if island.melts:
        table.say("recap.melts", melts=island.melts)
    if island.gray:
        table.say("recap.gray", who=island.gray)
    if not island.dusk:
        table.say("recap.task", who=island.leader.seat)
        table.say(f"skill.{island.leader.skill}")
        table.say(f"fear.{island.leader.fear}")
        if master := days.game_master(table, island):
            table.say("recap.master", who=master)
    if island.helper:
        table.say("recap.helper", who=island.helper)


def summary(record: Mapping[str, Any], who: Callable[..., str]) -> str:
    if record["outcome"] == "nobody-spoke":
        return "Every child kept their secret, and winter took the Island."
    return f"Secrets were told before the winter, {ENDINGS[record['outcome']]}."


GAME = Game(
    id="first-winter",
    title="The First Winter",
    author="Feowulf",
    players=(2, 5),
    state=IslandState,
    scenes=[arrival, naming, dealing, listening, *days.SCENES],
    outcomes=["ship", "no-ship", "nobody-spoke"],
    motif="frost",
    summary=summary,
    options=[GM],
    interruption=Interruption(
        days.confession, lambda island: island.silent, during=[days.morning, days.attempt]
    ),
    recap=recap,
    secrets=days.whisper_secrets,
)
