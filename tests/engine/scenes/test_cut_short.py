"""A secret vote or pick that ends without someone counts only if three have voted."""

import pytest

from engine.events import ListChoice
from tests.engine.hosting.verbs import hear, plug_in, report, sit_out, unplug
from tests.engine.scenes.test_picks import on_the_beat, with_screens
from tests.support.parlour import answers, parlour


async def a_vote(table, said):
    said += [await table.vote("second"), table.thrown_away]


async def a_pick(table, said):
    said += [await table.pick("list", (1, 2)), table.thrown_away]


def go_on_without(table):
    while "big" not in table.accepts:
        table.step()
    table.press("big")


def rights(voters):
    return " ".join(f"{seat}r" for seat in range(1, voters + 1))


def assert_counts_only_if_three(table, voters, each):
    table.wait_for("last")
    thrown = voters < 3
    assert hear(table).count("thrown-away") == thrown
    counted = {} if thrown else {str(seat): each for seat in range(1, voters + 1)}
    assert answers(table) == [counted, thrown]


TABLES = [(2, 0), (2, 1), (3, 2), (5, 2), (4, 3), (7, 3)]


@pytest.mark.parametrize(("players", "voters"), TABLES)
def test_a_vote_that_the_table_goes_on_from(players, voters):
    table = parlour(a_vote, players=players)
    table.press(rights(voters))
    go_on_without(table)
    assert_counts_only_if_three(table, voters, True)


@pytest.mark.parametrize(("players", "voters"), TABLES)
def test_a_pick_on_phones(players, voters):
    table = with_screens(a_pick, *range(1, players + 1), players=players)
    for seat in range(1, voters + 1):
        report(table, ListChoice(seat, (1,), table.now))
    go_on_without(table)
    assert_counts_only_if_three(table, voters, 2)


@pytest.mark.parametrize(("players", "voters"), TABLES[1:])
def test_a_pick_on_the_beat_whose_phones_never_answer(players, voters):
    table = with_screens(a_pick, *range(voters + 1, players + 1), players=players)
    on_the_beat(table, "")
    table.press(rights(voters))
    go_on_without(table)
    assert_counts_only_if_three(table, voters, 2)


@pytest.mark.parametrize("voters", [2, 3])
@pytest.mark.parametrize("at_the_offer", [False, True])
def test_a_pick_that_someone_leaves(voters, at_the_offer):
    table = parlour(a_pick, players=voters + 1)
    on_the_beat(table, f"{rights(voters)} {voters + 1}l", *[""] * at_the_offer)
    sit_out(table, voters + 1)
    assert_counts_only_if_three(table, voters, 1)


def test_a_phone_that_has_picked_and_gone_has_still_voted():
    table = with_screens(a_pick, 3, players=3)
    report(table, ListChoice(3, (0,), table.now))
    on_the_beat(table, "1r 2r")
    unplug(table, 3)
    assert_counts_only_if_three(table, 3, 1)


@pytest.mark.parametrize("scene", [a_vote, a_pick])
def test_someone_who_was_away_from_the_start_is_not_missed(scene):
    async def begin(table, said):
        await table.go_on("first")

    table = parlour(begin, scene)
    sit_out(table, 3)
    table.answer("first", "big")
    table.press("1r 2r")
    table.wait_for("last")
    assert answers(table) == [{"1": 1, "2": 1}, False]


def test_unless_they_came_back_and_were_waited_for():
    async def begin(table, said):
        await table.go_on("first")

    table = parlour(begin, a_vote)
    unplug(table, 3)
    table.answer("first", "big")
    table.press("1r 2r")
    plug_in(table, 3)
    go_on_without(table)
    assert_counts_only_if_three(table, 2, True)


@pytest.mark.parametrize("beats", [[], ["1r 2r 3r"], ["1r 2r 3r", ""]])
def test_a_skipped_pick_is_thrown_away_however_many_have_voted(beats):
    table = parlour(a_pick)
    on_the_beat(table, *beats)
    table.listen()
    table.choose_in_stop("skip")
    assert_counts_only_if_three(table, 0, None)


def test_an_open_poll_keeps_the_few_votes_that_it_has():
    async def scene(table, said):
        said += [await table.poll("second"), table.thrown_away]

    table = parlour(scene)
    table.press("1r")
    go_on_without(table)
    assert answers(table) == [{"1": True}, False]
