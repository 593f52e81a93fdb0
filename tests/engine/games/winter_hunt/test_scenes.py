import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb

import pytest

from device.library.catalogue import open_library
from engine.games.winter_hunt import GENTLE, rules
from engine.games.winter_hunt.weeks import MOST_COUNTED
from engine.scenes.options import Turnout
from tests.benchmarks import pace_words
from tests.support.players import HEADS, TAILS, Players

ALWAYS = 200


def tribe(players=6, dream=(), hunt=(), **keywords):
    """At the first vote. Coins fall as listed, and then heads."""
    dice = {"dream-coin": [*dream] + [HEADS] * ALWAYS, "hunt-coin": [*hunt] + [HEADS] * ALWAYS}
    table = Players("winter-hunt", players, dice=dice | keywords.pop("dice", {}), **keywords)
    table.answer("begin", "big")
    return table


def choose(table, dreamers=(), key="choose"):
    seats = [word[:-1] for word in table.accepts if word.endswith("r")]
    table.answer(key, " ".join(s + ("r" if int(s) in dreamers else "l") for s in seats))


def send(table, key, *seats, then):
    table.answer(key, " ".join([*(f"{seat}r" for seat in seats), "big"]))
    table.answer(then, "big")


def state(table):
    table.listen()
    return table.evening._host.runner.run.state


def beds(table):
    table.listen()
    return [entry["name"] for entry in table.events("ambience")]


def one_short_of_a_meal(**keywords):
    """Seven hunters take two small animals, and miss the third."""
    table = tribe(7, hunt=[HEADS, HEADS] + [TAILS] * 5, **keywords)
    choose(table)
    send(table, "band", 1, then="triumph")
    send(table, "band", 2, then="triumph")
    send(table, "band", then="failure")
    return table


def three_short_of_a_meal(**keywords):
    table = tribe(6, **keywords)
    choose(table)
    send(table, "band", then="triumph")
    return table


def live_a_good_week(table):
    """Of six, three call a large animal and three kill it. Returns the presses made."""
    presses = ["1r 2r 3r 4l 5l 6l", "1r 2r 3r big", "big", "4r 5r 6r big", "4l 4r", "big", "big"]
    keys = ["choose", "circle", "came", "band", "quarry", "triumph", "meal"]
    for key, inputs in zip(keys, presses, strict=True):
        table.answer(key, inputs)
    return len(" ".join(presses).split())


def test_rule_1_the_opening_tells_the_plight_and_the_odds():
    table = tribe()
    table.listen()
    for words in (
        "Siverati",
        "four weeks",
        "Most tribes die",
        "someone must hunt",
        "half the time",
    ):
        assert words in table.heard


@pytest.mark.parametrize(("players", "hunters"), [(1, 2), (4, 8), (5, 5), (32, 32)])
def test_rule_2_fewer_than_five_players_have_two_hunters_each(players, hunters):
    assert len(state(tribe(players)).living) == hunters


def test_rule_3_one_small_animal_for_every_two_hunters_and_no_food():
    table = tribe(8)
    table.listen()
    assert "You have no food." in table.heard
    assert "4 small animals are out there." in table.heard


def test_rule_4_choices_are_secret_until_all_are_revealed_together():
    first, second = tribe(), tribe()
    choose(first, [1, 2])
    choose(second, [6])
    first.listen(), second.listen()
    one, other = next(
        pair
        for pair in zip(first.transcript, second.transcript, strict=False)
        if pair[0] != pair[1]
    )
    assert one["reveal"] and one["text"] == "Player 1 and player 2 will dream."
    assert other["reveal"] and other["text"] == "Player 6 will dream."
    assert "Player 3, player 4, player 5 and player 6 will hunt." in first.heard


@pytest.mark.parametrize("size", [1, 2, 3])
def test_rule_5_a_circle_calls_an_animal_of_its_own_size(size):
    table = tribe()
    choose(table, [1, 2, 3, 4])
    send(table, "circle", *range(1, size + 1), then="came")
    assert state(table).animals == [1, 1, 1, size]


