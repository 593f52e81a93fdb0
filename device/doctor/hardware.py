"""Checks the pins, the expanders, the gamepads, the Buzz! sets and the power supply."""

import os
from collections.abc import Iterator
from contextlib import closing
from time import monotonic, sleep

from device.box.startup import usual_table
from device.doctor import Finding
from device.drivers.gpio.expander import Expanders, open_bus
from device.drivers.gpio.pins import HeaderPins, box_pin_factory
from device.drivers.pads.buzz import HANDSETS, BuzzSets, attached_sets
from device.drivers.pads.gamepads import Gamepads
from device.drivers.seat_pool import SeatPool
from device.drivers.system.pi import lacks_voltage_sensor, voltage_is_low
from device.sensing.edges import Control, Edge, Inbox
from device.settings.pinmap import FIRST_CHIP_ADDRESS
from device.settings.values import Settings, Wiring
from engine import Seat
from engine.events import MOST_SEATS, HandsetChanged

NO_HANDSET = "there is no handset at all: {}, add `[phones]`, or change `layout`"
WATCH_FOR = 0.5
NOT_A_PI = Finding("note", "not checked, as this is not a Raspberry Pi")


def check_pins(wiring: Wiring) -> Iterator[Finding]:
    if not wiring.uses_pins:
        yield Finding("ok", "none is in use")
    elif not _has_pins():
        yield NOT_A_PI
    else:
        yield from _header_faults(wiring) or [Finding("ok", "all open, and no button is stuck")]


def check_expanders(wiring: Wiring) -> Iterator[Finding]:
    if not wiring.expander_seats:
        yield Finding("ok", "none is in use")
        return
    if not _has_pins():
        yield NOT_A_PI
        return
    inbox = Inbox()
    with closing(Expanders(wiring, open_bus(), inbox, monotonic)) as expanders:
        expanders.start()
        sleep(WATCH_FOR)
    messages = inbox.drain()
    empty = {change.number for change in messages if isinstance(change, HandsetChanged)}
    for address, chip in expanders.chips.items():
        name = f"chip {address - FIRST_CHIP_ADDRESS + 1} (address {address:#x})"
        if chip.working:
            yield Finding("ok", f"{name} answers")
        else:
            empty.difference_update(chip.seats)
            remedy = "check its power, RESET, SDA, SCL and address legs, or lower `seats`"
            yield Finding("FAULT", f"{name} does not answer: {remedy}")
    if empty:
        yield Finding("note", f"no handset is in seat {', '.join(map(str, sorted(empty)))}")
    yield from _button_faults([edge for edge in messages if isinstance(edge, Edge)], wiring)


def check_gamepads(settings: Settings) -> Iterator[Finding]:
    wired = len(settings.wiring.seats)
    has_others = wired or settings.phones.open
    if not settings.gamepads:
        remedy = NO_HANDSET.format("set `gamepads = true`")
        yield Finding("ok", "turned off") if has_others else Finding("FAULT", remedy)
        return
    pool = SeatPool(wired + 1)
    with closing(BuzzSets(Inbox(), pool)) as sets, closing(Gamepads(Inbox(), pool)) as gamepads:
        quiz, pads, unusual = sets.connect(), gamepads.connect(), gamepads.unusual_sides
    if has_others or quiz or pads:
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


def check_power() -> Iterator[Finding]:
    low = voltage_is_low()
    if lacks_voltage_sensor():
        remedy = "if it restarts or crackles, use the official supply"
        yield Finding("note", f"cannot tell, as a Pi Zero cannot sense low voltage: {remedy}")
    elif low is None:
        yield Finding("note", "cannot tell, as nothing here measures it")
    elif low:
        remedy = "use the official supply for your Pi, with a short cable"
        yield Finding("FAULT", f"the voltage is too low: {remedy}")
    else:
        yield Finding("ok", "the voltage is holding; the self-test tries it under load")


def _has_pins() -> bool:
    return usual_table() == "box" or bool(os.environ.get("GPIOZERO_PIN_FACTORY"))


def _header_faults(wiring: Wiring) -> list[Finding]:
    inbox = Inbox()
    with closing(HeaderPins(wiring, box_pin_factory(), inbox, monotonic)) as header:
        sleep(WATCH_FOR)
        edges = [edge for edge in inbox.drain() if isinstance(edge, Edge)]
        sensor = header.contacts.get((0, "knock"))
        sensor_is_on = sensor is not None and sensor.closed
    # Typing shakes the table, so the knock sensor is at fault only if it stays on throughout.
    buttons = [edge for edge in edges if edge.control != "knock"]
    faults = _button_faults(buttons, wiring)
    if wiring.knock_sensor == "piezo" and sensor_is_on and buttons == edges:
        remedy = 'turn its trimmer anticlockwise, or for an SW-420 set `knock_sensor = "switch"`'
        faults.append(Finding("FAULT", f"the knock sensor is stuck on: {remedy}"))
    return faults


def _button_faults(edges: list[Edge], wiring: Wiring) -> list[Finding]:
    faults = []
    for (seat, control), last in sorted({edge[:2]: edge for edge in edges}.items()):
        if last.found:
            fault = "is stuck down: free it, or look for a short in its lead"
        else:
            fault = "is noisy, unless you pressed it: check its lead and its capacitor"
        faults.append(Finding("FAULT", f"{_button(seat, control, wiring)} {fault}"))
    return faults


def _button(seat: Seat, control: Control, wiring: Wiring) -> str:
    if not seat:
        return f"the big button (GPIO {wiring.big})"
    name = f"seat {seat}'s {control} button"
    if seat > len(wiring.header_seats):
        return name
    return f"{name} (GPIO {getattr(wiring.header_seats[seat - 1], control)})"
