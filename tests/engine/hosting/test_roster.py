"""The table of who holds what, on its own."""

import pytest

from engine.events import MOST_SEATS, HandsetChanged, Input, Press
from engine.hosting.roster import Handset, Roster
from engine.saves import Holding, Save, Setup


def connect(roster, number, kind="wired", token="", **extras):
    return roster.change(HandsetChanged(number, True, kind, token=token, **extras))


def disconnect(roster, number):
    roster.change(HandsetChanged(number, False, roster.holders[number].kind))


def phone(roster, number, name, token=None):
    return connect(roster, number, "phone", token or name.lower(), name=name)


@pytest.fixture
def roster():
    """A game for Ann on wire 1, Bob on pad 2 and Cat on phone 3, in seats 11 to 13."""
    roster = Roster([Handset(1)])
    ann, bob, cat = roster[1], connect(roster, 2, "pad", "bob"), phone(roster, 3, "Cat")
    roster.give_name(ann, "Ann")
    roster.give_name(bob, "Bob")
    roster.begin_game({11: ann, 12: bob, 13: cat})
    return roster


def test_what_is_meant_for_a_player_goes_to_their_handset_or_nowhere(roster):
    disconnect(roster, 3)
    assert roster.numbers([12, 13, 11]) == (2, 1)
    assert roster.by_handset({11: "wolf", 13: "seer", 1: "nobody's"}) == {1: "wolf"}
    inputs = [Input("left", 12), Input("left", 13), Input("big", 0)]
    assert roster.on_handsets(inputs) == [Input("left", 2), Input("big", 0)]


def test_a_press_comes_from_whoever_holds_the_handset(roster):
    big = Input("big", 0)
    assert roster.with_seats(Press(big, 5, by=1, phone=3)) == Press(big, 5, by=11, phone=13)
    assert roster.with_seats(Press(Input("left", 2), 5)) == Press(Input("left", 12), 5)
    assert roster.with_seats(Press(Input("left", 9), 5)) is None


def test_a_wire_that_is_plugged_in_again_is_the_same_players(roster):
    disconnect(roster, 1)
    assert (roster.away, roster.company, roster.present) == ({11}, (12, 13), [12, 13])
    assert connect(roster, 1).name == "Ann"
    assert (roster.away, roster.company) == (set(), (11, 12, 13))


@pytest.mark.parametrize(
    ("number", "kind", "token"),
    [(1, "pad", "new"), (1, "pad", ""), (2, "wired", ""), (2, "pad", "new"), (2, "pad", "")],
)
def test_another_handset_with_the_same_number_is_not_the_same_players(roster, number, kind, token):
    disconnect(roster, number)
    stranger = connect(roster, number, kind, token)
    assert (stranger.name, stranger.status, stranger.seat) == ("", "out", number)
    assert roster.numbers([10 + number]) == ()
    assert roster.away == {10 + number}


def test_a_handset_that_is_displaced_without_warning_counts_as_gone(roster):
    connect(roster, 2, "pad", "new")
    assert not roster.can_press(roster[12]) and roster.away == {12}


def test_a_pad_that_is_known_by_its_token_comes_back_under_any_number(roster):
    disconnect(roster, 2)
    connect(roster, 2, "pad", "new")
    roster.set_status([roster[12]], "sitting-out")
    assert connect(roster, 7, "pad", "bob", can_signal=False).name == "Bob"
    assert (roster.numbers([12]), roster[12].status, roster.mute) == ((7,), "in", {12})


def test_someone_who_chose_to_sit_out_is_not_brought_back_by_a_loose_plug(roster):
    roster.set_status([roster[11]], "sitting-out")
    disconnect(roster, 1)
    connect(roster, 1)
    assert (roster[11].status, roster.away) == ("sitting-out", {11})


def test_only_pads_buzz_only_phones_have_screens_and_only_phones_sleep(roster):
    connect(roster, 4, "quiz", can_signal=False)
    assert (roster.buzzing, roster.screens, roster.mute) == ({12}, {13}, {4})
    roster.wake(frozenset())
    assert [roster.can_press(roster[seat]) for seat in (11, 12, 13)] == [True, True, False]
    assert roster.company == (11, 12, 13)
    phone(roster, 3, "Cat")
    assert roster.can_press(roster[13])