def test_rule_5_a_circle_holds_no_more_than_three():
    table = tribe()
    choose(table, [1, 2, 3, 4])
    send(table, "circle", 1, 2, 3, 4, then="came")
    assert "Three are calling already" in table.heard
    assert state(table).yet_to_dream == [4]


@pytest.mark.parametrize(("last", "told"), [(HEADS, "came"), (TAILS, "refused")])
def test_rule_6_any_head_brings_the_animal(last, told):
    table = tribe(dream=[TAILS, TAILS, last])
    choose(table, [1, 2, 3])
    send(table, "circle", 1, 2, 3, then=told)
    assert (3 in state(table).animals) == (told == "came")


def test_rule_7_bands_of_any_size_go_out_in_turn_with_a_coin_each():
    table = tribe(hunt=[HEADS, TAILS, HEADS, HEADS, TAILS, TAILS])
    choose(table)
    send(table, "band", 1, 2, 3, 4, 5, then="triumph")
    send(table, "band.only", then="failure")
    assert state(table).week.hunts == [
        {"hunters": 5, "size": 1, "heads": 3},
        {"hunters": 1, "size": 1, "heads": 0},
    ]


@pytest.mark.parametrize(("size", "rations"), [(1, 3), (2, 7), (3, 15)])
@pytest.mark.parametrize("kill", [True, False])
def test_rule_8_a_kill_takes_as_many_heads_as_the_animals_size(size, rations, kill):
    heads = size if kill else size - 1
    table = tribe(hunt=[HEADS] * heads + [TAILS] * 6)
    choose(table, range(1, size + 1))
    send(table, "circle" if size > 1 else "circle.alone", then="came")
    table.answer("band", "big")
    if size > 1:
        table.choose(size, seat=6)
    assert table.listen() == ("triumph" if kill else "failure")
    assert state(table).food == (rations if kill else 0)


def test_rule_9_with_nothing_to_hunt_the_hunters_tell_of_a_hungry_night():
    table = tribe(5)
    choose(table)
    send(table, "band", 1, then="triumph")
    send(table, "band", 2, then="triumph")
    table.answer("hungry-night", "big")
    assert "Player 3. With nothing to hunt, what do you chew on?" in table.heard
    assert table.listen() == "meal"


def test_rule_10_the_tribe_decides_who_goes_without_and_they_die():
    table = one_short_of_a_meal()
    table.answer("starve", "2r 3hold 3l 4hold big")
    table.answer("dying", "big")
    assert state(table).living == [1, 2, 3, 5, 6, 7]
    assert state(table).food == 0


def test_rule_11_the_dead_speak_and_then_the_fed_give_thanks():
    table = one_short_of_a_meal()
    table.answer("starve", "4hold big")
    table.answer("dying", "big")
    table.answer("meal.bitter", "big")
    assert "when others had none? Thank the animal, and the Dream." in table.heard


def test_rule_12_the_fourth_meal_brings_spring_within_the_press_budget():
    table = tribe()
    presses = 1 + sum(live_a_good_week(table) for _ in range(4))
    week = {
        "dreams": [{"dreamers": 3, "came": True}],
        "hunts": [{"hunters": 3, "size": 3, "heads": 3}],
        "starved": 0,
    }
    assert table.record == {
        "game": "winter-hunt",
        "players": 6,
        "outcome": "spring",
        "hunters": 6,
        "weeks": [week | {"food": food} for food in (9, 18, 27, 36)],
    }
    assert presses <= 100
    assert "thaw" in table.sounds
    assert "You have more than 32 rations." in table.heard


