"""Talks the room through pairing a Bluetooth gamepad."""

from contextlib import closing

from device.drivers.pads.pair_request import ENDINGS, PairRequest
from engine import Ending, Scene, Seat, Table
from engine.hosting.room import RoomState
from engine.lobby.planner import Opening

LOOK_EVERY = 2
MOST_LOOKS = 60  # longer than the pairing unit may live
LOOKS_FOR_A_SEAT = 5


def pairing_first(opening: Opening) -> Opening:
    """For a box with no handset at all, where nobody could reach the menu to ask."""
    return lambda planner: planner.task("pair")._replace(then=lambda _: opening(planner))


async def pair_a_pad(table: Table, room: RoomState) -> Scene:
    seated = set(room.roster.present)
    if not seated:
        table.play("ready", wait=False)
        table.glow(0.5)
    with closing(PairRequest()) as request:
        news = await _search(table, room, request, seated)
    for _ in range(LOOKS_FOR_A_SEAT if news == "paired" else 0):
        if not seated.issuperset(room.roster.present):
            break
        await table.wait("pair.found", LOOK_EVERY * room.speed, quiet=True)
    if new := set(room.roster.present) - seated:
        table.say("pair.seated", who=min(new))
    else:
        table.say(f"pair.{news}")
    return Ending("done")


async def _search(table: Table, room: RoomState, request: PairRequest, seated: set[Seat]) -> str:
    told = set()
    for _ in range(MOST_LOOKS):
        news = request.news()
        if news in ENDINGS:
            return news
        # A pad that is being paired gets its seat before the pairing is over.
        if news != "found" and not seated.issuperset(room.roster.present):
            return "paired"
        line = "pair.found" if news == "found" else "pair.how" if seated else "pair.first"
        # Nobody is told to do anything until Bluetooth is known to work.
        quiet = line in told or not news
        if not quiet:
            told.add(line)
        if await table.press(line, "left", seconds=LOOK_EVERY * room.speed, quiet=quiet):
            return "cancelled"
    return "none"
