"""The wash of sound that hides the clicks of a vote and the buzz of a handset."""

import pytest

from engine.cues import LONGEST_BUZZ, Cover
from tests.engine.hosting.verbs import afresh, cues, plug_in, two_questions
from tests.support.parlour import parlour


def with_a_pad(scene):
    table = parlour(two_questions, scene)
    plug_in(table, 2, wireless=True)
    table.press("1r")
    afresh(table).press("1r")
    return table


def changes(table):
    covers = [(at, cue.on) for at, cue in table.witness.outputs if isinstance(cue, Cover)]
    return [(pytest.approx(at - covers[0][0]), on) for at, on in covers]


@pytest.mark.parametrize("seconds", [3, 30])
def test_any_whisper_is_covered_for_as_long_as_a_motor_could_buzz(seconds):
    async def scene(table, said):
        table.whisper({1: True})
        table.pause(seconds)

    table = with_a_pad(scene)
    table.listen()
    assert changes(table) == [(0, True), (min(seconds, LONGEST_BUZZ), False)]


def test_a_whisper_needs_no_cover_where_there_are_only_lights():
    async def scene(table, said):
        table.whisper({1: True})

    assert cues(parlour(scene), Cover) == []


def test_the_cover_stays_up_for_a_vote_that_outlasts_the_buzzing():
    async def scene(table, said):
        table.whisper({2: True})
        await table.vote("third")

    table = with_a_pad(scene)
    table.pass_time(LONGEST_BUZZ + 5)
    assert cues(table, Cover) == [Cover(True)]
    table.answer("third", "1r 2r 3r")
    assert cues(table, Cover) == [Cover(True), Cover(False)]
