"""Werewolf through the pins. Unless a test says, 1 and 2 are wolves, 3 the seer, 4 the healer."""

from collections import Counter

import pytest

from engine.cues import PrivateScreens
from engine.events import Input, ListChoice, Press, parse_input
from engine.games.werewolf.rules import banished_by, cast
from tests.benchmarks import pace_werewolf
from tests.engine.games.werewolf.referee import judge
from tests.engine.hosting.verbs import plug_in, report
from tests.engine.scenes.test_cut_short import go_on_without
from tests.support.players import Players


def dealt(players=7, lot=(), **options):
    table = Players(
        "werewolf", players, dice={"roles": [1] * players, "lot": lot}, options=options or None
    )
    table.answer("hide", "big")
    return table


def point(table, key, choices):
    """Whoever is not in `choices` points at themselves by night, and at nobody by day."""
    table.listen()
    living = list(table.evening.view.question.among)
    if key == "night":
        choices = {seat: seat for seat in living} | choices
    for called in living:
        presses = (f"{s}{'r' if choices.get(s) == called else 'l'}" for s in living)
        assert table.listen() == f"{key}.{called}"
        table.make(*map(parse_input, presses))
        table.answer(f"{key}.{called}")


def day(table, votes):
    if table.listen() == "seance":
        table.answer("seance", "5l")
    table.answer("talk", "big")
    point(table, "vote", votes)
    if table.listen() == "last-words":
        table.answer("last-words", "big")


def second_night(players=7, **how):
    table = dealt(players, **how)
    table.answer("dealt", "big")
    point(table, "night", {})
    day(table, {})
    table.answer("dusk", "big")
    return table


def heard_after(table, key, choices):
    table.listen()
    point(table, key, choices)
    said = len(table.heard)
    table.listen()
    return table.heard[said:]


def lights_during(table, words):
    while words not in table.events("say")[-1]["text"]:
        assert table.step()
    return [seat for seat in range(1, 8) if table.peek(seat) == "steady"]


@pytest.mark.parametrize(
    ("players", "wolves", "healers"),
    [(5, 1, 0), (6, 1, 0), (7, 2, 1), (11, 2, 1), (12, 3, 1), (15, 3, 1), (16, 4, 1), (20, 4, 1)],
)
def test_the_cast(players, wolves, healers):
    villagers = players - wolves - healers - 1
    assert Counter(cast(players)) == Counter(
        wolf=wolves, seer=1, healer=healers, villager=villagers
    )


@pytest.mark.parametrize(
    ("votes", "banished"),
    [
        ([2, 2, 3], 2),
        ([2, 3], None),
        ([2, None], None),
        ([2, 2, None], 2),
        ([None], None),
        ([], None),
    ],
)
def test_a_banishment_needs_more_votes_than_anyone_and_than_nobody(votes, banished):
    assert banished_by(dict(enumerate(votes))) == banished


def test_lights_tell_the_roles_and_the_pack():
    table = dealt()
    words = ["You are a wolf", "the seer", "the healer", "a villager", "Player 1", "Player 2", "3"]
    steady = [[1, 2], [3], [4], [5, 6, 7], [2], [1], []]
    assert [lights_during(table, each) for each in words] == steady


def test_screens_tell_the_same_and_nothing_is_read_out():
    table = Players("werewolf", 7, dice={"roles": [1] * 7})
    for seat in range(1, 8):
        plug_in(table, seat, screen=True)
    table.answer("hide", "big")
    table.listen()
    notes = [
        output.notes for _, output in table.witness.outputs if isinstance(output, PrivateScreens)
    ][-1]
    assert notes[1] == ("You are a wolf. At night, choose who dies.", "You hunt with player 2.")
    assert notes[3] == ("You are the seer. At night, test one player.",)
    assert "You are a" not in table.heard


@pytest.mark.parametrize(("seen", "steady"), [(1, [3]), (5, [])])
def test_the_first_night_kills_nobody_but_the_seer_sees(seen, steady):
    table = dealt()
    table.answer("dealt", "big")
    point(table, "night", {1: 5, 2: 5, 3: seen, 6: 1})
    assert lights_during(table, "Seer, steady") == steady
    assert table.listen() == "talk"
    assert "dead" not in table.heard.partition("first night")[2]


