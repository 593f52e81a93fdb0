"""The secret choice on a beat, by buttons and by screens."""

import pytest

from engine.events import ListChoice, Press, parse_input
from engine.scenes.votes import PickBeat
from tests.engine.hosting.verbs import afresh, hear, plug_in, report, speaker_works, unplug
from tests.support.parlour import answers, parlour


def picking(verb="pick", options=(1, 2, 3)):
    async def scene(table, said):
        said.append(await getattr(table, verb)("list", options))

    return scene


def on_the_beat(table, *beats):
    for presses in beats:
        assert table.listen().startswith("list.")
        number = table.evening.view.question_number
        table.make(*map(parse_input, presses.split()))
        while table.evening.view.question_number == number:
            assert table.step()


def with_screens(scene, *seats, players=2):
    async def begin(table, said):
        await table.go_on("first")

    table = parlour(begin, scene, players=players)
    for seat in seats:
        plug_in(table, seat, screen=True)
    table.press("big")
    table.listen()
    return table


@pytest.mark.parametrize("pressing", ["1l 2l", "1l", ""])
def test_one_of_ten_takes_at_most_twenty_seconds_whoever_presses(pressing):
    table = parlour(picking(options=range(1, 11)), players=2)
    on_the_beat(table, *[pressing] * 10)
    table.wait_for("last")
    asked = next(entry["t"] for entry in table.events("say") if entry["text"] == "Number 1.")
    assert 15 <= table.events("answered")[-1]["t"] - asked <= 20


def test_a_seats_last_right_is_its_pick_and_a_missed_beat_is_a_left():
    table = parlour(picking(), players=3)
    on_the_beat(table, "1r 2r 3l", "1l 2r", "1l 2l 3l")
    table.wait_for("last")
    assert answers(table) == [{"1": 1, "2": 2}]


def test_several_can_be_picked():
    table = parlour(picking("pick_several"), players=2)
    on_the_beat(table, "1r 2l", "1l 2l", "1r 2l")
    assert answers(table) == [{"1": [1, 3], "2": []}]
    assert "pick.again" not in hear(table)


def test_someone_too_slow_can_have_it_again_and_the_others_picks_stand():
    table = parlour(picking(), players=2)
    on_the_beat(table, "1r 2l", "1l", "1l 2l")
    assert hear(table)[-1] == "pick.again"
    table.press("big")
    on_the_beat(table, "2l", "2r", "2l")
    table.wait_for("last")
    assert answers(table) == [{"1": 1, "2": 2}]


def test_a_hold_of_big_starts_the_list_again_and_a_wrong_pick_can_be_taken_back():
    table = parlour(picking(options=(1, 2, 3, 4)), players=1)
    on_the_beat(table, "1r")
    table.interrupt("repeat")
    on_the_beat(table, "1l", "1l", "1l", "1l")
    assert answers(table) == [{}]
    assert table.heard.count("Which one?") == 2


def test_a_right_just_after_the_beat_does_not_pick_the_next_option():
    table = parlour(picking(), players=1)
    on_the_beat(table, "")
    table.interrupt("1r")
    table.wait_for("last")
    assert answers(table) == [{}]


@pytest.mark.parametrize("speed", [1, 3, 50, 10_000])
def test_a_program_that_answers_seat_by_seat_is_in_time_at_any_speed(speed):
    table = parlour(picking(), players=12, speed=speed)
    for option in (1, 2, 3):
        assert table.listen() == f"list.{option}"
        number = table.evening.view.question_number
        table.pass_time(0.25)
        for seat in range(1, 13):
            table.interrupt(f"{seat}{'r' if seat % 3 + 1 == option else 'l'}")
        while table.evening.view.question_number == number:
            table.step()
    assert answers(table) == [{str(seat): seat % 3 + 1 for seat in range(1, 13)}]


def test_one_skip_ends_a_pick_and_discloses_nobody():
    table = parlour(picking(options=(1, 2, 3, 4)), players=2)
    on_the_beat(table, "1r 2r")
    table.choose_in_stop("skip")
    assert answers(table) == [{}]


async def a_question_then_a_pick(table, said):
    said.append(await table.yes_no("first"))
    said.append(await table.pick("list", (1, 2, 3)))


# In the longer ones seat 2 misses a beat, so that the list is offered and then read again.
PRESSES = ["1r 2r", "1l", "1l 2l", "big", "1l 2l", "1r 2l", "1l 2l"]


def so_far(presses):
    table = parlour(a_question_then_a_pick, players=2)
    table.answer("first", "1r")
    for press in presses:
        table.press(press) if press == "big" else on_the_beat(table, press)
    table.listen()
    return table


def assert_is_asked_afresh(table):
    assert table.listen() == "list.1"
    assert table.heard.endswith("Which one? Number 1.")
    on_the_beat(table, "1l", "1l", "1r")
    table.wait_for("last")
    assert answers(table) == [True, {"1": 3}]


@pytest.mark.parametrize("made", range(len(PRESSES)))
def test_after_a_power_cut_a_pick_is_asked_from_its_start(made):
    assert_is_asked_afresh(parlour(a_question_then_a_pick, save=so_far(PRESSES[:made]).save))


