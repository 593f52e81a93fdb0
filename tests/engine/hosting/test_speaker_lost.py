"""The speaker is pulled out, and comes back."""

from tests.engine.hosting.verbs import (
    FIRST,
    LONG,
    TOLD,
    a_story,
    afresh,
    forget,
    hear,
    marks,
    plug_in,
    speaker_works,
    spoken,
    two_questions,
    unplug,
)
from tests.support.parlour import answers, parlour


def test_losing_the_speaker_is_one_pause_however_often_it_is_reported():
    table = afresh(parlour(two_questions))
    for working in (True, False, False):
        speaker_works(table, working)
    assert marks(table) == ["paused"]
    for working in (True, True):
        speaker_works(table, working)
    assert (marks(table), hear(table)) == (["paused", "resumed"], [FIRST])


def test_without_a_speaker_no_press_or_blow_does_anything():
    async def scene(table, said):
        await table.wait("first", 60, bump="chime")

    table = afresh(parlour(scene))
    speaker_works(table, False)
    forget(table).interrupt("1r big repeat 1stop")
    table.blow()
    table.pass_time(500)
    assert table.transcript == []


def test_a_story_waits_for_the_speaker_and_takes_up_its_line_again():
    table = parlour(a_story)
    speaker_works(table, False)
    table.pass_time(500)
    assert spoken(table) == [LONG]
    speaker_works(table, True)
    assert hear(table) == [LONG, LONG, TOLD, FIRST]


def test_a_speaker_that_comes_and_goes_in_a_stop_leaves_the_game_stopped_and_quiet():
    table = afresh(parlour(two_questions))
    table.interrupt("1stop")
    speaker_works(table, False)
    table.pass_time(100)
    speaker_works(table, True)
    assert (hear(table), marks(table)) == ([], ["paused"])
    table.press("big")
    assert (hear(table), marks(table)) == ([FIRST], ["paused", "resumed"])


def test_a_pad_that_drops_while_the_speaker_is_out_makes_no_second_pause():
    table = afresh(parlour(two_questions))
    speaker_works(table, False)
    unplug(table, 2, wireless=True)
    plug_in(table, 2, wireless=True)
    speaker_works(table, True)
    assert hear(table) == ["handset.dropped"]
    table.press("big")
    assert marks(table) == ["paused", "resumed"]


def test_a_question_can_be_answered_once_the_speaker_is_back():
    table = afresh(parlour(two_questions))
    speaker_works(table, False)
    speaker_works(table, True)
    table.press("1r 1l")
    assert answers(table) == [True, False]
