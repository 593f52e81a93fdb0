"""What a press means at each moment."""

import pytest

from engine.cues import StopSpeech
from tests.engine.hosting.verbs import (
    FIRST,
    LONG,
    SECOND,
    TOLD,
    a_minute,
    a_story,
    afresh,
    cues,
    for_seat_two,
    forget,
    hear,
    spoken,
    times,
    two_questions,
)
from tests.support.parlour import parlour


def test_big_cuts_one_line_short_with_a_tap_and_a_double_tap_cuts_no_more():
    table = parlour(a_story)
    table.interrupt("big big")
    assert (spoken(table), table.sounds, cues(table, StopSpeech)) == (
        [LONG, TOLD],
        ["tap"],
        [StopSpeech()],
    )
    assert hear(table) == [LONG, TOLD, FIRST]


@pytest.mark.parametrize(
    "beat",
    [lambda table: table.pause(3), lambda table: table.play("chime")],
    ids=["pause", "sound"],
)
def test_big_does_not_cut_a_pause_or_a_sound(beat):
    async def scene(table, said):
        beat(table)

    table = forget(parlour(scene))
    table.interrupt("big")
    assert table.transcript == []


def test_a_press_during_a_story_makes_no_sound():
    table = forget(parlour(a_story))
    table.interrupt("1r 2l 3hold")
    assert table.transcript == []


def test_an_answer_cuts_its_prompt_short_and_is_saved():
    table = parlour(two_questions)
    table.interrupt("1r")
    assert (cues(table, StopSpeech), table.sounds, spoken(table)) == (
        [StopSpeech()],
        ["tap"],
        [FIRST, SECOND],
    )
    assert [answer.value for answer in table.save.answers] == [True]


def test_someone_who_is_not_asked_is_refused_but_not_over_the_prompt():
    table = parlour(for_seat_two)
    table.interrupt("1r")
    assert table.sounds == []
    table.press("1r")
    assert (table.listen(), table.sounds) == ("first", ["refuse"])


def test_a_stray_press_does_not_break_a_silence():
    table = afresh(parlour(a_minute))
    table.press("1r big 2hold")
    assert table.transcript == []


def test_a_question_for_some_seats_lists_only_their_inputs():
    table = parlour(for_seat_two)
    assert table.accepts == table.events("ask")[0]["accepts"] == ["2r", "2l"]


def test_a_timed_question_is_announced_once_with_its_time():
    table = parlour(a_minute)
    table.listen()
    table.interrupt("1stop big")
    assert table.listen() == "first"
    assert [entry["seconds"] for entry in table.events("ask")] == [60]


def test_stepping_through_a_list_cuts_the_option_being_read():
    async def scene(table, said):
        await table.choose("list", [1, 2, 3])

    table = parlour(scene)
    table.interrupt("1l 1l")
    assert spoken(table) == ["Which one?", "Number 2.", "Number 3."]
    assert table.sounds == ["tap", "tap"]


def test_joining_a_group_is_acknowledged_at_once_and_does_not_cut_the_prompt():
    async def scene(table, said):
        await table.gather("long")

    table = parlour(scene)
    table.interrupt("1r")
    assert (table.sounds, cues(table, StopSpeech)) == (["note-1"], [])


def test_a_volunteer_during_the_prompt_leaves_the_others_one_second():
    async def scene(table, said):
        await table.volunteers("long", 30)

    table = parlour(scene)
    table.interrupt("1r")
    table.answer("long")
    assert times(table, "answered")[0] - times(table, "ask")[0] == pytest.approx(1, abs=0.01)
