"""Checks the handsets that are plugged in or paired: gamepads and Buzz! sets."""

from collections.abc import Iterator
from contextlib import closing

from device.doctor.finding import Finding
from device.drivers.pads.buzz import BuzzSets
from device.drivers.pads.buzz_set import HANDSETS, attached_sets
from device.drivers.pads.gamepads import Gamepads
from device.drivers.seat_pool import SeatPool
from device.sensing.edges import Inbox
from device.settings.values import Settings
from engine.events import MOST_SEATS

NO_HANDSET = "there is no handset at all: {}, or change `layout`"


def check_gamepads(settings: Settings) -> Iterator[Finding]:
    wired = len(settings.wiring.seats)
    if not settings.gamepads:
        remedy = NO_HANDSET.format("set `gamepads = true`")
        yield Finding("ok", "turned off") if wired else Finding("FAULT", remedy)
        return
    pool = SeatPool(wired + 1)
    with closing(BuzzSets(Inbox(), pool)) as sets, closing(Gamepads(Inbox(), pool)) as gamepads:
        quiz, pads, unusual = sets.connect(), gamepads.connect(), gamepads.unusual_sides
    if wired or quiz or pads:
        yield Finding("ok", f"{len(pads)} connected")
    else:
        yield Finding("FAULT", NO_HANDSET.format("connect a gamepad"))
    for seat, buttons in unusual.items():
        yield Finding("note", f"left and right on seat {seat}'s pad are {buttons}")
    for pad in pads:
        if not pad.can_signal:
            yield Finding(
                "note", f"seat {pad.number}'s pad cannot rumble, so it can tell no secret"
            )
    remedy = "add the udev rule in docs/gamepads.md, and plug it in again"
    for first in quiz[::HANDSETS]:
        which = f"the Buzz! set from seat {first.number} on"
        if first.can_signal:
            yield Finding("ok", f"{which} is ready")
        else:
            yield Finding("FAULT", f"{which} cannot be lit, so it can tell no secret: {remedy}")
    if len(quiz) < min(HANDSETS * len(attached_sets()), MOST_SEATS - wired):
        yield Finding("FAULT", "a Buzz! set cannot be read: join the group `input`")
