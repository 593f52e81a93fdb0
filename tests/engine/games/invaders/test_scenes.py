from random import Random

import pytest

from engine.startup import NewGame
from tests.engine.games.invaders.verbs import (
    GAME,
    SIX,
    all_on,
    by_cards,
    finish,
    hold_big_twice,
    play_round,
    report,
    sit_down,
    sit_out,
    tap_until,
    times,
    watch,
)
from tests.support.players import Players


@pytest.mark.parametrize("first", SIX)
def test_rule_1_one_light_blinks_for_ten_seconds_and_each_face_of_the_die_is_a_seat(first):
    table = Players(GAME, 6, dice={"first": [first]})
    tap_until(table, "deal.lit")
    assert [table.peek(s) for s in SIX] == ["blinking" if s == first else "steady" for s in SIX]
    table.wait_for("deal.mark")
    assert {table.peek(seat) for seat in SIX} == {"dark"}
    [lit], [dark] = times(table, "say", "Steady is human."), times(table, "answered", "deal.lit")
    assert dark - lit == pytest.approx(10, abs=0.5)


def test_rule_2_three_lines_are_written_and_everyone_marks_the_third():
    table = sit_down()
    asked = [entry["key"] for entry in table.events("ask")]
    assert asked[1:6] == ["write.1", "write.2", "write.3", "deal.lit", "deal.mark"]
    assert "happy to discuss" in table.heard
    assert "Mark line three in secret." in table.heard


def test_rule_3_there_is_a_round_for_each_player_and_the_odd_one_rests_without_reporting():
    table = sit_down(7)
    assert "Player 2 and player 7." in table.heard
    assert "Player 1 rests this round." in table.heard
    tap_until(table, "report.pointed")
    assert "1r" not in table.accepts
    for _ in range(7):
        play_round(table)
    assert [len(talks) for talks in finish(table)["rounds"]] == [3] * 7


def test_rules_4_and_5_the_lie_the_question_and_the_hands_are_taught_before_the_first_signs():
    table = sit_down()
    tap_until(table, "report.pointed")
    for words in (
        "bring up one of your lines, truthfully",
        "an Invader who shows okay cannot be shot",
        "lie about",
        "are you okay?",
        "Invaders the left",
    ):
        assert words in table.heard
    assert "as in round one, they are out" in table.heard


@pytest.mark.parametrize(("options", "bell"), [({}, 75), ({"talk_seconds": 120}, 120)])
def test_a_talk_is_masked_and_a_chime_comes_fifteen_seconds_before_the_bell(options, bell):
    table = sit_down(options=options)
    tap_until(table, "report.pointed")
    at = {e["name"]: e["t"] for e in table.events("sound") + table.events("ambience")}
    assert at["chime"] - at["murmur"] == pytest.approx(bell - 15, abs=0.1)
    assert at["bell"] - at["murmur"] == pytest.approx(bell, abs=0.1)


def test_one_skip_ends_a_talk():
    table = sit_down()
    tap_until(table, "talk.on")
    table.choose_in_stop("skip")
    assert table.listen() == "back"


def test_rules_7_and_9_the_lights_tell_each_player_their_xs_and_nothing_of_checks():
    table = sit_down()
    report(table, pointing=[1, 6], lines={2: 2, 3: 1, 4: 3})
    assert watch(table) == {1: [], 2: [], 3: [], 4: [], 5: [], 6: ["An X on line three."]}


def test_rule_8_a_wrong_shot_strikes_a_line_which_then_earns_nothing():
    table = sit_down()
    play_round(table, lines=all_on(2))
    report(table, pointing=[4])
    assert watch(table)[4] == ["Line two is lost."]
    for _ in range(4):
        play_round(table, lines=all_on(2))
    assert finish(table)["cards"][3] == {"checks": 0, "xs": 0, "out": False}


def test_rule_8_a_wrong_shot_in_round_one_is_revealed_and_that_player_is_never_called_again():
    table = sit_down()
    play_round(table, pointing=[2])
    [told] = [entry for entry in table.events("say") if "out of the game" in entry["text"]]
    assert told["reveal"]
    assert told["text"].startswith("Player 2 shot a human being")
    assert "Player 2 is out of the game." in hold_big_twice(table)
    for _ in range(5):
        play_round(table)
    record = finish(table)
    assert all(2 not in talk["seats"] for talks in record["rounds"][1:] for talk in talks)
    assert record["cards"][1] == {"checks": 0, "xs": 0, "out": True}


