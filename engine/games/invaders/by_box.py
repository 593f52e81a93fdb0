"""The scenes for when the box keeps the score, and tells each player their card in private."""

from engine import Ending, Scene, Table

from . import shared
from .rules import LINES, Card, TownState, count

SECONDS_TO_LOOK = 7  # With the line spoken before it, the light is on for ten seconds.
POINTED = "pointed"
LARGEST_COUNT_SAID = 40
SEVERAL_CHECKS = 2
SECONDS_TO_LOOK_AGAIN = 3


async def writing(table: Table, town: TownState) -> Scene:
    town.playing = sorted(table.seats)
    await table.go_on("write.number")
    await shared.write_facts(table)
    return deal


async def deal(table: Table, town: TownState) -> Scene:
    here = _here(table, town)
    town.deal(here[table.roll("first", len(here), secret=True) - 1])
    with table.for_lights():
        table.say("deal.look")
        table.tell(town.first, f"x-on-{LINES[-1]}", light=None)
        tell_sides(table, town, by_light=True)
        table.say("deal.lit")
    await table.wait("deal.lit", SECONDS_TO_LOOK, quiet=True)
    table.whisper({})
    await table.go_on("deal.mark")
    return briefing


async def briefing(table: Table, town: TownState) -> Scene:
    await shared.brief(table)
    return pairing


async def pairing(table: Table, town: TownState) -> Scene:
    if len(_here(table, town)) < 2:
        await table.go_on("too-few")
    if len(here := _here(table, town)) < 2:
        return showing
    shared.begin_round(table, town, here)
    with table.for_lights():
        tell_cards(table, town)
        tell_partners(table, town)
        _call_pairs(table, town)
    if len(town.rounds) == shared.FIRST_ROUND_TO_STRIKE:
        table.say("silence")
    await table.go_on("pair")
    return conversation


async def conversation(table: Table, town: TownState) -> Scene:
    await shared.talk(table, town)
    return reports


async def reports(table: Table, town: TownState) -> Scene:
    # The pick below is timed, so first wait until everyone is back at their handset.
    await table.go_on("back")
    with table.for_lights():
        table.say("how-to-report")
    offered: list[int | str] = [POINTED, *LINES]
    picks = await table.pick_several("report", offered, among=town.talkers)
    pointed = {seat: POINTED in own for seat, own in picks.items()}
    lines = {seat: line for seat, own in picks.items() for line in LINES if line in own}
    town.settle(pointed, lines, table.option(shared.QUICK_DRAW))
    return marking


async def marking(table: Table, town: TownState) -> Scene:
    if fallen := [seat for seat in town.playing if town.cards[seat].out]:
        town.playing = [seat for seat in town.playing if seat not in fallen]
        table.reveal("out", sound="sting", who=fallen)
    town.just_out = bool(fallen)
    standing = count(town.cards.values())
    if standing.side_gone:
        table.reveal(f"only.{standing.verdict}")
        return showing
    return pairing if town.round < table.players else showing


def remind(table: Table, town: TownState) -> None:
    if town.eliminated:
        table.say("recap.out", who=town.eliminated)
    if len(town.rounds) < town.round:
        _call_pairs(table, town)


def _here(table: Table, town: TownState) -> list[int]:
    return sorted(set(town.playing).intersection(table.present))


def _call_pairs(table: Table, town: TownState) -> None:
    for pair in town.pairings[-1]:
        table.say("call.pair", who=pair)
    if resting := [seat for seat in _here(table, town) if seat not in town.talkers]:
        table.say("call.rest", who=resting)


