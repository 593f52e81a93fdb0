"""Talks the room through pairing a Bluetooth gamepad."""

from contextlib import closing

from device.drivers.pads.pair_pad import ENDINGS, PairRequest
from engine import Ending, Scene, Table
from engine.evening import Evening

LOOK_EVERY = 2
MOST_LOOKS = 60  # longer than the pairing unit may live
LOOKS_FOR_A_SEAT = 5


async def pair_a_pad(table: Table, state: tuple[Evening, float]) -> Scene:
    evening, speed = state
    look = LOOK_EVERY * speed
    seated = set(evening.roster.present)
    if not seated:
        table.play("ready", wait=False)
        table.glow(0.5)
    with closing(PairRequest()) as request:
        news = await _search(table, evening, request, look)
    for _ in range(LOOKS_FOR_A_SEAT if news == "paired" else 0):
        if not seated.issuperset(evening.roster.present):
            break
        await table.wait("pair.found", look, quiet=True)
    if new := set(evening.roster.present) - seated:
        table.say("pair.seated", who=min(new))
    else:
        table.say(f"pair.{news}")
    return Ending("done")


async def _search(table: Table, evening: Evening, request: PairRequest, look: float) -> str:
    seated, told = set(evening.roster.present), set()
    for _ in range(MOST_LOOKS):
        news = request.news()
        if news in ENDINGS:
            return news
        # A pad that is being paired gets its seat before the pairing is over.
        if news != "found" and not seated.issuperset(evening.roster.present):
            return "paired"
        line = "pair.found" if news == "found" else "pair.how" if seated else "pair.first"
        # Nobody is told to do anything until Bluetooth is known to work.
        quiet = line in told or not news
        if not quiet:
            told.add(line)
        if await table.press(line, "left", seconds=look, quiet=quiet):
            return "cancelled"
    return "none"
