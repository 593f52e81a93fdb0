from fractions import Fraction
from itertools import pairwise, product

import pytest

from device.library.catalogue import open_library
from device.settings.values import Settings, Wiring
from engine.cues import Speech
from engine.events import Input
from engine.saves import Setup
from engine.scenes.directions import PrivateNote
from engine.scenes.run import GameRun, first_save
from tests.benchmarks import pace_stories
from tests.support.players import HEADS, TAILS, Players

GAME = "only-ones-left"
FRIENDS = ["Ash", "Birch", "Cedar", "Elm", "Fir", "Holly"]
ALIVE, HEADS_BUT_DEAD, DEAD = (HEADS, HEADS), (HEADS, TAILS), (TAILS, HEADS)


def sit_down(*coins, first=HEADS, **extras):
    """Through the set-up, to the first silent minute. Seat 1 draws first."""
    dice = {
        "first-drawer": [first],
        "drawer-coin": [pair[0] for pair in coins],
        "listener-coin": [pair[1] for pair in coins],
    }
    table = Players(GAME, 2, dice=dice, **extras)
    while table.listen() != "silence":
        table.press("big")
    return table


def to_argument(table):
    table.wait_for("draw")
    table.answer("draw", table.accepts[0])


def to_decision(table):
    to_argument(table)
    table.answer("argue", "big")


def open_door(table):
    to_decision(table)
    table.answer("decide", "1r")
    table.answer("answer", "2r") if table.listen() == "answer" else table.answer("think-again")


def keep_shut(table, doors=1):
    for _ in range(doors):
        to_decision(table)
        table.answer("decide")


def spans(table, key):
    asked = [e["t"] for e in table.events("ask") if e["key"] == key]
    closed = [e["t"] for e in table.events("answered") if e["key"] == key]
    return list(zip(asked, closed, strict=True))


def test_rules_1_to_4_the_set_up_tells_the_plague_the_slips_the_gun_and_the_opening_words():
    table = sit_down()
    asked = [entry["key"] for entry in table.events("ask")]
    assert asked == ["setup.slips", "setup.pen", "test-knock", "opening", "silence"]
    for fact in ("whisper", "six people", "One bullet", "we are the only", "sudden bangs"):
        assert fact in table.heard


def test_the_set_up_shows_both_signs_to_both_players():
    table, seen = Players(GAME, 2), []
    table.press("big big")
    while not table.evening._host.runner.pending:
        table.step()
        seen.append((table.peek(1), table.peek(2)))
    assert {("steady", "steady"), ("blinking", "blinking")} <= set(seen)


@pytest.mark.parametrize(("made", "said"), [("knock", "I felt that"), ("big", "I felt nothing")])
def test_the_test_knock_is_answered_and_big_stands_in(made, said):
    table = Players(GAME, 2)
    table.press(f"big big {made}")
    assert table.listen() == "opening"
    assert said in table.heard


def test_rules_5_and_14_seven_true_silent_minutes_then_dawn():
    table = sit_down()
    keep_shut(table, 6)
    table.wait_for("reckoning")
    minutes = spans(table, "silence") + spans(table, "last-minute")
    assert [end - start for start, end in minutes] == pytest.approx([60] * 7, abs=0.002)
    noises = table.events("say") + table.events("sound")
    assert not [e for e in noises for start, end in minutes if start < e["t"] < end]
    table.press("1l")
    assert table.record == {
        "game": GAME,
        "players": 2,
        "outcome": "dawn",
        "doors": [{"opened": False, "alive": None, "fired": False}] * 6,
    }


def test_no_press_shortens_the_silent_minute():
    table = sit_down()
    table.interrupt("big 1r 2l 1hold knock")
    table.wait_for("draw")
    [(start, end)] = spans(table, "silence")
    assert end - start == pytest.approx(60, abs=0.002)


@pytest.mark.parametrize("bumps", [True, False])
def test_a_bump_in_the_silence_stirs_something_unless_turned_off(bumps):
    table = sit_down(options={"bumps": bumps})
    table.interrupt("knock")
    assert table.sounds.count("stir") == bumps
    assert table.listen() == "silence"


@pytest.mark.parametrize(("first", "drawers"), [(HEADS, "121212"), (TAILS, "212121")])
def test_rule_6_the_drawer_alternates_and_chance_picks_the_first(first, drawers):
    table = sit_down(first=first)
    keep_shut(table, 6)
    draws = [e["accepts"] for e in table.events("ask") if e["key"] == "draw"]
    assert draws == [[f"{seat}r", "knock"] for seat in drawers]


