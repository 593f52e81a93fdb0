"""Saves that version 1.0 made in each scene, and the records that it went on to make of them."""

import json
from pathlib import Path

import msgspec
import pytest

from device.library.catalogue import open_library
from engine.saves import Save
from engine.scenes.run import GameRun

CASES = [
    json.loads(line)
    for line in Path(__file__).with_name("version-1.jsonl").read_text().splitlines()
]


@pytest.fixture(scope="module")
def loaded_game():
    return open_library().loaded_games["invaders"]


def finish(play):
    """Everyone presses left, or big."""
    while asked := play.question:
        lefts = dict.fromkeys(map(str, asked.among), False)
        play.answer({"vote": lefts, "go-on": "big", "yes-no": False}.get(asked.kind))
    return play.record()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["save"]["checkpoint"]["scene"])
def test_a_save_goes_on_and_ends_in_the_same_record(case, loaded_game):
    save = msgspec.json.decode(json.dumps(case["save"]), type=Save)
    play = GameRun(loaded_game, save)
    if case["question"].startswith("came-up."):
        # A pick begins again, and the players give the answers that they gave before.
        assert play.question.key == "came-up.1"
        for answer in save.answers[len(play.save.answers) :]:
            play.answer(answer.value, answer.moment)
    # Marking cards and finding a partner now share one tap.
    assert play.question.key == {"mark": "pair"}.get(case["question"], case["question"])
    assert finish(play) == case["record"]
