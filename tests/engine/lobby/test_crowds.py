"""Games for more people than there are handsets."""

import pytest

from engine import Switch
from tests.engine.lobby.tables import games, offers, switch_on, take
from tests.engine.lobby.test_who_holds_what import join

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
