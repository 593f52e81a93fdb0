import re
from collections import Counter
from itertools import product
from math import prod

import pytest

from engine.cues import Glow, Lights, LightSign
from engine.games.first_winter.rules import DAYS, WINTER, Child, DayRecord, IslandState, result
from tests.support.players import Players

WIN, SNAG, FAIL = (6, 6), (4, 4), (1, 1)
SCENES = ("success.scene", "snag.scene", "failure.scene")


def seated(players=3, rolls=(), dice=None, **keywords):
    """The days' dice fall as listed, and then succeed."""
    faces = [face for roll in [*rolls, *[WIN] * DAYS] for face in roll]
    return Players("first-winter", players, dice={"task": faces} | (dice or {}), **keywords)


def children(*arguments, **keywords):
    """At the first morning's roll."""
    table = seated(*arguments, **keywords)
    while table.listen() != "roll":
        table.press("big")
    return table


def state(table):
    table.listen()
    return table.evening._host.runner.run.state


def confess(table, seat):
    table.press(f"{seat}hold")
    table.answer("confess", "big")


def roll(table, skill=False):
    if table.listen() == "gray":
        table.press("1r")
    table.press(f"{state(table).leader.seat}{'r' if skill else 'l'}")


def until_dusk(table):
    roll(table)
    assert table.listen() in SCENES
    table.press("big")


def days(table, count=1, memory="1r"):
    for _ in range(count):
        until_dusk(table)
        table.press(f"{memory} big")
    table.listen()


def at_six_marks(rolls=(), players=3):
    """On the fourth morning."""
    table = children(players, [FAIL] * 3 + list(rolls))
    days(table, 3, memory="")
    assert state(table).marks == 6
    return table


def finish(table):
    """Returns the keys of the ending's questions."""
    keys = []
    while key := table.listen():
        keys.append(key)
        table.press("big")
    return keys


def test_rule_1_the_opening_tells_of_the_war_the_summer_and_the_ship():
    heard = children().heard
    for words in ("last children", "counted the cost", "nobody has said", "back in seven days"):
        assert words in heard


def test_rule_2_each_child_hears_a_skill_and_a_fear_and_gives_a_name():
    table = seated(2, dice={"skill": [1, 6], "fear": [5, 3]})
    table.answer("begin", "big")
    table.answer("name", "big")
    table.answer("name", "big")
    first, second = table.heard.split("Player 2.")
    assert "sling" in first and "anything that ticks" in first
    assert "the wounded" in second and "growing up" in second


def steady_during(table, seat):
    """For each reading of a secret, whether this seat's light held steady."""
    lights = [o.signs for _, o in table.witness.outputs if isinstance(o, Lights) and o.signs]
    return [signs[seat] == LightSign.STEADY for signs in lights]


def test_rule_2_a_light_holds_steady_only_during_its_own_secret():
    table = children(2, dice={"secret": [2, 6]})
    assert steady_during(table, 1) == [False, True, False, False, False, False]
    assert steady_during(table, 2) == [False, False, False, False, False, True]


def test_rule_2_the_secrets_can_be_repeated_at_once_or_from_a_stop():
    table = seated(2, dice={"secret": [2, 6]})
    table.press("big big big")
    table.answer("secrets-again", "2r")
    table.press("big big")
    table.listen()
    table.choose_in_stop("secret")
    table.listen()
    assert steady_during(table, 1) == [False, True, False, False, False, False] * 3


def test_rule_2_nothing_public_ever_depends_on_the_secrets():
    tables = [seated(dice={"secret": faces}) for faces in ([1, 2, 3], [6, 6, 4])]
    for table in tables:
        table.let_bots_finish(seed=1)
    assert tables[0].transcript == tables[1].transcript
    assert steady_during(tables[0], 1) != steady_during(tables[1], 1)


def test_rule_3_each_day_is_led_by_the_next_child_round_the_table():
    table, leaders = children(), []
    for _ in range(DAYS):
        leaders.append(state(table).leader.seat)
        days(table)
    assert leaders == [1, 2, 3, 1, 2, 3, 1]
    assert "Player 2. Today is yours." in table.heard


