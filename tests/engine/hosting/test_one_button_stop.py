"""Two taps and a hold of one button stop the game."""

import pytest

from tests.engine.hosting.verbs import a_minute, afresh, button, two_votes
from tests.support.parlour import answers, parlour


def presses(table, control, lengths, gap=0.2):
    for seconds in lengths:
        button(table, 1, control, True)
        table.pass_time(seconds)
        button(table, 1, control, False)
        table.pass_time(gap)
    return table


@pytest.mark.parametrize("lengths", [(0.1, 0.1, 1), (0.3, 0.3, 5), (0.1, 0.1, 0.1, 0.1, 1)])
def test_it_stops_a_vote_and_sounds_the_same_on_either_button(lengths):
    left, right = (presses(afresh(parlour(two_votes)), side, lengths) for side in ("left", "right"))
    assert left.evening.view.paused
    assert left.transcript == right.transcript


@pytest.mark.parametrize("control", ["left", "right"])
@pytest.mark.parametrize(
    "lengths, gap",
    [((0.1,) * 12, 0.1), ((10,), 0), ((0.1, 3), 0.1), ((0.1, 0.1, 3), 0.7), ((2.5,) * 3, 0.1)],
    ids=["drumming", "leaning", "one tap first", "slow taps", "holds"],
)
def test_nothing_else_that_a_finger_does_is_a_stop(control, lengths, gap):
    assert not presses(afresh(parlour(a_minute)), control, lengths, gap).evening.view.paused


def last_to_vote():
    table = afresh(parlour(two_votes))
    table.press("2r 3r")
    table.pass_time(10)
    return table


def test_the_taps_of_a_slow_stop_do_not_close_the_vote_before_it():
    table = presses(last_to_vote(), "left", (0.15, 0.15, 1), gap=0.4)
    assert table.evening.view.paused and not table.events("answered")
    table.press("big")
    table.listen()
    table.pass_time(2)
    table.answer("first", "1r")
    table.answer("second", "1l 2l 3l")
    assert answers(table)[0] == {"1": True, "2": True, "3": True}


def test_drumming_does_not_keep_a_vote_open():
    assert presses(last_to_vote(), "left", (0.1,) * 10, gap=0.1).events("answered")
