import pytest

from engine import Role
from engine.events import HandsetChanged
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


def ann_and_bob(names="Ann Bob"):
    table = take(switch_on(names))
    called(table, "Ann", "4r")
    called(table, "Bob", "2r")
    return table


def again(table):
    finish(table)
    table.answer("again", "1r")


def test_each_answers_to_their_name_on_any_handset_and_a_guest_gets_a_number():
    table = ann_and_bob()
    table.answer("join", "5r big")
    assert "Player 5." in table.heard
    assert (setup(table).seats, setup(table).names) == ((4, 2, 5), {4: "Ann", 2: "Bob"})


def test_someone_who_is_not_there_is_passed_over_by_silence_or_left_and_big_passes_over_all():
    table = take(switch_on("Ann Bob Cy Dee Eve"))
    called(table, "Ann")
    called(table, "Bob", "1l")
    called(table, "Cy", "1r")
    called(table, "Dee", "big")
    table.answer("join", "2r big")
    assert setup(table).names == {1: "Cy"}
    assert "Eve" not in table.heard


def test_an_answer_while_the_name_is_being_said_counts():
    table = switch_on("Ann")
    table.evening.change_household("Mary Jane Lee")
    called(take(table), "Ann", "4r")
    table.pass_time(0.8)
    assert not table.evening.view.listening
    table.interrupt("2r")
    assert table.evening.view.names == {4: "Ann", 2: "Mary Jane Lee"}


def test_a_slow_answer_does_not_take_the_next_name():
    table = take(switch_on("Ann Bob"))
    called(table, "Ann")
    table.pass_time(0.35)
    table.interrupt("4r")
    assert not table.evening.view.names


def test_between_games_one_press_joins_or_leaves_and_nobody_else_presses():
    table = ann_and_bob()
    table.answer("join", "big")
    again(table)
    table.press("2l 3r")
    assert table.evening.view.company == {4, 3}
    table.answer("join", "big")
    called(table, "Bob")
    assert (setup(table).seats, setup(table).names) == ((4, 3), {4: "Ann"})


def test_a_handset_that_is_passed_on_does_not_pass_on_its_name():
    table = ann_and_bob("Ann Bob Cy")
    called(table, "Cy")
    table.answer("join", "big")
    again(table)
    table.answer("join", "2l 2r big")
    called(table, "Bob")
    called(table, "Cy", "2r")
    assert offers(table) == ["lesson.offer", "narration"]
    assert setup(table).names == {4: "Ann", 2: "Cy"}


def test_the_absent_are_not_called_again_for_the_same_guest():
    table = ann_and_bob("Ann Bob Cy")
    called(table, "Cy")
    table.answer("join", "5r big")
    again(table)
    table.answer("join", "big")
    assert table.listen() == "first"
    assert table.heard.count("Cy.") == 1


def test_a_name_typed_later_is_called_once_for_those_who_have_none():
    table = take(switch_on())
    table.answer("join", "1r 2r big")
    table.evening.change_household("Zoë")
    again(table)
    table.answer("join", "big")
    called(table, "Zoë", "2r")
    assert setup(table).names == {2: "Zoë"}


def test_those_left_out_of_a_game_for_two_keep_their_names_and_come_back_with_one_press():
    table = ann_and_bob("Ann Bob Cy")
    called(table, "Cy", "1r")
    table.answer("join", "big")
    next_game(table, "duet")
    table.answer("join", "1r 4r big")
    assert "too few places" in table.heard
    assert setup(table).names == {1: "Cy", 4: "Ann"}
    next_game(table, "parlour")
    table.answer("join", "2r big")
    assert setup(table).names == {1: "Cy", 4: "Ann", 2: "Bob"}


def test_backing_out_of_a_game_for_two_loses_no_name():
    table = ann_and_bob("Ann Bob Cy")
    called(table, "Cy", "1r")
    table.answer("join", "big")
    next_game(table, "duet")
    table.answer("join", "big")
    take(table).answer("join", "1r 2r big")
    assert setup(table).names == {1: "Cy", 2: "Bob"}


def test_too_few_are_asked_for_more_and_not_whether_to_start():
    table = take(switch_on(), "duet")
    table.answer("join", "1r big")
    table.answer("join", "3r big")
    assert "More players" in table.heard
    assert setup(table).seats == (1, 3)


def test_whoever_sat_out_is_not_in_the_next_game_until_they_press():
    table = ann_and_bob()
    table.answer("join", "big")
    offers(table)
    table.choose_in_stop("sit-out", seat=2)
    table.press("2r")
    table.listen()
    table.choose_in_stop("end", seat=4)
    table.press("4hold")
    take(table).answer("resume-or-new", "4l")
    assert table.listen() == "join"
    assert table.evening.view.company == {4}
    table.answer("join", "2r big")
    assert setup(table).names == {4: "Ann", 2: "Bob"}


def test_a_phone_is_in_without_a_press_and_keeps_its_name():
    table = switch_on("Ann")
    table.inbox.post(HandsetChanged(6, True, "phone", token="b", name="Bob"))
    called(take(table), "Ann", "1r")
    assert table.listen() == "join"
    assert (table.evening.view.company, table.evening.view.names) == ({1, 6}, {1: "Ann", 6: "Bob"})


def test_names_are_called_only_while_there_are_places_and_each_answer_gets_its_note():
    table = take(switch_on("Ann Bob Cy"), "duet")
    called(table, "Ann", "4r")
    assert "4r" not in table.accepts
    called(table, "Bob", "2r")
    assert table.listen() == "join" and "Cy." not in table.heard
    assert table.heard.count("at your name") == 1 and "Anyone else" in table.heard
    assert [sound for sound in table.sounds if sound.startswith("note")] == ["note-1", "note-2"]


def test_a_phone_that_found_no_place_in_one_game_is_in_the_next():
    table = take(switch_on(), "duet")
    table.press("1r 2r")
    table.inbox.post(HandsetChanged(6, True, "phone", token="b", name="Bob"))
    table.press("1l 2l big")
    assert take(table).listen() == "join" and table.evening.view.company == {6}


def test_the_same_players_are_asked_only_whether_they_are_the_same():
    table = ann_and_bob()
    table.answer("join", "big")
    again(table)
    assert table.listen() == "join" and "Same players?" in table.events("say")[-1]["text"]


def test_only_those_who_are_in_are_asked_about_a_job_and_the_explanation():
    table = take(switch_on(loaded_games=games(options=[Role("gm", least_players=2)])))
    table.press("1r 2r big")
    for accepts in (["1r", "1l", "2r", "2l"], ["1r", "2r"], ["1r", "1l", "2r", "2l"]):
        assert table.accepts == accepts
        table.press("2r")
    assert (setup(table).options, setup(table).short) == ({"gm": 2}, False)


@pytest.mark.parametrize(("joining", "asked"), [("1r big", False), ("1r 2r big", True)])
def test_a_job_is_nobodys_if_there_are_too_few_or_it_is_declined(joining, asked):
    table = take(switch_on(loaded_games=games(options=[Role("gm", least_players=2)])))
    table.press(joining)
    assert ("parlour/option.gm" in offers(table)) == asked
    assert setup(table).options == {"gm": 0}