@pytest.mark.parametrize(
    ("presses", "bonus"), [("1l", 0), ("1r", 1), ("2r 1l", 1), ("2r 1r", 2), ("2r 2l 1l", 0)]
)
def test_rule_4_a_skill_and_a_lent_memory_add_one_each(presses, bonus):
    table = children(rolls=[(3, 4)])
    table.press(presses)
    assert state(table).today == DayRecord([3, 4], bonus)
    assert f"That makes {7 + bonus}." in table.heard
    assert (f"You add {bonus}." in table.heard) == (bonus > 0)


@pytest.mark.parametrize(
    ("dice", "scene", "marks"),
    [((4, 5), "success", 0), ((4, 4), "snag", 0), ((3, 3), "snag", 0), ((2, 3), "failure", 1)],
)
def test_rule_5_ten_succeeds_seven_snags_and_less_adds_a_mark(dice, scene, marks):
    table = children(rolls=[dice])
    roll(table, skill=True)
    assert table.listen() == f"{scene}.scene"
    assert state(table).marks == marks


def test_rule_5_the_helper_shares_the_snag():
    table = children(rolls=[SNAG])
    table.press("3r 1l")
    table.listen()
    assert "Player 3. You helped, so you share the trouble." in table.heard
    assert "It runs late, it has a price, or someone sees." in table.heard


def test_rule_6_dusk_adds_a_mark_unless_a_memory_is_given_and_none_fades():
    table = children()
    days(table, memory="")
    days(table, 2, memory="2r")
    assert state(table).days[:3] == [DayRecord([6, 6], memory=n > 0, marks=1) for n in range(3)]


def test_nobody_is_singled_out_when_all_gave_alike():
    table = children()
    days(table, 7, memory="1r 2r 3r")
    finish(table)
    assert "You all fed the fire alike" in table.heard
    assert "gave away the most" not in table.heard


def test_a_press_that_changes_nothing_before_a_roll_is_answered():
    table = children()
    table.press("2r")
    table.press("3l")
    assert state(table).helper == 2
    assert table.heard.endswith("Nothing has changed, and the roll waits for today's child.")


def test_rule_7_whoever_gave_most_remembers_least():
    table = children()
    days(table, 2, memory="1r")
    days(table, 5, memory="2r 3r")
    finish(table)
    assert "button. Player 2 and player 3. You gave away the most." in table.heard


def test_rule_8_ice_at_two_marks_gray_hair_at_four_and_winter_at_seven():
    table = children()
    for marks in range(1, WINTER + 1):
        days(table, memory="")
        assert ("edge of the lagoon" in table.heard) == (marks >= 2)
        assert ("wakes with gray hair" in table.heard) == (marks >= 4)
    table.answer("last-chance", "big")
    assert table.listen() == "winter"


def test_rule_9_a_confession_melts_a_mark_and_covers_the_day():
    table = children()
    days(table, memory="")
    confess(table, 2)
    days(table, memory="")
    assert state(table).days[1] == DayRecord([6, 6], memory=False, secrets=1, marks=0)


def test_rule_9_each_child_confesses_only_once():
    table = children()
    confess(table, 2)
    assert [word for word in table.accepts if "hold" in word] == ["1hold", "3hold"]


@pytest.mark.parametrize(
    ("presses", "key"),
    [("", "roll"), ("2r", "roll.helped"), ("big", "fits"), ("1l", "success.scene")],
)
def test_rule_9_a_confession_breaks_in_on_any_question_which_then_comes_back(presses, key):
    table = children()
    table.press(presses)
    table.answer(key, "3hold")
    table.listen()
    assert table.events("ambience")[-1]["name"] == "summer"
    table.answer("confess", "big")
    assert table.listen() == key
    assert table.events("ambience")[-1]["name"] == "island-0"


def test_rule_9_one_confession_can_follow_straight_on_another():
    table = children()
    table.press("1hold 2hold big")
    assert state(table).confessed == [1, 2]
    assert table.listen() == "roll"


@pytest.mark.parametrize(("bare_dusks", "outcome"), [(1, "ship"), (2, "no-ship")])
def test_rule_10_the_ship_needs_more_secrets_than_marks(bare_dusks, outcome):
    table = children()
    confess(table, 1)
    days(table, 1 + bare_dusks, memory="")
    days(table, DAYS - 1 - bare_dusks)
    finish(table)
    assert table.record["days"][-1]["marks"] == bare_dusks - 1
    assert table.record["outcome"] == outcome


