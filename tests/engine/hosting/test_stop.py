"""A squeeze: what it halts, and what comes back afterwards."""

import pytest

from engine.cues import Ambience, Cover, Glow, Lights, Speech, StopSpeech
from tests.engine.hosting.verbs import (
    FIRST,
    LAST,
    LONG,
    SECOND,
    TOLD,
    a_minute,
    a_story,
    afresh,
    at_speed,
    button,
    cues,
    forget,
    hear,
    marks,
    spoken,
    times,
    two_questions,
    two_votes,
    when_said,
)
from tests.support.parlour import answers, parlour


def test_a_stop_and_its_end_are_each_marked_by_one_sound_and_one_entry():
    table = afresh(parlour(two_questions))
    table.interrupt("1stop 2stop")
    table.pass_time(30)
    table.interrupt("big")
    assert table.sounds == ["stop", "resume"]
    assert marks(table) == ["paused", "resumed"]


def test_the_questions_of_the_stop_menu_stay_out_of_the_transcript():
    table = afresh(parlour(two_questions))
    table.choose_in_stop("quieter")
    table.press("big 1r")
    assert marks(table) == ["paused", "resumed", "answered first"]


def test_a_stop_cuts_the_effects_too_and_fades_the_ambience_at_once():
    async def scene(table, said):
        table.ambience("street")
        await table.yes_no("first")

    table = afresh(parlour(scene))
    table.interrupt("1stop")
    assert cues(table, StopSpeech) == [StopSpeech(effects=True)]
    assert [(bed.name, bed.fade < 1) for bed in cues(table, Ambience)] == [("silence", True)]


def test_a_stop_speaks_more_softly_than_the_game():
    table = parlour(two_questions)
    table.interrupt("1stop")
    table.pass_time(9)
    game, stop = cues(table, Speech)
    assert stop.gain < game.gain == 1


def test_the_glow_is_steady_for_as_long_as_a_stop_lasts_and_then_breathes():
    table = afresh(parlour(two_questions))
    table.interrupt("1stop")
    table.pass_time(1000)
    assert [glow.motion for glow in cues(table, Glow)] == ["steady"]
    table.interrupt("big")
    table.listen()
    assert cues(table, Glow)[-1].motion == "breathing"


def test_the_open_question_is_put_again_in_full_after_a_stop():
    async def scene(table, said):
        await table.yes_no("first")

    table = afresh(parlour(scene))
    table.interrupt("1stop big")
    table.listen()
    table.interrupt("1stop big")
    assert hear(table) == [FIRST, FIRST]


def test_a_prompt_cut_by_a_stop_is_said_again_only_once():
    table = forget(parlour(two_questions))
    table.interrupt("1stop big")
    assert hear(table) == [FIRST]


async def a_quiet_question(table, said):
    await table.go_on("first", quiet=True)


@pytest.mark.parametrize("scene", [a_minute, a_quiet_question])
def test_a_silence_goes_on_in_silence_after_a_stop(scene):
    table = afresh(parlour(scene))
    table.interrupt("1stop big")
    assert hear(table) == []


@pytest.mark.parametrize("speed", [1, 2])
def test_a_pause_in_the_telling_goes_on_from_where_it_was_stopped(speed):
    async def scene(table, said):
        table.pause(40)
        table.say("told")

    table = at_speed(speed, scene)
    table.pass_time(10)
    table.interrupt("1stop")
    table.pass_time(100)
    table.interrupt("big")
    table.listen()
    stopped_for = times(table, "resumed")[0] - times(table, "paused")[0]
    assert when_said(table, TOLD) - stopped_for == pytest.approx(40 / speed, abs=0.01)


def test_big_cuts_the_offer_short_as_it_resumes():
    table = afresh(parlour(a_minute))
    table.interrupt("1stop")
    table.pass_time(8.5)
    assert spoken(table) == ["stop.offer"]
    forget(table).interrupt("big")
    assert cues(table, StopSpeech)
    assert marks(table) == ["resumed"]


def test_a_double_tap_that_resumes_does_not_also_go_on():
    table = afresh(parlour(a_quiet_question))
    table.interrupt("1stop big big")
    assert table.listen() == "first"


def test_big_straight_after_big_does_not_end_a_stop():
    table = afresh(parlour(a_quiet_question, a_minute))
    table.interrupt("big")
    for control in ("left", "right"):
        table.board.set(1, control, True)
    table.sense()
    table.pass_time(0.53)
    table.interrupt("big")
    assert marks(table)[-1] == "paused"


def test_a_press_begun_during_a_stop_is_no_answer_after_it():
    table = afresh(parlour(two_questions))
    table.interrupt("1stop")
    button(table, 2, "right", True)
    table.interrupt("big")
    table.pass_time(0.8)
    button(table, 2, "right", False)
    assert table.listen() == "first"


def test_a_blow_during_a_stop_makes_no_bump():
    async def scene(table, said):
        await table.wait("first", 60, bump="chime")

    table = afresh(parlour(scene))
    table.interrupt("1stop")
    table.pass_time(3)
    table.blow()
    table.pass_time(1)
    assert table.sounds == ["stop"]


def test_a_stop_holds_a_story_at_the_line_that_it_has_reached():
    table = parlour(a_story)
    table.interrupt("1stop")
    table.pass_time(7)
    assert spoken(table) == [LONG]
    table.interrupt("big")
    assert hear(table) == [LONG, LONG, TOLD, FIRST]


def test_a_stop_puts_out_the_lights_and_the_cover_and_both_come_back():
    async def scene(table, said):
        table.ambience("street")
        table.whisper({1: True})
        await table.vote("first")

    table = afresh(parlour(scene))
    table.interrupt("1stop")
    assert (cues(table, Lights), cues(table, Cover)) == ([Lights({})], [Cover(False)])
    forget(table).interrupt("big")
    assert (table.peek(1), cues(table, Cover)) == ("steady", [Cover(True)])
    assert [bed.name for bed in cues(table, Ambience)] == ["street"]


def test_the_cover_of_a_vote_that_is_over_does_not_come_back():
    table = parlour(two_votes)
    table.answer("first", "1r 2r 3r")
    table.answer("second", "1r 2r 3r")
    assert cues(table, Cover) == [Cover(True), Cover(False)] * 2
    afresh(table).interrupt("1stop big")
    assert (hear(table), cues(table, Cover)) == ([LAST], [])


def test_a_question_that_asks_for_a_squeeze_takes_it_only_from_its_own_seats():
    async def scene(table, said):
        said.append(str(await table.press("second", "stop", among=[2])))

    table = afresh(parlour(scene))
    table.interrupt("1stop big")
    assert hear(table) == [SECOND]
    table.press("2stop")
    assert len(table.events("paused")) == 1
    assert answers(table) == ["2stop"]
