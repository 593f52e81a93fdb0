"""We Are The Only Ones Left, by Marc Majcher: two people, six doors, one bullet."""

from collections.abc import Callable, Mapping
from typing import Any

from engine import Game, Scene, Table

from .doors import BUMPS, FRIENDS, SCENES, HideoutState, clear_coins, show_coin, silence

ENDINGS = {
    "killed": "they let in one of the dead, and were killed",
    "shot": "they shot a living friend",
}


async def setting_up(table: Table, hideout: HideoutState) -> Scene:
    table.ambience("room")
    table.glow(0.4)
    table.say("intro")
    if table.option(FRIENDS):
        await table.go_on("setup.named")
    else:
        await table.go_on("setup.slips")
        await table.go_on("setup.pen")
    table.play("hammer")
    table.say("setup.standoff")

    with table.for_lights():
        clear_coins(table)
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
    # Stored the wrong way round, because `draw` swaps them before every door, even the first.
    hideout.drawer, hideout.listener = second, first
    await table.go_on("opening", first=first, second=second)
    return silence


def recap(table: Table, hideout: HideoutState) -> None:
    table.say("recap.doors", count=len(hideout.doors))
    table.say("recap.saved", count=hideout.saved)
    table.say("recap.loaded" if hideout.loaded else "recap.empty")


def show_coin_again(table: Table, hideout: HideoutState) -> None:
    if hideout.coins and len(hideout.coins) == len(hideout.doors):
        show_coin(table, hideout)
        table.say("coins.again")
        with table.for_lights():
            table.say("signs.steady")
            table.say("signs.blinking")
        table.pause(3)


def summary(record: Mapping[str, Any], who: Callable[..., str]) -> str:
    doors = record["doors"]
    if record["outcome"] in ENDINGS:
        return f"At knock number {len(doors)} {ENDINGS[record['outcome']]}."
    saved = sum(bool(door["opened"] and door["alive"]) for door in doors)
    return f"They lived to see the dawn, and saved {saved or 'none'} of their friends."


GAME = Game(
    id="only-ones-left",
    title="We Are The Only Ones Left",
    author="Marc Majcher",
    players=(2, 2),
    needs="six slips, a pen and a little light",
    state=HideoutState,
    scenes=[setting_up, *SCENES],
    outcomes=["dawn", "killed", "shot"],
    motif="scratch",
    summary=summary,
    options=[FRIENDS, BUMPS],
    recap=recap,
    secrets=show_coin_again,
)
