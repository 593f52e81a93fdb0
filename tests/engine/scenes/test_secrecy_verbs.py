"""Dealing secrets, and telling them by light and by screen."""

from collections import Counter
from contextlib import nullcontext

import pytest

from engine.cues import Cover, Lights, LightSign, PrivateScreens
from tests.engine.hosting.verbs import FIRST, TOLD, cues, hear, plug_in, sit_out
from tests.support.parlour import answers, parlour


async def begin(table, said):
    await table.go_on("first")


def playing(scene, screens=(), players=3):
    table = parlour(begin, scene, players=players)
    for seat in screens:
        plug_in(table, seat, screen=True)
    table.press("big")
    table.listen()
    return table


def steady(table):
    lit = (cue.signs for cue in cues(table, Lights) if cue.signs)
    return [{seat for seat, sign in signs.items() if sign is LightSign.STEADY} for signs in lit]


def test_every_deal_is_about_as_likely_as_any_other():
    async def scene(table, said):
        said += ["".join(table.deal("roles", "abc").values()) for _ in range(1200)]

    deals = Counter(answers(parlour(scene)))
    assert len(deals) == 6
    assert all(160 < times < 240 for times in deals.values())


def test_telling_one_seat_lights_all_and_says_nothing_aloud():
    async def scene(table, said):
        table.tell(2, "where", light=True, count=7)
        table.tell(3, "told", light=None)
        await table.go_on("second")

    table = playing(scene)
    assert [table.peek(seat) for seat in (1, 2, 3)] == ["blinking", "steady", "blinking"]
    assert cues(table, PrivateScreens)[-1].notes == {2: ("There have been 7 answers.",), 3: (TOLD,)}
    assert hear(table) == [FIRST, "Second question?"]


def test_a_screen_keeps_the_latest_on_each_topic_until_the_game_ends():
    async def scene(table, said):
        table.tell(1, "told", light=None)
        for count in (1, 2):
            table.tell(1, "where", light=None, count=count)

    table = playing(scene)
    assert cues(table, PrivateScreens)[-1].notes == {1: (TOLD, "There have been 2 answers.")}
    answers(table)
    assert cues(table, PrivateScreens)[-1].notes == {}


async def one_of_two(table, said):
    with table.for_lights():
        table.say("long")
        table.whisper_one_of(["second", "third"], {1: "second", 2: "third", 3: None})


def test_one_light_at_the_table_keeps_the_reading():
    table = playing(one_of_two, screens=[1, 2])
    assert "Second question? Third question?" in table.heard
    assert steady(table) == [{1}, {2}]
    assert cues(table, PrivateScreens)[-1].notes == {
        1: ("Second question?",),
        2: ("Third question?",),
        3: (),
    }


def test_screens_alone_need_no_reading():
    table = playing(one_of_two, screens=[1, 2, 3])
    assert hear(table)[1:-1] == ["look-at-screens"]
    assert cues(table, PrivateScreens)[-1].notes[2] == ("Third question?",)


def test_a_sign_with_no_words_is_explained_even_to_screens():
    async def scene(table, said):
        with table.for_lights():
            table.whisper({1: True})
            table.say("told")

    assert TOLD in hear(playing(scene, screens=[1, 2, 3]))


def test_fellows_learn_each_other_while_every_seat_is_lit():
    async def scene(table, said):
        table.whisper_who("told", {1: [3], 3: [1]})

    table = playing(scene)
    assert steady(table) == [{3}, set(), {1}]
    assert all(cue.signs.keys() == {1, 2, 3} for cue in cues(table, Lights) if cue.signs)


def test_a_handset_that_has_been_put_down_stays_dark():
    async def scene(table, said):
        said.append(table.present)
        table.whisper({1: True, 2: True})
        await table.go_on("second")
        said.append(table.present)

    table = parlour(begin, scene)
    sit_out(table, 2)
    table.answer("first", "big")
    table.listen()
    assert (table.peek(1), table.peek(2)) == ("steady", "dark")
    table.answer("second", "2l big")
    assert answers(table) == [[1, 3], [1, 2, 3]]


def test_an_open_vote_has_no_cover_and_cannot_be_undone():
    async def scene(table, said):
        said.append(await table.poll("second"))

    table = playing(scene, players=2)
    table.answer("second", "1r 2l")
    table.choose_in_stop("undo")
    assert "stop.cannot-undo" in hear(table)
    assert not cues(table, Cover)
    table.press("big")
    assert answers(table) == [{"1": True, "2": False}]


@pytest.mark.parametrize("screens", [[], [2], [1, 2, 3]])
@pytest.mark.parametrize("in_a_reading", [False, True])
def test_undo_cannot_pass_words_that_only_a_screen_showed(screens, in_a_reading):
    async def scene(table, said):
        await table.yes_no("second")
        with table.for_lights() if in_a_reading else nullcontext():
            table.tell(2, "told", light=None)
        await table.go_on("third")

    table = playing(scene, screens)
    table.answer("second", "1r")
    table.listen()
    table.choose_in_stop("undo")
    assert "stop.cannot-undo" in hear(table)


def test_a_deal_follows_its_own_dice_to_those_among_it_and_leaves_spare_cards_unseen():
    async def scene(table, said):
        said.append(table.deal("roles", "abcd", among=[3, 1]))

    assert answers(parlour(scene, dice={"roles": [2, 3, 1, 1]})) == [{"3": "b", "1": "d"}]


def test_too_few_cards_is_an_error_that_names_the_deal():
    async def scene(table, said):
        table.deal("roles", "ab")

    with pytest.raises(ValueError, match="'roles' has 2 cards for 3 seats"):
        playing(scene)


@pytest.mark.parametrize(
    ("verb", "can_undo"),
    [
        (lambda table: table.deal("roles", "abc"), True),
        (lambda table: table.whisper({}), True),
        (lambda table: (table.whisper({1: True}), table.whisper({})), False),
        (lambda table: (table.whisper({1: True}), table.whisper_one_of([], {})), False),
    ],
)
def test_undo_passes_a_secret_only_while_nobody_has_been_shown_it(verb, can_undo):
    async def scene(table, said):
        await table.yes_no("second")
        verb(table)
        await table.go_on("third")

    table = playing(scene)
    table.answer("second", "1r")
    table.listen()
    table.choose_in_stop("undo")
    assert ("undone" in hear(table)) == can_undo


def test_only_those_among_a_whisper_are_called_and_a_screen_lists_its_own_fellows():
    async def scene(table, said):
        table.whisper_who("with", {1: [3], 3: [1]}, among=[1, 2, 3])

    table = playing(scene, players=4)
    assert steady(table) == [{3}, set(), {1}]
    notes = {1: ("You are with player 3.",), 2: (), 3: ("You are with player 1.",)}
    assert cues(table, PrivateScreens)[-1].notes == notes


def test_a_lines_topic_is_its_key_up_to_the_first_dot_and_a_readings_is_its_first_lines():
    async def scene(table, said):
        table.tell(1, "list.option", light=None, option=7)
        table.whisper_one_of(["list", "second"], {1: "second"})

    assert cues(playing(scene), PrivateScreens)[-1].notes == {1: ("Second question?",)}
