"""How much of a third play is new, and how much of it is about buttons.

`python -m tests.benchmarks.pace_words [ID...]` prints the figures, by `emberbox demo --games 5`.
"""

import json
import re
import sys
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from device.cli import main
from engine.narration.grammar import split_sentences

TABLES = 10
# The players; the least share of new words; and the words that a first play may exceed by 15%.
GAMES = {
    "only-ones-left": (2, 25, 437.5),
    "winter-hunt": (6, 25, 706),
    "first-winter": (3, 25, 2188),
    "invaders": (8, 15, 1288),
    "werewolf": (8, 15, 1844),
}
ABOUT_BUTTONS = re.compile(
    r"\b(press\w*|tap|buttons?|hold (right|left|big)|(right|left) (for|to|is|if|means))\b"
    r"|^(Right|Left)\b",
    re.IGNORECASE,
)


def plays(game, players, seed, count=5):
    """The sentences of each play. Players' numbers are blanked, so they make no sentence new."""
    with TemporaryDirectory() as folder, redirect_stdout(StringIO()):
        file = Path(folder, "transcript")
        words = f"demo {game} --players {players} --seed {seed} --games {count} --json".split()
        assert main([*words, "--data", folder, "--transcript", str(file)]) == 0
        entries = [json.loads(line) for line in file.read_text().splitlines()]
    said = []
    for entry in entries:
        if entry["event"] == "say":
            said += split_sentences(re.sub(r"(?i)player \d+", "player N", entry["text"]))
        elif entry["event"] == "end":
            yield said
            said = []


def length(sentences):
    return sum(len(sentence.split()) for sentence in sentences)


def new_share(told, play):
    before = {sentence for earlier in told[:play] for sentence in earlier}
    return 100 * length(set(told[play]) - before) / length(told[play])


def figures(games=GAMES):
    """A new sentence counts once. Each figure has a most, so newness is given as its remainder."""
    for game in games:
        players, least_new, first_play = GAMES[game]
        tables = [list(plays(game, players, 100 * seed)) for seed in range(TABLES)]
        buttons = (
            100 * length(filter(ABOUT_BUTTONS.search, told[2])) / length(told[2]) for told in tables
        )
        yield (
            f"{game}: words in a first play",
            median(length(t[0]) for t in tables),
            1.15 * first_play,
        )
        for play, name in ((2, "third"), (4, "fifth")):
            heard = 100 - median(new_share(told, play) for told in tables)
            yield f"{game}: words of a {name} play heard before, %", heard, 100 - least_new
        yield f"{game}: words of a third play about buttons, %", median(buttons), 10


if __name__ == "__main__":
    for what, measured, most in figures(sys.argv[1:] or GAMES):
        print(f"{what:<64} {measured:7.1f}  at most {most:<6.4g} {'MISSED' * (measured > most)}")