async def showing(table: Table, town: TownState) -> Scene:
    table.glow(1)
    await table.go_on("show")
    standing = count(town.cards.values())
    invaders = [seat for seat in town.playing if town.cards[seat].invader]
    humans = [seat for seat in town.playing if seat not in invaders]
    for side, who in (("humans", humans), ("invaders", invaders)):
        if who:
            table.reveal(f"count.{side}", who=who)
    for what, number in (("checks", standing.checks), ("xs", standing.xs)):
        table.reveal(f"count.{what}")
        table.reveal("count.is" if number <= LARGEST_COUNT_SAID else "count.many", count=number)
    table.pause(1.5)
    shared.give_verdict(table, standing.verdict)
    tell_the_spread(table, town)
    losers = {"humans": invaders, "invaders": humans}.get(standing.verdict, [])
    tellers = [seat for seat in _here(table, town) if seat not in losers]
    await shared.hear_the_ending(table, standing.verdict, tellers)
    cards = [town.cards[seat] for seat in town.starters]
    return Ending(
        standing.verdict,
        first=town.first,
        rounds=town.rounds,
        cards=[{"checks": card.checks, "xs": card.xs, "out": card.out} for card in cards],
    )


def tell_the_spread(table: Table, town: TownState) -> None:
    table.reveal("spread.first", who=town.first)
    table.pause(1.5)
    if not town.spread:
        table.reveal("spread.nobody")
    last_told = 0
    for infection in town.spread:
        if infection.round != last_told:
            last_told = infection.round
            table.reveal(shared.round_line(infection.round), round=infection.round)
        table.reveal("spread.passed", carrier=infection.carrier, victim=infection.victim)
    if cured := sorted(seat for seat in town.ever_infected if not town.cards[seat].invader):
        table.reveal("spread.cured", who=cured)


def tell_sides(table: Table, town: TownState, by_light: bool) -> None:
    for seat, card in town.cards.items():
        checks = min(card.checks, SEVERAL_CHECKS)
        table.tell(seat, f"side.{_side(card)}", light=None, checks=checks)
    if by_light:
        table.whisper({seat: not card.invader for seat, card in town.cards.items()})


def tell_cards(table: Table, town: TownState) -> None:
    """Tells each player their whole card, not what changed, so a missed telling does no harm.

    Every seat is told, and the lines read depend only on the round, so the room learns nothing.
    """
    if not town.rounds:
        return
    tell_sides(table, town, by_light=False)
    table.say("read.look")
    _read_lines(table, town, len(town.rounds))
    table.say("read.mark")


def tell_partners(table: Table, town: TownState) -> None:
    partners = {one: other for a, b in town.pairings[-1] for one, other in ((a, b), (b, a))}
    for seat in town.cards:
        line = "partner.is" if seat in partners else "partner.none"
        table.tell(seat, line, light=None, who=partners.get(seat, 0))


def show_again(table: Table, town: TownState) -> None:
    if not town.cards:
        return
    with table.for_lights():
        tell_sides(table, town, by_light=True)
        table.say("again.side")
        table.pause(SECONDS_TO_LOOK_AGAIN)
        table.whisper({})
        if town.rounds:
            table.say("read.look")
        _read_lines(table, town, len(town.rounds))
        if town.round:
            tell_partners(table, town)


def _read_lines(table: Table, town: TownState, rounds: int) -> None:
    # Xs fill a card from the bottom, one a round at most, so higher lines need no reading yet.
    for line in LINES[-max(rounds, 1) :]:
        having = [s for s, card in town.cards.items() if (fact := card.line(line)) and fact.x]
        _read(table, town, f"x-on-{line}", having)
    if rounds < shared.FIRST_ROUND_TO_STRIKE:
        return
    for line in LINES:
        having = [s for s, card in town.cards.items() if not (card.out or card.line(line))]
        _read(table, town, f"struck-{line}", having)


def _read(table: Table, town: TownState, line: str, having: list[int]) -> None:
    table.whisper_one_of([line], {seat: line if seat in having else None for seat in town.cards})


def _side(card: Card) -> str:
    if card.out:
        return "out"
    return "transformed" if card.transformed else "invader" if card.invader else "human"


SCENES = [deal, briefing, pairing, conversation, reports, marking, showing]
