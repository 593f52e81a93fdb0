"""Calibrates the knock sensor for the table that the box stands on."""

from math import inf

from device.box.selftest.bench import Bench
from device.drivers.system import pi as power
from device.sensing.gestures import USUAL_RING
from engine import Table

TO_SETTLE, STILL = 1, 5
TO_KNOCK = 7
KNOCKS = 3
EAGER = 0.8  # people start knocking on the line's last word
LONGEST_BURST = 0.1
TO_TURN_THE_SCREW = 60
AFTER_THE_BANG = power.REFRESHED_EVERY + 1
SPARE_RING, LONGEST_RING = 0.1, 1.5


async def calibrate(table: Table, bench: Bench) -> None:
    while fault := await _trial(table, bench):
        bench.tell(table, fault)
        if bench.panel.wiring.knock_sensor == "switch":
            table.say("selftest.knock.turn")
        else:
            table.say(f"selftest.knock.turn-{'down' if fault == 'sensitive' else 'up'}")
        seats = bench.trusted_seats()
        if not await bench.confirm(table, "selftest.knock.again", seats, TO_TURN_THE_SCREW):
            bench.faults[fault] = [0]
            return


async def bang(table: Table, bench: Bench) -> None:
    """Loads the power supply, and learns how long the sensor rings after the box's own noise."""
    table.say("selftest.bang")
    table.pause(1)
    table.play("loudest")
    await bench.watch(table, "selftest.bang", AFTER_THE_BANG, quiet=True)
    # A sensor that is set wrongly would teach the wrong time.
    if bench.panel.wiring.knock is None or bench.faults.keys() & {"sensitive", "dull", "deaf"}:
        return
    gestures = bench.gestures
    last = max((ended for _, ended in gestures.sensor.bursts), default=-inf)
    ring = inf if _ringing(bench) else last - gestures.loud_until + SPARE_RING
    if ring > LONGEST_RING:
        bench.found(table, "rings")
    gestures.ring = round(min(max(ring, USUAL_RING), LONGEST_RING), 3)
    if bench.store:
        bench.store.set_preference("ring", gestures.ring)


async def _trial(table: Table, bench: Bench) -> str | None:
    """Returns the sensor's fault, if it has one."""
    sensor, speed = bench.gestures.sensor, bench.speed
    since = await bench.watch(table, "selftest.knock.still", TO_SETTLE + STILL) + TO_SETTLE / speed
    if _ringing(bench) or any(ended > since for _, ended in sensor.bursts):
        return "sensitive"
    for place in ("near", "far"):
        since = await bench.watch(table, f"selftest.knock.{place}", TO_KNOCK) - EAGER / speed
        blows = sum(began > since for began in sensor.blows)
        lengths = [ended - began for began, ended in sensor.bursts if ended > since]
        if blows > KNOCKS or _ringing(bench) or max(lengths, default=0) > LONGEST_BURST:
            return "sensitive"
        if blows < KNOCKS:
            return "deaf" if place == "near" and not lengths else "dull"
        table.say("selftest.knock.good")
    return None


def _ringing(bench: Bench) -> bool:
    """At its most sensitive a piezo's comparator sticks on, and gives no edges at all."""
    assert bench.panel.header
    stuck = (
        bench.panel.wiring.knock_sensor == "piezo"
        and bench.panel.header.contacts[0, "knock"].closed
    )
    return stuck or bench.gestures.sensor.deadline < inf
