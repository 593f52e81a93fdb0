"""Werewolf, after Dimitry Davidoff and Andrew Plotkin: the box is the moderator."""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import count
from typing import Any

from engine import Ending, Game, Number, Scene, Seat, Switch, Table

from .rules import HEALER, SEER, WOLF, Pointing, VillageState, banished_by, cast, most_wolves

TALK_SECONDS = Number(
    "talk_seconds", default=180, least=10, most=1800, label="Seconds for each day's talk"
)
SEANCE = Switch("seance", default=True, label="The living may question the dead")
OPEN_VOTES = Switch("open_votes", default=True, label="Tell who voted for whom")
WOLVES = Number("wolves", default=0, least=0, most=9, label="Wolves, or 0 to suit the table")
LONGEST_LIST = 4  # More names than this in one sentence are hard to follow by ear.


async def deal(table: Table, village: VillageState) -> Scene:
    table.ambience("village-night")
    table.glow(0.3)
    introduce(table)
    await table.go_on("hide")
    village.roles = table.deal("roles", roles_in_play(table), among=sorted(table.seats))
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
    pointing = with_nobody(table, living, await point_by_night(table, living))
    died = village.settle_night(pointing, table.shuffle("lot", living)).died
    if set(village.who_is(SEER)) & set(living):  # The room was told if the seer died earlier.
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


async def point_by_night(table: Table, living: list[Seat]) -> dict[Seat, Seat]:
    """Calls the names until all have chosen, as a seer who had not would read "no wolf"."""
    pointed: dict[Seat, Seat] = {}
    for calls in count(1):
        pointed |= await table.point("night", living, among=living)
        # The room learns whether all have chosen. Every role must, and nobody is named.
        if table.thrown_away or all(seat in pointed for seat in living if seat in table.present):
            table.reveal("all-chosen")
            break
        if calls == 1:
            table.reveal("unchosen")
        else:
            table.reveal("unchosen.still")
            pressed = await table.press("still-unchosen", "big", "right")
            if not pressed or pressed.gesture == "big":
                table.say("blind")
                break
        with table.for_lights():
            table.say("unchosen.how")
    return pointed


async def seance(table: Table, village: VillageState) -> Scene:
    if await table.yes_no("seance", among=village.living):
        votes = await table.vote("dead", among=village.dead, dead=len(village.dead))
        yes = sum(votes.values())
        if not table.thrown_away:
            tell_knocks(table, yes, no=len(votes) - yes)
    return talk


async def talk(table: Table, village: VillageState) -> Scene:
    if len(village.rounds) == 1:
        table.say("first-day")
        if table.option(OPEN_VOTES):
            table.say("open-votes")
    if table.feels_knocks:
        table.say("talk.or-knock")
    else:
        table.say("talk")
    open_the_talk(table, village)
    table.fade(0.3)
    seconds, warnings = table.option(TALK_SECONDS), {30: "talk.nearly-over"}
    if not await table.talk("talk", seconds, village.living, warnings, quiet=True):
        table.play("bell")
    return vote


def open_the_talk(table: Table, village: VillageState) -> None:
    """Puts a leading question to one of the living, about something that the room has heard."""
    living, victim = village.living, village.rounds[-1].died
    topic, among = "after-a-death" if victim else "after-a-quiet-night", living
    if len(village.rounds) == 1:
        topic = "first"
    # On every other day, yesterday's vote comes first, if its voters were told.
    elif len(village.rounds) % 2 == 0 and table.option(OPEN_VOTES):
        votes, banished = village.rounds[-2].day, village.rounds[-2].banished
        was_wolf = banished in village.who_is(WOLF)
        wrong = [s for s in table.present if s in votes and (votes[s] == banished) != was_wolf]
        if banished and (to_blame := [seat for seat in wrong if seat in living]):
            topic = "after-a-wolf" if was_wolf else "after-a-mistake"
            among, victim = to_blame, banished
    table.say(f"day.{topic}", who=table.least_asked(among), victim=victim or ())


