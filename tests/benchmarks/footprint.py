"""What the box costs: time to start, memory, idle CPU and room on the card."""

import random
import re
import time
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path

import numpy as np
import psutil

from device.box.startup import checked_players
from device.library.catalogue import box_lines, open_library
from engine.narration.forms import all_forms
from sounds.narrator import VOICE, voice_path
from tests.benchmarks.narration import NAMES
from tests.benchmarks.rig import Bare, Box, Row, ms, samples

STARTS = 9
PLAYING_SECONDS = 30
IDLE_SECONDS = 15
FALLING_ASLEEP = 4  # seconds for the last sound to end
MB = 1e6


def start():
    first = next(all_forms(box_lines().line("welcome"), ()))
    word, ours, bares = samples(voice_path(first.manner, first.spoken)), [], []
    for _ in range(STARTS):
        with Bare() as bare:
            bares.append(bare.ready_at() - bare.began)
        with Box(probed=False) as box:
            box.wait_for(event="say")
            time.sleep(1)
            ours.append(box.mix().start_of(word, box.began, within=10) - box.began)
    own, peer = np.median(ours), np.median(bares)
    target = f"3.5 times: is {own / peer:.2f}"
    yield Row("Start to first word, median", ms(own), f"bare {ms(peer)}", target, own <= 3.5 * peer)


def memory():
    with Bare() as bare:
        bare.ready_at()
        time.sleep(1)
        peer = footprint(bare.process.pid)
    for figure, settings in (
        ("Peak memory, the worst game", ""),
        ("The same with names, and the child that renders them", NAMES),
    ):
        own = peak_in_play(settings)
        target = f"2.7 times: is {own / peer:.2f}"
        yield Row(
            figure, f"{own / MB:.1f} MB", f"bare {peer / MB:.1f} MB", target, own <= 2.7 * peer
        )


def peak_in_play(settings):
    """Every game at once, each in its own process, hurried along by inputs typed at random."""
    chance, peak = random.Random(0), 0
    with ExitStack() as stack:
        boxes = []
        for game, _ in open_library().loaded_games.values():
            players = checked_players(game, None)
            words = "--game", game.id, "--players", str(players), "--speed", "20"
            box = stack.enter_context(
                Box(*words, settings=settings, probed=False, table="terminal")
            )
            inputs = ["big", *(f"{seat + 1}{side}" for seat in range(players) for side in "rrl")]
            box.process.stdin.write(" ".join(chance.choices(inputs, k=2000)).encode() + b"\n")
            boxes.append(box)
        until = time.monotonic() + PLAYING_SECONDS
        while time.monotonic() < until:
            for box in boxes:
                if box.process.poll() is None:
                    peak = max(peak, footprint(box.process.pid))
            time.sleep(0.01)
        for box in boxes:
            box.wait_for(event="answered")
    return peak


def footprint(pid):
    """The process's highest resident size, or its size now with its children's, if that is more."""
    process, peak = psutil.Process(pid), 0
    with suppress(psutil.Error, OSError):
        status = Path(f"/proc/{pid}/status").read_text()
        peak = sum(int(kb) * 1024 for kb in re.findall(r"VmHWM:\s+(\d+)", status))
        # Until it has started its own program, a child is the parent's memory seen twice.
        if children := [c for c in children_of(pid) if c.cmdline() != process.cmdline()]:
            peak = max(peak, resident([process, *children]))
    return peak


def children_of(pid):
    lists = (file.read_text() for file in Path(f"/proc/{pid}/task").glob("*/children"))
    return [psutil.Process(int(child)) for children in lists for child in children.split()]


def resident(processes):
    """A file that several of them map, such as Python itself, is in memory only once."""
    private, files = 0, Counter()
    for process in processes:
        maps = process.memory_maps()
        private += sum(each.anonymous for each in maps)
        files |= Counter({each.path: each.rss - each.anonymous for each in maps})
    return private + files.total()


def idle():
    """Three expanders are swept throughout. In the lobby, the bed plays and the glow breathes."""
    # The box falls asleep after ten minutes, which the speed makes six seconds.
    states = [("twelve seats", "lesson.offer", "1", 2), ("asleep", "asleep", "100", 1.2)]
    for state, key, speed, most in states:
        words = "--seats", "12", "--speed", speed
        with Bare() as bare, Box(*words, probed=False, table="terminal") as box:
            box.wait_for(event="ask", key=key)
            if key == "asleep":
                time.sleep(FALLING_ASLEEP)
            before = [effort(subject.process.pid) for subject in (box, bare)]
            time.sleep(IDLE_SECONDS)
            after = [effort(subject.process.pid) for subject in (box, bare)]
            own, peer = (np.array(after) - before) / IDLE_SECONDS
            if key == "asleep":
                asked = len(box.entries(event="ask"))
                box.process.stdin.write(b"12r\n")
                box.wait_until(lambda box=box, asked=asked: box.entries(event="ask")[asked:])
        ours, bares = (f"{cpu:.2%}, {wakes:.0f} wake-ups a second" for cpu, wakes in (own, peer))
        target = f"{most} times: is {own[0] / peer[0]:.2f}"
        yield Row(f"Idle CPU, {state}", ours, f"bare {bares}", target, own[0] <= most * peer[0])


def effort(pid):
    """The seconds of CPU and the wake-ups of all its threads. psutil counts only whole ticks."""
    threads = list(Path(f"/proc/{pid}/task").iterdir())
    seconds = sum(int((each / "schedstat").read_text().split()[0]) for each in threads) / 1e9
    wakes = sum(psutil.Process(int(each.name)).num_ctx_switches().voluntary for each in threads)
    return seconds, wakes


def audio():
    voice = sum(file.stat().st_size for file in VOICE.iterdir())
    whole = sum(file.stat().st_size for file in VOICE.parent.rglob("*.opus"))
    sizes = f"{whole / MB:.1f} MB (the voice {voice / MB:.1f})"
    yield Row("All shipped audio", sizes, "", "40 MB", whole <= 40 * MB)
