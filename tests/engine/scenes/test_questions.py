import pytest

from engine import Held
from engine.events import Input
from tests.support.parlour import answers, parlour


async def two_questions(table, said):
    said.append(await table.yes_no("first"))
    said.append(await table.yes_no("second"))


async def a_vote(table, said):
    said.append(await table.vote("first"))


def test_any_one_player_says_yes_or_no():
    table = parlour(two_questions)
    table.press("3r 2l")
    assert answers(table) == [True, False]


def test_a_prompt_can_be_answered_while_it_is_spoken():
    table = parlour(two_questions)
    table.interrupt("1r")
    assert table.listen() == "second"
    assert [e["event"] for e in table.transcript if e.get("key") == "first"] == ["ask", "answered"]


@pytest.mark.parametrize("again", ["1r", "2r", "1l"])
def test_a_second_tap_does_not_answer_the_next_question(again):
    table = parlour(two_questions)
    table.interrupt("1r")
    table.pass_time(0.3)
    table.interrupt(again)
    assert table.listen() == "second"


def test_a_press_begun_before_its_question_is_dropped():
    table = parlour(two_questions)
    table.listen()
    table.board.set(2, "right", True)
    table.interrupt("1l")
    table.pass_time(1.2)
    table.board.set(2, "right", False)
    table.sense()
    table.pass_time(0.1)
    assert table.listen() == "second"


def test_nothing_is_answered_during_the_narration_before_a_prompt():
    async def scene(table, said):
        table.say("long")
        said.append(await table.yes_no("first"))

    table = parlour(scene)
    table.interrupt("1r")
    assert table.listen() == "first"


def test_big_during_the_story_only_cuts_it_and_a_double_tap_goes_no_further():
    async def scene(table, said):
        table.say("long")
        await table.go_on("told")

    table = parlour(scene)
    table.interrupt("big big")
    assert table.listen() == "told"
    assert table.now < 2
    table.press("big")
    assert table.listen() == "last"


def test_a_wrong_button_is_refused_aloud():
    table = parlour(two_questions)
    table.press("big")
    assert table.sounds == ["refuse"]


def test_in_a_vote_the_last_press_counts_and_both_answers_sound_the_same():
    table = parlour(a_vote)
    table.answer("first", "1r 2l 1l 3r")
    assert table.sounds == ["tap"] * 4
    assert table.events("ask")[0]["accepts"] == ["1r", "1l", "2r", "2l", "3r", "3l"]
    assert answers(table) == [{"1": False, "2": False, "3": True}]


@pytest.mark.parametrize(("dawdle", "lasts"), [(0, 6), (10, 11.7)])
def test_a_vote_closes_after_the_last_first_press_and_never_before_six_seconds(dawdle, lasts):
    table = parlour(a_vote)
    table.press("1r 2r")
    table.pass_time(dawdle)
    table.answer("first", "3r 1l")
    took = table.events("answered")[0]["t"] - table.events("ask")[0]["t"]
    assert took == pytest.approx(lasts, abs=0.1)


@pytest.mark.parametrize("seats", [5, 32])
def test_every_seat_in_the_same_millisecond_is_counted(seats):
    table = parlour(a_vote, players=seats)
    table.listen()
    table.make(*(Input("right", seat) for seat in range(1, seats + 1)))
    table.answer("first")
    assert answers(table) == [{str(seat): True for seat in range(1, seats + 1)}]


def test_a_choice_steps_wraps_and_counts_quick_taps():
    async def scene(table, said):
        said.append(await table.choose("list", [1, 2, 3]))

    table = parlour(scene)
    table.listen()
    table.interrupt("1l 1l 1l 2l 2r")
    assert answers(table) == [2]


def test_a_list_of_one_is_not_asked():
    async def scene(table, said):
        said.append(await table.choose("list", [7]))

    assert answers(parlour(scene)) == [7]


def test_a_secret_pick_has_everyone_press_for_every_option():
    async def scene(table, said):
        said.append(await table.pick("list", [1, 2]))

    table = parlour(scene)
    table.answer("list.1", "1r 2l 3l")
    table.answer("list.2", "1l 2r 3l")
    assert answers(table) == [{"1": 1, "2": 2}]


def test_a_group_takes_each_place_once_up_to_its_limit_and_left_withdraws():
    async def scene(table, said):
        said.append(await table.gather("first", among=[1, 1, 2, 3], most=3))

    table = parlour(scene)
    table.answer("first", "2r 2r 1r 1r 3r 2l 3r big")
    assert table.sounds[:7] == [
        *("note-1", "refuse", "note-2", "note-3", "refuse", "withdraw", "note-3")
    ]
    assert answers(table) == [[1, 1, 3]]


def test_a_grave_group_is_joined_only_by_holding():
    async def scene(table, said):
        said.append(await table.gather("first", grave=True))

    table = parlour(scene)
    table.answer("first", "1r 2hold big")
    assert answers(table) == [[2]]


@pytest.mark.parametrize("during_narration", [True, False])
def test_a_hold_breaks_in_on_a_question_that_allows_it(during_narration):
    async def scene(table, said):
        table.say("long")
        said.append(await table.yes_no("first").or_hold([2]) == Held(2))

    table = parlour(scene)
    table.interrupt("2hold") if during_narration else table.press("1hold 2hold")
    assert answers(table) == [True]


def test_a_line_is_short_from_its_third_time():
    async def scene(table, said):
        for _ in range(4):
            table.say("first")

    table = parlour(scene)
    table.listen()
    assert table.heard.startswith("First question? First question? First? First?")


def test_each_light_holds_steady_only_during_its_own_line():
    async def scene(table, said):
        table.whisper_one_of(["first", "second"], {1: "second", 2: "first", 3: None})

    table, seen = parlour(scene), {}
    table.interrupt("big")  # which must not cut a secret short
    while not table.evening._host.runner.pending:
        seen[table.events("say")[-1]["text"]] = [table.peek(seat) for seat in (1, 2, 3)]
        table.step()
    assert seen == {
        "First question?": ["blinking", "steady", "blinking"],
        "Second question?": ["steady", "blinking", "blinking"],
    }
    assert table.sounds == []
    assert table.peek(1) == "dark"
