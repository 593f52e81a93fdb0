"""The relaxed pace, and the stop menu's extra minute."""

import pytest

from device.settings.values import Settings
from engine.cues import Glow
from tests.engine.hosting.verbs import TOLD, a_minute, cues, spoken, times, two_questions
from tests.support.parlour import answers, parlour


async def a_pick(table, said):
    await table.pick("list", [1, 2])


async def a_chance(table, said):
    await table.volunteers("first", 10)


async def a_look(table, said):
    table.whisper({1: True, 2: False})
    await table.wait("first", 7)


async def a_talk(table, said):
    table.glow(1)
    table.fade(0.2)
    await table.talk("first", 60, warnings={30: "told"})


async def a_reading(table, said):
    table.whisper_one_of(["told", "second"], {1: "told", 2: "second"})


async def a_pause(table, said):
    table.pause(5)


def seconds_open(scene, pace):
    table = parlour(scene, settings=Settings(pace=pace))
    assert table.evening.view.pace == pace
    table.wait_for("last")
    began = 0 if scene is a_pick else times(table, "ask")[0]
    return times(table, "answered")[0] - began


@pytest.mark.parametrize("scene, longer", [(a_chance, 2), (a_look, 2), (a_minute, 1), (a_talk, 1)])
def test_a_relaxed_pace_doubles_the_time_to_act_and_keeps_the_time_of_a_rule(scene, longer):
    assert seconds_open(scene, "relaxed") == pytest.approx(longer * seconds_open(scene, "usual"))


def test_a_relaxed_beat_is_longer():
    assert seconds_open(a_pick, "relaxed") > seconds_open(a_pick, "usual") + 0.39


@pytest.mark.parametrize("scene, more", [(a_reading, 1.6), (a_pause, 0)])
def test_a_relaxed_pace_lengthens_only_the_pauses_in_which_a_light_is_read(scene, more):
    usual, relaxed = (parlour(scene, settings=Settings(pace=p)) for p in ("usual", "relaxed"))
    assert usual.listen() == relaxed.listen() == "last"
    assert relaxed.now - usual.now == pytest.approx(more)


def test_the_pace_can_change_in_a_game_and_its_save_opens_at_either():
    async def scene(table, said):
        said.append(await table.yes_no("first"))
        said.append(await table.volunteers("second", 10))
        await table.go_on("third")

    table = parlour(scene)
    table.listen()
    table.evening.set_pace("relaxed")
    table.press("1r")
    table.listen()
    table.pass_time(15)
    assert table.evening.view.seconds_left(table.now) == pytest.approx(5)
    table.answer("second", "2r")
    resumed = parlour(scene, save=table.save)
    resumed.answer("third", "big")
    assert answers(resumed) == [True, [2]]


def test_the_stop_menu_adds_a_minute_and_the_warning_and_the_glow_follow():
    table = parlour(a_talk)
    table.listen()
    table.pass_time(40)
    table.choose_in_stop("minute")
    table.listen()
    left, resumed_at = table.evening.view.seconds_left(table.now), table.now
    assert left == pytest.approx(79.5, abs=0.2)
    assert cues(table, Glow)[-1].level == pytest.approx(0.74, abs=0.03)
    table.answer("first")
    assert (table.now - resumed_at, spoken(table).count(TOLD)) == (pytest.approx(left), 2)


def test_no_minute_is_offered_without_a_timer():
    table = parlour(two_questions)
    table.press("1stop 1l")
    table.listen()
    assert "minute" not in table.evening.view.question.offered
