"""How much the box says in We Are The Only Ones Left, beside the release over the same plays."""

import re
from random import Random

from tests.support.players import Players

PLAYS = 24
CHANCES_OF_OPENING = (0.0, 0.25, 0.5, 1.0)
# Seconds come from the text alone, so that neither voice's pace counts.
LETTERS_A_SECOND, SECONDS_AFTER_A_SENTENCE = 15, 0.35
# What `speech()` returns when this file is run in a checkout of release fea9d44.
RELEASE_WORDS, RELEASE_SECONDS = 17_511, 7_020


def play(seed):
    """Each choice depends on the seed and the door, never on how many questions came before."""
    table, door = Players("only-ones-left", 2, seed=seed), 0
    while key := table.listen():
        door += key == "draw"
        chance = Random(f"{seed} {door} {key}").random()
        if key == "decide":
            opens = chance < CHANCES_OF_OPENING[seed % len(CHANCES_OF_OPENING)]
            table.answer(key, f"{1 + door % 2}r" if opens else "")
        elif key in ("silence", "last-minute", "think-again"):
            table.answer(key)
        elif key in ("answer", "threatened", "trigger", "shoot", "reckoning"):
            right, left = table.accepts[:2]
            table.answer(key, right if chance < 0.7 else left)
        else:
            table.answer(key, table.accepts[0])
    return table


def speech():
    """The words and the seconds, over all the plays."""
    heard = " ".join(play(seed).heard for seed in range(PLAYS))
    sentences = len(re.findall(r"[.?!]", heard))
    seconds = len(heard) / LETTERS_A_SECOND + sentences * SECONDS_AFTER_A_SENTENCE
    return len(heard.split()), round(seconds)


def figures() -> list[tuple[str, float, float | None]]:
    words, seconds = speech()
    what = "We Are The Only Ones Left: the box's speech in a game"
    return [
        (f"{what}, words", words / PLAYS, RELEASE_WORDS / PLAYS * 2 / 3),
        (f"{what}, s", seconds / PLAYS, RELEASE_SECONDS / PLAYS * 2 / 3),
    ]
