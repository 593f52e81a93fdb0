"""A talk ends early only in the open, or by a majority."""

import pytest

from device.settings.values import Settings, Wiring
from device.simulators.bots import Bots
from engine.events import BIG, KNOCK, Press
from tests.engine.hosting.verbs import afresh, button, plug_in, report, unplug
from tests.support.parlour import answers, parlour
from tests.support.players import Players


async def a_talk(table, said):
    said.append(await table.talk("first", 60, among=[1, 2, 3, 4]))


def hold_left(table, *seats):
    for seat in seats:
        button(table, seat, "left", True)
        table.pass_time(1.1)
        button(table, seat, "left", False)


def count(table):
    question = table.evening.view.question
    return question.asked_to_end, question.needed_to_end


@pytest.mark.parametrize("inputs, early", [("big", True), ("knock", True), ("", False)])
def test_a_press_that_everyone_sees_ends_a_talk(inputs, early):
    table = parlour(a_talk, players=5)
    table.answer("first", inputs)
    assert answers(table) == [early]


@pytest.mark.parametrize("wiring", [Wiring(), Wiring(big=None, knock=None)])
def test_from_laps_it_takes_more_than_half_and_each_press_sounds_alike(wiring):
    table = afresh(parlour(a_talk, players=5, settings=Settings(wiring=wiring)))
    hold_left(table, 1, 1, 5, 2)
    assert (count(table), table.sounds) == ((2, 3), ["tap"] * 4)
    hold_left(table, 4)
    assert answers(table) == [True]


@pytest.mark.parametrize("pressed", [BIG, KNOCK])
def test_a_phone_counts_as_a_lap(pressed):
    table = parlour(a_talk, players=5)
    plug_in(table, 1, screen=True)
    afresh(table)
    report(table, Press(pressed, table.now, phone=1))
    hold_left(table, 1)
    assert count(table) == (1, 3)


def test_the_majority_is_of_those_who_are_there():
    table = afresh(parlour(a_talk, players=5))
    unplug(table, 4)
    hold_left(table, 1, 2)
    assert table.listen() == "last"


def test_asking_to_end_lasts_into_the_second_part_of_a_talk_and_no_further():
    async def scene(table, said):
        await table.talk("first", 8, then=60)
        await table.talk("second", 60)
        await table.talk("third", 60)

    table = afresh(parlour(scene))
    hold_left(table, 1)
    table.wait_for("second")
    assert count(table) == (1, 2)
    table.wait_for("third")
    assert count(table) == (0, 2)


def test_a_simulated_big_ends_a_talk_on_a_box_that_has_none():
    table = parlour(a_talk, players=5, settings=Settings(wiring=Wiring(big=None)))
    table.press("big")
    assert answers(table) == [True]


def test_a_talk_takes_the_saves_of_the_timed_press_that_it_replaces():
    async def before(table, said):
        said.append(bool(await table.press("first", "knock", "big", seconds=60)))
        await table.go_on("second")

    async def after(table, said):
        await a_talk(table, said)
        await table.go_on("second")

    after.__name__ = "before"
    table = parlour(before, players=5)
    table.answer("first", "knock")
    assert parlour(after, save=table.save).listen() == "second"


@pytest.mark.parametrize(
    "game, players", [("ballot", 3), ("invaders", 6), ("only-ones-left", 2), ("werewolf", 5)]
)
def test_no_shipped_timer_can_be_ended_by_any_one_lap(game, players):
    timers = []

    class Watching(Bots):
        def decide(self, question):
            timers.extend([question] * (question.seconds is not None))
            return super().decide(question)

    for seed in range(20):
        Watching(seed).play(Players(game, players, seed=seed))
        if timers:
            break
    assert timers
    on_big = [timer for timer in timers if "big" in timer.gestures]
    assert [timer.key for timer in on_big if not timer.needed_to_end] == []


def test_a_talk_ends_when_someone_leaves_and_those_who_asked_are_now_a_majority():
    table = afresh(parlour(a_talk, players=5))
    hold_left(table, 1, 2)
    unplug(table, 4)
    assert answers(table) == [True]
