"""Skipping a part, and taking an answer back."""

from engine.cues import Ambience, Cover, Glow
from tests.engine.hosting.verbs import (
    FIRST,
    TOLD,
    afresh,
    cues,
    hear,
    marks,
    spoken,
    two_questions,
    two_votes,
)
from tests.support.parlour import parlour


def test_skip_drops_words_sounds_and_pauses_but_keeps_the_mood():
    async def scene(table, said):
        table.say("long")
        table.play("chime")
        table.pause(500)
        table.ambience("street")
        table.glow(0.2)
        await table.yes_no("first")

    table = parlour(scene)
    table.choose_in_stop("skip")
    assert table.listen() == "first"
    assert table.now < 100
    assert "chime" not in table.sounds
    assert (cues(table, Ambience)[-1].name, cues(table, Glow)[-1].level) == ("street", 0.2)


def test_skipping_a_vote_takes_its_cover_down():
    table = afresh(parlour(two_votes))
    table.choose_in_stop("skip")
    assert table.listen() == "second"
    assert cues(table, Cover)[-2:] == [Cover(False), Cover(True)]


def test_undo_says_so_and_saves_and_never_tells_what_the_answer_led_to():
    async def scene(table, said):
        said.append(await table.yes_no("first"))
        table.say("long")
        table.ambience("street")
        table.say("told")

    table = parlour(scene)
    table.press("1r")
    table.choose_in_stop("undo")
    assert table.save.answers == ()
    assert hear(table)[-2:] == ["undone", FIRST]
    assert TOLD not in spoken(table)
    assert "street" not in [bed.name for bed in cues(table, Ambience)]


def test_undo_closes_the_question_that_was_open():
    table = parlour(two_questions)
    table.press("1r")
    afresh(table).choose_in_stop("undo")
    table.listen()
    assert marks(table) == ["paused", "resumed", "answered second", "ask first"]


def test_undo_forgets_a_hold_that_was_made_in_what_it_takes_back():
    async def scene(table, said):
        said.append(str(await table.yes_no("first").or_hold([2])))
        table.say("long")
        await table.go_on("second").or_hold([2])

    table = parlour(scene)
    table.press("1r")
    table.interrupt("2hold")
    table.choose_in_stop("undo")
    assert table.listen() == "first"


def test_with_no_answer_yet_there_is_nothing_to_undo_and_the_stop_goes_on():
    table = parlour(two_questions)
    table.choose_in_stop("undo")
    assert "stop.cannot-undo" in hear(table)
    assert table.listen() == "stop.menu"


def test_an_undo_into_an_earlier_scene_keeps_its_answers_final_through_a_power_cut():
    def secrets(table, _):
        table.whisper({1: True})

    table = parlour(two_questions, secrets=secrets)
    table.press("1r")
    table.choose_in_stop("secret")
    table.press("big 1r")
    table.listen()
    table.choose_in_stop("undo")
    resumed = parlour(two_questions, secrets=secrets, save=table.save)
    assert resumed.listen() == "second"
    resumed.choose_in_stop("undo")
    assert "stop.cannot-undo" in hear(resumed)