def test_rule_6_the_drawers_own_rhythm_comes_back_from_the_door():
    table = sit_down()
    table.wait_for("draw")
    gaps = [0.3, 0.9, 1.2, 0.2, 0.2]
    for gap in [*gaps, 0]:
        table.blow()
        table.pass_time(gap)
    struck = table.now
    table.answer("draw")
    assert table.now - struck == pytest.approx(6, abs=0.1)
    table.answer("argue", "big")
    table.wait_for("silence")
    double_taps = [e["t"] for e in table.events("sound") if e["name"] == "door-blow"]
    assert [b - a for a, b in pairwise(double_taps)] == pytest.approx(gaps, abs=0.02)
    assert table.sounds[-1] == "steps-away"


def test_two_blows_do_not_end_the_draw():
    table = sit_down()
    table.wait_for("draw")
    for _ in range(2):
        table.blow()
        table.pass_time(0.3)
    table.pass_time(30)
    assert table.listen() == "draw"


@pytest.mark.parametrize(("coins", "sign"), [(HEADS_BUT_DEAD, "steady"), (DEAD, "blinking")])
def test_rule_7_only_the_drawer_sees_a_coin_and_only_their_own(coins, sign):
    table = sit_down(coins)
    to_argument(table)
    table.listen()
    assert (table.peek(1), table.peek(2)) == (sign, "dark")
    table.answer("argue", "big")
    table.listen()
    assert table.peek(1) == "dark"


def test_ruling_the_drawer_is_told_never_to_show_the_coin():
    table = sit_down()
    to_decision(table)
    assert "Never show it, or say it." in table.heard


def test_rule_8_pounding_ends_the_argument_but_not_in_its_first_eight_seconds():
    table = sit_down()
    to_argument(table)
    table.press("knock")
    assert table.listen() == "argue"
    table.pass_time(8)
    table.press("knock")
    assert table.listen() == "decide"


def test_rule_8_there_is_scratching_at_sixty_seconds_and_an_end_at_ninety():
    table = sit_down()
    to_argument(table)
    table.wait_for("decide")
    began = spans(table, "argue")[0][0]
    [scratch] = [e["t"] for e in table.events("sound") if e["name"] == "scratch"]
    assert scratch - began == pytest.approx(60, abs=0.01)
    assert spans(table, "argue.on")[0][1] - began == pytest.approx(90, abs=0.01)
    assert table.events("ambience")[-1]["name"] == "silence"


def test_the_argument_shows_one_clock():
    table = sit_down()
    to_argument(table)
    table.listen()
    left = []
    for _ in range(4):
        left.append(table.evening.view.seconds_left(table.now))
        table.pass_time(5)
    assert left == pytest.approx([90, 85, 80, 75], abs=0.1)


def test_the_last_doors_coin_is_off_the_screens_once_the_next_friend_comes():
    loaded_game = open_library().loaded_games[GAME]
    play = GameRun(loaded_game, first_save(loaded_game, Setup("", GAME, 0, (1, 2), 2, {})))
    screens, seen = {}, []
    while question := play.question:
        for direction in play.context.directions:
            if isinstance(direction, PrivateNote):
                screens |= {seat: say.line.key for seat, say in direction.each.items()}
        if question.key in ("draw", "argue"):
            seen.append(list(screens.values()).count("coin.none"))
        play.answer(question.value)
    assert seen == [2, 1] * 6


def test_the_stand_off_is_taught_beforehand_and_has_only_names():
    table = sit_down(DEAD)
    assert "Right walks on, or fires. Left backs down." in table.heard
    to_decision(table)
    table.answer("decide", "1r")
    table.listen()
    before = len(table.events("say"))
    table.press("2l 1r")
    assert table.listen() == "trigger"
    assert [e["text"] for e in table.events("say")[before:]] == ["Player 1.", "Player 2."]
    table.press("repeat")
    table.listen()
    assert "Right pulls the trigger." in table.heard


@pytest.mark.parametrize(
    ("coins", "asked"),
    [(None, "What do you owe them?"), (ALIVE, "The last one lived."), (DEAD, "No bullet.")],
)
def test_an_argument_starts_from_what_happened_at_the_door_before(coins, asked):
    table = sit_down(coins or DEAD)
    open_door(table) if coins else keep_shut(table)
    if coins == DEAD:
        table.answer("shoot", "1r")
    to_decision(table)
    assert f"Player 2. {asked}" in table.heard


def test_one_skip_ends_the_argument():
    table = sit_down()
    to_argument(table)
    table.listen()
    table.choose_in_stop("skip")
    assert table.listen() == "decide"


def test_the_players_are_prompted_to_speak_each_part_of_the_ritual():
    table = sit_down(DEAD)
    open_door(table)
    assert table.listen() == "shoot"
    for words in ("Answer that", "say you are letting them in", "threaten them aloud", "shout"):
        assert words in table.heard