@pytest.mark.parametrize(
    ("choices", "news"),
    [
        ({1: 5, 2: 5, 4: 6}, "Player 5 is found dead by the well."),
        ({1: 2, 2: 3, 5: 6, 7: 6}, "That was your seer."),
        ({1: 5, 2: 5, 4: 5}, "everyone is still alive"),
        ({1: 4, 2: 4, 4: 4}, "everyone is still alive"),
        ({1: 2, 5: 6}, "everyone is still alive"),
    ],
)
def test_who_dies_in_the_night(choices, news):
    assert news in heard_after(second_night(), "night", choices)


@pytest.mark.parametrize(("face", "victim"), [(5, 5), (6, 6)])
def test_a_tie_among_the_wolves_goes_by_lot(face, victim):
    table = second_night(lot=[1] * 7 + [face])
    assert f"Player {victim} is found dead" in heard_after(table, "night", {1: 5, 2: 6})


@pytest.mark.parametrize(("votes", "knocks"), [("6r 7r", 1), ("6l 7l", 2), ("6r 7l", 0)])
def test_the_dead_knock(votes, knocks):
    table = dealt()
    table.answer("dealt", "big")
    point(table, "night", {})
    day(table, dict.fromkeys(range(1, 8), 7))
    table.answer("dusk", "big")
    point(table, "night", {1: 6})
    table.answer("seance", "5r")
    table.answer("dead", votes)
    assert table.listen() == "talk"
    assert table.sounds.count("door-blow") == knocks


def test_the_options():
    table = second_night(seance=False, talk_seconds=45)
    point(table, "night", {1: 6})
    assert table.listen() == "talk"
    assert table.events("ask")[-1]["seconds"] == 45


def test_the_village_wins_and_the_record_has_every_choice():
    table = dealt(5, open_votes=False)  # 1 is the wolf, and 2 the seer.
    table.answer("dealt", "big")
    point(table, "night", {1: 3, 2: 1})
    day(table, {1: 2, 2: 1, 3: 1, 4: 1})
    assert table.record == {
        "game": "werewolf",
        "players": 5,
        "outcome": "village",
        "roles": ["wolf", "seer", "villager", "villager", "villager"],
        "rounds": [
            {
                "night": [[1, 3], [2, 1], [3, 3], [4, 4], [5, 5]],
                "died": None,
                "day": [[1, 2], [2, 1], [3, 1], [4, 1], [5, None]],
                "banished": 1,
            }
        ],
    }
    assert "1 vote for nobody. 1 vote for player 2. 3 votes for player 1." in table.heard
    assert "voted for" not in table.heard
    assert "the work of player 2, player 3 and player 4." in table.heard


def test_the_wolves_win_in_the_night_once_they_are_half():
    table = second_night()
    point(table, "night", {1: 7})
    day(table, dict.fromkeys(range(1, 7), 6))
    table.answer("dusk", "big")
    point(table, "night", {1: 3})
    assert table.record["outcome"] == "wolves"
    assert (table.record["rounds"][-1]["died"], table.record["rounds"][-1]["day"]) == (3, [])


@pytest.mark.parametrize("key", ["night", "vote"])
def test_a_skip_is_never_fatal(key):
    table = second_night()
    if key == "vote":
        point(table, "night", {})
        table.answer("talk", "big")
    for called in range(1, 6):
        assert table.listen() == f"{key}.{called}"
        table.make(*(parse_input(f"{s}{'r' if called == 5 else 'l'}") for s in range(1, 8)))
        table.answer(f"{key}.{called}")
    table.choose_in_stop("skip")
    assert table.listen() == {"night": "talk", "vote": "dusk"}[key]
    assert "The dead may not speak" not in table.heard


def test_a_skip_at_the_offer_to_hear_the_names_again_is_not_fatal_either():
    table = second_night()
    for called in range(1, 8):
        table.answer(f"night.{called}", "1r" if called == 5 else "")
    assert table.listen() == "night.7.again"
    table.choose_in_stop("skip")
    assert table.listen() == "talk"
    assert "everyone is still alive" in table.heard
    assert table.heard.count("Seer, steady") == 1


