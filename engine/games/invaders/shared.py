"""The parts of The Invaders that are the same, whoever keeps the score."""

from collections.abc import Sequence

from engine import Number, Seat, Switch, Table

from .pairing import pair_up
from .rules import LINES, TownState

SECONDS_AFTER_THE_CHIME = 15
# A round changes one line of a card at most, and the first Invader's first partner is human.
FIRST_ROUND_TO_TRANSFORM = 3
# A line is struck only if it has a check, which takes a round to earn.
FIRST_ROUND_TO_STRIKE = 2
LAST_ROUND_NUMBERED = 12

CARDS = Switch("cards", label="Some play with no handset, and score on paper")
QUICK_DRAW = Switch(
    "quick_draw",
    label="A human's shot lands before an Invader's attack",
    ask_if=lambda company: company.knows_game,
)
TALK_SECONDS = Number("talk_seconds", default=75, least=30, most=300, label="Seconds for each talk")


async def write_facts(table: Table) -> None:
    table.say("write.care")
    for line in LINES:
        await table.go_on(f"write.{line}")


async def brief(table: Table) -> None:
    table.say("brief.signs")
    await table.go_on("brief.hands")
    table.say("brief.trust")
    table.say("brief.attack")
    table.say("brief.quick-shot" if table.option(QUICK_DRAW) else "brief.shot")
    table.say("brief.shield")
    table.say("brief.mistake")
    await table.go_on("brief.goal")


def begin_round(table: Table, town: TownState, here: list[int]) -> None:
    town.pairings.append(pair_up(town.starters, here, town.pairings))
    town.marking = False
    table.play("static", wait=False, gain=0.5)
    last = town.round == table.players
    table.say("last-round" if last else round_line(town.round), round=town.round)
    if town.round == 2:
        table.say("rounds")
    elif town.round == FIRST_ROUND_TO_TRANSFORM + 1:
        table.say("transformation")


async def talk(table: Table, town: TownState) -> None:
    begin_talk(table, town)
    warnings = {SECONDS_AFTER_THE_CHIME: "chime"}
    await table.wait("talk.on", table.option(TALK_SECONDS), warnings=warnings, quiet=True)
    ring_the_bell(table, town)


def begin_talk(table: Table, town: TownState) -> None:
    table.say("talk.begin")
    if town.round == table.players:
        table.say("topic.last")
    else:
        table.say("topic.out" if town.just_out else "topic")
    table.ambience("murmur")


def ring_the_bell(table: Table, town: TownState) -> None:
    table.ambience("hum" if town.round < FIRST_ROUND_TO_TRANSFORM else "hum-close", fade=1)
    table.play("bell", wait=False)
    table.pause(1.2)
    table.say("signs.ask")
    table.pause(1.5)
    table.say("signs.count")
    table.pause(1)


def give_verdict(table: Table, outcome: str) -> None:
    sound, bed = {
        "humans": ("all-clear", "dawn"),
        "invaders": ("sting", "hum"),
        "stalemate": ("static", "street"),
    }[outcome]
    table.reveal(f"verdict.{outcome}", sound=sound)
    table.ambience(bed, fade=6)
    table.pause(3)


async def hear_the_ending(table: Table, outcome: str, tellers: Sequence[Seat] = ()) -> None:
    """Asks one of `tellers` by name. With none, as by cards, it asks the whole winning side."""
    key = f"ending.{outcome}"
    await (table.story(key, among=tellers) if tellers else table.go_on(key, who=[]))
    table.play("static")
    table.say(f"farewell.{outcome}")


def round_line(number: int) -> str:
    return "round" if number <= LAST_ROUND_NUMBERED else "later-round"