def test_a_player_who_sits_out_draws_no_slip():
    table = sit_down()
    table.choose_in_stop("sit-out", seat=2)
    table.press("2r")
    keep_shut(table, 2)
    assert [e["accepts"][0] for e in table.events("ask") if e["key"] == "draw"] == ["1r", "1r"]


def test_a_tap_that_spans_the_eighth_second_still_ends_the_argument():
    table = sit_down()
    to_argument(table)
    table.listen()
    table.pass_time(7.97)
    table.interrupt("big")
    assert table.listen() == "decide"


def test_rule_9_a_door_left_shut_for_ten_seconds_shows_no_coin():
    table = sit_down(ALIVE)
    keep_shut(table)
    [(start, end)] = spans(table, "decide")
    assert end - start == pytest.approx(10, abs=0.002)
    assert table.listen() == "silence"
    assert not any(entry.get("reveal") for entry in table.events("say"))


@pytest.mark.parametrize("apart", [None, 0.0, 0.8])
def test_ruling_if_both_want_to_open_the_second_press_agrees(apart):
    table = sit_down(ALIVE)
    to_decision(table)
    table.listen()
    if apart is None:
        table.make(Input("right", 2), Input("right", 1))
    else:
        table.interrupt("2r")
        table.pass_time(apart)
        table.interrupt("1r")
    assert table.listen() == "silence"
    assert table.sounds[-2:] == ["creak", "breathing"]
    assert not spans(table, "answer")


def test_an_opener_who_taps_twice_does_not_agree_for_the_other():
    table = sit_down(ALIVE)
    to_decision(table)
    table.listen()
    table.interrupt("2r 2r")
    assert table.accepts == ["1r"]
    table.wait_for("answer")
    assert table.accepts == ["1r", "1l"]
    assert "Player 2 stands." in table.heard


@pytest.mark.parametrize("saved", [0, 1])
def test_a_murderer_is_the_only_one_left_unless_a_friend_was_let_in(saved):
    table = sit_down(ALIVE, ALIVE)
    for _ in range(saved):
        open_door(table)
    to_decision(table)
    table.answer("decide", "1r")
    table.press("2l 1r 2r")
    assert table.listen() == "reckoning"
    assert ("You are the only one left." in table.heard) == (not saved)


def test_rules_10_and_11_a_threatened_opener_may_sit_down():
    table = sit_down(DEAD)
    to_decision(table)
    table.answer("decide", "1r")
    table.press("2l")
    assert table.accepts == ["1r", "1l"]
    table.answer("threatened", "1l")
    assert table.listen() == "silence"
    assert "hammer" in table.sounds
    assert "creak" not in table.sounds


def test_rule_11_shooting_the_opener_ends_the_game_with_the_door_shut():
    table = sit_down(ALIVE)
    to_decision(table)
    table.answer("decide", "1r")
    table.press("2l 1r 2r")
    table.answer("reckoning", "1r")
    assert table.record["outcome"] == "shot"
    assert table.record["doors"] == [{"opened": False, "alive": True, "fired": True}]
    assert "already indoors" in table.heard


def test_ruling_a_threat_not_carried_out_opens_the_door_and_keeps_the_bullet():
    table = sit_down(DEAD)
    to_decision(table)
    table.answer("decide", "1r")
    table.press("2l 1r 2l")
    assert table.listen() == "shoot"


@pytest.mark.parametrize("coins", list(product([HEADS, TAILS], repeat=2)))
def test_rules_7_and_12_the_friend_is_alive_only_on_two_heads(coins):
    table = sit_down(coins)
    open_door(table)
    assert table.listen() == ("silence" if coins == ALIVE else "shoot")
    assert table.sounds[-2:] == ["creak", "breathing" if coins == ALIVE else "roar"]


@pytest.mark.parametrize("seat", [1, 2])
def test_rules_3_and_13_either_may_shoot_a_creature_but_only_once(seat):
    table = sit_down(DEAD, DEAD)
    open_door(table)
    table.answer("shoot", f"{seat}r")
    open_door(table)
    table.answer("reckoning", "1l")
    assert table.record["outcome"] == "killed"
    assert table.record["doors"] == [
        {"opened": True, "alive": False, "fired": True},
        {"opened": True, "alive": False, "fired": False},
    ]


def test_ruling_the_box_waits_to_be_told_that_nobody_shoots():
    table = sit_down(DEAD)
    open_door(table)
    table.pass_time(3600)
    table.answer("shoot", "2l")
    table.answer("reckoning", "1l")
    assert table.record["outcome"] == "killed"
    assert "gunshot" not in table.sounds


def test_ruling_an_empty_gun_gives_no_veto_only_five_seconds_to_sit_down():
    table = sit_down(DEAD, DEAD)
    open_door(table)
    table.press("1r")
    to_decision(table)
    table.answer("decide", "2r")
    table.listen()
    assert table.events("ask")[-1] | {"t": 0} == {
        "t": 0,
        "event": "ask",
        "key": "think-again",
        "accepts": ["2l"],
        "seconds": 5,
    }
    table.press("2l")
    assert table.listen() == "silence"


