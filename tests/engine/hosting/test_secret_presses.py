"""In a secret question, nothing that the room can notice tells left from right."""

import pytest

from device.phones.frames import event_for
from device.phones.relay import requests
from device.settings.values import Settings, Wiring, reference_wiring
from engine.cues import Lights
from tests.engine.hosting.verbs import button, hear, plug_in, report, sit_out, two_votes, unplug
from tests.support.parlour import answers, parlour

LENGTHS = [0.05, 0.9, 1.0, 1.3, 2.0, 2.3, 6.0]


async def a_pick(table, said):
    said.append(await table.pick("list", [1, 2, 3]))


def press_for(table, seat, control, seconds):
    button(table, seat, control, True)
    table.pass_time(seconds)
    button(table, seat, control, False)


def public(table):
    return [(at, out) for at, out in table.witness.outputs if "Saved" not in type(out).__name__]


@pytest.mark.parametrize("seconds", LENGTHS)
def test_a_slow_press_is_a_vote_and_sounds_the_same_on_either_side(seconds):
    tables = {}
    for control in ("left", "right"):
        table = tables[control] = parlour(two_votes, players=2)
        table.listen()
        press_for(table, 1, control, seconds)
        table.answer("first", "2r")
        table.answer("second", "1r 2r")
        table.listen()
    assert public(tables["left"]) == public(tables["right"])
    assert [answers(table)[0]["1"] for table in tables.values()] == [False, True]


@pytest.mark.parametrize("seconds", [*LENGTHS, 16])
@pytest.mark.parametrize("after", [0.0, 1.0, 4.5, 6.9])
@pytest.mark.parametrize("scene", [two_votes, a_pick])
def test_nor_does_one_that_outlasts_its_question(scene, after, seconds):
    heard = []
    for control in ("left", "right"):
        table = parlour(scene, players=2)
        table.press("1r 2r")
        table.pass_time(after if scene is two_votes else after / 5)
        if table.evening.view.question.secret:
            press_for(table, 1, control, seconds)
        table.pass_time(10)
        heard.append(public(table))
    assert heard[0] == heard[1]


def test_nor_does_one_that_a_neighbours_stop_cuts_into():
    heard = []
    for control in ("left", "right"):
        table = parlour(two_votes, players=2)
        table.listen()
        button(table, 1, control, True)
        table.interrupt("2stop")
        table.pass_time(3)
        button(table, 1, control, False)
        assert table.evening.view.paused
        heard.append(public(table))
    assert heard[0] == heard[1]


@pytest.mark.parametrize("control", ["left", "right"])
def test_with_no_big_button_a_long_press_of_either_button_goes_on_without_someone(control):
    table = parlour(
        two_votes, players=4, settings=Settings(Wiring(reference_wiring(4).header_seats, big=None))
    )
    table.press("1r 2r 3l")
    while "go-on-without.hold" not in hear(table):
        table.step()
    press_for(table, 1, control, 1.2)
    table.answer("second", "1r 2r 3r")
    assert answers(table)[0] == {"1": True, "2": True, "3": False}


@pytest.mark.parametrize("gesture", ["left", "right"])
@pytest.mark.parametrize(
    ("phones", "told"),
    [
        ([1, 2, 3, 4], ["go-on-without.phones"]),
        ([1], ["go-on-without.hold", "go-on-without.or-phone"]),
    ],
)
def test_phones_are_told_to_tap_go_on_and_a_hold_there_changes_no_vote(phones, told, gesture):
    table = parlour(
        two_votes, players=4, settings=Settings(Wiring(reference_wiring(4).header_seats, big=None))
    )
    for seat in phones:
        plug_in(table, seat, screen=True)
    table.press("1r 2r 3l")
    table.pass_time(60)
    assert hear(table)[-len(told) :] == told
    view = table.evening.view
    held = requests.Press(gesture, view.question_number, slow=True)
    report(table, event_for(held, 1, view, table.now))
    table.answer("second", "1r 2r 3r")
    assert answers(table)[0] == {"1": True, "2": True, "3": False}


async def a_vote_open_to_holds(table, said):
    table.say("long")
    said.append(await table.vote("first").or_hold(table.seats))
    said.append(await table.go_on("second").or_hold(table.seats))


@pytest.mark.parametrize("seconds", LENGTHS)
@pytest.mark.parametrize("after", [0.0, 5.0])
def test_or_hold_tells_no_press_in_a_vote_apart_nor_one_that_outlasts_it(after, seconds):
    heard = []
    for control in ("left", "right"):
        table = parlour(a_vote_open_to_holds, players=2)
        table.press("1r 2r")
        assert table.accepts == ["1r", "1l", "2r", "2l"]
        assert not table.evening.view.question.holders
        table.pass_time(after)
        press_for(table, 1, control, seconds)
        table.pass_time(10)
        assert table.listen() == "second"
        heard.append(public(table))
    assert heard[0] == heard[1]


def test_a_hold_made_before_the_vote_is_asked_still_breaks_in():
    table = parlour(a_vote_open_to_holds, players=2)
    table.interrupt("2hold")
    table.answer("second", "big")
    assert answers(table) == [[2], None]


@pytest.mark.parametrize("votes", ["2r", "1r 2r 3l"])
def test_a_skipped_vote_is_thrown_away(votes):
    table = parlour(two_votes, players=4)
    table.press(votes)
    table.choose_in_stop("skip")
    table.answer("second", "1r 2r 3r 4r")
    assert answers(table)[0] == {}


@pytest.mark.parametrize("leave", [unplug, sit_out])
def test_a_lone_vote_is_thrown_away_when_the_others_leave_in_the_middle(leave):
    table = parlour(two_votes, players=3)
    table.press("1r")
    leave(table, 2)
    table.listen()
    leave(table, 3)
    table.answer("first")
    table.answer("second", "1r")
    assert answers(table) == [{}, {"1": True}]


async def two_answers(table, said):
    said.append(await table.yes_no("first"))
    said.append(await table.yes_no("second"))


def shown_from_the_stop_menu():
    table = parlour(
        two_answers, secrets=lambda table, notes: table.whisper({1: any(notes.answers)})
    )
    table.press("1r")
    table.choose_in_stop("secret")
    table.press("big")
    assert any(isinstance(cue, Lights) and cue.signs for _, cue in table.witness.outputs)
    return table


@pytest.mark.parametrize("restart", [False, True])
def test_undo_never_passes_a_light_shown_from_the_stop_menu(restart):
    table = shown_from_the_stop_menu()
    if restart:
        table = parlour(two_answers, save=table.save)
    table.choose_in_stop("undo")
    assert "stop.cannot-undo" in hear(table)


def test_an_answer_given_after_that_light_can_still_be_undone():
    table = shown_from_the_stop_menu()
    table.answer("second", "1r")
    table.choose_in_stop("undo")
    assert table.listen() == "second"
    table.choose_in_stop("undo")
    assert "stop.cannot-undo" in hear(table)
