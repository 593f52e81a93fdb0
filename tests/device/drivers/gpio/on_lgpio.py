"""Trials of the pin driver on the real lgpio. Each needs a new process with the fake preloaded."""

import ctypes
import gc
import json
import sys
import time

from device.box.panel import HandsetPanel
from device.errors import UserError
from device.sensing.edges import Inbox
from device.sensing.gestures import Gestures
from device.settings import pinmap
from device.settings.values import Wiring
from engine.events import Blow, Press
from tests.support.waiting import until

chip = ctypes.CDLL(None)
inbox = Inbox()
LIGHTS = [seat.light for seat in pinmap.STARTER_SEATS]


def open_panel():
    return HandsetPanel(Wiring(), inbox, time.monotonic)


def pulse(pin, start, seconds):
    return [(start, pin, 1), (start + seconds, pin, 0)]


def feel(edges, clock=time.monotonic):
    """Plays the edges, stamped with their planned times so that a busy machine changes nothing."""
    began = clock()
    for at, pin, grounded in sorted(edges):
        time.sleep(max(0, began + at - clock()))
        chip.fake_ground(pin, grounded, ctypes.c_uint64(int((began + at) * 1e9)))
    arrived = []
    until(lambda: arrived.extend(inbox.drain()) or len(arrived) >= len(edges))
    gestures = Gestures()
    events = [event for edge in arrived for event in gestures.edge(edge)]
    events += gestures.tick(time.monotonic() + 0.1)
    return {
        "presses": sorted(str(event.input) for _, event in events if isinstance(event, Press)),
        "blows": sum(isinstance(event, Blow) for _, event in events),
    }


def knocks_and_taps():
    edges = [e for n in range(5) for e in pulse(pinmap.KNOCK, 0.11 * n, 0.001)]
    edges += [e for n in range(10) for e in pulse(pinmap.KNOCK, 0.6 + 0.003 * n, 0.001)]
    for seat in pinmap.STARTER_SEATS:
        edges += pulse(seat.right, 0.1, 0.012) + pulse(seat.left, 0.2, 0.009)
        edges += pulse(seat.left, 0.3, 0.001) + pulse(seat.left, 0.302, 0.05)
    return edges + pulse(pinmap.BIG, 0.7, 0.03)


def inputs():
    panel = open_panel()
    gc.collect()
    felt = [feel(knocks_and_taps()), feel(knocks_and_taps(), time.time)]
    panel.close()
    return felt


def outputs():
    for pin in (*LIGHTS, pinmap.GLOW):
        chip.fake_leave_on(pin)
    chip.fake_ground(pinmap.BIG, 1, ctypes.c_uint64(0))

    def lit():
        return [pin for pin in (*LIGHTS, pinmap.GLOW) if chip.fake_high(pin)]

    def flickers():
        rises = chip.fake_rises(pinmap.GLOW)
        time.sleep(0.05)
        return chip.fake_rises(pinmap.GLOW) > rises

    panel = open_panel()
    seen = {"opened": lit(), "flashes": sum(map(chip.fake_rises, LIGHTS)), "each": []}
    seen["found"] = [edge.control for edge in inbox.drain() if edge.found]
    for seat in range(1, 6):
        panel.signal(seat, True)
        seen["each"].append(lit())
        panel.signal(seat, False)
    # Far faster than the glow ever moves, which must not fill lgpio's queue.
    for percent in range(100):
        panel.glow(percent / 200)
    until(flickers)
    for level in (0, 1):
        panel.glow(level)
        until(lambda level=level: not flickers() and chip.fake_high(pinmap.GLOW) == level)
    panel.signal(1, True)
    panel.close()
    return seen | {"closed": lit()}


def refused():
    """As `emberbox run` does it: after a refusal, the glow alone is opened to blink."""
    chip.fake_take(pinmap.STARTER_SEATS[2].right)
    try:
        open_panel()
    except UserError as error:
        refusal = str(error)
    if "GPIO" in refusal:
        panel = HandsetPanel(Wiring((), 0, None, None), inbox, time.monotonic)
        panel.glow(1)
        until(lambda: chip.fake_high(pinmap.GLOW))
    return refusal


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]]()))
