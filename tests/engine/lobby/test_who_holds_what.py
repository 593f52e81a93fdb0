"""Players, their handsets and their secrets, through arrivals, losses and power cuts."""

import pytest

from engine.cues import Lights, LightSign, PrivateScreens
from engine.events import BIG, HandsetChanged, Input, PhonesAwake, Press
from tests.engine.hosting.verbs import cues, report
from tests.engine.lobby.tables import called, games, offers, setup, switch_on, take


def secrets(table, _):
    """Only the first to join is told anything."""
    table.tell(table.seats[0], "told", light=True)
    table.pause(1)


async def a_secret_and_a_vote(table, said):
    secrets(table, said)
    await table.yes_no("first")
    said.append(await table.vote("second"))


GAMES = games(a_secret_and_a_vote, secrets=secrets)


def box(store, seats=0, names=""):
    table = switch_on(names, store, GAMES, seats)
    table.evening.expect_phones(lambda table: None)
    return table


def join(table, number, name, token=None):
    report(table, HandsetChanged(number, True, "phone", token=token or name, name=name))


def awake(table, *numbers):
    report(table, PhonesAwake(frozenset(numbers)))


def tap(table, phone, gesture):
    table.listen()
    table.pass_time(0.8)
    pressed = BIG if gesture == "big" else Input(gesture, phone)
    report(table, Press(pressed, table.now, phone=phone))


def told(table):
    """The handsets that have ever been sent the secret."""
    screens = {
        number for cue in cues(table, PrivateScreens) for number in cue.notes if cue.notes[number]
    }
    signs = [pair for cue in cues(table, Lights) for pair in cue.signs.items()]
    return screens | {number for number, sign in signs if sign is LightSign.STEADY}


def to_the_roster(table, game="parlour"):
    while (key := table.listen()) != "join":
        phone = min(table.evening.view.playing)
        question = table.evening._host.front.pending.question
        tap(table, phone, "right" if key == "menu" and question.value == game else "left")


def start(table):
    table.press("big")
    while table.listen() != "first":
        tap(table, table.evening.view.question.among[0], "left")
    return table


def three_phones(store, seats=0):
    table = box(store, seats)
    for number, name in enumerate(["Ann", "Bob", "Cat"], seats + 1):
        join(table, number, name)
    to_the_roster(table)
    return table


def resumed(store, *phones, seats=0):
    table = box(store, seats)
    for phone in phones:
        join(table, *phone)
    table.listen()
    tap(table, phones[0][0], "right")
    return table


def test_known_phones_are_not_called_whatever_their_numbers(store):
    start(three_phones(store))
    table = resumed(store, (1, "Cat"), (2, "Ann"), (3, "Bob"))
    assert table.listen() == "first"
    assert told(table) == {2}


def test_on_other_phones_each_gets_their_own_once_the_table_agrees(store):
    start(three_phones(store))
    table = resumed(store, (1, "Cat", "x"), (2, "Ann", "y"), (3, "Bob", "z"))
    assert table.listen() == "handover"
    tap(table, 1, "right")  # Cat cannot vouch for herself.
    assert table.listen() == "handover" and table.evening.view.holders[1].claims == "Cat"
    tap(table, 3, "right")
    assert table.listen() == "handover" and not told(table)
    table.press("big")
    assert table.listen() == "first"
    assert (told(table), table.evening.view.names) == ({2}, {1: "Cat", 2: "Ann", 3: "Bob"})


@pytest.mark.parametrize("token", ["Zed", "Ann"])
def test_a_newcomer_gets_neither_the_name_nor_the_secret_of_one_who_left(store, token):
    start(three_phones(store))
    table = resumed(store, (2, "Bob"), (1, "Zed", token), (3, "Cat"))
    table.answer("missing", "big")
    assert table.listen() == "first" and "without Ann" in table.heard
    assert (told(table), table.evening.view.holders[1][1:3]) == (set(), ("Zed", "waiting"))


def test_a_known_phone_that_wakes_late_is_waited_for_or_comes_back_in(store):
    start(three_phones(store))
    table = resumed(store, (1, "Bob"))
    assert table.listen() == "missing" and "Ann. Cat." in table.heard
    join(table, 2, "Cat")
    table.answer("missing", "big")
    assert table.listen() == "first" and not told(table)
    join(table, 3, "Ann")
    assert (told(table), table.evening.view.company) == ({3}, {1, 2, 3})


