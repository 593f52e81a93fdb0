"""How soon the box speaks after an answer, and how well it keeps a minute."""

import os
import random
import subprocess
import sys
import time
from contextlib import ExitStack, closing

import numpy as np

from device.audio.children import ChildProcesses
from device.audio.voices.finder import live_voices
from device.library.catalogue import box_lines, open_library
from device.settings.pinmap import STARTER_SEATS
from device.settings.values import SoundSettings
from engine.events import MOST_SEATS
from engine.hosting.double_taps import SECOND_TAP
from engine.narration.forms import all_clips
from sounds.narrator import voice_path
from tests.benchmarks.rig import Box, Row, ms, p99, samples, spread

ANSWERS = 50
MINUTE = 60
NAMES = '[names]\nplayers = ["Ash", "Birch", "Cedar", "Elm", "Hazel"]'
GAME = """
from dataclasses import dataclass

from engine import Ending, Game

@dataclass
class State:
    turn: int = 0

async def scene(table, state):
    table.ambience("street")
    {scene}

GAME = Game(
    id="bench", title="Bench", players=(1, 5), state=State, scenes=[scene], outcomes=["done"],
    lines={lines!r},
)
"""


def hosting(scene, lines, settings=""):
    """The real box, with a game of one's own that does only the thing to be measured."""
    files = {"games/bench.py": GAME.format(scene="\n    ".join(scene), lines=lines)}
    return Box("--game", "bench", "--players", "5", settings=settings, files=files)


def shipped_sentences():
    scripts = [
        box_lines(),
        *(loaded_game.script for loaded_game in open_library().loaded_games.values()),
    ]
    lines = [line for script in scripts for line in script.lines.values()]
    return {clip for line in lines for clip in all_clips(line, range(1, MOST_SEATS + 1))}


def answer():
    """Each answer is committed, and leads to a shipped sentence that is not yet in memory."""
    whole = (s for s in shipped_sentences() if s.text[0].isupper() and s.text[-1] == ".")
    plain = {s.text: s for s in whole if s.manner == "plain" and s.text == s.spoken}
    plain = [s for _, s in sorted(plain.items()) if not s.is_name]
    about, *said = random.Random(0).sample(plain, ANSWERS + 2)
    lines = {"about": about.text} | {f"line-{n}": each.text for n, each in enumerate(said)}
    scene = 'await table.yes_no(f"line-{state.turn}")', "state.turn += 1", "return scene"
    voice, rendering = live_voices(SoundSettings())[0], []
    with hosting(scene, lines) as box, closing(ChildProcesses()) as children:
        box.wait_for(event="ask")
        for sentence in said[1:]:
            box.tap(STARTER_SEATS[0].right)
            time.sleep(SECOND_TAP + random.uniform(0, 0.02))
            began = time.monotonic()
            voice.render(sentence, children)
            rendering.append(time.monotonic() - began)
        mix, accepted = box.mix(), box.marks()["debounced"]
    waits = [
        mix.start_of(samples(voice_path(sentence.manner, sentence.spoken)), at, within=0.5) - at
        for sentence, at in zip(said[1:], accepted, strict=True)
    ]
    ratio = min(np.median(rendering) / np.median(waits), p99(rendering) / p99(waits))
    yield Row(
        "Accepted answer to first word, p99",
        spread(waits),
        f"pyttsx3 {spread(rendering)}",
        f"5 times faster: is {ratio:.1f}",
        ratio >= 5,
    )


def minute():
    """Every three seconds the box renders and says a warning that it has no clip for."""
    times = range(3, MINUTE, 3)
    warnings = {n: f"line-{n}" for n in times}
    lines = {f"line-{n}": f"{{who:player}} has counted {n} stones by the door." for n in times}
    scene = (
        f'await table.wait("hush", {MINUTE}, warnings={warnings}, who=1)',
        'await table.go_on("hush")',
        "return scene",
    )
    with ExitStack() as stack:
        for _ in range(os.cpu_count()):
            spinner = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while 1: pass"]))
            stack.callback(spinner.kill)
        box = stack.enter_context(hosting(scene, lines | {"hush": "Hush."}, NAMES))
        box.wait_for(event="ask")
        cache = box.folder / "cache" / "speech"
        before, began = len(list(cache.iterdir())), time.monotonic()
        time.sleep(MINUTE)
        overslept = time.monotonic() - began - MINUTE
        rendered = len(list(cache.iterdir())) - before
        box.wait_for(event="answered")
        marks = box.marks()
    if rendered < len(lines) / 2:
        raise RuntimeError("speech was not being rendered all through the minute")
    error = abs(marks["answered"][0] - marks["ask"][0] - MINUTE)
    yield Row(
        f"Error of the silent minute, cores busy, {rendered} sentences rendered",
        ms(error),
        f"bare sleep {ms(overslept)}",
        "10 ms",
        error <= 0.01,
    )
