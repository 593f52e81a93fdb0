from fractions import Fraction
from itertools import product

import pytest

from engine.games.invaders.pairing import round_robin
from engine.games.invaders.rules import (
    Card,
    CardLine,
    CardTotals,
    PlayersAccountOfTalk,
    TownState,
    count,
    meet,
)

OKAY, POINT = PlayersAccountOfTalk(False, 1), PlayersAccountOfTalk(True, 1)


def card(text):
    """A word a line: its checks, then x if it has one, or - if it is struck out."""
    words = enumerate(text.split(), start=1)
    return Card([CardLine(n, int(word[0]), "x" in word) for n, word in words if word != "-"])


def after(mine, my_report, theirs, their_report, quick_draw=False):
    cards = card(mine), card(theirs)
    meet(cards, (my_report, their_report), quick_draw)
    return cards[0]


HUMAN, INVADER, TRANSFORMED = "1 1 1", "1 1 1x", "1x 1x 1x"
SIGNS = list(product((HUMAN, INVADER, TRANSFORMED), (OKAY, POINT)))
CHECK, STRUCK, FIRST_X, SECOND_X = "2 1 1", "- 1 1", "1 1 1x", "1 1x 1x"
# What becomes of the row's card. Rows and columns are in the order of SIGNS.
OUTCOMES = [
    [CHECK, HUMAN, HUMAN, FIRST_X, HUMAN, FIRST_X],
    [STRUCK, STRUCK, HUMAN, FIRST_X, HUMAN, FIRST_X],
    [INVADER, INVADER, INVADER, SECOND_X, INVADER, SECOND_X],
    [INVADER, HUMAN, INVADER, SECOND_X, INVADER, SECOND_X],
    [TRANSFORMED] * 6,
    [TRANSFORMED] * 6,
]


@pytest.mark.parametrize(("row", "column"), list(product(range(6), repeat=2)))
def test_all_36_pairs_of_gestures(row, column):
    (mine, my_sign), (theirs, their_sign) = SIGNS[row], SIGNS[column]
    cards = card(mine), card(theirs)
    meet(cards, (my_sign, their_sign))
    assert cards == (card(OUTCOMES[row][column]), card(OUTCOMES[column][row]))


def test_quick_draw_changes_only_the_attack_of_an_invader_who_is_cured():
    changed = [
        (row, column)
        for row, column in product(range(6), repeat=2)
        if after(*SIGNS[row], *SIGNS[column], quick_draw=True) != card(OUTCOMES[row][column])
    ]
    assert changed == [(1, 3)]
    assert after(HUMAN, POINT, INVADER, POINT, quick_draw=True) == card(HUMAN)


@pytest.mark.parametrize("attacker", ["0 0x 0x", "- - 0x"])
def test_quick_draw_does_not_stop_an_invader_who_keeps_an_x(attacker):
    assert after(HUMAN, POINT, attacker, POINT, quick_draw=True) == card(FIRST_X)


def test_rule_6_each_checks_their_own_line_and_no_line_means_no_check():
    cards = Card(), Card()
    meet(cards, (PlayersAccountOfTalk(False, 2), PlayersAccountOfTalk(False, None)))
    assert cards == (card("0 1 0"), card("0 0 0"))


def test_rule_7_a_shot_erases_the_topmost_x_and_the_last_one_cures():
    assert after("0 0x 0x", POINT, HUMAN, POINT) == card("0 0 0x")
    assert not after("0 0 0x", POINT, HUMAN, POINT).invader


def test_rule_8_a_strike_takes_the_checks_with_it():
    assert after("3 2 4", POINT, HUMAN, OKAY).checks == 7


def test_rule_9_an_x_goes_on_the_lowest_line_without_one():
    assert after("0 0 0x", OKAY, INVADER, POINT) == card("0 0x 0x")
    assert after("0 0x 0x", OKAY, INVADER, POINT) == card("0x 0x 0x")