def a_vote_and_a_dead_phone(store, seats=0):
    table = start(three_phones(store, seats))
    tap(table, seats + 2, "right")
    tap(table, seats + 2, "right")
    awake(table, seats + 2, seats + 3)
    table.witness.outputs.clear()
    return table


@pytest.mark.parametrize("agreement", [(0, "big"), (2, "right"), (3, "big")])
def test_a_dead_phone_is_replaced_in_the_open_and_the_vote_goes_on(store, agreement):
    table = a_vote_and_a_dead_phone(store)
    join(table, 4, "ann", "new")
    tap(table, 4, "big")
    assert table.listen() == "handover" and "this place. Ann." in table.heard
    assert 4 not in told(table)
    tap(table, *agreement)
    assert table.listen() == "second" and 4 in told(table)
    assert table.evening.view.names == {2: "Bob", 3: "Cat", 4: "Ann"}
    assert table.evening._host.runner.pending.question.value == {"2": True}
    assert told(listened(resumed(store, (1, "Bob"), (2, "Cat"), (3, "Ann", "new")))) == {3}


def listened(table):
    table.listen()
    return table


@pytest.mark.parametrize("refuse", [lambda t: tap(t, 2, "left"), lambda t: t.pass_time(45)])
def test_a_claim_that_is_refused_or_ignored_changes_nothing(store, refuse):
    table = a_vote_and_a_dead_phone(store)
    join(table, 4, "Ann", "new")
    refuse(table)
    assert table.listen() == "second" and 4 not in told(table)
    assert table.evening.view.seats == (1, 2, 3)


def test_a_press_meant_for_the_game_does_not_agree(store):
    table = a_vote_and_a_dead_phone(store)
    join(table, 4, "Ann", "new")
    for pressed in (Input("right", 3), BIG):
        table.pass_time(1)
        report(table, Press(pressed, table.now))
    assert table.listen() == "handover"


def test_a_player_moves_to_a_spare_wire_and_a_stop_stays_a_stop(store):
    table = a_vote_and_a_dead_phone(store, seats=1)
    table.press("1stop 1r")
    called(table, "Ann", "1r", key="roll-call")
    table.press("1r")
    table.answer("handover", "big")
    assert table.listen() == "stop.offer"
    table.press("big")
    assert table.accepts[:2] == ["1r", "1l"] and table.evening.view.names[1] == "Ann"


def two_pads(store, tokens):
    table = box(store, seats=1)
    for number, token in zip((2, 3), tokens, strict=True):
        report(table, HandsetChanged(number, True, "pad", token=token))
    take(table)
    for number in (2, 3):
        tap(table, number, "right")
    return start(table)


def test_pads_that_cannot_be_told_apart_are_asked_who_holds_them(store):
    table = two_pads(store, ["", ""])
    for number, connected in [(2, False), (3, False), (2, True), (3, True)]:
        report(table, HandsetChanged(number, connected, "pad"))
    table.witness.outputs.clear()
    table.listen()
    tap(table, 3, "right")
    while table.listen() == "roll-call" and not table.heard.endswith("Player 3."):
        table.step()
    tap(table, 2, "right")
    table.wait_for("handover")
    assert not told(table)
    table.press("big big")
    assert table.listen() == "first" and told(table) == {3}


@pytest.mark.parametrize(("tokens", "key"), [("ab", "first"), (["", ""], "roll-call")])
def test_big_at_the_roll_call_vouches_only_for_pads_that_are_known(store, tokens, key):
    two_pads(store, tokens)
    table = box(store, seats=1)
    for number, token in zip((3, 2), tokens, strict=True):
        report(table, HandsetChanged(number, True, "pad", token=token))
    table.press("1r big")
    assert table.listen() == key
    assert told(table) == ({3} if key == "first" else set())


def on_wires(store):
    table = take(box(store, 3, "Ann Bob"))
    table.press("1r 2r big")
    offers(table)
    table = box(store, 3, "Ann Bob")
    table.answer("resume", "1r")
    return table


def test_a_swap_at_the_roll_call_is_saved(store):
    table = on_wires(store)
    called(table, "Ann", "2r", key="roll-call")
    called(table, "Bob", "1r", key="roll-call")
    table.listen()
    again = box(store, 3, "Ann Bob")
    again.press("1r big")
    assert told(listened(again)) == {2}