def test_rule_11_those_who_confessed_fly_and_the_silent_choose():
    table = children()
    confess(table, 2)
    days(table, DAYS)
    assert finish(table) == ["fly", "cold-or-boat"]
    assert "rope. Player 2. You spoke, so you fly home." in table.heard
    assert "Player 1 and player 3. Will you join the cold" in table.heard


def test_rule_12_if_nobody_confessed_the_ship_passes_over():
    table = children()
    days(table, DAYS)
    finish(table)
    day = {"dice": [6, 6], "bonus": 0, "memory": True, "secrets": 0, "marks": 0}
    assert table.record == {
        "game": "first-winter",
        "players": 3,
        "outcome": "nobody-spoke",
        "days": [day] * DAYS,
    }
    assert "passes high over" in table.heard and "a figure in a long coat" in table.heard


def test_ruling_the_game_master_is_the_player_after_the_days_child():
    table = children(2)
    days(table)
    assert table.heard.index("Player 2. As game") < table.heard.index("Player 1. As game")


def test_ruling_option_gm_gives_the_job_to_one_seat_with_no_child():
    table = children(options={"gm": 2})
    assert not any(word.startswith("2") for word in table.accepts)
    days(table)
    assert state(table).seats == [1, 3]
    assert table.heard.count("Player 2. As game master") == 2
    assert "Player 3. Today is yours." in table.heard


def test_ruling_option_gm_needs_three_players():
    assert state(children(2, options={"gm": 2})).seats == [1, 2]


def test_ruling_a_failed_task_is_not_retried_so_a_day_can_add_two_marks():
    table = children(rolls=[FAIL])
    days(table, memory="")
    assert state(table).days[0] == DayRecord([1, 1], marks=2)


def test_ruling_held_melts_add_up_and_cancel_marks_of_either_kind():
    table = children(rolls=[WIN, WIN, FAIL, FAIL])
    confess(table, 1)
    confess(table, 2)
    days(table, 2)
    days(table, memory="")
    days(table)
    assert [day.marks for day in state(table).days[:4]] == [0, 0, 0, 1]
    assert "edge of the lagoon" not in table.heard


def test_ruling_a_confession_counts_until_the_dusks_mark_is_settled():
    table = children()
    until_dusk(table)
    confess(table, 1)
    table.answer("fire.fed", "big")
    assert state(table).days[0] == DayRecord([6, 6], secrets=1, marks=0)


def test_ruling_a_later_confession_belongs_to_the_next_day():
    table = children()
    until_dusk(table)
    table.answer("fire", "big")
    table.interrupt("1hold")
    table.answer("confess", "big")
    assert [(day.secrets, day.marks) for day in state(table).days] == [(0, 1), (1, 0)]


def test_ruling_the_last_chance_is_said_once_and_nothing_counts_after_it():
    table = children()
    days(table, DAYS - 1)
    assert "last chance" not in table.heard
    until_dusk(table)
    confess(table, 1)
    table.answer("fire.fed", "big")
    table.interrupt("2hold")
    finish(table)
    assert table.heard.count("last chance") == 1
    assert [day["secrets"] for day in table.record["days"]] == [0] * 6 + [1]


def test_ruling_a_lent_memory_is_tallied_but_does_not_cover_dusk_and_only_one_counts():
    table = children()
    table.press("2r 3r")
    days(table, memory="")
    assert state(table).days[0] == DayRecord([6, 6], bonus=1, memory=False, marks=1)
    assert [child.memories_given for child in state(table).children] == [0, 1, 0]


def test_ruling_each_threshold_happens_once_and_a_melt_does_not_undo_it():
    table = children(rolls=[FAIL, WIN, FAIL, FAIL, FAIL])
    days(table, memory="")
    confess(table, 1)
    days(table, 3)
    roll(table)
    assert state(table).marks == 4
    confess(table, 2)
    table.press("big big")
    assert table.listen() == "gray"
    table.choose(3)
    days(table, 2, memory="")
    assert [day.marks for day in state(table).days] == [2, 1, 2, 3, 3, 4, 5]
    assert table.heard.count("edge of the lagoon") == table.heard.count("wakes with gray") == 1
    assert state(table).gray == 3