def test_rule_10_the_transformed_see_an_x_on_every_line_and_all_are_told_what_it_means():
    table = sit_down()
    play_round(table, pointing=[1])
    play_round(table, pointing=[1, 6])
    play_round(table, pointing=[1, 3])
    play_round(table, pointing=[1])
    report(table, pointing=[3, 5])  # 2-3 and 5-6
    assert [seat for seat, lines in watch(table).items() if len(lines) == 3] == [2, 6]
    assert "You must say so as each talk begins." in table.heard


@pytest.mark.parametrize("seed", range(6))
def test_the_lights_show_every_x_and_struck_line_in_every_round(seed):
    table, random = sit_down(), Random(seed)
    town = table.evening._host.runner.run.state
    while table.listen() == "pair":
        invaders = [seat for seat in SIX if town.cards[seat].invader]
        rash = [seat for seat in SIX if town.rounds and random.random() < 0.3]
        report(table, invaders + rash, {seat: random.randint(1, 3) for seat in SIX})
        lights = watch(table)
        if table.listen() == "pair":
            for seat in town.playing:
                card = town.cards[seat]
                assert sum("X" in line for line in lights[seat]) == card.xs
                assert sum("lost" in line for line in lights[seat]) == 3 - len(card.lines)


def test_rule_11_humans_win_on_checks_and_the_record_holds_every_report():
    table = sit_down()
    play_round(table, pointing=[1, 6], lines={2: 3})
    for _ in range(5):
        play_round(table, lines={2: 1})
    record = finish(table)
    assert (record["outcome"], record["first"], len(record["rounds"])) == ("humans", 1, 6)
    assert record["rounds"][0] == [
        {"seats": [1, 6], "pointed": [True, True], "lines": [None, None]},
        {"seats": [2, 5], "pointed": [False, False], "lines": [3, None]},
        {"seats": [3, 4], "pointed": [False, False], "lines": [None, None]},
    ]
    assert [(c["checks"], c["xs"]) for c in record["cards"]] == [
        *((0, 0), (5, 0), (0, 0), (0, 0), (0, 0), (0, 1))
    ]
    assert (
        "Now the checks, earned by trusting each other. There are 5. "
        "And last, the Xs, where the thing took hold. There is one. The humans win." in table.heard
    )
    assert "Player 1 took a bullet, and woke up human." in table.heard


def test_rule_11_invaders_win_on_numbers_and_the_spread_is_told():
    table = sit_down()
    for pointing in ([1], [1, 6], [], [], [], []):
        play_round(table, pointing, all_on(1))
    assert finish(table)["outcome"] == "invaders"
    assert (
        "look at the light was player 1. "
        "Round 1. Player 1 passed it on. It took player 6. "
        "Round 2. Player 1 passed it on. It took player 3. "
        "Player 6 passed it on. It took player 2. Invaders, tell us"
    ) in table.heard


def test_ruling_neither_goal_is_a_stalemate_with_its_own_ending():
    table = sit_down()
    for _ in SIX:
        play_round(table)
    assert finish(table)["outcome"] == "stalemate"
    assert "Neither side wins." in table.heard
    assert "They never passed it on." in table.heard


def test_rule_12_invaders_win_at_once_when_no_human_is_left():
    table = sit_down()
    play_round(table, pointing=[1, 2, 3, 4, 5])
    record = finish(table)
    assert (record["outcome"], len(record["rounds"])) == ("invaders", 1)


def test_ruling_with_one_player_left_the_game_is_scored_at_once():
    table = sit_down(7)
    play_round(table, pointing=range(2, 8))
    record = finish(table)
    assert (record["outcome"], len(record["rounds"])) == ("invaders", 1)


def test_rule_12_with_quick_draw_a_cure_wins_at_once():
    table = sit_down(options={"quick_draw": True})
    assert "their attack fails" in table.heard
    play_round(table, pointing=[1, 6])
    record = finish(table)
    assert (record["outcome"], len(record["rounds"])) == ("humans", 1)


def test_different_secrets_and_reports_sound_the_same_until_the_first_reveal():
    one, other = sit_down(first=1), sit_down(first=4)
    report(one, pointing=[1, 6], lines={3: 1})
    report(other, pointing=[], lines=all_on(3))
    for table in (one, other):
        hold_big_twice(table)
        table.choose_in_stop("secret")
        table.listen()
    assert one.transcript == other.transcript


def test_the_stop_menu_shows_sides_and_cards_again():
    table = sit_down()
    report(table, pointing=[1])
    table.listen()
    table.choose_in_stop("secret")
    while "Steady is human." not in table.heard.partition("Round 1.")[2]:
        table.step()
    assert [seat for seat in SIX if table.peek(seat) == "blinking"] == [1, 6]
    assert watch(table)[6] == ["An X on line three."]