def test_rule_12_if_all_die_they_return_to_the_dream():
    table = tribe(hunt=[TAILS] * 6)
    choose(table)
    send(table, "band", then="failure")
    table.answer("last-words", "big")
    hunts = [{"hunters": 6, "size": 1, "heads": 0}]
    assert table.record["outcome"] == "lost"
    assert table.record["weeks"] == [{"dreams": [], "hunts": hunts, "starved": 6, "food": 0}]
    assert beds(table)[-1] == "wind"


@pytest.mark.parametrize(
    ("players", "gentle", "animals"), [(5, False, 2), (5, True, 3), (6, True, 3)]
)
def test_ruling_the_first_animals_round_down_or_up_if_gentle(players, gentle, animals):
    assert state(tribe(players, options={"gentle": gentle})).animals == [1] * animals


def test_ruling_food_and_animals_carry_over():
    table = tribe()
    live_a_good_week(table)
    table.listen()
    second_week = table.heard.split("second week")[1]
    assert "You have 9 rations." in second_week
    assert "3 small animals" in second_week


def test_ruling_a_later_band_may_try_a_missed_animal():
    table = tribe(1, hunt=[TAILS, HEADS])
    choose(table, key="choose.first")
    choose(table, key="choose.second")
    send(table, "band", 1, then="failure")
    send(table, "band.only", then="triumph")
    assert state(table).animals == []


def test_ruling_every_dreamer_joins_one_circle():
    table = tribe()
    choose(table, [1, 2, 3, 4])
    send(table, "circle", 2, then="came")
    assert table.accepts == ["1r", "1l", "3r", "3l", "4r", "4l", "big", "knock"]
    send(table, "circle", 1, 4, then="came")
    send(table, "circle.alone", then="came")
    assert table.listen() == "band"


def test_ruling_a_band_is_never_offered_an_animal_larger_than_itself():
    table = tribe(8)
    choose(table, [1, 2, 3, 4, 5])
    send(table, "circle", 1, 2, 3, then="came")
    send(table, "circle", 4, 5, then="came")
    table.answer("band", "6r 7r big")
    assert table.listen() == "quarry"
    assert table.evening._host.front.pending.question.offered == [1, 2]


