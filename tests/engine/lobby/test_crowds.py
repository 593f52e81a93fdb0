"""Games for more people than there are handsets."""

import pytest

from device.settings.values import Settings, reference_wiring
from engine import Switch
from tests.engine.lobby.tables import finish, games, next_game, offers, setup, switch_on, take
from tests.engine.lobby.test_who_holds_what import join
from tests.support.players import Players

CARDS = Switch("cards")
GAMES = games(options=[CARDS], crowd=CARDS)


def a_crowd_of_seven(store, phones=()):
    table = switch_on("", store, GAMES, seats=2)
    for number, name in enumerate(phones, 3):
        join(table, number, name)
    take(table, "six").choose(7)
    offers(table)
    return table


@pytest.mark.parametrize("phones_after", [[], ["Ann"], ["Zed"]])
def test_a_crowd_goes_on_with_whatever_handsets_there_are(store, phones_after):
    a_crowd_of_seven(store, ["Ann"])
    table = switch_on("", store, GAMES, seats=2)
    for name in phones_after:
        join(table, 5, name)
    table.answer("resume", "1r")
    assert table.listen() == "first"
    assert "without" not in table.heard
    assert table.evening.view.company == ({1, 2, 5} if phones_after else {1, 2})


def test_with_too_few_handsets_the_table_is_asked_only_how_many_are_playing(store):
    table = take(switch_on("", store, GAMES, seats=2), "six")
    assert table.listen() == "crowd"
    assert table.evening.view.question.offered == [6, 7, 8, 9, "back"]
    table.choose(7)
    assert setup(table).options == {"cards": True}
    assert (setup(table).seats, setup(table).players) == ((1, 2), 7)


def test_a_crowd_plays_again_uncounted_and_may_always_hold_a_newcomer(store):
    table = a_crowd_of_seven(store)
    finish(table)
    table.press("1r")
    assert table.listen() == "first" and setup(table).players == 7
    finish(table)
    table.press("1l")
    take(table, "six").choose(7)
    assert offers(table) == ["narration"]


def test_holding_a_crowds_handset_is_not_joining_the_next_game(store):
    table = a_crowd_of_seven(store, ["Ann"])
    next_game(table, "parlour")
    assert table.listen() == "join" and table.evening.view.company == {3}


@pytest.mark.parametrize(
    ("game", "seats", "asked"), [("parlour", 2, True), ("parlour", 3, False), ("duet", 2, False)]
)
def test_it_asks_about_a_crowd_only_if_someone_could_be_without_a_handset(game, seats, asked):
    table = take(switch_on("", None, GAMES, seats), game)
    table.press("1r 2r big")
    assert offers(table).count(f"{game}/option.cards") == asked


def test_a_table_that_has_filled_every_handset_may_count_in_more():
    table = take(switch_on("", None, GAMES, seats=2))
    table.press("1r 2r big 1r")
    table.choose(4)
    assert (setup(table).seats, setup(table).players) == ((1, 2), 4)


def test_a_game_with_no_way_to_share_says_how_many_handsets_it_needs():
    table = take(switch_on(seats=5), "six")
    assert table.listen() == "menu" and "needs 6 handsets" in table.heard


def test_a_crowd_resumed_with_no_menu_keeps_a_place_for_a_phone_that_is_late(store):
    save = a_crowd_of_seven(store, ["Ann"]).save
    table = Players(
        loaded_games=GAMES, save=save, settings=Settings(reference_wiring(2)), store=store
    )
    join(table, 3, "Ann")
    assert table.listen() == "first" and table.evening.view.company == {1, 2, 3}
