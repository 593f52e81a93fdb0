"""Talks the room through pairing a Bluetooth gamepad."""

from contextlib import closing

from device.drivers.pads.pair_pad import ENDINGS, PairRequest
from engine import Ending, Scene, Table
from engine.evening import Evening

LOOK_EVERY = 2
MOST_LOOKS = 60  # in all, as long as systemd lets the pairing service run
LOOKS_FOR_A_SEAT = 5


async def pair_a_pad(table: Table, state: tuple[Evening, float]) -> Scene:
    """The menu's pairing scene. It ends by saying the new pad's seat, or what went wrong."""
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
    """Polls the request until it ends or a player cancels, and returns the outcome's line name."""
    seated, told = set(evening.roster.present), set()
    for _ in range(MOST_LOOKS):
        news = request.news()
        if news in ENDINGS:
            return news
        # A known pad has connected by itself. After "found", a new seat may be mid-pairing.
        if news != "found" and not seated.issuperset(evening.roster.present):
            return "paired"
        line = "pair.found" if news == "found" else "pair.how" if seated else "pair.first"
        # Say each line once, and none until a first status shows that Bluetooth works.
        quiet = line in told or not news
        if not quiet:
            told.add(line)
        if await table.press(line, "left", seconds=look, quiet=quiet):
            return "cancelled"
    return "none"