async def vote(table: Table, village: VillageState) -> Scene:
    living, today = village.living, village.rounds[-1]
    today.day = with_nobody(table, living, await table.point("vote", living, among=living))
    if table.option(OPEN_VOTES):
        tell_voters(table, today.day)
    else:
        tell_counts(table, today.day)
    if banished := banished_by(today.day):
        table.reveal("banished", who=banished)
        await table.story("last-words", among=[banished])
        today.banished = banished  # Not sooner, or the recap's count of wolves would tell the role.
        unmask(table, village, banished)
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
    last = banishings[-1] if banishings and not table.option(OPEN_VOTES) else None
    seen = list(dict.fromkeys(s for r in rounds for s in village.chosen_by(SEER, r.night)))
    found, too_many = [seat for seat in seen if seat in pack], len(seen) > LONGEST_LIST
    guarded = [seat for r in rounds[1:] for seat in village.chosen_by(HEALER, r.night)]
    saved = [r.hunted for r in rounds if r.hunted and not r.died]
    story = {
        "wolves" if len(pack) > 1 else "wolf": pack,
        "seer": village.who_is(SEER),
        "seen": [] if too_many else seen,
        "found": found if too_many else [],
        "misled": seen if too_many and not found else [],
        "healer": village.who_is(HEALER),
        "guarded": [seat for seat in guarded if seat not in saved],
        "saved": saved,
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


def roles_in_play(table: Table) -> list[str]:
    return cast(table.players, table.option(WOLVES))


def introduce(table: Table) -> None:
    roles = roles_in_play(table)
    table.say("omen")
    table.say("intro", wolves=roles.count(WOLF))
    if table.option(WOLVES) > most_wolves(table.players):
        table.say("too-many-wolves")
    table.say("seer-and-healer" if HEALER in roles else "seer-alone", wolves=roles.count(WOLF))


def tell_roles(table: Table, village: VillageState) -> None:
    with table.for_lights():
        table.say("watch-for-role")
        table.whisper_one_of(
            [f"role.{role}" for role in dict.fromkeys(roles_in_play(table))],
            {seat: f"role.{role}" for seat, role in village.roles.items()},
        )
        if len(pack := village.who_is(WOLF)) > 1:
            table.say("watch-for-pack")
            others = {wolf: [seat for seat in pack if seat != wolf] for wolf in pack}
            table.whisper_who("pack", others, among=village.roles)


def tell_sight(table: Table, village: VillageState) -> None:
    """Tells the seer what they saw. Every seat gets a message, so that the seer stays hidden."""
    night = village.rounds[-1].night
    if not night:  # It was thrown away, and a blinking light would tell the seer "no wolf".
        return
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


def tell_voters(table: Table, votes: Pointing) -> None:
    """Announces who voted for whom, from the fewest votes to the most."""
    if themselves := [seat for seat, at in votes.items() if at == seat]:
        table.reveal("voted.self", who=themselves)
    others = {seat: at for seat, at in votes.items() if at != seat}
    ranked = [accused for accused, _ in Counter(others.values()).most_common()]
    for accused in reversed(ranked):
        who = [seat for seat, at in others.items() if at == accused]
        if accused:
            rest = accused == ranked[0] and len(who) > LONGEST_LIST
            table.reveal("voted.rest" if rest else "voted.player", who=who, accused=accused)
        else:
            table.reveal("voted.nobody", who=who)


def tell_counts(table: Table, votes: Pointing) -> None:
    """Announces the day's votes, from the fewest to the most."""
    tally = Counter(votes.values())
    if for_nobody := tally.pop(None, 0):
        table.reveal("count.nobody", votes=for_nobody)
    for total in sorted(set(tally.values())):
        who = sorted(seat for seat in tally if seat and tally[seat] == total)
        if len(who) == 1:
            table.reveal("count.one", votes=total, who=who)
        else:
            table.reveal("count.each", each=total, who=who)


def recap(table: Table, village: VillageState) -> None:
    table.say("recap.living", who=village.living or sorted(table.seats))
    unmasked = sum(village.roles[seat] == WOLF for seat in village.dead)
    if wolves := roles_in_play(table).count(WOLF) - unmasked:
        table.say("recap.wolves", wolves=wolves)


def secrets(table: Table, village: VillageState) -> None:
    if village.roles:
        with table.for_lights():
            tell_roles(table, village)
            if village.rounds and village.rounds[-1].night:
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
    options=[TALK_SECONDS, SEANCE, OPEN_VOTES, WOLVES],
    disclosed=["rounds"],
    eliminated=lambda village: village.dead,
    recap=recap,
    secrets=secrets,
)
