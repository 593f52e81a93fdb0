"""Tests the expanders, the buttons and each handset's light or motor."""

from typing import Literal

from device.box.selftest.bench import PATIENCE, Bench
from device.settings.pinmap import FIRST_CHIP_ADDRESS
from engine import Input, Seat, Table

HANDS_OFF = 5
TO_LET_GO = 2
# A finger that grazes a key can make one or two.
SPIKES_FOR_NOISE = 3


def check_chips(table: Table, bench: Bench) -> list[Seat]:
    """Returns the seats of the chips that do not answer."""
    lost: list[Seat] = []
    for address, chip in bench.panel.expanders.chips.items() if bench.panel.expanders else ():
        if not chip.working:
            bench.found(table, "chip", address - FIRST_CHIP_ADDRESS + 1)
            lost += chip.seats
    return lost


async def leave_alone(table: Table, bench: Bench) -> None:
    # The lights blink meanwhile, since a light's wire is the likeliest source of noise.
    table.whisper(
        {
            seat: False
            for seat in bench.evening.roster.seats
            if seat not in bench.evening.roster.buzzing
        }
    )
    since = await bench.watch(table, "selftest.hands-off", HANDS_OFF)
    table.whisper({})
    for seat, control, contact in bench.buttons():
        if contact.changed_at > since + TO_LET_GO / bench.speed:
            bench.found(table, f"noisy-{control}", seat)
        elif contact.down:
            bench.found(table, f"stuck-{control}", seat)


def check_spikes(table: Table, bench: Bench) -> None:
    """Those since the last test, so that noise which comes only in a game is named too."""
    for seat, control, contact in bench.buttons():
        if contact.take_spikes() >= SPIKES_FOR_NOISE:
            bench.found(table, f"noisy-{control}", seat)


async def try_handset(table: Table, bench: Bench, seat: Seat) -> None:
    left = await _press(table, bench, seat, "left")
    right = await _press(table, bench, seat, "right")
    if (left, right) == (Input("right", seat), Input("left", seat)):
        bench.found(table, "swapped", seat)
    else:
        for side, pressed in (("left", left), ("right", right)):
            if pressed and pressed.seat != seat:
                bench.found(table, "crossed", seat)
            elif (not pressed or pressed.gesture != side) and not bench.has(f"stuck-{side}", seat):
                bench.found(table, f"dead-{side}", seat)
    if seat in bench.evening.roster.mute:
        bench.found(table, "motor", seat)
    elif left or right:
        await _try_signal(table, bench, seat)
    else:
        bench.found(table, "signal-untested", seat)


async def try_big_button(table: Table, bench: Bench) -> None:
    if bench.has("stuck-big", 0):
        return
    since = bench.clock()
    await bench.ask(table.press("selftest.big", "big", seconds=PATIENCE))
    # Holding left answers that question too, so it is the contact that counts.
    box = bench.gestures.handsets.get(0)
    if not box or box.buttons["big"].began < since:
        bench.found(table, "dead-big")


async def _press(
    table: Table, bench: Bench, seat: Seat, side: Literal["left", "right"]
) -> Input | None:
    """What is pressed when this button is asked for. A slip of the hand gets a second chance."""
    among = sorted({seat, *bench.trusted_seats()})
    for last_chance in (False, True):
        question = table.press(
            f"selftest.{side}", "left", "right", among=among, seconds=PATIENCE, who=seat
        )
        pressed: Input | None = await bench.ask(question)
        if last_chance or pressed is None or pressed == Input(side, seat):
            break
        other = "button" if pressed.seat == seat else "handset"
        table.say(f"selftest.other-{other}", who=pressed.seat)
    return pressed


async def _try_signal(table: Table, bench: Bench, seat: Seat) -> None:
    signal = "motor" if seat in bench.evening.roster.buzzing else "light"
    table.whisper({seat: True})
    works = await bench.confirm(table, f"selftest.{signal}", sorted({seat, *bench.trusted_seats()}))
    table.whisper({})
    if not works:
        bench.found(table, "signal-untested" if works is None else signal, seat)
