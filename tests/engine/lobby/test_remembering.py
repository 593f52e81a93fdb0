import pytest

from engine import Role, Switch
from tests.benchmarks import pace
from tests.engine.lobby.tables import called, finish, games, offers, setup, switch_on, take


def first_evening(store, names="", joining="1r 2r big"):
    table = take(switch_on(names, store))
    table.press(joining)
    finish(table)


@pytest.mark.parametrize("names", ["", "Ann Bob"])
def test_the_same_people_are_offered_neither_lesson_nor_explanation_another_day(store, names):
    first_evening(store, names)
    table = switch_on(names, store)
    assert table.listen() == "menu"
    take(table).press("5r 3r big")
    assert offers(table) == []
    assert setup(table).short


@pytest.mark.parametrize("names", ["", "Ann Bob", "Ann Bob Cy"])
def test_one_more_person_is_offered_both(store, names):
    first_evening(store, names, "1r 2r big big" if "Cy" in names else "1r 2r big")
    table = take(switch_on(names, store))
    table.press("1r 2r 3r big")
    assert offers(table) == ["lesson.offer", "narration"]


def test_a_new_game_is_explained_to_those_who_know_the_buttons(store):
    first_evening(store)
    table = take(switch_on("", store), "duet")
    table.press("1r 2r big")
    assert offers(table) == ["narration"]


def test_strangers_with_no_names_get_the_explanation_by_taking_the_lesson(store):
    first_evening(store)
    table = take(switch_on("", store), "_lesson")
    table.wait_for("menu")
    take(table).press("1r 2r big")
    assert offers(table) == ["narration"]


def test_typed_names_are_kept_and_those_who_played_last_are_called_first(store):
    table = switch_on("Ann", store)
    table.evening.change_household("Bob, Cy")
    table.evening.change_household("BOB", forget=True)
    called(take(table), "Ann")
    table.press("1r big")
    finish(table)
    assert switch_on("Ann", store).evening.view.household == ("Cy", "Ann")


@pytest.mark.parametrize(
    ("seats", "order"),
    [
        (2, ["duet", "parlour", "six"]),
        (5, ["parlour", "duet", "six"]),
        (6, ["six", "parlour", "duet"]),
    ],
)
def test_games_that_fit_the_handsets_come_first(seats, order):
    table = switch_on(seats=seats)
    table.press("1l")
    table.listen()
    assert table.evening.view.question.offered[:3] == order


def test_an_option_is_asked_when_it_would_matter_but_not_on_playing_again(store):
    odd = Switch("odd", ask_if=lambda company: company.players % 2 == 1)
    deep = Switch("deep", ask_if=lambda company: company.knows_game)
    table = take(switch_on(loaded_games=games(options=[odd, deep])))
    table.press("1r 2r big")
    assert offers(table) == ["narration"]
    finish(table)
    table.press("1r big")
    assert offers(table) == []
    finish(table)
    table.press("1r 2l big")
    assert offers(table) == ["parlour/option.odd", "parlour/option.deep"]


def test_a_job_is_offered_again_when_its_holder_leaves():
    table = take(switch_on(loaded_games=games(options=[Role("gm")])))
    table.press("1r 2r 3r big 1r 3r")
    assert setup(table).options == {"gm": 3}
    finish(table)
    table.press("1r 3l big 1r 2r")
    assert setup(table).options == {"gm": 2}


@pytest.mark.parametrize("figures", [pace.lobby, pace.pick])
def test_the_table_is_not_kept_waiting(figures):
    assert [(what, took) for what, took, most in figures() if not 5 < took <= most] == []
