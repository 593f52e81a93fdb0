"""Werewolf, after Dimitry Davidoff and Andrew Plotkin: the box is the moderator."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from engine import Ending, Game, Number, Scene, Seat, Switch, Table

from .rules import HEALER, SEER, WOLF, Pointing, VillageState, banished_by, cast

TALK_SECONDS = Number("talk_seconds", default=180, least=10, most=1800)
SEANCE = Switch("seance", default=True)


async def deal(table: Table, village: VillageState) -> Scene:
    table.ambience("village-night")
    table.glow(0.3)
    introduce(table)
    await table.go_on("hide")
    village.roles = table.deal("roles", cast(table.players), among=sorted(table.seats))
    tell_roles(table, village)
    while (pressed := await table.press("dealt", "big", "right")) and pressed.gesture == "right":
        tell_roles(table, village)
    return night


async def night(table: Table, village: VillageState) -> Scene:
    table.ambience("village-night")
    table.glow(0.1)
    table.play("wolves", wait=False, gain=0.5)
    table.say("nightfall" if village.rounds else "first-night")
    living = village.living
    pointing = with_nobody(table, living, await table.point("night", living, among=living))
    died = village.settle_night(pointing, table.shuffle("lot", living)).died
    tell_sight(table, village)

    table.ambience("village-day")
    table.glow(1)
    table.play("cockcrow")
    if died:
        table.reveal("killed", who=died)
        unmask(table, village, died)
    else:
        table.reveal("all-alive" if len(village.rounds) > 1 else "first-dawn")
    if village.winner:
        return ending
    return seance if table.option(SEANCE) and village.dead else talk


async def seance(table: Table, village: VillageState) -> Scene:
    if await table.yes_no("seance", among=village.living):
        votes = await table.vote("dead", among=village.dead)
        yes = sum(votes.values())
        if not table.thrown_away:
            tell_knocks(table, yes, no=len(votes) - yes)
    return talk


async def talk(table: Table, village: VillageState) -> Scene:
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


async def vote(table: Table, village: VillageState) -> Scene:
    living, today = village.living, village.rounds[-1]
    today.day = with_nobody(table, living, await table.point("vote", living, among=living))
    today.banished = banished_by(today.day)
    tell_counts(table, today.day)
    if today.banished:
        table.reveal("banished", who=today.banished)
        unmask(table, village, today.banished)
    else:
        table.reveal("no-vote" if table.thrown_away else "nobody-banished")
    if village.winner:
        return ending
    await table.go_on("dusk")
    return night


def with_nobody(table: Table, living: list[Seat], pointed: dict[Seat, Seat]) -> Pointing:
    """Adds None for each living player who chose no name. Those sitting out are left out."""
    if table.thrown_away:
        return {}
    return {seat: pointed.get(seat) for seat in living if seat in table.present or seat in pointed}


async def ending(table: Table, village: VillageState) -> Scene:
    winner = village.winner
    assert winner
    table.ambience("village-night" if winner == "wolves" else "village-day")
    table.reveal(f"win.{winner}", sound="wolves" if winner == "wolves" else "bell")
    tell_story(table, village)
    table.say(f"farewell.{winner}")
    rounds = [
        {
            "night": [*r.night.items()],
            "died": r.died,
            "day": [*r.day.items()],
            "banished": r.banished,
        }
        for r in village.rounds
    ]
    return Ending(winner, roles=[*village.roles.values()], rounds=rounds)


def tell_story(table: Table, village: VillageState) -> None:
    rounds, pack = village.rounds, village.who_is(WOLF)
    banishings = [r for r in rounds if r.banished]
    last = banishings[-1] if banishings else None
    story = {
        "wolves" if len(pack) > 1 else "wolf": pack,
        "seer": village.who_is(SEER),
        "seen": [seat for r in rounds for seat in village.chosen_by(SEER, r.night)],
        "healer": village.who_is(HEALER),
        "guarded": [seat for r in rounds[1:] for seat in village.chosen_by(HEALER, r.night)],
        "saved": [r.hunted for r in rounds if r.hunted and not r.died],
        "traitors": [
            wolf
            for r in banishings
            for wolf in pack
            if r.banished in pack and r.banished != wolf and r.day.get(wolf) == r.banished
        ],
        "last-vote": [seat for seat, at in last.day.items() if at == last.banished] if last else [],
    }
    for line, who in story.items():
        if who:
            table.reveal(f"story.{line}", who=list(dict.fromkeys(who)))


def introduce(table: Table) -> None:
    roles = cast(table.players)
    table.say("intro", wolves=roles.count(WOLF))
    table.say("seer-and-healer" if HEALER in roles else "seer-alone")


def tell_roles(table: Table, village: VillageState) -> None:
    with table.for_lights():
        table.say("watch-for-role")
        table.whisper_one_of(
            [f"role.{role}" for role in dict.fromkeys(cast(table.players))],
            {seat: f"role.{role}" for seat, role in village.roles.items()},
        )
        if len(pack := village.who_is(WOLF)) > 1:
            table.say("watch-for-pack")
            others = {wolf: [seat for seat in pack if seat != wolf] for wolf in pack}
            table.whisper_who("pack", others, among=village.roles)


def tell_sight(table: Table, village: VillageState) -> None:
    """Tells the seer what they saw. Every seat gets a message, so that the seer stays hidden."""
    night = village.rounds[-1].night
    with table.for_lights():
        table.say("watch-for-sight")
        for seat in village.roles:
            seen = night.get(seat) if village.roles[seat] == SEER else None
            if seen and village.roles[seen] == WOLF:
                table.tell(seat, "sight.wolf", light=True, who=seen)
            elif seen:
                table.tell(seat, "sight.no-wolf", light=False, who=seen)
            else:
                table.tell(seat, "sight.nothing", light=False)
        table.say("signs")
        table.pause(1)
        table.whisper({})


def unmask(table: Table, village: VillageState, seat: Seat) -> None:
    table.pause(1)
    table.reveal(f"was.{village.roles[seat]}")
    if len(village.dead) == 1 and not village.winner:
        table.say("dead-are-silent")


def tell_knocks(table: Table, yes: int, no: int) -> None:
    table.pause(1.5)
    if yes == no:
        table.reveal("answer.none")
        return
    table.reveal("answer.knock", sound="door-blow")
    table.pause(1)
    if yes > no:
        table.reveal("answer.yes")
    else:
        table.reveal("answer.no", sound="door-blow")


def tell_counts(table: Table, votes: Pointing) -> None:
    """Announces the day's votes, from the fewest to the most."""
    tally = Counter(votes.values())
    if for_nobody := tally.pop(None, 0):
        table.reveal("count.nobody", votes=for_nobody)
    for count in sorted(set(tally.values())):
        who = sorted(seat for seat in tally if seat and tally[seat] == count)
        if len(who) == 1:
            table.reveal("count.one", votes=count, who=who)
        else:
            table.reveal("count.each", each=count, who=who)