def only_a_medium_animal_is_left(players):
    table = tribe(players)
    choose(table, [1, 2])
    send(table, "circle", 1, 2, then="came")
    for seat in range(3, 3 + players // 2):
        send(table, "band", seat, then="triumph")
    return table


def test_ruling_a_band_too_small_for_anything_forms_again():
    table = only_a_medium_animal_is_left(9)
    table.answer("band", "7r big")
    send(table, "band", 7, 8, then="triumph")
    assert "fewer than 2 hunters" in table.heard
    assert state(table).week.hunts[-1] == {"hunters": 2, "size": 2, "heads": 2}


def test_ruling_hunters_go_out_only_while_there_is_an_animal_they_could_take():
    assert only_a_medium_animal_is_left(7).listen() == "band.only"
    table = only_a_medium_animal_is_left(6)
    assert table.listen() == "hungry-night"
    assert "too big for so few" in table.heard


def test_ruling_two_hunters_vote_separately_and_each_press_adds_one():
    table = tribe(2)
    choose(table, [1], "choose.first")
    choose(table, [], "choose.second")
    send(table, "circle.alone", then="came")
    assert "Player 1 and player 2 will hunt. Player 2, with both hunters." in table.heard
    send(table, "band", 2, 2, 2, then="triumph")
    assert state(table).yet_to_hunt == [1]


def test_ruling_a_player_stays_until_both_hunters_are_dead():
    table = tribe(3)
    choose(table, key="choose.first")
    choose(table, key="choose.second")
    send(table, "band", then="triumph")
    table.answer("starve", "1hold 1hold 2hold big")
    table.press("big big")
    assert table.accepts == ["2r", "2l", "3r", "3l"]
    choose(table, key="choose.first")
    assert table.accepts == ["3r", "3l"]


def test_ruling_exactly_the_shortfall_die():
    table = three_short_of_a_meal()
    table.answer("starve", "1hold 2hold 3hold 4hold big")
    assert state(table).living == [4, 5, 6]
    assert "No more need to die." in table.heard


def test_ruling_the_shortfall_die_in_the_fourth_week_too():
    table = tribe(1, hunt=[HEADS] * 3 + [TAILS] * 2)
    for _ in range(3):
        choose(table, [1], "choose.first")
        choose(table, [], "choose.second")
        send(table, "circle.alone", then="came")
        send(table, "band.only", then="triumph")
        table.answer("meal", "big")
    state(table).food = 1
    choose(table, key="choose.first")
    choose(table, key="choose.second")
    send(table, "band", then="failure")
    table.answer("dying", "big")
    table.answer("meal.bitter", "big")
    assert table.record["outcome"] == "spring"
    assert [week["starved"] for week in table.record["weeks"]] == [0, 0, 0, 1]


def test_ruling_lots_are_drawn_only_when_asked_and_only_for_the_rest():
    table = three_short_of_a_meal(dice={"lot": [5, 1]})
    table.answer("starve", "1hold big")
    table.answer("lots", "2l")
    assert len(state(table).living) == 6
    table.answer("starve", "2hold big")
    table.answer("lots", "3r")
    assert state(table).living == [3, 4, 5]


def test_ruling_the_dead_may_voice_the_animals():
    table = one_short_of_a_meal()
    table.answer("starve", "4hold big")
    table.press("big big")
    assert "4r" not in table.accepts
    assert ", as the animal" not in table.heard
    choose(table, [1])
    send(table, "circle.alone", then="came")
    send(table, "band", 2, then="triumph")
    assert "Player 4, have the last word, as the Dream." in table.heard
    assert "Player 4, have the last word, as the animal." in table.heard


def test_a_story_goes_to_one_who_was_there_and_a_pass_stays_among_them():
    table = tribe()
    choose(table)
    table.answer("band", "4r 5r big")
    table.listen()
    table.press("4l")
    assert table.listen() == "triumph"
    assert re.findall(r"Player (\d)\. Wh", table.heard) == ["4", "5"]


def test_the_starving_are_asked_how_they_die_and_the_living_about_the_meal():
    table = one_short_of_a_meal()
    table.answer("starve", "6hold big")
    table.answer("dying", "big")
    table.answer("meal.bitter", "big")
    assert "Player 6. Where do they find you" in table.heard
    assert re.search(r"Player [1-57]\. How does it feel", table.heard)


def test_a_lone_player_is_never_asked_about_themselves():
    for play in pace_words.plays("winter-hunt", 1, seed=0):
        assert not [said for said in play if said.endswith("?") and "player N" in said]


def test_a_vote_cut_short_tells_nothing_and_can_be_taken_again():
    tables = tribe(), tribe()
    for table, lone_vote in zip(tables, ("2r", "2l"), strict=True):
        table.press(lone_vote)
        table.choose_in_stop("skip")
        table.answer("vote-again", "1r")
        choose(table, [5])
        assert state(table).yet_to_dream == [5]
    assert tables[0].transcript == tables[1].transcript


@pytest.mark.parametrize(
    ("players", "knows_game", "asked"),
    [(5, True, True), (5, False, False), (6, True, False), (3, True, False)],
)
def test_gentle_is_offered_to_an_odd_number_of_hunters_who_know_the_game(
    players, knows_game, asked
):
    assert GENTLE.ask_if(Turnout(players, True, knows_game)) == asked


def test_drumming_throws_the_coins():
    table = tribe()
    choose(table, [1, 2])
    table.answer("circle", "1r 2r knock")
    assert table.listen() == "came"


def test_the_fire_follows_the_stores():
    table = tribe()
    assert beds(table)[-1] == "camp-starving"
    live_a_good_week(table)
    assert beds(table)[-3:] == ["dream", "snowfield", "camp-plenty"]
    assert beds(three_short_of_a_meal())[-1] == "camp-lean"


def test_an_away_players_hunter_still_goes_hunting():
    table = tribe()
    table.listen()
    table.choose_in_stop("sit-out", seat=6)
    table.press("6r")
    table.answer("choose", "1r 2r 3r 4r 5l")
    send(table, "circle", then="came")
    send(table, "circle.alone", then="came")
    send(table, "band", then="triumph")
    assert [dream["dreamers"] for dream in state(table).week.dreams] == [3, 1]
    assert state(table).week.hunts == [{"hunters": 2, "size": 1, "heads": 2}]


def test_skipping_every_question_reaches_an_ending():
    table = tribe()
    while table.listen():
        table.choose_in_stop("skip")
    assert [week["starved"] for week in table.record["weeks"]] == [3, 0, 0, 3]


def test_the_recap_says_who_has_yet_to_go():
    table = tribe()
    choose(table, [1, 2])
    table.press("repeat repeat repeat repeat")
    table.listen()
    assert "This is week 1 of four. 6 hunters are alive." in table.heard
    assert "for player 1 and player 2. The hunt is waiting for player 3," in table.heard


def test_counts_stop_where_the_narration_does():
    values = open_library().loaded_games["winter-hunt"].script.line("food").voice.values
    assert {line: max(values[line.replace(".", "_")]) for line in MOST_COUNTED} == MOST_COUNTED


def chance(coins, succeeds):
    falls = list(product((0, 1), repeat=coins))
    return Fraction(sum(bool(succeeds(sum(fall))) for fall in falls), len(falls))


def test_odds_of_a_circle():
    assert [str(chance(n, rules.animal_comes)) for n in (1, 2, 3)] == ["1/2", "3/4", "7/8"]


@pytest.mark.parametrize(
    ("size", "odds"),
    [
        (1, "1/2 3/4 7/8 15/16 31/32 63/64"),
        (2, "0 1/4 1/2 11/16 13/16 57/64"),
        (3, "0 0 1/8 5/16 1/2 21/32"),
    ],
)
def test_odds_of_a_hunt(size, odds):
    found = [chance(band, lambda heads: rules.rations_won(size, heads)) for band in range(1, 7)]
    assert found == [Fraction(odd) for odd in odds.split()]


@cache
def chance_of_spring(living, animals, food, dreaming, weeks=rules.WEEKS):
    """Every case, where each hunter dreams with this chance, and everyone acts alone."""
    if not living or not weeks:
        return float(living > 0)

    def each_acts(cases):
        after = Counter()
        for (dreamers, grounds, stores), share in cases.items():
            for heads in (0, 1):
                if dreamers:
                    case = dreamers - 1, grounds + rules.animal_comes(heads), stores
                else:
                    won = rules.rations_won(rules.SMALL, heads) if grounds else 0
                    case = 0, grounds - bool(won), stores + won
                after[case] += share / 2
        return after

    cases = {
        (n, animals, food): comb(living, n) * dreaming**n * (1 - dreaming) ** (living - n)
        for n in range(living + 1)
    }
    for _ in range(living):
        cases = each_acts(cases)
    total = 0.0
    for (_, grounds, stores), share in cases.items():
        fed = living - rules.shortfall(living, stores)
        total += share * chance_of_spring(fed, grounds, stores - fed, dreaming, weeks - 1)
    return total


@pytest.mark.parametrize(
    ("hunters", "percent"), [(4, 20.28), (5, 22.86), (6, 31.06), (7, 35.58), (8, 42.50)]
)
def test_odds_of_spring_when_coins_choose_and_all_act_alone(hunters, percent):
    animals = len(rules.first_animals(hunters, gentle=False))
    assert round(100 * chance_of_spring(hunters, animals, 0, 0.5), 2) == percent


def test_odds_six_hunters_who_never_dream_always_die():
    assert chance_of_spring(6, len(rules.first_animals(6, gentle=False)), 0, 0.0) == 0
