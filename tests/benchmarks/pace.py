"""How long the table waits for the box, on simulated time. Usage: python -m tests.benchmarks.pace

docs/figures.md gives the methods.
"""

import sys
import tempfile
from contextlib import closing
from functools import cache
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

from device.audio.files import read_opus
from device.audio.pacing import clips_of, time_to_say
from device.audio.pcm import seconds_of
from device.audio.voices.clips import file_name
from device.library.catalogue import open_library
from device.settings.values import Settings, reference_wiring
from device.storage.store import Store
from engine import Ending, Input
from engine.reports import GameBegan
from sounds.narrator import VOICE
from tests.benchmarks.rig import Row
from tests.support.parlour import parlour
from tests.support.players import Players

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve")
REACTION = 0.5
PATIENCE_WITH_A_TITLE = 2.0


def prompt_players(table, game=None, lesson=False):
    """Five hear each question out and answer in half a second, until a game begins.

    They take `game`, or else the first that is offered. Returns when its first line starts.
    """
    games_before = len(beginnings(table))
    answers = {"lesson.offer": "1r" if lesson else "1l", "lesson.big": "big"}
    answers |= {"lesson.repeat": "repeat", "lesson.stop": "2stop", "narration": "1r", "again": "1r"}
    while len(beginnings(table)) == games_before:
        key = table.listen()
        question, view = table.evening._host.front.pending.question, table.evening.view
        table.pass_time(REACTION)
        if key == "menu":
            while game not in (None, question.value):
                table.interrupt("1l")
                table.pass_time(PATIENCE_WITH_A_TITLE)
            table.press("1r")
        elif key == "call":
            table.interrupt(f"{len(view.company) + 1}r")
        elif key == "join":
            table.press(" ".join(f"{seat}r" for seat in view.seats if seat not in view.company))
            table.listen()
            table.interrupt("big")
        else:
            table.interrupt(answers.get(key, "1l"))
    began = beginnings(table)[-1]
    while table.events("say")[-1]["t"] < began - 0.01:
        assert table.step()
    return next(said["t"] for said in table.events("say") if said["t"] >= began - 0.01)


def beginnings(table):
    return [now for now, output in table.witness.outputs if isinstance(output, GameBegan)]


def switch_on(named, store=None):
    names = dict(enumerate(NAMES, 1)) if named else {}
    return Players(settings=Settings(wiring=reference_wiring(5), names=names), store=store)


def to_the_end(table):
    """Ends the game where it stands, since only what follows it is timed."""
    table.listen()
    runner = table.evening._host.runner
    runner.withdraw(table.now)
    runner.run.question, runner.run.ending = None, Ending(runner.run.loaded_game.game.outcomes[0])
    table.loop.turn()
    table.interrupt("big")


def evenings(named, game=None):
    """Seconds to the story: on a new box with the lesson and without, again, and next time."""
    with_lesson = prompt_players(switch_on(named), game, lesson=True)
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder, "saves"))) as store:
        table = switch_on(named, store)
        without = prompt_players(table, game)
        to_the_end(table)
        table.wait_for("again")
        quiet_ended = table.events("answered")[-1]["t"]
        again = prompt_players(table) - quiet_ended
        return with_lesson, without, prompt_players(switch_on(named, store), game), again


def lobby():
    for named in (False, True):
        who = "by name" if named else "with no names"
        with_lesson, without, known, again = evenings(named)
        yield f"To the story, five {who}, new box, with the lesson, s", with_lesson, 100
        yield f"To the story, five {who}, new box, no lesson, s", without, 45
        yield f"To the story, five {who}, on a box that knows them, s", known, 45
        yield f"To play again, five {who}, s", again, 15


def further_down_the_menu():
    for game, _ in open_library().loaded_games.values():
        if game.players[0] <= len(NAMES) <= game.players[1]:
            seconds = prompt_players(switch_on(named=False), game.id)
            yield f"To {game.title}, wherever it is listed, new box, no lesson, s", seconds, None


def pick():
    """From its first option to its answer. A missed beat adds the offer to pick again."""

    async def picking(table, _):
        await table.pick("list", range(1, 11))

    for what, pressing in (("all pressing", range(1, 11)), ("one never pressing", range(2, 11))):
        table = parlour(picking, players=10)
        while (key := table.listen()) != "last":
            if not key.endswith("again"):
                table.make(*(Input("left", seat) for seat in pressing))
            while table.evening.view.question.key == key:
                table.step()
        said = table.events("say")
        yield f"A secret pick of one in ten, {what}, s", said[-1]["t"] - said[1]["t"], 20


def figures():
    """(what, measured, the most allowed or None), with those of each pace_*.py beside this."""
    yield from (*lobby(), *further_down_the_menu(), *pick())
    for file in sorted(Path(__file__).parent.glob("pace_*.py")):
        yield from import_module(f"tests.benchmarks.{file.stem}").figures()


@cache
def length_of(clip):
    file = VOICE / file_name(clip)
    return seconds_of(read_opus(file)) if file.exists() else time_to_say(clip)


def as_the_narrator_says_it(sentence):
    clips = list(clips_of([sentence], lambda _: False))
    return sum(length_of(clip.sentence) + clip.pause for clip in clips) - clips[-1].pause


def pace():
    # The simulation's own estimate is a few per cent short, and some budgets are closer than that.
    with patch("device.audio.speaker.time_to_say", as_the_narrator_says_it):
        rows = list(figures())
    for what, measured, most in rows:
        target, met = ("", None) if most is None else (f"{most:.4g}", measured <= most)
        yield Row(what, f"{measured:.4g}", "", target, met)


if __name__ == "__main__":
    rows = list(pace())
    for row in rows:
        verdict = {True: "met", False: "MISSED", None: ""}[row.met]
        print(f"{row.figure:<84} {row.ours:>7} {row.target:>6}  {verdict}")
    sys.exit(any(row.met is False for row in rows))
