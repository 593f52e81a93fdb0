from collections import Counter

import msgspec
import pytest

from engine.saves import Save
from engine.scenes.dice import DiceThrow, fair_dice
from tests.support.parlour import answers, parlour


async def opening(table, said):
    table.ambience("street")
    said.append(await table.yes_no("first"))
    table.say("told")


async def middle(table, said):
    said.append(await table.choose("list", [1, 2, 3]))
    said.append(table.roll("die", 1000))
    table.say("long")
    said.append(await table.yes_no("second"))


def through_json(save):
    return msgspec.json.decode(msgspec.json.encode(save), type=Save)


def test_a_resumed_game_says_where_it_stood_and_ends_as_it_would_have():
    table = parlour(opening, middle)
    table.press("1r 1l 1r")
    resumed = parlour(opening, middle, save=through_json(table.save), seed=99)
    for either in (table, resumed):
        either.answer("second", "1l")
    assert answers(resumed) == answers(table)
    assert resumed.heard.startswith("Here is where we left off. There have been 1 answers. This")
    assert resumed.events("ambience")[0]["name"] == "street"


def test_the_save_moves_to_the_next_scene_only_after_the_closing_lines():
    table = parlour(opening, middle)
    table.press("1r")
    assert (table.save.checkpoint.scene, len(table.save.answers)) == ("opening", 1)
    table.listen()
    assert (table.save.checkpoint.scene, len(table.save.answers)) == ("middle", 0)


def test_a_save_whose_questions_have_changed_opens_at_the_first_that_differs():
    table = parlour(opening, middle)
    table.press("1r 1r")

    async def changed(table, said):
        said.append(await table.choose("list", [4, 5]))

    changed.__name__ = "middle"
    resumed = parlour(opening, changed, save=through_json(table.save))
    resumed.answer("list", "1r")
    assert answers(resumed) == [True, 4]


def test_a_draw_added_later_changes_no_other():
    async def with_more(table, said):
        table.roll("new")
        await middle(table, said)

    tables = parlour(middle), parlour(with_more)
    for table in tables:
        table.press("1r 1r")
    assert answers(tables[0]) == answers(tables[1])


def test_the_dice_formula_is_part_of_the_save_format():
    faces = [fair_dice(DiceThrow(7, 3, "die", nth, 6, False)) for nth in range(8)]
    assert faces == [5, 6, 6, 5, 5, 4, 6, 3]


def test_the_dice_are_fair():
    counts = Counter(fair_dice(DiceThrow(seed, 0, "die", 0, 6, False)) for seed in range(30_000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert sum((seen - 5000) ** 2 / 5000 for seen in counts.values()) < 20.5  # p = 0.001


@pytest.mark.parametrize("mistake", [lambda table: 1 / 0, lambda table: table.say("missing")])
def test_an_error_in_a_scene_keeps_the_save_and_tells_the_table(mistake):
    async def faulty(table, said):
        await table.yes_no("second")
        mistake(table)

    table = parlour(opening, faulty, forgiving=True)
    table.press("1r 1r")
    assert table.listen() is None
    assert table.evening.closed == "failed"
    assert "I have kept your place" in table.heard
    assert parlour(opening, faulty, save=table.save).listen() == "second"