def test_someone_who_sits_out_does_not_vote_for_nobody():
    table = dealt(5)
    table.answer("dealt", "big")
    point(table, "night", {})
    table.listen()
    table.choose_in_stop("sit-out", seat=5)
    table.press("5r big")
    if table.listen() == "talk":
        table.answer("talk", "big")
    for called in range(1, 6):
        assert table.listen() == f"vote.{called}"
        rights = {1: [2, 3], 2: [1]}.get(called, [])
        table.make(*(parse_input(f"{s}{'r' if s in rights else 'l'}") for s in range(1, 5)))
        table.answer(f"vote.{called}")
    table.answer("last-words", "big")
    assert table.record["rounds"][0]["day"] == [[1, 2], [2, 1], [3, 1], [4, None]]


def test_the_recap_and_the_secrets_can_be_had_again():
    table = second_night()
    point(table, "night", {1: 5, 3: 2})
    table.listen()
    table.choose_in_stop("secret")
    assert lights_during(table, "You are a wolf") == [1, 2]
    assert lights_during(table, "Seer, steady") == [3]
    table = Players(save=table.save)
    table.listen()
    assert "player 4, player 6 and player 7. 2 are wolves." in table.heard


def test_bots_spread_their_picks_over_the_list():
    first_nights = [
        Players("werewolf", 5, seed=seed).let_bots_finish(seed)["rounds"][0]["night"]
        for seed in range(6)
    ]
    picks = Counter(at for night in first_nights for _, at in night)
    assert set(picks) - {None} == {1, 2, 3, 4, 5}
    assert max(picks.values()) < 0.4 * picks.total()


def test_the_pace_is_within_its_budget():
    assert [row for row in pace_werewolf.figures() if row[2] and row[1] > row[2]] == []


def test_a_vote_that_two_phones_answer_is_thrown_away_and_has_no_count():
    table = dealt(5)
    table.answer("dealt", "big")
    point(table, "night", {})
    for seat in range(1, 6):
        plug_in(table, seat, screen=True)
    table.answer("talk", "big")
    table.listen()
    for seat in (1, 2):
        report(table, ListChoice(seat, (4,), table.now))
    go_on_without(table)
    assert table.listen() == "dusk"
    assert "thrown it away. Nobody is banished today. When you are ready" in table.heard
    assert table.evening._host.runner.run.state.rounds[0].day == {}


def test_a_seance_that_is_thrown_away_is_not_told_as_a_tie():
    table = second_night()
    point(table, "night", {1: 5})
    table.answer("seance", "1r")
    go_on_without(table)
    assert table.listen() == "talk"
    assert "thrown it away" in table.heard
    assert "No knock comes" not in table.heard


def test_a_wolf_who_votes_for_herself_has_betrayed_nobody():
    table = dealt(5)
    table.answer("dealt", "big")
    point(table, "night", {})
    day(table, dict.fromkeys(range(1, 6), 1))
    assert table.record["outcome"] == "village"
    assert "fellow wolf" not in table.heard


def test_only_the_wolf_who_voted_out_another_is_named_for_it():
    table = second_night()
    point(table, "night", {})
    day(table, dict.fromkeys(range(1, 8), 1))
    table.answer("dusk", "big")
    point(table, "night", {})
    day(table, dict.fromkeys(range(2, 8), 2))
    assert table.record["outcome"] == "village"
    told = [entry["text"] for entry in table.events("say") if "fellow wolf" in entry["text"]]
    assert told == ["Player 2 helped to banish a fellow wolf."]


def test_a_landslide_is_summed_up_and_a_vote_for_oneself_is_remarked_on():
    table = dealt()
    table.answer("dealt", "big")
    point(table, "night", {})
    table.answer("talk", "big")
    point(table, "vote", dict.fromkeys(range(1, 7), 1))
    table.listen()
    assert (
        "Player 1 asked to be banished. Player 7 voted for nobody. All the rest voted for player 1."
    ) in table.heard


