"""Werewolf, after Dimitry Davidoff and Andrew Plotkin: the box is the moderator."""

from engine import Game, Number, Scene, Seat, Switch, Table

from . import telling
from .ending import ending
from .history import summary
from .rules import Pointing, Village, banished_by, cast

TALK_SECONDS = Number("talk_seconds", default=180, least=10, most=1800)
SEANCE = Switch("seance", default=True)


async def deal(table: Table, village: Village) -> Scene:
    table.ambience("village-night")
    table.glow(0.3)
    telling.introduce(table)
    await table.go_on("hide")
    village.roles = table.deal("roles", cast(table.players), among=sorted(table.seats))
    telling.roles(table, village)
    while (pressed := await table.press("dealt", "big", "right")) and pressed.gesture == "right":
        telling.roles(table, village)
    return night


async def night(table: Table, village: Village) -> Scene:
    table.ambience("village-night")
    table.glow(0.1)
    table.play("wolves", wait=False, gain=0.5)
    table.say("nightfall" if village.rounds else "first-night")
    living = village.living
    pointing = with_nobody(table, living, await table.point("night", living, among=living))
    died = village.settle_night(pointing, table.shuffle("lot", living)).died
    telling.sight(table, village)

    table.ambience("village-day")
    table.glow(1)
    table.play("cockcrow")
    if died:
        table.reveal("killed", who=died)
        telling.unmask(table, village, died)
    else:
        table.reveal("all-alive" if len(village.rounds) > 1 else "first-dawn")
    if village.winner:
        return ending
    return seance if table.option(SEANCE) and village.dead else talk


async def seance(table: Table, village: Village) -> Scene:
    if await table.yes_no("seance", among=village.living):
        votes = await table.vote("dead", among=village.dead)
        yes = sum(votes.values())
        if not table.thrown_away:
            telling.knocks(table, yes, no=len(votes) - yes)
    return talk


async def talk(table: Table, village: Village) -> Scene:
    table.say("day" if len(village.rounds) > 1 else "first-day")
    table.fade(0.3)
    if table.feels_knocks:
        table.say("talk.or-knock")
    else:
        table.say("talk")
    seconds, warnings = table.option(TALK_SECONDS), {30: "talk.nearly-over"}
    if not await table.press(
        "talk", "knock", "big", seconds=seconds, warnings=warnings, quiet=True
    ):
        table.play("bell")
    return vote


async def vote(table: Table, village: Village) -> Scene:
    living, today = village.living, village.rounds[-1]
    today.day = with_nobody(table, living, await table.point("vote", living, among=living))
    today.banished = banished_by(today.day)
    telling.counts(table, today.day)
    if today.banished:
        table.reveal("banished", who=today.banished)
        telling.unmask(table, village, today.banished)
    else:
        table.reveal("no-vote" if table.thrown_away else "nobody-banished")
    if village.winner:
        return ending
    await table.go_on("dusk")
    return night


def with_nobody(table: Table, living: list[Seat], pointed: dict[Seat, Seat]) -> Pointing:
    """Whoever chose no name pointed at nobody. Someone who is sitting out did not even do that."""
    if table.thrown_away:
        return {}
    return {seat: pointed.get(seat) for seat in living if seat in table.present or seat in pointed}


GAME = Game(
    id="werewolf",
    title="Werewolf",
    author="Dimitry Davidoff and Andrew Plotkin",
    players=(5, 20),
    state=Village,
    scenes=[deal, night, seance, talk, vote, ending],
    outcomes=["village", "wolves"],
    motif="wolves",
    summary=summary,
    options=[TALK_SECONDS, SEANCE],
    disclosed=["rounds"],
    recap=telling.recap,
    secrets=telling.secrets,
)
