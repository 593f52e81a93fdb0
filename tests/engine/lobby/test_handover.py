"""A player moves to another handset in the middle of a game."""

import pytest

from engine.events import BIG, HandsetChanged, Press
from tests.engine.hosting.verbs import hear, report, spoken
from tests.engine.lobby.tables import called, offers, take
from tests.engine.lobby.test_who_holds_what import (
    a_vote_and_a_dead_phone,
    awake,
    box,
    join,
    start,
    tap,
    three_phones,
    to_the_roster,
    told,
    two_pads,
)


@pytest.mark.parametrize(("gesture", "line"), [("right", "agreed"), ("left", "refused")])
def test_the_box_says_what_the_table_has_decided(store, gesture, line):
    table = a_vote_and_a_dead_phone(store)
    join(table, 4, "Ann", "new")
    tap(table, 2, gesture)
    assert [key for key in hear(table) if key.startswith("handover.")][-1] == f"handover.{line}"


@pytest.mark.parametrize("speed", [1, 10])
def test_the_table_has_half_a_minute_to_agree_however_fast_the_box_runs(store, speed):
    table = a_vote_and_a_dead_phone(store)
    table.evening._room.speed = speed
    join(table, 4, "Ann", "new")
    table.listen()
    table.pass_time(28)
    assert table.evening.view.holders[4].claims == "Ann"
    table.pass_time(4)
    assert 4 not in table.evening.view.holders


def test_a_claim_that_is_withdrawn_is_neither_agreed_nor_refused(store):
    table = a_vote_and_a_dead_phone(store)
    join(table, 4, "Ann", "new")
    table.listen()
    report(table, HandsetChanged(4, False, "phone"))
    assert table.listen() == "second"
    assert not {"handover.agreed", "handover.refused"} & set(spoken(table))


def test_someone_who_is_waiting_for_the_next_game_cannot_agree(store):
    table = a_vote_and_a_dead_phone(store)
    join(table, 5, "Dan")
    join(table, 4, "Ann", "new")
    tap(table, 5, "right")
    assert table.listen() == "handover" and 4 not in told(table)


def test_someone_who_is_sitting_out_can_agree(store):
    table = a_vote_and_a_dead_phone(store)
    roster = table.evening._room.roster
    roster.set_status([roster[2]], "sitting-out")
    join(table, 4, "Ann", "new")
    tap(table, 2, "right")
    assert table.listen() == "second" and 4 in told(table)


@pytest.mark.parametrize(
    ("names", "has_big_button", "may"),
    [(["Ann"], False, True), (["Ann"], True, False), (["Ann", "Bob"], False, False)],
)
def test_a_player_vouches_for_themselves_only_if_nobody_else_could(
    store, names, has_big_button, may
):
    table = box(store)
    table.evening._room.has_big_button = has_big_button
    for number, name in enumerate(names, 1):
        join(table, number, name)
    to_the_roster(table)
    start(table)
    awake(table)
    join(table, 4, "Ann", "new")
    tap(table, 4, "right")
    table.listen()
    assert (4 in told(table)) == may


@pytest.mark.parametrize(
    ("has_big_button", "rivals", "may"), [(False, 0, True), (True, 0, False), (False, 1, False)]
)
def test_between_games_a_lone_phone_takes_back_its_name(store, has_big_button, rivals, may):
    table = box(store)
    table.evening._room.has_big_button = has_big_button
    join(table, 1, "Ann")
    join(table, 2, "Bob")
    awake(table)
    join(table, 3, "Ann", "x")
    if rivals:
        join(table, 4, "Bob", "y")
    tap(table, 3, "right")
    assert (table.evening.view.names.get(3) == "Ann") == may


def test_someone_who_missed_the_roll_call_comes_in_on_a_spare_wire(store):
    start(three_phones(store, seats=2))
    table = box(store, seats=2)
    report(table, HandsetChanged(3, True, "phone", token="Ann", name="Zed"))
    join(table, 4, "Bob")
    join(table, 5, "Cat")
    table.press("1r big")
    table.wait_for("first")
    table.press("1stop 1r")
    called(table, "Ann", "1r 2r", key="roll-call")
    called(table, "Ann", "2r", key="roll-call")
    assert "handover.call" in spoken(table) and "two answers" in table.heard
    table.answer("handover", "big")
    table.press("big")
    assert table.listen() == "first" and told(table) == {2}


def on_a_dead_wire(store, names):
    table = take(box(store, 2, names))
    table.press("1r 2r big")
    offers(table)
    join(table, 3, "Dan")
    report(table, HandsetChanged(1, False, "wired"))
    table.witness.outputs.clear()
    table.press("2stop")
    tap(table, 3, "right")
    return table


def test_a_latecomers_phone_may_be_lent_to_a_player_who_has_no_name(store):
    table = on_a_dead_wire(store, "")
    assert table.listen() == "roll-call"
    tap(table, 3, "right")
    table.wait_for("handover")
    table.press("big")
    assert table.evening.view.holders[3][:3] == (1, "Dan", "in")


def test_a_latecomers_phone_answers_to_no_other_name(store):
    table = on_a_dead_wire(store, "Ann Bob")
    assert table.listen() == "stop.offer" and not told(table)


def test_no_press_cuts_short_the_announcement_of_whose_place_is_asked_for(store):
    table = a_vote_and_a_dead_phone(store)
    join(table, 4, "Ann", "new")
    while "this place. Ann." not in table.heard:
        table.step()
    for _ in range(3):
        table.pass_time(0.8)
        report(table, Press(BIG, table.now))
    assert table.listen() == "handover" and 4 not in told(table)


def test_the_game_stays_stopped_while_a_second_lost_pad_is_still_missing(store):
    table = two_pads(store, ["", ""])
    for number, connected in [(2, False), (3, False), (2, True)]:
        report(table, HandsetChanged(number, connected, "pad"))
    tap(table, 2, "right")
    table.wait_for("handover")
    table.press("big")
    assert table.listen() == "stop.offer"


def test_a_player_with_no_spare_to_take_does_not_keep_the_next_from_being_called(store):
    table = take(box(store, 3, "Ann"))
    table.press("1r 2r 3r big")
    offers(table)
    join(table, 4, "Dan")
    for number in (1, 2):
        report(table, HandsetChanged(number, False, "wired"))
    table.press("3stop")
    tap(table, 4, "right")
    called(table, "Player 2", key="roll-call")


def test_a_player_who_has_a_new_phone_is_waited_for_afresh(store):
    table = a_vote_and_a_dead_phone(store)
    table.pass_time(60)
    join(table, 4, "Ann", "new")
    table.press("big big")
    assert table.listen() == "second" and table.evening.view.holders[4].status == "in"


def test_a_player_who_has_a_new_handset_is_not_then_told_that_it_is_unplugged(store):
    table = on_a_dead_wire(store, "")
    tap(table, 3, "right")
    table.wait_for("handover")
    table.press("big big 2r")
    assert table.listen() == "second" and "unplugged" not in table.heard.partition("yours")[2]


@pytest.mark.parametrize("can_signal", [True, False])
def test_whoever_moves_to_a_pad_is_told_how_it_gives_secrets(store, can_signal):
    table = on_a_dead_wire(store, "Ann Bob")
    report(table, HandsetChanged(4, True, "pad", can_signal))
    tap(table, 4, "right")
    table.wait_for("handover")
    table.press("big")
    assert ("buzzing" in hear(table)) == can_signal
    assert ("Ann. Your handset cannot light up" in table.heard) != can_signal
