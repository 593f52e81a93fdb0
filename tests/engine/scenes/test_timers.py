"""Warnings, skips, elapsed time and the fading glow."""

import pytest

from engine import Ending
from engine.cues import Glow
from tests.engine.hosting.verbs import TOLD, cues, times, when_said
from tests.support.parlour import answers, parlour


async def a_timer(table, said):
    table.glow(1)
    table.fade(0.2)
    ended = await table.press(
        "first", "big", seconds=60, warnings={30: "told", 5: "chime", 99: "told"}
    )
    said += [bool(ended), table.skipped, round(table.elapsed)]
    await table.go_on("second")


def finish(table):
    table.answer("second", "big")
    return answers(table)


def test_warnings_come_on_time_within_one_question():
    table = parlour(a_timer)
    table.answer("first")
    [asked] = times(table, "ask")
    [chime] = [entry["t"] for entry in table.events("sound") if entry["name"] == "chime"]
    assert (when_said(table, TOLD) - asked, chime - asked) == pytest.approx((30, 55), abs=0.01)
    assert finish(table) == [False, False, 61]


def test_big_during_a_warning_still_answers():
    table = parlour(a_timer)
    while TOLD not in table.heard:
        table.step()
    table.interrupt("big")
    assert finish(table)[:2] == [True, False]


def test_a_game_can_tell_a_skip_from_a_timeout_and_a_replay_agrees():
    table = parlour(a_timer)
    table.listen()
    table.pass_time(10)
    table.interrupt("1stop")
    table.pass_time(100)
    table.press("1l 1l 1r")
    resumed = parlour(a_timer, save=table.save)
    assert finish(table) == finish(resumed) == [False, True, 12]
    assert TOLD not in table.heard


def test_the_glow_fades_with_the_timer_and_stays_down():
    table = parlour(a_timer)
    table.listen()
    table.pass_time(31)
    assert cues(table, Glow)[-1].level == pytest.approx(0.6)
    table.wait_for("second")
    levels = [cue.level for cue in cues(table, Glow)]
    assert (levels == sorted(levels, reverse=True), levels[-1]) == (True, pytest.approx(0.2))


def test_a_blank_called_warnings_is_refused_with_the_remedy():
    async def scene(table, said):
        with pytest.raises(TypeError, match="if it is a blank, rename it"):
            await table.wait("first", 1, warnings=2)
        said.append("refused")

    table = parlour(scene)
    table.wait_for("last")
    assert answers(table) == ["refused"]


def test_a_scene_that_talks_without_end_is_a_fault_of_its_game():
    async def scene(table, said):
        await table.go_on("first")
        while True:
            table.say("told")

    table = parlour(scene, forgiving=True)
    table.press("big")
    assert table.listen() is None
    assert (table.evening.closed, table.save.answers) == ("failed", ())


def test_an_ending_cannot_overwrite_the_records_own_fields(mocker):
    mocker.patch(
        "tests.support.parlour.Ending", lambda *_, **__: Ending("done", game="chess", players=9)
    )
    table = parlour()
    table.press("big")
    assert table.record == {"game": "parlour", "players": 3, "outcome": "done"}