def test_rule_15_the_reckoning_tells_every_unopened_and_undrawn_slip():
    table = sit_down(ALIVE, DEAD)
    keep_shut(table)
    open_door(table)
    table.press("1l")
    table.listen()
    before = len(table.events("say"))
    table.answer("reckoning", "2r")
    assert table.record["doors"][0] == {"opened": False, "alive": True, "fired": False}
    reveals = [e["text"] for e in table.events("say")[before:] if e.get("reveal")]
    assert len(reveals) == 5
    assert reveals[0].startswith("Alive")
    assert "Turn up a new slip." in table.heard


def test_with_every_door_opened_there_is_nothing_to_reckon():
    table = sit_down(*[ALIVE] * 6)
    for _ in range(6):
        open_door(table)
    assert table.record["doors"] == [{"opened": True, "alive": True, "fired": False}] * 6
    assert "reckoning" not in [entry["key"] for entry in table.events("ask")]


def test_named_friends_are_each_drawn_once_and_need_no_slips():
    table = sit_down(DEAD, DEAD, options={"friends": FRIENDS})
    keep_shut(table)
    open_door(table)
    table.press("1l 1r")
    assert table.record["outcome"] == "killed"
    assert "slip" not in table.heard
    # The one left outside is named again in the reckoning.
    assert sorted(table.heard.count(friend) for friend in FRIENDS) == [1, 1, 1, 1, 1, 2]


def test_a_box_with_no_sensor_and_no_big_button_reaches_dawn():
    wiring = Wiring(Wiring().header_seats[:2], big=None, knock=None)
    table = sit_down(settings=Settings(wiring=wiring))
    for _ in range(6):
        to_argument(table)
        table.wait_for("decide")
        table.answer("decide")
    table.wait_for("reckoning")
    table.press("1l")
    assert table.record["outcome"] == "dawn"
    assert "hold your left button" in table.heard


def test_a_game_takes_about_sixteen_presses():
    table = Players(GAME, 2, dice={"drawer-coin": [HEADS] * 6, "listener-coin": [HEADS] * 6})
    table.press("big big knock big")
    for door in range(6):
        table.wait_for("draw")
        table.answer("draw", "knock")
        table.wait_for("argue.on")
        table.press("knock")
        table.press("1r 2r") if door % 2 else table.answer("decide")
    table.wait_for("reckoning")
    table.press("1r")
    assert table.record["outcome"] == "dawn"
    knocks = 7  # each is acknowledged as a press is
    assert table.sounds.count("tap") - knocks <= 16


def test_the_box_says_a_third_less_than_it_did_in_the_release():
    for what, measured, most in pace_stories.figures():
        assert measured <= most, what


def test_the_horror_is_told_in_the_hushed_voice():
    table = sit_down()
    speeches = [cue for _, cue in table.witness.outputs if isinstance(cue, Speech)]
    assert {sentence.manner for speech in speeches for sentence in speech.sentences} == {"hushed"}


def play_by_policy(loaded_game, deal, opens):
    """The real scenes, without the pins. `opens` is given the drawer's coin and the gun."""

    def dice(throw):
        if not throw.secret:
            return 1
        return deal[2 * (len(play.state.doors) - 1) + (throw.key == "listener-coin")]

    play = GameRun(
        loaded_game, first_save(loaded_game, Setup("", GAME, 0, (1, 2), 2, {})), dice=dice
    )
    while question := play.question:
        value = "big" if question.key == "argue" else question.value
        if question.key == "decide" and opens(play.state.coins[-1][0], play.state.loaded):
            value = [1]
        play.answer(value)
    return play.record()


@pytest.mark.parametrize(
    ("opens", "lived", "saved"),
    [
        pytest.param(lambda heads, loaded: False, 4096, 0, id="never"),
        pytest.param(lambda heads, loaded: True, 19, None, id="always"),
        pytest.param(lambda heads, loaded: heads, 2187, None, id="on heads"),
        pytest.param(lambda heads, loaded: heads and loaded, 4096, 3367, id="while loaded"),
    ],
)
def test_odds_over_all_4096_deals(opens, lived, saved):
    loaded_game = open_library().loaded_games[GAME]
    records = [
        play_by_policy(loaded_game, deal, opens) for deal in product([HEADS, TAILS], repeat=12)
    ]
    assert sum(record["outcome"] == "dawn" for record in records) == lived
    if saved is not None:
        let_in = sum(bool(d["opened"] and d["alive"]) for r in records for d in r["doors"])
        assert Fraction(let_in, len(records)) == Fraction(saved, 4096)