def test_holding_big_twice_calls_the_pairs_again():
    assert "Player 1 and player 6. Player 2 and player 5." in hold_big_twice(sit_down())


def test_a_player_who_sits_out_is_not_paired_until_they_come_back():
    table = sit_down()
    sit_out(table, 5)
    for _ in range(2):
        play_round(table, lines=all_on(1), silent=[5])
    table.press("5r")
    for _ in range(4):
        play_round(table)
    rounds = finish(table)["rounds"]
    assert rounds[0][1] == {"seats": [2, 5], "pointed": [False] * 2, "lines": [1, None]}
    paired = [any(5 in talk["seats"] for talk in talks) for talks in rounds]
    assert paired == [True, False, False, True, True, True]
    assert "Player 5 rests" not in table.heard.partition("Round 3.")[0]


@pytest.mark.parametrize(("face", "first"), list(enumerate([1, 3, 4, 5, 6], 1)))
def test_a_player_who_sits_out_is_never_the_first_invader(face, first):
    table = Players(GAME, 6, dice={"first": [face]})
    table.listen()
    sit_out(table, 2)
    tap_until(table, "deal.lit")
    assert [seat for seat in SIX if table.peek(seat) == "blinking"] == [first]


def test_with_nobody_to_pair_the_table_is_asked_before_the_cards_are_counted():
    table = Players(GAME, 6)
    tap_until(table, "brief.goal")
    for seat in range(2, 7):
        sit_out(table, seat)
    table.answer("brief.goal", "big")
    table.answer("too-few", "big")
    assert finish(table)["rounds"] == []


def test_skipping_every_question_reaches_an_ending_and_harms_nobody():
    table = Players(GAME, 6)
    while table.listen() and not table.events("end"):
        table.choose_in_stop("skip")
    assert table.record["outcome"] == "stalemate"
    assert not any(card["out"] for card in table.record["cards"])


def test_a_saved_game_goes_on_with_the_same_cards():
    table = sit_down()
    play_round(table, pointing=[1, 2], lines=all_on(2))
    table.listen()
    resumed = Players(save=table.save)
    for playing in (table, resumed):
        for _ in range(5):
            play_round(playing, lines=all_on(1))
    assert finish(resumed) == finish(table)


def test_seats_with_gaps_are_paired_by_number_and_recorded_in_seat_order():
    seats = (9, 2, 5, 1, 7, 4)
    table = Players(seats=9, dice={"first": [6]}, opening=NewGame(GAME, 6, seats))
    for _ in seats:
        play_round(table)
    record = finish(table)
    assert [talk["seats"] for talk in record["rounds"][0]] == [[1, 9], [2, 7], [4, 5]]
    assert (record["first"], [card["xs"] for card in record["cards"]]) == (9, [0] * 5 + [1])


def test_by_cards_a_crowd_counts_off_and_hears_the_effects_in_two_rounds_only():
    table = by_cards(15)
    tap_until(table, "show")
    assert "Count off" in table.heard
    assert "Number 2. With 15." in table.heard
    assert "player 1" not in table.heard.lower()
    assert table.sounds.count("bell") == 15
    assert table.heard.count("put an X on your lowest clean line") == 2
    assert not any("1r" in entry["accepts"] for entry in table.events("ask"))


@pytest.mark.parametrize(
    ("answers", "outcome"),
    [("1l", "humans"), ("1r 2r", "invaders"), ("1r 1l 1r", "humans"), ("1r 1l 1l", "stalemate")],
)
def test_by_cards_three_questions_reach_every_verdict(answers, outcome):
    table = by_cards()
    tap_until(table, "cards.any-invader")
    table.press(answers)
    assert finish(table) == {"game": GAME, "players": 8, "outcome": outcome}


def test_by_cards_the_table_can_end_early_but_is_asked_first():
    table = by_cards()
    for answer, following in (("1l", "pair"), ("1r", "show")):
        tap_until(table, "cards.mark")
        table.press("2hold")
        table.answer("cards.end-early", answer)
        assert table.listen() == following


def test_by_cards_the_effects_can_be_heard_again_and_follow_quick_draw():
    table = by_cards(quick_draw=True)
    for _ in range(3):
        tap_until(table, "pair")
        tap_until(table, "cards.mark")
    assert "they get no X." in hold_big_twice(table)
    assert "still get their X" not in table.heard
