"""The spoken self-test. Every question has a time limit, so no broken part can block it."""

from device.box.selftest import handsets, knocks
from device.box.selftest.bench import Bench
from device.drivers.system.pi import lacks_voltage_sensor
from engine import Ending, Scene, Table

WORKING_GLOW = 0.5


async def hands_off(table: Table, bench: Bench) -> Scene:
    """The first scene."""
    table.ambience(None, fade=1)
    table.glow(WORKING_GLOW)
    table.say("selftest.start")
    await handsets.leave_alone(table, bench)
    return round_the_table


async def round_the_table(table: Table, bench: Bench) -> Scene:
    roster, lost = bench.evening.roster, handsets.check_chips(table, bench)
    if not roster.present:
        bench.found(table, "no-handsets")
    elif empty := sorted(set(roster.seats).difference(roster.present, lost)):
        table.say("selftest.empty", who=empty)
    for seat in roster.seats:
        if seat in bench.evening.roster.present:
            await handsets.try_handset(table, bench, seat)
    return the_box


async def the_box(table: Table, bench: Bench) -> Scene:
    if bench.panel.wiring.big is not None:
        await handsets.try_big_button(table, bench)
    if bench.panel.wiring.glow is not None:
        table.glow(1)
        glows = await bench.confirm(table, "selftest.glow", bench.trusted_seats())
        table.glow(WORKING_GLOW)
        if not glows:
            bench.found(table, "glow-untested" if glows is None else "glow")
    if bench.panel.wiring.knock is not None:
        await knocks.calibrate(table, bench)
    await knocks.bang(table, bench)
    return summary


async def summary(table: Table, bench: Bench) -> Scene:
    handsets.check_chips(table, bench)
    handsets.check_spikes(table, bench)
    if bench.voltage_dipped:
        bench.found(table, "power")
    if lacks_voltage_sensor():
        table.say("selftest.power-unknown")
    if not bench.faults:
        table.say("selftest.passed")
        return Ending("passed")
    table.say("selftest.summary")
    for fault, numbers in bench.faults.items():
        bench.tell(table, fault, *numbers, mend=False)
    table.say("selftest.more-help")
    return Ending("faults")