def test_ruling_a_fourth_mark_at_the_last_dusk_still_turns_a_child_gray():
    table = children()
    days(table, 3)
    days(table, 4, memory="")
    assert table.listen() == "gray"
    assert not any("hold" in word for word in table.accepts)


def test_ruling_a_last_chance_taken_holds_off_a_failures_seventh_mark():
    table = at_six_marks([FAIL])
    roll(table)
    table.answer("last-chance", "2hold")
    table.press("big big")
    table.answer("fire.fed", "big")
    assert state(table).days[3] == DayRecord([1, 1], secrets=1, marks=6)


def test_ruling_a_last_chance_taken_at_dusk_also_covers_that_dusk():
    table = at_six_marks()
    days(table, memory="")
    table.answer("last-chance", "2hold")
    table.press("big")
    table.answer("fire.fed", "big")
    assert state(table).days[3] == DayRecord([6, 6], secrets=1, marks=5)


def test_ruling_a_seventh_mark_ends_the_game_at_once():
    table = at_six_marks([FAIL])
    roll(table)
    assert finish(table) == ["last-chance", "winter", "cold-or-boat"]
    assert table.record["outcome"] == "nobody-spoke"
    assert [day["marks"] for day in table.record["days"]] == [2, 4, 6, 7]
    # The ship is not due before the seventh day is over, even to pass by.
    assert table.heard.index("The last days go by") < table.heard.index("The ship passes")


def test_ruling_with_no_ship_nobody_flies_and_everyone_chooses():
    table = at_six_marks([FAIL] * 3, players=2)
    confess(table, 1)
    confess(table, 2)
    days(table, 2, memory="")
    assert table.listen() == "winter", "with nobody silent there is no last chance"
    assert finish(table) == ["winter", "cold-or-boat"]
    assert table.record["outcome"] == "no-ship"
    assert "Player 1 and player 2. Will you join the cold" in table.heard
    assert "captain" not in table.heard.split("Winter has the Island")[1]


def test_ruling_two_children_may_have_the_same_secret():
    table = children(2, dice={"secret": [4, 4]})
    assert steady_during(table, 1) == steady_during(table, 2) == [n == 3 for n in range(6)]


def test_each_mark_sinks_the_glow_and_chills_the_beds():
    table = children()
    days(table, 3, memory="")
    beds = " ".join(entry["name"] for entry in table.events("ambience"))
    assert beds.startswith("island-0 campfire-0 campfire-1 island-1 campfire-1 campfire-2 island-2")
    levels = [o.level for _, o in table.witness.outputs if isinstance(o, Glow) and o.level]
    assert list(dict.fromkeys(levels))[-4:] == [0.8, 0.7, 0.6, 0.5]


@pytest.mark.parametrize("players", [2, 5])
def test_the_game_master_is_asked_once_about_each_childs_fear(players):
    table = children(players, dice={"fear": [5, 2, 3, 4, 6]})
    days(table, DAYS - 1)
    week = table.heard.split("The first day.")[1]
    assert week.count("You are afraid") == players
    assert "anything that ticks. Player 2. What starts ticking" in week
    assert re.search(r"near the cove\. Player [13]\. [^.]* the cove\?", week)


def test_the_ice_the_gray_hair_and_a_told_secret_change_the_mornings_questions():
    table = children(2)
    days(table, memory="")
    assert "lagoon's ice" not in table.heard
    days(table, memory="")
    assert "Player 1. What is caught in the lagoon's ice" in table.heard
    days(table, 2, memory="")
    table.choose(2)
    confess(table, 2)
    assert "secret they told" not in table.heard
    days(table)
    assert "Player 2. With your gray hair" in table.heard
    assert "Player 1. How does the secret of today" in table.heard


def test_the_question_after_a_roll_goes_to_whoever_has_had_none_and_can_be_passed():
    table = children()
    roll(table)
    assert table.listen() == "success.scene"
    assert "Player 3. What do you find" in table.heard
    table.press("3l")
    assert table.listen() == "success.scene"
    assert "Player 1. What" in table.heard.split("Player 3. What do you find")[1]


def test_a_game_master_with_no_child_is_not_in_the_childrens_questions():
    table = children(rolls=[SNAG] * DAYS, options={"gm": 3})
    days(table, DAYS)
    assert table.heard.count("Player 3.") == 1 + DAYS
    assert "player 3" not in table.heard