def test_a_phone_that_is_lent_takes_neither_place_nor_secret_with_it(roster):
    zed = phone(roster, 3, "Zed", "cat")
    assert (zed.name, zed.status, roster.numbers([13])) == ("Zed", "waiting", ())
    assert roster.known_phones == {"cat": "Zed"}


def test_phones_are_forgotten_when_they_leave_and_at_switching_off(roster):
    phone(roster, 4, "Dan")
    disconnect(roster, 4)
    assert roster.known_phones == {"cat": "Cat"}
    roster.forget_phones()
    assert (roster.known_phones, list(roster.holders)) == ({}, [1, 2])


@pytest.mark.parametrize(
    ("name", "token", "refusal"),
    [
        ("Dan", "new", ""),
        ("Player 2", "new", "name"),
        ("Anne", "new", "taken"),
        ("Kat", "new", "taken"),
        ("Kat", "cat", ""),
        ("Bob", "cat", "taken"),
    ],
)
def test_a_phone_cannot_take_the_name_of_someone_who_is_there(roster, name, token, refusal):
    assert roster.greet(token, name).refusal == refusal


def test_one_phone_at_a_time_may_ask_for_a_place(roster):
    roster.wake(frozenset())
    assert roster.greet("x", "Cat").refusal == ""
    phone(roster, 4, "Cat", "x")
    assert roster.greet("y", "Cat").refusal == "taken"
    roster.wake(frozenset())
    assert roster.greet("y", "Cat").refusal == ""
    second = phone(roster, 5, "Cat", "y")
    assert roster.claimants == [second] and 4 not in roster.holders


def test_a_claim_to_one_place_leaves_a_claim_to_another_alone(roster):
    disconnect(roster, 2)
    disconnect(roster, 3)
    phone(roster, 4, "Bob", "x")
    assert roster.greet("y", "Cat").refusal == ""
    phone(roster, 5, "Cat", "y")
    assert [holder.claims for holder in roster.holders.values()] == ["", "", "Bob", "Cat"]
    assert roster.seats == (11, 12)


def test_the_wire_that_a_player_leaves_is_nobodys(roster):
    roster.set_status([roster[11]], "sitting-out")
    roster.grant(phone(roster, 4, "ann", "x"))
    assert roster.holders[4][:3] == (11, "Ann", "in")
    assert roster.holders[1][1:3] == ("", "out")


def test_the_phone_that_a_player_leaves_no_longer_opens_their_place(roster):
    roster.grant(phone(roster, 4, "Cat", "x"))
    assert (roster.known_phones, list(roster.holders)) == ({"x": "Cat"}, [1, 2, 4])
    assert phone(roster, 3, "Cat").claims is roster[13]
    assert roster.numbers([13]) == (4,)


def test_a_refusal_turns_away_only_a_phone_that_has_no_name_of_its_own(roster):
    for claimant in (connect(roster, 4), phone(roster, 5, "Dan"), phone(roster, 6, "Cat", "x")):
        roster.claim(claimant, roster[12])
        roster.refuse(claimant)
    assert (list(roster.holders), roster.claimants) == ([1, 2, 3, 4, 5], [])


def test_a_claim_that_outlasts_the_game_becomes_a_place_in_the_next(roster):
    disconnect(roster, 3)
    phone(roster, 4, "Cat", "x")
    roster.end_game()
    assert roster.holders[4][1:] == ("Cat", "waiting", "phone", True, "")


def test_a_phone_is_in_at_once_only_while_there_is_a_place():
    roster = Roster()
    roster.places = 2
    players = [phone(roster, number, name) for number, name in enumerate(["Ann", "Bob", "Cy"], 1)]
    assert [player.status for player in players] == ["in", "in", "waiting"]
    roster.begin_game({1: players[0]})
    assert [player.status for player in players] == ["in", "waiting", "waiting"]
    roster.end_game()
    assert phone(roster, 4, "Dee").status == "in"
    assert roster.company == (1, 2, 3, 4)


def test_coming_back_into_a_game_does_not_change_the_order_of_play(roster):
    roster.set_status([roster[11]], "sitting-out")
    roster.set_status([roster[11]], "in")
    assert roster.company == (11, 12, 13)


