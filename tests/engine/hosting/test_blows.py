"""Blows on the table."""

import pytest

from tests.engine.hosting.verbs import (
    afresh,
    at_speed,
    times,
    two_questions,
)
from tests.support.parlour import answers, parlour


def test_a_knock_that_is_not_asked_for_is_never_refused():
    table = afresh(parlour(two_questions))
    table.press("knock")
    table.pass_time(2)
    assert table.transcript == []


def test_a_blow_in_a_silence_bumps_but_not_again_for_a_while():
    async def scene(table, said):
        table.say("long")
        await table.wait("first", 60, bump="chime")

    table = parlour(scene)
    table.blow()
    table.listen()
    bumps = []
    for wait in (1, 3, 9):
        table.pass_time(wait)
        table.blow()
        table.pass_time(0.2)
        bumps.append(table.sounds.count("chime"))
    assert bumps == [1, 1, 2]


@pytest.mark.parametrize(("speed", "stillness"), [(1, 6), (100, 0.7)])
def test_a_pounding_keeps_its_rhythm_and_ends_in_stillness(speed, stillness):
    async def scene(table, said):
        said.append(await table.listen("first"))

    table = at_speed(speed, scene)
    table.listen()
    for gap in (1, 0.5, 0.3):
        table.pass_time(gap)
        table.blow()
    last_blow = table.now
    table.pass_time(0.2)
    table.answer("first")
    assert times(table, "answered")[0] - last_blow == pytest.approx(stillness, abs=0.15)
    assert answers(table) == [[0, 0.5, 0.3]]