def test_whoever_is_stuck_for_a_task_gets_a_new_idea_at_each_hold():
    table = children()
    table.press("repeat repeat")
    table.listen()
    assert len(set(re.findall(r"You could [^.]*", table.heard))) == 2


def test_anyone_can_roll_for_a_child_who_is_away():
    table = children()
    table.answer("roll", "big")
    table.answer("fits", "3r")
    assert state(table).today.bonus == 1


def test_the_table_hears_before_the_first_day_that_only_those_who_tell_fly_home():
    assert "only those who tell will fly home" in children().heard.split("The first day.")[0]


def sit_out(table, seat):
    table.listen()
    table.choose_in_stop("sit-out", seat=seat)
    table.press(f"{seat}r")


def test_a_player_who_sits_out_has_no_task_and_is_not_game_master_until_they_are_back():
    table = children()
    sit_out(table, 2)
    before = table.heard
    days(table, 3)
    assert state(table).leader.seat == 3
    assert "Player 2" not in table.heard.removeprefix(before)
    table.press("2l")
    days(table, 2)
    assert state(table).leader.seat == 2


def test_the_next_child_stands_in_for_a_game_master_who_sits_out():
    table = children(options={"gm": 3})
    sit_out(table, 3)
    days(table)
    assert "Player 1. As game master" in table.heard


def test_a_player_who_sat_out_at_the_start_meets_their_child_on_coming_back():
    table = seated()
    sit_out(table, 3)
    while table.listen() != "roll":
        table.press("big")
    assert table.heard.count("You are afraid") == 2
    table.press("3l")
    days(table)
    table.answer("name", "big")
    assert table.listen() == "roll"
    assert table.heard.count("You are afraid") == 3


def test_skipping_every_question_reaches_an_ending():
    table = seated()
    while table.listen():
        table.choose_in_stop("skip")
    assert [day["marks"] for day in table.record["days"]] == [1, 2, 3, 4, 5, 6, 7]


def test_the_box_never_hurries_a_scene_or_nags_for_a_secret():
    table = children(options={"gm": 3})
    heard = table.heard
    table.pass_time(900)
    assert table.heard == heard
    days(table, DAYS - 1)
    assert "secret" not in table.heard.removeprefix(heard)


def test_a_game_left_at_dusk_is_taken_up_with_its_accounts():
    table = children(rolls=[FAIL, FAIL])
    days(table, memory="")
    confess(table, 3)
    until_dusk(table)
    table.listen()
    later = Players(save=table.save)
    assert state(later) == state(table)
    assert "evening of day 2. One secret has been told. Winter has 2 marks." in later.heard


def test_four_players_stay_within_the_press_budget():
    table, made = seated(4), []
    make = table.make
    table.make = lambda *inputs: (made.extend(inputs), make(*inputs))
    table.press("big " * 7)
    for day in range(DAYS):
        if day % 2:
            table.press("1r")
        if day < 3:
            confess(table, day + 1)
        days(table, memory="" if day < 3 else "2r")
    finish(table)
    assert table.record["outcome"] == "ship"
    assert len(made) <= 50


def results(bonus):
    return Counter(result(a + b + bonus) for a, b in product(range(1, 7), repeat=2))


@pytest.mark.parametrize(("bonus", "odds"), [(0, (15, 15, 6)), (1, (10, 16, 10)), (2, (6, 15, 15))])
def test_odds_of_a_roll(bonus, odds):
    assert results(bonus) == dict(zip(("failure", "snag", "success"), odds, strict=True))


@pytest.mark.parametrize(("secrets", "percent"), [(1, 37.84), (2, 90.09), (3, 99.75), (4, 100)])
def test_odds_of_the_ship_at_plus_one_with_every_dusk_covered(secrets, percent):
    failing, ship = results(1)["failure"] / 36, 0.0
    for week in product((True, False), repeat=DAYS):
        island = IslandState([Child(seat, 1, 1) for seat in range(1, 5)])
        for day, fails in enumerate(week, start=1):
            island.days.append(DayRecord())
            if day <= secrets:
                island.confess(day)
            if fails:
                island.add_mark()
        if island.outcome == "ship":
            ship += prod(failing if fails else 1 - failing for fails in week)
    assert round(100 * ship, 2) == percent