@pytest.mark.parametrize("made", range(1, len(PRESSES) + 1))
def test_so_it_is_after_an_undo(made):
    table = so_far(PRESSES[:made])
    table.choose_in_stop("undo")
    assert_is_asked_afresh(table)


def test_a_second_undo_goes_on_to_the_question_before_the_pick():
    table = so_far(PRESSES)
    table.choose_in_stop("undo")
    table.listen()
    table.choose_in_stop("undo")
    assert table.listen() == "first"


def test_a_finished_pick_stands_after_a_power_cut_in_the_next():
    async def scene(table, said):
        said.append(await table.pick("list", (1, 2)))
        said.append(await table.pick("list", (3, 4)))

    table = parlour(scene, players=1)
    on_the_beat(table, "1l", "1r", "1r")
    table = parlour(scene, save=table.save)
    on_the_beat(table, "1l", "1r")
    assert answers(table) == [{"1": 2}, {"1": 4}]


def test_where_all_have_screens_there_is_one_list_and_no_beat():
    table = with_screens(picking(), 1, 2)
    assert table.evening.view.choices == ("Number 1.", "Number 2.", "Number 3.")
    table.pass_time(10)
    report(table, ListChoice(2, (2,), table.now))
    table.answer("list.1", "1l")
    assert "Number" not in table.heard
    resumed = parlour(picking(), save=table.save) if table.save.answers else table
    assert answers(resumed) == [{"2": 3}]


def test_a_screen_among_lights_may_choose_at_any_beat_and_is_waited_for():
    table = with_screens(picking(), 2)
    listed = table.evening.view.list_number
    on_the_beat(table, "1r", "1l")
    table.press("1l")
    table.pass_time(8)
    assert (table.listen(), table.evening.view.list_number) == ("list.3", listed)
    report(table, ListChoice(2, (1, 99), table.now))
    table.wait_for("last")
    assert answers(table) == [{"1": 1, "2": 2}]


def test_a_screen_can_take_any_item_of_an_open_list():
    table = with_screens(picking("choose"), 2)
    report(table, ListChoice(2, (2,), table.now))
    assert answers(table) == [3]


def test_pointing_calls_the_players_and_only_the_secret_group_counts():
    async def scene(table, said):
        said.append(await table.only([2], table.point("list", table.seats)))

    table = parlour(scene, players=2)
    on_the_beat(table, "1l 2r", "1r 2l")
    assert "Player 1. Player 2." in table.heard
    assert answers(table) == [{"2": 1}]


def test_the_beat_is_the_same_whether_a_screen_chose_something_or_pressed_left():
    transcripts = []
    for chooses in (True, False):
        table = with_screens(picking(), 2)
        now = table.now
        report(table, ListChoice(2, (1,), now) if chooses else Press(parse_input("2l"), now))
        on_the_beat(table, "1l")
        table.listen()
        number = table.evening.view.question_number
        table.pass_time(table.evening.deadline - table.now - 0.15)
        table.interrupt("1l")
        while table.evening.view.question_number == number:
            table.step()
        transcripts.append(table.transcript)
    assert transcripts[0] == transcripts[1]


@pytest.mark.parametrize(("verb", "picked"), [("pick", 3), ("pick_several", [1, 3])])
def test_a_screen_gets_several_only_where_several_are_asked_for(verb, picked):
    table = with_screens(picking(verb), 1, players=1)
    report(table, ListChoice(1, (2, 0), table.now))
    table.wait_for("last")
    assert answers(table) == [{"1": picked}]


def test_the_offer_to_pick_again_is_named_after_the_last_beat():
    table = parlour(picking(), players=1)
    on_the_beat(table, "", "", "")
    assert table.listen() == "list.3.again"


@pytest.mark.parametrize("speed", [3, 50])
def test_in_a_fast_game_a_beat_still_leaves_real_time_for_a_hand(speed):
    table = parlour(picking(), players=1, speed=speed)
    table.listen()
    assert table.evening._host.front.closes_at - table.now >= PickBeat.LEAST_AFTER_THE_WORD
    assert table.evening._host.front.closes_at - table.now <= PickBeat.LEAST_WAIT + 0.001


def test_a_vote_waits_for_a_voter_though_someone_who_has_no_vote_is_away():
    async def scene(table, said):
        said.append(await table.vote("first", among=[1, 2]))

    table = parlour(scene)
    unplug(table, 3)
    table.press("1r")
    table.pass_time(15)
    table.answer("first", "2l")
    assert answers(table) == [{"1": True, "2": False}]


def a_stop(table):
    table.interrupt("1stop big")


def a_lost_speaker(table):
    speaker_works(table, False)
    speaker_works(table, True)


@pytest.mark.parametrize("interruption", [a_stop, a_lost_speaker])
def test_after_a_break_a_spoken_list_starts_again_with_its_question(interruption):
    table = parlour(picking(), players=2)
    on_the_beat(table, "1r 2l")
    interruption(afresh(table))
    assert hear(table) == ["Which one?", "Number 1."]
    on_the_beat(table, "2l", "1l 2r", "1l 2l")
    table.wait_for("last")
    assert answers(table) == [{"1": 1, "2": 2}]


def test_a_list_on_screens_outlasts_a_stop():
    table = with_screens(picking(), 1, 2)
    number = table.evening.view.list_number
    a_stop(table)
    assert table.listen() == "list.1" and table.evening.view.list_number == number
