import re

import pytest

from tests.benchmarks.pace_invaders import play
from tests.engine.games.invaders.verbs import all_on, finish, play_round, sit_down, tap_until


def test_every_talk_has_a_topic_of_its_own():
    entries = play().transcript
    talks = [n for n, e in enumerate(entries) if e["event"] == "ask" and e["key"] == "talk.on"]
    topics = [[e["text"] for e in entries[:n] if e["event"] == "say"][-1] for n in talks]
    assert len(set(topics)) == 8
    assert all(topic.endswith("?") for topic in topics)
    assert "nearly dawn" in topics[-1]


def test_only_the_talk_after_someone_goes_out_is_about_the_shooting():
    table = sit_down()
    play_round(table, pointing=[2])
    assert "shot a neighbor" not in table.heard
    play_round(table)
    assert "shot a neighbor" in table.heard
    play_round(table)
    assert "gunshot" not in table.heard


@pytest.mark.parametrize("first", [1, 2])
def test_the_ending_is_asked_of_a_winner_by_name(first):
    table = sit_down(first=first)
    for _ in range(6):
        play_round(table, lines=all_on(1))
    tap_until(table, "ending.humans")
    assert finish(table)["outcome"] == "humans"
    (teller,) = re.findall(r"was saved\. Player (\d)\. What", table.heard)
    assert int(teller) != first


def test_by_cards_the_ending_names_nobody():
    assert "the town is like now. Where will you go next?" in play(cards=True).heard
