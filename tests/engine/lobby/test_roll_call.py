import pytest
from msgspec.structs import replace

from tests.engine.hosting.verbs import spoken
from tests.engine.lobby.tables import (
    called,
    finish,
    games,
    next_game,
    offers,
    setup,
    switch_on,
    take,
)
from tests.engine.lobby.test_who_holds_what import join, tap


def secrets(table, _):
    table.whisper({1: True, 2: False})
    table.pause(3)


async def for_the_first_seat(table, said):
    await table.yes_no("first")
    said.append(await table.yes_no("second", among=[1]))
    table.say("told")


GAMES = games(for_the_first_seat, secrets=secrets)
DUET = {"duet": games()["duet"]}


@pytest.fixture
def last_week(store):
    """Ann, Bob and a guest on handsets 1 to 3, until the plug was pulled."""
    table = take(switch_on("Ann Bob", store, GAMES))
    table.press("1r 2r 3r big")
    offers(table)
    table.answer("first", "1r")
    table.listen()
    return store


def roll_call(store, **answers):
    table = switch_on("Ann Bob", store, GAMES)
    table.answer("resume", "1r")
    for name, inputs in answers.items():
        called(table, name.replace("_", " "), inputs, key="roll-call")
    return table


def test_questions_names_lights_and_the_stop_menu_follow_the_new_handsets(last_week):
    table = roll_call(last_week, Ann="5r", Bob="1r", Player_3="2r")
    assert table.accepts == table.events("ask")[-1]["accepts"] == ["5r", "5l"]
    view = table.evening.view
    assert (view.names, view.company) == ({5: "Ann", 1: "Bob"}, {5, 1, 2})
    table.choose_in_stop("secret", seat=2)
    while table.lighting.sign(5) == "dark":
        assert table.step()
    assert [table.peek(seat) for seat in (5, 1, 2)] == ["steady", "blinking", "dark"]
    table.listen()
    table.choose_in_stop("sit-out", seat=1)
    table.press("1r")
    assert table.evening.view.company == {5, 2}


def test_the_next_game_is_on_the_new_handsets_under_the_same_names(last_week):
    table = roll_call(last_week, Ann="5r", Bob="1r", Player_3="2r")
    table.press("5r big")
    table.wait_for("again")
    table.press("1r big")
    assert (setup(table).seats, setup(table).names) == ((1, 2, 3), {1: "Ann", 2: "Bob"})
    assert (table.evening.view.company, table.evening.view.names) == (
        {5, 1, 2},
        {5: "Ann", 1: "Bob"},
    )


def test_the_big_button_says_that_all_hold_what_they_held(last_week):
    table = roll_call(last_week, Ann="big")
    assert table.accepts == ["1r", "1l"]
    assert table.evening.view.names == {1: "Ann", 2: "Bob"}


def test_an_absent_player_is_called_twice_sits_out_and_leaves_no_name_behind(last_week):
    table = roll_call(last_week, Ann="", Bob="1r", Player_3="3r")
    called(table, "Ann", key="roll-call")
    table.answer("second", "3r")
    assert "We will go on without Ann." in table.heard
    table.press("big")
    table.wait_for("again")
    assert (table.evening.view.names, table.evening.view.company) == ({1: "Bob"}, {1, 3})


def test_if_nobody_answers_the_game_waits(last_week):
    table = roll_call(last_week)
    table.wait_for("menu")
    assert "Nobody answered" in table.heard
    assert len(last_week.unfinished()) == 1


def test_a_save_with_no_names_in_it_is_called_by_the_names_in_the_settings(last_week):
    [(save, _)] = last_week.unfinished()
    last_week.save(replace(save, setup=replace(save.setup, names=None)))
    table = roll_call(last_week, Ann="4r", Bob="5r", Player_3="1r")
    assert table.accepts == ["4r", "4l"]


def test_nobody_is_on_two_handsets_after_moving_in_the_same_evening(last_week):
    table = switch_on("Ann Bob", last_week, GAMES)
    table.answer("resume", "1l")
    take(table, "duet").press("4r 5r big")
    offers(table)
    table.choose_in_stop("end", seat=4)
    table.press("4hold")
    take(table).press("1r")
    for handset in (1, 2, 3):
        table.answer("roll-call", f"{handset}r")
    assert table.listen() == "second"
    assert table.evening.view.names == {1: "Ann", 2: "Bob"}


def test_a_refused_save_is_not_offered_at_start_again_and_goes_when_the_game_begins_anew(last_week):
    [(old, _)] = last_week.unfinished()
    switch_on("Ann Bob", last_week, GAMES).answer("resume", "1l")
    table = switch_on("Ann Bob", last_week)
    table.evening._planner._new_game = lambda: ("anew", 1)
    assert table.listen() == "menu"
    take(table).answer("resume-or-new", "1l")
    table.press("1r 2r")
    assert last_week.unfinished() == [(old, True)]
    table.answer("join", "big")
    offers(table)
    assert [save.setup.token for save, _ in last_week.unfinished()] == ["anew"]
    finish(table)


def test_big_after_a_swap_gives_nobody_a_handset_that_has_been_answered_on(last_week):
    table = roll_call(last_week, Ann="2r", Bob="big")
    table.wait_for("second")
    assert (table.evening.view.names, table.evening.view.company) == ({2: "Ann"}, {2, 3})
    assert spoken(table).index("resuming") > next(
        at for at, line in enumerate(spoken(table)) if "without Bob" in line
    )


@pytest.mark.parametrize(("name", "presses"), [("Zed", "1l 1l 1r 5r big"), ("", "big 1r 5r big")])
def test_big_does_not_vouch_for_a_wire_that_someone_else_has_joined_on(last_week, name, presses):
    table = switch_on(f"Ann Bob {name}", last_week, GAMES | DUET)
    table.answer("resume", "1l")
    take(table, "duet").press(presses)
    next_game(table, "parlour")
    table.press("1r big")
    table.wait_for("second")
    assert table.evening.view.company == {2, 3}


def test_big_finds_a_player_on_the_wire_where_they_have_given_their_name_tonight(last_week):
    table = switch_on("Ann Bob", last_week, GAMES | DUET)
    table.answer("resume", "1l")
    take(table, "duet").press("4r 1r big")
    next_game(table, "parlour")
    table.press("1r big")
    assert table.accepts == ["4r", "4l"]
    assert table.evening.view.company == {4, 1, 3}


@pytest.mark.parametrize(("answer", "company"), [("big", {1, 2, 6}), ("1l", {1, 2})])
def test_a_phone_may_answer_only_for_a_guest_and_if_the_table_agrees(last_week, answer, company):
    table = switch_on("Ann Bob", last_week, GAMES)
    join(table, 6, "Dee")
    table.answer("resume", "1r")
    assert "6r" not in table.accepts
    table.answer("roll-call", "1r")
    table.answer("roll-call", "2r")
    tap(table, 6, "right")
    table.wait_for("handover")
    table.press(answer)
    table.wait_for("second")
    assert table.evening.view.company == company


def test_a_player_who_has_come_on_a_phone_is_not_called(last_week):
    table = switch_on("Ann Bob", last_week, GAMES)
    join(table, 6, "Ann")
    table.answer("resume", "1r")
    called(table, "Bob", "2r", key="roll-call")
    assert "6r" not in table.accepts
    called(table, "Player 3", "3r", key="roll-call")
    table.answer("handover", "big")
    assert table.accepts == ["6r", "6l"]
