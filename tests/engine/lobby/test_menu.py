"""What the box says and does outside a game: its welcome, its lesson, and switching off."""

import pytest

from device.settings.values import Settings, reference_wiring
from engine import Switch
from engine.cues import SILENCE, Ambience, Glow, Sound
from engine.events import HandsetChanged
from engine.startup import Welcome
from tests.engine.hosting.verbs import afresh, cues, hear, report, spoken
from tests.engine.lobby.tables import finish, games, offers, setup, switch_on, take
from tests.support.players import Players


def at_menu(**extras):
    table = switch_on(**extras)
    table.press("1l")
    return afresh(table)


def mood(table):
    return cues(table, Ambience)[-1].name, cues(table, Glow)[-1].level


def test_the_welcome_names_the_buttons_only_on_the_first_evening(store):
    table = switch_on("", store)
    assert hear(table) == ["welcome", "two-buttons", "lesson.offer"]
    assert mood(table) == ("fireside", 0.5)
    assert [(cue.name, cue.wait) for cue in cues(table, Sound)][:2] == [
        ("ready", False),
        ("theme", False),
    ]
    take(table).press("1r big")
    finish(table)
    assert hear(switch_on("", store))[:2] == ["welcome", "menu"]


@pytest.mark.parametrize(
    ("kind", "lines"),
    [("wired", ["two-buttons"]), ("pad", ["two-shoulders"]), ("quiz", ["four-colours"])],
)
def test_the_lesson_names_the_buttons_of_the_handsets_that_are_there(kind, lines):
    table = switch_on(seats=1)
    report(table, HandsetChanged(1, True, kind))
    take(table, "_lesson").listen()
    said = spoken(table)
    assert said[-3:] == [*lines, "lesson.start", "lesson.big"]


@pytest.mark.parametrize(
    ("has_big_button", "presses", "steps"),
    [
        (True, "big repeat 1stop", ["big", "repeat", "stop"]),
        (False, "big 1stop", ["no-big", "stop"]),
    ],
)
def test_each_step_of_the_lesson_is_praised(has_big_button, presses, steps):
    table = afresh(switch_on())
    table.evening._room.has_big_button = has_big_button
    table.press(f"1r {presses}")
    lesson = [line for step in steps for line in (f"lesson.{step}", "lesson.good")]
    assert hear(table)[: len(lesson) + 2] == ["lesson.start", *lesson, "lesson.done"]
    assert table.sounds.count("well-done") == len(steps)


def test_a_newcomer_is_told_the_buttons_and_may_take_the_lesson(store):
    table = take(switch_on("", store))
    table.press("1r big")
    finish(table)
    table = take(switch_on("", store))
    table.press("1r 2r big")
    assert hear(table)[-3:] == ["lesson.newcomer", "two-buttons", "lesson.offer"]
    table.press("2r")
    assert table.listen() == "lesson.big"


def test_an_interrupted_game_is_named_before_it_is_offered(store):
    table = take(switch_on("", store))
    table.press("1r big")
    offers(table)
    assert hear(switch_on("", store)) == ["welcome", "interrupted", "Parlour.", "resume"]


def test_the_room_goes_quiet_and_dim_after_a_game_and_then_wakes():
    table = take(switch_on())
    table.press("1r big")
    offers(table)
    table.press("1r big")
    assert table.listen() == "afterwards" and mood(table) == (SILENCE, 0.2)
    table.wait_for("again")
    assert mood(table) == ("fireside", 0.5)


def test_asleep_it_is_silent_and_forgets_who_held_the_wires():
    table = take(switch_on("Ann"))
    table.press("1r")
    table.pass_time(700)
    assert table.listen() == "asleep" and mood(table) == (SILENCE, 0)
    table.press("1hold")
    assert table.listen() != "asleep"
    assert (table.evening.view.names, table.evening.view.company) == ({}, set())


@pytest.mark.parametrize(
    "presses",
    [
        *("", "1r", "1l", "big"),
        *(f"1hold {press}" for press in ("1r", "1l", "1hold", "1stop", "big", "repeat")),
    ],
)
def test_anything_but_a_hold_and_stillness_keeps_it_on(presses):
    table = at_menu()
    table.choose("_off")
    table.press(presses)
    if not presses:
        table.answer("off.confirm")
    assert table.listen() == "menu" and "off.cancelled" in spoken(table)


def test_it_says_good_night_and_falls_silent_before_it_switches_off():
    table = at_menu()
    table.choose("_off")
    table.press("1hold")
    table.answer("off.hands-off")
    assert hear(table)[-1] == "off.goodbye"
    assert (cues(table, Ambience)[-1].name, table.sounds[-1]) == (SILENCE, "sleep")


def test_an_option_set_for_tonight_is_not_asked_until_it_is_taken_back():
    options = [Switch("odd"), Switch("deep", default=True)]
    table = at_menu(loaded_games=games(options=options))
    evening = table.evening
    evening.set_option("parlour", "deep", False)
    take(table).press("1r")
    evening.set_option("parlour", "odd", True)
    evening.set_option("duet", "odd", False)
    table.press("big")
    assert offers(table) == ["narration"]
    assert setup(table).options == evening.options("parlour") == {"odd": True, "deep": False}
    finish(table)
    evening.set_option("parlour", "odd", None)
    table.press("1l")
    take(table).press("big")
    assert offers(table) == ["parlour/option.odd"]


@pytest.mark.parametrize(("phones", "line"), [(True, "waiting-for-phones"), (False, "no-handsets")])
def test_with_no_handsets_the_welcome_says_what_the_box_is_waiting_for(phones, line):
    def opening(evening):
        if phones:
            evening.expect_phones(print)
        return Welcome()

    table = Players(settings=Settings(reference_wiring(0)), loaded_games={}, opening=opening)
    assert hear(table)[:2] == ["welcome", line]