def recap(table: Table, village: VillageState) -> None:
    table.say("recap.living", who=village.living or sorted(table.seats))
    unmasked = sum(village.roles[seat] == WOLF for seat in village.dead)
    if wolves := cast(table.players).count(WOLF) - unmasked:
        table.say("recap.wolves", wolves=wolves)


def secrets(table: Table, village: VillageState) -> None:
    if village.roles:
        with table.for_lights():
            tell_roles(table, village)
            if village.rounds:
                table.say("last-night")
                tell_sight(table, village)


def summary(record: Mapping[str, Any], who: Callable[..., str]) -> str:
    roles, rounds = record["roles"], record["rounds"]
    winner = "The village" if record["outcome"] == "village" else "The wolves"
    told = f"{winner} won after {len(rounds)} night{'s' * (len(rounds) != 1)}."
    # The record lists roles in seat order without the seats, so find those from the votes.
    pointings = (pointing for each in rounds for pointing in (*each["night"], *each["day"]))
    seats = sorted({seat for pointing in pointings for seat in pointing if seat})
    if len(seats) != len(roles):
        return told
    pack = [seat for seat, role in zip(seats, roles, strict=True) if role == WOLF]
    return f"{told} The {'wolves were' if len(pack) > 1 else 'wolf was'} {who(pack)}."


GAME = Game(
    id="werewolf",
    title="Werewolf",
    author="Dimitry Davidoff and Andrew Plotkin",
    players=(5, 20),
    state=VillageState,
    scenes=[deal, night, seance, talk, vote, ending],
    outcomes=["village", "wolves"],
    motif="wolves",
    summary=summary,
    options=[TALK_SECONDS, SEANCE],
    disclosed=["rounds"],
    recap=recap,
    secrets=secrets,
)
