"""We Are The Only Ones Left, by Marc Majcher: two people, six doors, one bullet."""

from engine import Game, Scene, Table

from .doors import (
    argument,
    decision,
    draw,
    left_outside,
    opening,
    show_coin,
    silence,
    sitting_down,
    standoff,
)
from .ending import dawn, reckoning
from .history import summary
from .rules import BUMPS, FRIENDS, Hideout


async def setting_up(table: Table, hideout: Hideout) -> Scene:
    table.ambience("room")
    table.glow(0.4)
    table.say("intro")
    if table.option(FRIENDS):
        await table.go_on("setup.named")
    else:
        await table.go_on("setup.slips")
        await table.go_on("setup.pen")

    with table.for_lights():
        for seat in table.seats:
            table.tell(seat, "coin.none", light=None)
        table.say("signs.look")
        for steady, line in ((True, "signs.steady"), (False, "signs.blinking")):
            table.whisper(dict.fromkeys(table.seats, steady))
            table.say(line)
            table.pause(1.5)
        table.whisper({})

    if not table.feels_knocks:
        table.say("no-sensor")
    pressed = await table.press("test-knock", "knock", "big", quiet=not table.feels_knocks)
    if table.feels_knocks and not table.skipped:
        table.say("knock-felt" if pressed and pressed.gesture == "knock" else "knock-not-felt")

    first, second = table.seats
    if not table.flip("first-drawer"):
        first, second = second, first
    # They change places before every door, the first included.
    hideout.drawer, hideout.listener = second, first
    await table.go_on("opening", first=first, second=second)
    return silence


def recap(table: Table, hideout: Hideout) -> None:
    table.say("recap.doors", count=len(hideout.doors))
    table.say("recap.saved", count=hideout.saved)
    table.say("recap.loaded" if hideout.loaded else "recap.empty")


def show_coin_again(table: Table, hideout: Hideout) -> None:
    if hideout.coins and len(hideout.coins) == len(hideout.doors):
        show_coin(table, hideout)
        table.say("coins.again")
        with table.for_lights():
            table.say("signs.steady")
            table.say("signs.blinking")
        table.pause(3)


GAME = Game(
    id="only-ones-left",
    title="We Are The Only Ones Left",
    author="Marc Majcher",
    players=(2, 2),
    needs="six slips, a pen and a little light",
    state=Hideout,
    scenes=[
        *(setting_up, silence, draw, argument, decision, standoff),
        *(sitting_down, left_outside, opening, dawn, reckoning),
    ],
    outcomes=["dawn", "killed", "shot"],
    motif="scratch",
    summary=summary,
    options=[FRIENDS, BUMPS],
    recap=recap,
    secrets=show_coin_again,
)
