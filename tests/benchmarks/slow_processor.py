"""Werewolf for twelve phones under emulation, which stands in for a Pi Zero 2 W."""

import random
import shlex
import sys
import time
from contextlib import ExitStack, suppress
from itertools import cycle

import numpy as np
import psutil

from device.drivers.sound.mixer import SLOW_BUFFER_FRAMES
from sounds.kinds import RATE
from tests.benchmarks.phones import full_table
from tests.benchmarks.rig import Row, ms, p99, spread
from tests.support.phone_client import answer

PLAYERS = 12
PLAYING_SECONDS = 180
THINKING_SECONDS = (0.4, 0.7)


def slow():
    python = "qemu-x86_64-static", sys.executable
    files = {
        "model": "Raspberry Pi Zero 2 W",
        "python": f'#!/bin/sh\nexec {shlex.join(python)} "$@"',
    }
    launcher = *python, "-m", "tests.benchmarks.subjects.emulated"
    with ExitStack() as stack:
        words = "--game", "werewolf", "--players", str(PLAYERS)
        box, phones = full_table(stack, *words, guests=PLAYERS, launcher=launcher, files=files)
        box.wait_for(event="ambience")
        process = psutil.Process(box.process.pid)
        began, used = time.monotonic(), cpu_seconds(process)
        sent = play(box, phones, began + PLAYING_SECONDS)
        share = (cpu_seconds(process) - used) / (time.monotonic() - began)
        time.sleep(1)
        started, blocks = box.marks()["tap"], box.mix(SLOW_BUFFER_FRAMES).times
    # Each sound belongs to the last tap before it, and is heard in the mixer's next block.
    causes, first = np.unique(np.searchsorted(sent, started) - 1, return_index=True)
    delays = (blocks[np.searchsorted(blocks, started[first])] - sent[causes])[causes >= 0]
    yield Row(
        f"Slow processor: a tap to its sound, p99 of {len(delays)}",
        spread(delays),
        "",
        "100 ms",
        p99(delays) <= 0.1,
    )
    # The card holds a second block, so it runs dry only if one is a whole period late.
    waits = np.diff(blocks[blocks > began])
    gaps = int(np.sum(waits > 2 * SLOW_BUFFER_FRAMES / RATE))
    found = f"{gaps} (the longest wait for a block {ms(waits.max())})"
    yield Row("Slow processor: gaps in the sound", found, "", "none", not gaps)
    yield Row("Slow processor: CPU, with its children", f"{share:.0%}", "", "50%", share <= 0.5)


def play(box, phones, until):
    """The phones answer at random, in turn. Returns when each tapped."""
    chance, sent = random.Random(0), []
    for phone in cycle(phones):
        if time.monotonic() > until or box.entries(event="end"):
            break
        for each in phones:
            each.catch_up()
        now = time.monotonic()
        if answer([phone], chance):
            sent.append(now)
            time.sleep(chance.uniform(*THINKING_SECONDS))
        else:
            time.sleep(0.05)
    return np.array(sent)


def cpu_seconds(process):
    """Those of the box, of its children that have ended, and of those that still run."""
    total = sum(process.cpu_times()[:4])
    for child in process.children():
        with suppress(psutil.NoSuchProcess):
            total += sum(child.cpu_times()[:4])
    return total
