"""How a question is put: a tap that answers it, its sound and glow, and its full form."""

import pytest

from engine.cues import Glow
from engine.events import BIG, Press
from tests.engine.hosting.verbs import FIRST, afresh, cues, plug_in, report, spoken
from tests.support.parlour import parlour

QUESTIONS = {
    "yes-no": lambda table: table.yes_no("first"),
    "vote": lambda table: table.vote("first"),
    "gather": lambda table: table.gather("first"),
    "story": lambda table: table.go_on("first"),
    "quiet": lambda table: table.yes_no("first", quiet=True),
    "talk": lambda table: table.talk("first", 60),
    "rhythm": lambda table: table.listen("first"),
    "pick": lambda table: table.pick("list", [1, 2]),
}


def asking(kind, times_heard=0):
    async def scene(table, said):
        for _ in range(times_heard):
            table.say("first")
        await QUESTIONS[kind](table)

    return parlour(scene)


@pytest.mark.parametrize("kind", ["story", "gather", "talk"])
def test_big_answers_while_the_question_is_being_spoken(kind):
    table = asking(kind)
    table.pass_time(0.2)
    assert not table.evening.view.listening
    table.interrupt("big")
    assert table.listen() == "last"


def test_a_second_phone_that_agrees_late_does_not_answer_the_next_question():
    async def scene(table, said):
        await table.go_on("first")
        await table.go_on("long")

    table = parlour(scene)
    for seat in (1, 2):
        plug_in(table, seat, screen=True)
    table.listen()
    for seat in (1, 2):
        report(table, Press(BIG, table.now, phone=seat))
        table.pass_time(1)
    assert table.listen() == "long"


@pytest.mark.parametrize("kind", QUESTIONS)
def test_a_sound_and_the_glow_say_your_move_once(kind):
    table = asking(kind)
    table.listen()
    table.pass_time(1)
    sounds = [entry["name"] for entry in table.events("sound")]
    flares = [glow for glow in cues(table, Glow) if glow.motion == "flaring"]
    expected = int(kind in ("yes-no", "vote", "gather", "story"))
    assert (sounds.count("your-move"), len(flares)) == (expected, expected)
    assert cues(table, Glow)[-1].motion == "breathing"


def test_a_knock_on_top_of_that_sound_is_felt():
    async def scene(table, said):
        await table.go_on("first", knock=True)

    table = parlour(scene)
    table.listen()
    table.blow()
    table.pass_time(0.15)
    table.blow()
    table.pass_time(0.1)
    assert table.listen() == "last"


@pytest.mark.parametrize("kind", [kind for kind in QUESTIONS if kind != "pick"])
def test_a_table_that_hesitates_at_a_short_form_hears_the_full_one_unless_it_is_talking(kind):
    table = afresh(asking(kind, times_heard=2))
    table.pass_time(7)
    assert spoken(table) == []
    table.pass_time(12)
    assert spoken(table) == [FIRST] * (kind in ("yes-no", "vote", "gather"))


@pytest.mark.parametrize("times_heard, inputs", [(0, ""), (2, "1r"), (2, "repeat")])
def test_it_is_not_said_to_a_table_that_has_heard_it_or_has_begun(times_heard, inputs):
    table = asking("gather", times_heard)
    table.press(inputs)
    afresh(table).pass_time(60)
    assert spoken(table) == []
