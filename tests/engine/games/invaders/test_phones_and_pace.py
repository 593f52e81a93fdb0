from itertools import pairwise

import pytest

from engine.cues import PrivateScreens
from engine.events import ListChoice
from tests.benchmarks.pace_invaders import figures, play, post
from tests.engine.games.invaders.verbs import GAME, SIX, tap_until
from tests.engine.hosting.verbs import plug_in
from tests.support.players import Players


def with_phones(first):
    table = Players(GAME, 6, dice={"first": [first]})
    for seat in SIX:
        plug_in(table, seat, screen=True)
    tap_until(table, "report.pointed")
    return table


def report(table, chosen):
    for seat in SIX:
        post(table, ListChoice(seat, chosen.get(seat, ()), table.now))
    table.wait_for("pair")


def shown(table, seat):
    return [
        cue.notes.get(seat) for _, cue in table.witness.outputs if isinstance(cue, PrivateScreens)
    ]


def test_eight_players_are_kept_within_every_budget():
    assert [(what, took) for what, took, most in figures() if took > most] == []


@pytest.mark.parametrize("mode", [{}, {"phones": True}, {"cards": True}])
def test_no_line_is_said_twice_running(mode):
    said = [entry["text"] for entry in play(**mode).events("say")]
    assert [one for one, following in pairwise(said) if one == following] == []


def test_a_phone_takes_the_report_on_one_screen_and_shows_the_card_and_the_partner():
    table = with_phones(first=1)
    assert table.evening.view.choices[:2] == ("I pointed.", "My line one came up.")
    report(table, {1: (0,), 2: (2,)})
    assert set(shown(table, 6)[-1]) == {
        "You are an Invader. Bring up any line with an X, and lie about it.",
        "An X on line three.",
        "Your partner is player 2.",
    }
    assert shown(table, 2)[-1] == (
        "You are human. You have one check.",
        "Your partner is player 6.",
    )
    for only_for_lights in ("just watch it", "Player 1 and", "line three."):
        assert only_for_lights not in table.heard


@pytest.mark.parametrize("first", [1, 4])
def test_the_first_invaders_phone_shows_the_x_from_the_deal_on(first):
    table = with_phones(first)
    for seat in SIX:
        at_the_deal = next(notes for notes in shown(table, seat) if notes)
        for notes in (at_the_deal, shown(table, seat)[-1]):
            assert ("An X on line three." in notes) == (seat == first)


def test_a_player_who_is_out_is_marked_so_for_phones():
    table = with_phones(first=1)
    assert not table.evening._host.runner.eliminated
    report(table, {2: (0,)})
    assert table.evening._host.runner.eliminated == {2}


def test_a_phone_learns_nothing_of_the_secrets_of_others():
    one, other = with_phones(first=1), with_phones(first=6)
    report(one, {1: (0,)})
    report(other, {})
    assert one.transcript == other.transcript
    assert all(shown(one, seat) == shown(other, seat) for seat in range(2, 6))
