"""Words, sounds, pauses, the mood and the saves, in the order that a scene gave them."""

import pytest

from engine.cues import Ambience, Cover, Glow, Lights, PreloadSpeech
from tests.engine.hosting.verbs import (
    FIRST,
    LONG,
    TOLD,
    a_story,
    afresh,
    at_speed,
    cues,
    forget,
    hear,
    times,
    two_questions,
    when_said,
)
from tests.support.parlour import parlour, parlour_game
from tests.support.players import Players


@pytest.mark.parametrize("wait", [True, False])
def test_the_next_line_waits_for_a_sound_only_if_the_scene_asks(wait):
    async def scene(table, said):
        table.play("chime", wait=wait)
        table.say("told")

    table = parlour(scene)
    table.listen()
    assert table.sounds == ["chime"]
    assert (when_said(table, TOLD) > 0) == wait


@pytest.mark.parametrize("speed", [1, 4])
def test_pauses_and_timers_keep_the_speed_of_the_game(speed):
    async def scene(table, said):
        table.pause(8)
        await table.wait("first", 60)

    table = at_speed(speed, scene)
    table.listen()
    table.pass_time(5)
    table.interrupt("1stop big")
    table.wait_for("last")
    asked, paused, resumed, closed = (
        times(table, kind)[0] for kind in ("ask", "paused", "resumed", "answered")
    )
    assert when_said(table, FIRST) == pytest.approx(8 / speed)
    assert (closed - asked) - (resumed - paused) == pytest.approx(60 / speed, abs=0.01)


def test_the_voice_is_given_the_whole_story_to_prepare_before_it_begins():
    table = parlour(a_story)
    prepared = [[sentence.text for sentence in cue.sentences] for cue in cues(table, PreloadSpeech)]
    assert prepared == [[LONG, TOLD]]


def test_a_revealed_sound_is_played_even_if_its_line_has_no_words():
    async def scene(table, said):
        table.reveal("about", sound="chime")

    table = parlour(scene)
    table.listen()
    assert table.sounds == ["chime"]


def test_an_ambience_that_is_already_playing_is_not_started_again():
    async def scene(table, said):
        table.ambience("street")
        table.say("told")
        table.ambience("street", fade=1)
        table.ambience("hearth")

    table = parlour(scene)
    table.listen()
    assert [bed.name for bed in cues(table, Ambience)] == ["street", "hearth"]


def test_a_whisper_is_sent_even_if_it_is_the_same_as_the_last():
    async def scene(table, said):
        table.whisper({})
        table.whisper({1: True})
        table.whisper({1: True})
        await table.yes_no("first")

    assert [list(lights.signs) for lights in cues(parlour(scene), Lights)] == [[1], [1]]


def test_only_a_secret_question_is_covered():
    table = parlour(two_questions)
    table.press("1r 1r")
    assert cues(table, Cover) == []


def test_a_new_scene_is_saved_only_when_the_last_has_been_heard_out():
    async def opening(table, said):
        table.say("long")

    table = parlour(opening, two_questions)
    assert table.save.checkpoint.scene == "opening"
    table.listen()
    assert table.save.checkpoint.scene == "two_questions"


def test_a_table_that_asks_for_the_short_form_gets_it_from_the_start():
    table = Players(seats=3, loaded_games=parlour_game(two_questions))
    table.answer("lesson.offer", "1l")
    table.choose("parlour")
    table.answer("join", "1r big")
    table.answer("narration", "1l")
    assert hear(table)[-1] == "First?"


async def glowing(table, said):
    table.glow(0.3)
    await table.gather("first")


@pytest.mark.parametrize("speed", [1, 4])
def test_the_glow_pulses_two_minutes_after_the_last_press_and_breathes_at_the_next(speed):
    table = at_speed(speed, glowing)
    table.listen()
    table.pass_time(20)
    table.press("1r")
    pressed = table.now
    forget(table).pass_time(1000)
    assert table.witness.outputs == [
        (pytest.approx(pressed + 120 / speed, abs=0.1), Glow(0.3, "pulsing"))
    ]
    table.press("2r")
    assert cues(table, Glow)[-1] == Glow(0.3, "breathing")


def test_a_blow_on_the_table_shows_that_someone_is_there():
    table = afresh(parlour(glowing))
    table.pass_time(100)
    forget(table).blow()
    table.pass_time(100)
    assert cues(table, Glow) == []


async def a_long_timer(table, said):
    await table.wait("first", 600)


async def in_the_dark(table, said):
    table.glow(0)
    await table.go_on("first")


@pytest.mark.parametrize("scene", [a_long_timer, in_the_dark])
def test_the_glow_never_pulses_in_a_timer_or_in_the_dark(scene):
    table = afresh(parlour(scene))
    table.pass_time(500)
    assert cues(table, Glow) == []
