"""The First Winter, by Feowulf: the last children on the Island, and seven days to leave it."""

from engine import Game, Interruption, Scene, Table

from .children import game_master, introduce, whisper_secrets
from .days import attempt, dusk, fire, last_dawn, morning, winter
from .ending import leaving
from .history import summary
from .marks import confession, set_mood, tell_score
from .rules import GM, Child, Island


async def arrival(table: Table, island: Island) -> Scene:
    set_mood(table, island)
    table.say("intro")
    await table.go_on("begin")
    if master := table.option(GM):
        table.say("one-master", who=master)
    return naming


async def naming(table: Table, island: Island) -> Scene:
    seat, *still_unnamed = (s for s in table.seats if s not in (table.option(GM), *island.seats))
    child = Child(seat, table.roll("skill"), table.roll("fear"), introduced=False)
    island.children.append(child)
    if seat in table.present:
        await introduce(table, child)
    return naming if still_unnamed else dealing


async def dealing(table: Table, island: Island) -> Scene:
    for child in island.children:
        child.secret = table.roll("secret", secret=True)
    table.say("unsaid")
    return listening


async def listening(table: Table, island: Island) -> Scene:
    whisper_secrets(table, island)
    pressed = await table.press("secrets-again", "right", "big")
    if pressed and pressed.gesture == "right":
        return listening
    table.say("stakes")
    await table.go_on("how-to-confess")
    return morning


def recap(table: Table, island: Island) -> None:
    if not island.days:
        table.say("recap.start")
        return
    table.say("recap.dusk" if island.dusk else "recap.day", day=len(island.days))
    tell_score(table, island)
    if island.melts:
        table.say("recap.melts", melts=island.melts)
    if island.gray:
        table.say("recap.gray", who=island.gray)
    if not island.dusk:
        table.say("recap.task", who=island.leader.seat)
        table.say(f"skill.{island.leader.skill}")
        table.say(f"fear.{island.leader.fear}")
        if master := game_master(table, island):
            table.say("recap.master", who=master)
    if island.helper:
        table.say("recap.helper", who=island.helper)


GAME = Game(
    id="first-winter",
    title="The First Winter",
    author="Feowulf",
    players=(2, 5),
    state=Island,
    scenes=[
        *(arrival, naming, dealing, listening),
        *(morning, attempt, dusk, fire, winter, last_dawn, leaving),
    ],
    outcomes=["ship", "no-ship", "nobody-spoke"],
    motif="frost",
    summary=summary,
    options=[GM],
    interruption=Interruption(confession, lambda island: island.silent, during=[morning, attempt]),
    recap=recap,
    secrets=whisper_secrets,
)
