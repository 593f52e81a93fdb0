"""Reads `[wiring]`, and refuses pins that cannot work."""

from collections.abc import Collection
from typing import Any, NamedTuple

from device.settings import pinmap
from device.settings.pinmap import HeaderSeat
from device.settings.schema import HANDSETS, SettingsMistake, converted, wrong
from device.settings.values import Pin, Wiring

USUAL_EXPANDER_SEATS = 12


class PinUse(NamedTuple):
    """A pin, the key of the settings that chooses it, and what an error calls its part."""

    pin: int | None
    key: str
    name: str
    output: bool = False


def read_wiring(table: dict[str, Any]) -> Wiring:
    layout = table.get("layout", "custom" if "handsets" in table else "starter")
    given: dict[str, Any] = {key: table[key] for key in ("knock_sensor", "motors") if key in table}
    for key in ("big", "knock", "glow"):
        if (pin := table.get(key, layout != "none")) is not True:
            given[key] = None if pin is False else pin
    wiring = Wiring(*_seats(table, layout), **given)
    if absent := wiring.motors.difference(seats := wiring.seats):
        remedy = f"list only seats from 1 to {len(seats)}" if seats else "take this out"
        raise SettingsMistake(f"wiring.motors: no seat {min(absent)} is wired: {remedy}")
    _check_pins(wiring, table)
    return wiring


def _seats(table: dict[str, Any], layout: str) -> tuple[tuple[HeaderSeat, ...], int]:
    def count(most: int, usual: int, hint: str = "") -> int:
        if type(seats := table.get("seats", usual)) is not int or not 1 <= seats <= most:
            raise wrong("wiring.seats", seats, f"a whole number from 1 to {most}{hint}")
        return seats

    if (layout == "custom") != ("handsets" in table):
        raise SettingsMistake(f'wiring.handsets: layout = "custom", and no other, needs {HANDSETS}')
    if layout == "none":
        if table.get("seats"):
            raise SettingsMistake('wiring.seats: layout "none" has no seats: take this out')
        return (), 0
    if layout == "expanders":
        return (), count(pinmap.MOST_CHIPS * len(pinmap.CHIP_SEATS), USUAL_EXPANDER_SEATS)
    listed = tuple(_handset(*each) for each in enumerate(table.get("handsets", ()), start=1))
    seats = listed or pinmap.STARTER_SEATS
    for_more = "list more handsets" if listed else 'use layout = "expanders"'
    return seats[: count(len(seats), len(seats), f", or {for_more}")], 0


def _handset(seat: int, given: object) -> HeaderSeat:
    heading = f"wiring.handsets, seat {seat}"
    pins = converted(given, heading, dict.fromkeys(HeaderSeat._fields, Pin))
    if missing := [key for key in HeaderSeat._fields if key not in pins]:
        raise SettingsMistake(f"{heading}.{missing[0]}: it is missing: give {HANDSETS}")
    return HeaderSeat(**pins)


def _check_pins(wiring: Wiring, written: Collection[str]) -> None:
    uses = []
    for seat, pins in enumerate(wiring.header_seats, start=1):
        signal = "motor" if seat in wiring.motors else "light"
        uses += [
            PinUse(pins.left, "handsets", f"seat {seat}'s left button"),
            PinUse(pins.right, "handsets", f"seat {seat}'s right button"),
            PinUse(pins.light, "handsets", f"seat {seat}'s {signal}", output=True),
        ]
    uses += [
        PinUse(wiring.big, "big", "the big button"),
        PinUse(wiring.knock, "knock", "the knock sensor"),
        PinUse(wiring.glow, "glow", "the glow", output=True),
    ]
    # Check default pins first, so that a clash is reported under the key that the user wrote.
    uses.sort(key=lambda use: use.key in written)
    taken: dict[int | None, str] = {}
    for use in uses:
        if use.pin is None:
            continue
        if use.pin in pinmap.RESERVED:
            cause = f"GPIO {use.pin} is kept for {pinmap.RESERVED[use.pin]}"
        elif use.pin in taken:
            cause = f"GPIO {use.pin} is already used by {taken[use.pin]}"
        elif use.output and use.pin in pinmap.HIGH_AT_BOOT:
            cause = f"GPIO {use.pin} is high while the Pi starts, which would turn it on"
        else:
            taken[use.pin] = use.name
            continue
        remedy = _suggest_free_pins(use, uses)
        raise SettingsMistake(f"wiring.{use.key}: {use.name} cannot go there, as {cause}: {remedy}")


def _suggest_free_pins(use: PinUse, uses: list[PinUse]) -> str:
    barred = {*pinmap.RESERVED, *(other.pin for other in uses)}
    if use.output:
        barred |= pinmap.HIGH_AT_BOOT
    free = [str(pin) for pin in pinmap.HEADER_PINS if pin not in barred]
    if free:
        return f"move it to a free one, such as {' or '.join(free[:2])}"
    return 'none that suits it is free, so take out a seat or use layout = "expanders"'
