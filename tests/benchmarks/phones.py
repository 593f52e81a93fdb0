"""A table of 32 phones on loopback, beside a box with wired handsets that is tapped in turn."""

import random
import re
import time
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np

from device.phones.relay.site import page
from device.sensing.filters import OPEN_FOR_A_RELEASE as DEBOUNCE
from engine.events import MOST_SEATS
from sounds.kinds import clip_path
from tests.benchmarks.footprint import MB, children_of
from tests.benchmarks.rig import Box, Row, ms, p99, samples, spread
from tests.benchmarks.taps import LEFT, to_sound
from tests.support.phone_client import Phone, play

TAPS = 400
PLAYING_SECONDS = 30
NO_WIRES = '[wiring]\nlayout = "none"\n'


def phones():
    yield from tap_delays()
    with ExitStack() as stack:
        words = "--game", "invaders", "--players", str(MOST_SEATS), "--speed", "20"
        box, guests = full_table(stack, *words)
        play(guests, PLAYING_SECONDS)
        box.wait_for(event="answered")
        children = children_of(box.process.pid)
        (relay,) = (child for child in children if "device.phones.relay" in child.cmdline())
        own, relays = highest_resident(box.process.pid), highest_resident(relay.pid)
    sizes = f"{(own + relays) / MB:.1f} MB (the relay {relays / MB:.1f})"
    yield Row("32 phones: both processes' peaks", sizes, "", "130 MB", own + relays < 130 * MB)
    size = len(page()[0].encode())
    yield Row("The phones' page", f"{size / 1000:.1f} kB", "", "80 kB", size < 80_000)


def tap_delays():
    """In the menu, where each tap also cuts the voice and sends every phone a new caption."""
    with ExitStack() as stack:
        box, guests = full_table(stack)
        wired = stack.enter_context(Box())
        wired.wait_for(event="ask", key="lesson.offer")
        wired.tap(LEFT)
        while not guests[0].table["choices"]:
            guests[0].press("left" if guests[0].own["open"] == ["left", "right"] else "big")
            time.sleep(1)
            guests[0].catch_up()
        box.wait_for(event="ask", key="menu")  # The opening music would hide the first taps.
        wired.marks()
        chance, sent = random.Random(0), []
        for _ in range(TAPS):
            for phone in guests:
                phone.catch_up()
            sent.append(time.monotonic())
            chance.choice(guests).press("left")
            time.sleep(DEBOUNCE + chance.uniform(0.04, 0.055))
            wired.tap(LEFT)
            time.sleep(DEBOUNCE + chance.uniform(0.04, 0.055))
        time.sleep(0.5)
        mix, tap = box.mix(), samples(clip_path("tap"))
        ours = np.array([mix.start_of(tap, at, within=0.15) - at for at in sent])
        theirs = to_sound(wired, wired.marks())
    for figure, peer in (
        ("32 phones: a tap to its sound, p99", theirs),
        ("The same, against a wired tap less its debounce", theirs - DEBOUNCE),
    ):
        later = p99(ours) - p99(peer)
        target = f"10 ms later: is {ms(later)}"
        yield Row(figure, spread(ours), f"wired {spread(peer)}", target, later <= 0.01)


def full_table(stack, *words, guests=MOST_SEATS, **options):
    box = stack.enter_context(
        Box(*words, "--phones", "127.0.0.1:0", settings=NO_WIRES, probed=False, **options)
    )
    link = box.wait_until(lambda: re.search(r"http://\S+", " ".join(box.lines("log"))))[0]
    joining = (Phone(link, f"Guest {n + 1}").join().wait_until() for n in range(guests))
    return box, [stack.enter_context(closing(phone)) for phone in joining]


def highest_resident(pid):
    return 1024 * int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1])
