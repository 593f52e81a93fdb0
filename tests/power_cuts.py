"""Kills the real box with SIGKILL at random moments in each game, and checks what it kept.

Usage: python -m tests.power_cuts KILLS. This shows that the program commits in the right order. It
cannot show that a real card keeps what it was told to sync.
"""

import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

import msgspec
from rich.progress import track

from device.library.catalogue import open_library
from device.storage.history import read_history
from device.storage.store import Store
from engine.reports import Saved
from engine.saves import Save
from engine.scenes.run import GameRun, first_save
from tests.support.players import Players
from tests.support.processes import Process

GAMES = {"only-ones-left": 2, "winter-hunt": 5, "first-winter": 3, "invaders": 6}
KILLS_A_GAME = 5
# The real command, which also notes each save that it is about to commit.
NOTING_SAVES = """
import sys, msgspec
from device.cli import main
from device.box.saving import Autosave
notes, observe = open(sys.argv[-1] + ".saves", "wb", buffering=0), Autosave.observe
def noting(self, now, output):
    if hasattr(output, "save"):
        notes.write(msgspec.json.encode(output.save) + b"\\n")
    observe(self, now, output)
Autosave.observe = noting
sys.exit(main())
"""


def bots_saves(game, players, seed):
    table = Players(game, players, seed=seed)
    table.let_bots_finish(seed)
    saves = [cue.save for _, cue in table.witness.outputs if isinstance(cue, Saved)]
    # As they will come back from the store, where a tuple becomes a list.
    return msgspec.json.decode(msgspec.json.encode(saves), type=list[Save])


def all_answers(saves):
    """Every answer of a game so far, from its saves in order."""
    return [
        answer
        for answers in {save.checkpoint.number: save.answers for save in saves}.values()
        for answer in answers
    ]


def play_until_killed(box, random):
    """Half the kills come about when a typed tap is being committed, and the rest at any time."""
    aimed = random.random() < 0.5
    kill_at = time.monotonic() + (60 if aimed else random.uniform(0, 3))
    accepts, typed_at, taps_to_go = [], 0.0, random.randint(1, 4)
    while (now := time.monotonic()) < kill_at and box.child.poll() is None:
        for entry in box.read():
            if entry["event"] in ("ask", "answered"):
                accepts, typed_at = entry.get("accepts", []), 0.0
        if accepts and now - typed_at > 0.15:
            taps = [word for word in accepts if "hold" not in word] or accepts
            box.type("big" if "big" in taps and random.random() < 0.5 else random.choice(taps))
            typed_at, taps_to_go = now, taps_to_go - 1
            if aimed and taps_to_go == 0:
                kill_at = now + random.uniform(0.07, 0.11)
        time.sleep(0.001)
    assert box.child.poll() in (None, 0), box.err
    box.child.kill()
    box.finish()
    assert "Something went wrong" not in box.out


def cut_the_power(game, kills, seed, folder):
    """Kills one game over and over, from a random point in it. Returns kills and answers heard."""
    random, path = Random(seed), folder / "saves.sqlite"
    loaded_game = open_library().loaded_games[game]
    saves = bots_saves(game, GAMES[game], seed)
    saves = saves[: random.randint(1, len(saves) * 3 // 4)]
    with closing(Store(path)) as store:
        store.save(saves[-1])

    heard_in_all = 0
    for kill in range(kills):
        words = ("--table", "terminal", "--resume", "--speed", "400")
        notes = folder / "transcript.jsonl.saves"
        notes.write_bytes(b"")
        with Process(folder, *words, command=[sys.executable, "-c", NOTING_SAVES]) as box:
            play_until_killed(box, random)
        heard = sum(entry["event"] == "answered" for entry in box.entries)
        heard_in_all += heard
        answered_before = len(all_answers(saves))
        noted = [
            msgspec.json.decode(line, type=Save) for line in notes.read_bytes().split(b"\n")[:-1]
        ]

        with closing(Store(path)) as store:
            kept = [save for save, _ in store.unfinished()]
            assert not store.spoilt
        saves += noted
        if kept:
            del saves[len(saves) - saves[::-1].index(kept[0]) :]
        assert len(all_answers(saves)) >= answered_before + heard, "an answer was lost"

        unbroken = GameRun(loaded_game, first_save(loaded_game, saves[0].setup))
        for answer in all_answers(saves):
            assert unbroken.question.key == answer.key
            unbroken.answer(answer.value)
        if not kept:
            assert read_history(path)[0].record == unbroken.record()
            return kill + 1, heard_in_all
        assert GameRun(loaded_game, kept[0]).state == unbroken.state, "something was rerolled"
    return kills, heard_in_all


def main(wanted):
    seed, heard = 0, 0
    for game in track(list(GAMES), "Cutting the power"):
        left = -(-wanted // len(GAMES))
        while left:
            with tempfile.TemporaryDirectory() as folder:
                seed += 1
                kills, answers = cut_the_power(game, min(left, KILLS_A_GAME), seed, Path(folder))
            left, heard = left - kills, heard + answers
    print(f"{wanted} kills, {heard} answers heard: none lost, nothing rerolled, always resumed")


if __name__ == "__main__":
    main(int(sys.argv[1]))
