"""Calling names to find out who holds which handset."""

import pytest

from engine.hosting.calling import call_roll
from tests.engine.lobby.tables import called
from tests.support.players import Players


def roll(*names):
    """Returns the table, and a list that gets the roll call's result."""
    table, result = Players(seats=3, loaded_games={}), []

    async def scene(runner, _):
        calls = {name: name for name in names}
        result.extend(await call_roll(runner, table.evening._room, calls, lambda _: [1, 2, 3]))
        await runner.go_on("again")

    table.listen()
    assert table.evening.interject(scene, None)
    table.step()
    return table, result


@pytest.mark.parametrize(
    ("calls", "answered", "cut_short"),
    [
        ([("Ann", "2r 2r"), ("Bob", "1r")], {"Ann": 2, "Bob": 1}, False),
        ([("Ann", ""), ("Bob", "1r"), ("Ann", "")], {"Bob": 1}, False),
        ([("Ann", "2r big")], {"Ann": 2}, True),
        ([("Ann", "1r 2r big"), ("Ann", "1r"), ("Bob", "big")], {"Ann": 1}, True),
        ([*[("Ann", "1r 2r")] * 3, ("Bob", "1r")], {"Bob": 1}, False),
        ([("Ann", "1r"), ("Bob", "1r"), ("Bob", "1r"), ("Ann", "big")], {"Bob": 1}, True),
    ],
    ids=["twice", "absent", "big", "big in doubt", "never settled", "one handset for two"],
)
def test_a_name_is_settled_only_by_one_handset_that_answers_to_no_other(calls, answered, cut_short):
    table, result = roll("Ann", "Bob")
    for name, inputs in calls:
        called(table, name, inputs, key="roll-call")
    assert result == [answered, cut_short]


@pytest.mark.parametrize(("wait", "closes"), [(0.5, 2), (3, 4), (None, 6)])
def test_a_call_stays_open_a_little_after_a_press_and_longer_for_silence(wait, closes):
    table, _ = roll("Ann")
    table.listen()
    began = table.now
    if wait:
        table.pass_time(wait)
        table.interrupt("1r")
    assert table.evening._host.front.closes_at - began == pytest.approx(closes, abs=0.4)