def test_two_presses_at_one_name_call_it_again(store):
    table = on_wires(store)
    called(table, "Ann", "2r 3r", key="roll-call")
    called(table, "Ann", "3r", key="roll-call")
    assert not told(table)
    called(table, "Bob", "2r", key="roll-call")
    assert told(listened(table)) == {3}


def test_one_handset_never_answers_for_two(store):
    table = on_wires(store)
    called(table, "Ann", "2r", key="roll-call")
    called(table, "Bob", "2r", key="roll-call")
    called(table, "Bob", "2r", key="roll-call")
    called(table, "Ann", "1r", key="roll-call")
    assert (told(listened(table)), table.evening.view.names) == ({1}, {1: "Ann", 2: "Bob"})


def test_those_who_are_there_when_it_starts_are_dealt_in(store):
    table = three_phones(store)
    report(table, HandsetChanged(2, False, "phone"))
    join(table, 2, "Dan")
    table.press("big")
    assert table.listen() != "first"
    report(table, HandsetChanged(1, False, "phone"))
    join(table, 4, "Eve")
    while table.listen() != "first":
        tap(table, 3, "left")
    assert list(setup(table).names.values()) == ["Cat", "Dan", "Eve"]


@pytest.mark.parametrize("wakes", [True, False])
def test_a_phone_that_is_asleep_is_named_before_the_deal(store, wakes):
    table = three_phones(store)
    awake(table, 1, 3)
    table.press("big")
    assert table.listen() == "missing" and "phone. Bob." in table.heard
    awake(table, 1, 2, 3) if wakes else table.press("big")
    while table.listen() != "first":
        tap(table, 1, "left")
    assert setup(table).seats == ((1, 2, 3) if wakes else (1, 3))


def test_a_latecomer_can_only_stop_and_is_in_the_next_game(store):
    table = start(three_phones(store))
    join(table, 4, "Dan")
    tap(table, 4, "right")
    assert table.listen() == "first"
    tap(table, 4, "stop")
    for gesture in ("left", "right", "big"):
        tap(table, 4, gesture)
    assert table.listen() == "stop.offer"
    tap(table, 1, "big")
    for phone in (1, 1, 2, 3):
        tap(table, phone, "right")
    table.wait_for("last")
    tap(table, 4, "big")
    assert table.listen() == "last"
    tap(table, 3, "big")
    table.wait_for("again")
    assert table.evening.view.company == {1, 2, 3, 4}


def test_more_names_than_handsets_are_all_called(store):
    names = ["Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus"]
    table = take(box(store, 5, " ".join(names)))
    for name in names:
        called(table, name)


def test_two_names_in_the_settings_that_sound_alike_are_never_both_given(store):
    table = take(box(store, 3, "Ann Anne"))
    called(table, "Ann", "1r")
    table.answer("join", "2r big")
    assert setup(table).names == {1: "Ann"}


def test_the_menu_and_the_lesson_follow_who_has_come(store):
    table = box(store)
    join(table, 1, "Ann")
    tap(table, 1, "left")
    assert table.listen() == "menu" and table.evening.view.question.offered[0] != "six"
    for number, name in enumerate(["Bob", "Cy", "Dee", "Eve", "Fay"], 2):
        join(table, number, name)
    assert table.listen() == "menu" and table.evening.view.question.offered[0] == "six"
    tap(table, 1, "right")
    table.answer("join", "big")
    assert table.listen() == "lesson.offer"


def test_a_name_with_a_comma_can_be_forgotten(store):
    table = box(store, 1)
    table.evening._household.change(["Mum, Dad"], forget=False)
    assert table.evening.change_household("Mum, Dad", forget=True) is None
    assert table.evening.view.household == ()


def test_switching_off_says_what_the_card_has_not_taken(store, mocker):
    table = take(box(store, 1), "_lesson")
    mocker.patch.object(store, "flush")
    table.evening.change_household("Ann")
    table.wait_for("menu")
    table.choose("_off")
    assert table.listen() == "off.confirm" and "not saved your names" in table.heard


def test_a_phone_cannot_say_that_the_rest_hold_what_they_held(store):
    table = three_phones(store, seats=1)
    table.press("1r")
    start(table)
    table = resumed(store, (2, "Ann"), (3, "Bob"), (4, "Cat"), seats=1)
    assert table.listen() == "roll-call"
    tap(table, 2, "big")
    assert table.listen() == "roll-call"
    table.press("big")
    assert table.listen() == "first"