@pytest.mark.parametrize(
    ("before", "left"), [("0 2 1", "0 2 -"), ("3 1 1", "3 - 1"), ("0 0 5", "0 0 -")]
)
def test_ruling_the_struck_line_has_the_fewest_checks_of_any_checked_topmost_first(before, left):
    assert after(before, POINT, HUMAN, OKAY) == card(left)


@pytest.mark.parametrize("before", ["0 0 0", "- 0 0", "- 4 -"])
def test_ruling_no_checked_line_or_no_line_left_is_out(before):
    assert after(before, POINT, HUMAN, OKAY).out


def test_ruling_xs_skip_struck_lines_and_fewer_lines_transform_sooner():
    once = after("0 0 -", OKAY, INVADER, POINT)
    assert once == card("0 0x -")
    assert not once.transformed
    assert after("0 0x -", OKAY, INVADER, POINT).transformed


def test_ruling_a_struck_line_earns_no_check():
    cards = card("- 0 0"), Card()
    meet(cards, (OKAY, OKAY))
    assert cards == (card("- 0 0"), card("1 0 0"))


def test_ruling_checks_pile_up_and_stay_under_an_x():
    assert after("4 0 0", OKAY, HUMAN, OKAY) == card("5 0 0")
    assert count([after("0 0 3", OKAY, INVADER, POINT)]) == CardTotals(0, 1, 3, 1)


def test_ruling_players_who_are_out_count_for_neither_side():
    assert count([card("- - -"), card("1 0 0"), card("0 0 0x")]) == CardTotals(1, 1, 1, 1)


@pytest.mark.parametrize(
    ("humans", "invaders", "checks", "xs", "verdict"),
    [
        (4, 2, 6, 3, "humans"),
        (4, 2, 5, 3, "stalemate"),
        (2, 4, 0, 4, "invaders"),
        (3, 5, 9, 5, "stalemate"),
        (2, 4, 99, 4, "invaders"),
        (0, 1, 99, 1, "invaders"),
        (2, 0, 0, 0, "humans"),
    ],
)
def test_rules_11_and_12_twice_means_at_least_twice_and_invaders_win_ties(
    humans, invaders, checks, xs, verdict
):
    assert CardTotals(humans, invaders, checks, xs).verdict == verdict


def test_ruling_both_gestures_land_so_the_total_of_xs_never_falls():
    shapes = [" ".join(words) for words in product(("-", "0", "1", "0x"), repeat=3)][1:]
    for shape, other, signs in product(shapes, shapes, product((OKAY, POINT), repeat=2)):
        cards = card(shape), card(other)
        before = count(cards).xs
        meet(cards, signs)
        assert count(cards).xs >= before


def played(rounds, quick_draw=False):
    """Six players, of whom the first is the Invader. A round is who points in it."""
    town = TownState(playing=[1, 2, 3, 4, 5, 6])
    town.deal(1)
    for pointed in rounds:
        pairs = round_robin(town.playing, town.round)
        town.pairings.append([p for p in pairs if not any(town.cards[seat].out for seat in p)])
        town.settle(dict(zip(town.playing, pointed, strict=True)), {}, quick_draw)
    return town


EVERY_ROUND = list(product((False, True), repeat=6))


@pytest.mark.parametrize(("quick_draw", "odds"), [(False, (1, 64)), (True, (17, 64))])
def test_odds_of_ending_in_round_one_when_six_players_sign_by_coin(quick_draw, odds):
    towns = [played([signs], quick_draw) for signs in EVERY_ROUND]
    ended = sum(count(town.cards.values()).side_gone for town in towns)
    assert Fraction(ended, len(towns)) == Fraction(*odds)


def test_nobody_is_transformed_in_two_rounds_so_the_box_need_not_read_it():
    for rounds in product(EVERY_ROUND, repeat=2):
        assert not any(card.transformed for card in played(rounds).cards.values())