def test_the_seer_is_addressed_on_the_night_of_their_death_and_never_after():
    table = second_night()
    assert "Seer, steady" in heard_after(table, "night", {1: 3, 2: 3})
    day(table, {})
    table.answer("dusk", "big")
    assert "Seer, steady" not in heard_after(table, "night", {1: 4, 2: 4})


def test_the_votes_are_told_by_name_and_last_words_come_before_the_role():
    table = dealt()
    table.answer("dealt", "big")
    point(table, "night", {})
    table.answer("talk", "big")
    point(table, "vote", {1: 5, 2: 5, 3: 1, 4: 1, 5: 1, 6: 1})
    table.listen()
    assert (
        " Player 7 voted for nobody. Player 1 and player 2 voted for player 5. "
        "Player 3, player 4, player 5 and player 6 voted for player 1. Player 1 is banished."
    ) in table.heard
    assert table.listen() == "last-words"
    table.choose_in_stop("where")
    table.listen()
    assert "2 are wolves" in table.heard
    assert "A wolf!" not in table.heard
    table.press("big big")
    assert table.listen() == "dusk"
    assert "A wolf!" in table.heard


@pytest.mark.parametrize("slow", [3, 6])
def test_the_night_waits_for_whoever_has_not_chosen_and_keeps_the_other_choices(slow):
    table = second_night()
    point(table, "night", {1: 5, 2: 5, 3: 1, slow: None})
    assert "Someone has not chosen, so we go round again." in table.heard
    point(table, "night", dict.fromkeys(range(1, 8)) | {slow: 1})
    assert lights_during(table, "Seer, steady") == [3]
    table.listen()
    assert "Player 5 is found dead" in table.heard


def test_after_two_lists_the_table_may_go_on_and_is_told_that_the_light_means_nothing():
    table = second_night()
    for choice in ("1r", "big"):
        while table.listen() != "still-unchosen":
            point(table, "night", {3: None})
        table.answer("still-unchosen", choice)
    assert table.listen() == "talk"
    assert "If you chose nobody, your light means nothing. Everyone, watch" in table.heard


@pytest.mark.parametrize(("players", "asked", "wolves"), [(5, 2, 2), (9, 1, 1), (8, 4, 3)])
def test_the_number_of_wolves_is_an_option_under_half(players, asked, wolves):
    table = dealt(players, wolves=asked)
    record = table.let_bots_finish()
    assert judge(record, wolves=wolves) == []
    assert ("must be under half" in table.heard) == (asked != wolves)


def test_the_answer_of_one_dead_is_not_called_secret():
    table = second_night()
    point(table, "night", {1: 5})
    table.answer("seance", "1r")
    table.listen()
    question = table.events("say")[-1]["text"]
    assert question.startswith("Only one of you is dead")
    assert "secret" not in question


def test_it_takes_most_of_the_living_to_end_the_talk_from_their_laps():
    table = second_night()
    point(table, "night", {1: 5})
    table.answer("seance", "1l")
    for seat in (1, 2, 5, 6, 7):
        assert table.listen() == "talk"
        table.pass_time(1)
        report(table, Press(Input("big", seat), table.now))
    assert table.listen() == "vote.1"


def test_a_day_opens_with_a_question_for_someone_who_voted_out_an_innocent():
    table = dealt()
    table.answer("dealt", "big")
    point(table, "night", {})
    day(table, dict.fromkeys((1, 4, 6, 7), 5))
    table.answer("dusk", "big")
    point(table, "night", {})
    table.answer("seance", "1l")
    table.listen()
    assert table.heard.endswith("Player 4. Who talked you into voting out an innocent?")


def test_the_banished_are_marked_as_dead_only_after_their_last_words():
    table = second_night()
    point(table, "night", {1: 5})
    table.answer("seance", "1l")
    table.answer("talk", "big")
    point(table, "vote", dict.fromkeys(range(1, 8), 1))
    run = table.evening._host.runner.run
    assert (table.listen(), run.eliminated()) == ("last-words", {5})
    table.press("big")
    assert (table.listen(), run.eliminated()) == ("dusk", {1, 5})
