"""Names that are typed in, or forgotten."""

import pytest

from engine.events import MOST_SEATS
from tests.engine.lobby.tables import finish, offers, switch_on, take


@pytest.mark.parametrize(
    ("typed", "forget", "why"),
    [
        (" , ", False, "Type a name."),
        ("Cy, Anne", False, "sounds like Ann"),
        ("Cat, Kat", False, "sounds like Cat"),
        ("Cy, Player 2", False, "a player's number"),
        ("Bob, Zed", True, "does not know Zed"),
        ("Bob, anne", True, "Ann is in the settings file"),
    ],
)
def test_a_list_with_a_fault_is_refused_whole_with_the_reason(typed, forget, why):
    evening = switch_on("Ann").evening
    evening.change_household("Bob")
    assert why in evening.change_household(typed, forget)
    assert evening.view.household == ("Ann", "Bob")


def test_a_name_typed_again_is_respelt_and_not_listed_twice():
    evening = switch_on().evening
    evening.change_household("mary  jane,bob")
    assert evening.change_household(" Mary Jane ") is None
    assert sorted(evening.view.household) == ["Mary Jane", "bob"]
    assert evening.change_household("BOB, mary jane", forget=True) is None
    assert evening.view.household == ()


def test_of_two_stored_names_that_sound_alike_the_one_that_is_typed_is_forgotten():
    evening = switch_on().evening
    evening._household.change(["Ann", "Anne"], forget=False)
    evening.change_household("anne", forget=True)
    assert evening.view.household == ("Ann",)


def test_the_list_holds_as_many_names_as_there_are_seats():
    evening = switch_on().evening
    assert evening.change_household(",".join(f"R{n}" for n in range(MOST_SEATS))) is None
    assert f"{MOST_SEATS} names at most" in evening.change_household("Ann")


@pytest.mark.parametrize(
    ("forget", "offered"), [(False, []), (True, ["lesson.offer", "narration"])]
)
def test_what_someone_has_learnt_lasts_until_their_name_is_forgotten(store, forget, offered):
    table = switch_on("", store)
    table.evening.change_household("Ann")
    take(table).press("1r big")
    finish(table)
    table = switch_on("", store)
    table.evening.change_household("Ann", forget)
    table.evening.change_household("Ann")
    take(table).press("1r big")
    assert offers(table) == offered


def test_a_small_evening_does_not_make_newcomers_of_the_usual_company(store):
    for joining in ("1r 2r 3r big", "1r big"):
        table = take(switch_on("", store))
        table.press(joining)
        finish(table)
    table = take(switch_on("", store))
    table.press("1r 2r 3r big")
    assert offers(table) == []


def test_only_the_last_company_is_called_first(store):
    for joining in ("1l 1l 1r big", "1l 1l 1r big"):
        table = take(switch_on("Ann Bob Cy", store))
        table.press(joining)
        finish(table)
    assert switch_on("Ann Bob Cy", store).evening.view.household == ("Bob", "Ann", "Cy")