def test_only_a_phone_keeps_its_name_on_leaving(roster):
    roster.end_game()
    roster[11].knows.add("werewolf")
    roster.leave(roster.players)
    assert (roster.names, roster[11].knows) == ({13: "Cat"}, set())
    assert [holder.status for holder in roster.holders.values()] == ["out"] * 3
    assert roster.holders[1].name == ""


@pytest.mark.parametrize("name", ["Kat", "Player 2"])
def test_a_name_against_the_rule_is_not_given(roster, name):
    guest = connect(roster, 4)
    roster.give_name(guest, name)
    assert guest.called == "Player 4"


def test_no_two_players_share_a_seat_and_each_has_their_handsets_number_if_it_is_free():
    roster = Roster(map(Handset, (1, 2, 3, MOST_SEATS)))
    roster.begin_game({1: roster[3]})
    seats = {number: holder.seat for number, holder in roster.holders.items()}
    assert seats == {1: 3, 2: 2, 3: 1, MOST_SEATS: MOST_SEATS}
    assert connect(roster, MOST_SEATS + 1).seat == 4


def test_after_a_game_those_who_sat_out_are_out_and_those_with_no_handset_are_gone(roster):
    roster.set_status([roster[11]], "sitting-out")
    disconnect(roster, 3)
    roster.end_game()
    assert [(player.name, player.status) for player in roster.players] == [
        ("Ann", "out"),
        ("Bob", "in"),
    ]


def test_handsets_past_the_last_seat_each_get_a_seat_of_their_own():
    roster = Roster(map(Handset, (MOST_SEATS + 1, MOST_SEATS + 2)))
    roster.renumber(roster.players)
    assert roster.seats == (1, 2)


def saved(roster):
    setup = Setup("token", "game", 0, (11, 12, 13), 3, {})
    return roster.stamp(Save(setup, checkpoint=None))


def test_a_save_says_who_holds_what(roster):
    disconnect(roster, 3)
    save = saved(roster)
    assert save.setup.names == {11: "Ann", 12: "Bob", 13: "Cat"}
    assert save.holdings == (Holding(11, 1, "wired", ""), Holding(12, 2, "pad", "bob"))


def test_on_resuming_a_known_phone_is_waited_for_and_a_known_pad_may_come_back(roster):
    later = Roster([Handset(1)], roster.known_phones)
    later.resume_game(saved(roster), {})
    assert (later.company, later.away) == ((13,), {11, 12})
    assert later[11].status == "sitting-out" and not later.can_press(later[13])
    assert later.numbers([11, 12, 13]) == ()
    connect(later, 5, "pad", "bob")
    phone(later, 6, "Cat")
    assert (later.numbers([11, 12, 13]), later.company) == ((5, 6), (12, 13))
    assert (later.buzzing, later.screens) == ({12}, {13})


def test_on_resuming_a_pad_that_someone_else_has_answered_on_stays_theirs(roster):
    later = Roster()
    later.resume_game(saved(roster), {11: connect(later, 5, "pad", "bob")})
    assert later.holders[5][:2] == (11, "Ann")
    assert later.handset(later[12]) is later.handset(later[13]) is None


def test_on_resuming_a_name_is_taken_from_every_handset_but_its_owners(roster):
    later = Roster([Handset(1), Handset(2)])
    later.give_name(later[2], "Bob")
    later.set_status([later[2]], "in")
    phone(later, 3, "Ann")
    later.resume_game(saved(roster), {11: later[1]})
    assert {number: holder[1:3] for number, holder in later.holders.items()} == {
        1: ("Ann", "in"),
        2: ("", "out"),
    }


def test_whoever_was_out_and_joins_on_another_phone_is_in_the_next_game(roster):
    roster.leave([dan := phone(roster, 4, "Dan")])
    roster.wake(frozenset({3}))
    roster.grant(phone(roster, 5, "Dan", "new"))
    assert dan.status == "waiting"
    roster.end_game()
    roster.leave([dan])
    roster.wake(frozenset({3}))
    roster.grant(phone(roster, 6, "Dan", "newer"))
    assert dan.seat in roster.company
