"""Presses and knocks as edges, shaped by recordings of real ones where there are any."""

import csv
import os
from itertools import pairwise
from pathlib import Path

from device.settings import pinmap
from tests.pi_trial.bench import PROJECT

TRACES = Path(os.environ.get("EMBERBOX_TRACES", PROJECT.parent / "shared/traces"))
LONGEST_TAP, LONGEST_KNOCK, HOLD = 0.6, 1.5, 2.4
MADE_UP_TAP = [(0, 1), (0.001, 0), (0.002, 1), (0.09, 0), (0.091, 1), (0.092, 0)]
MADE_UP_KNOCK = [(blow * 0.2 + n * 0.002, 1 - n % 2) for blow in range(3) for n in range(10)]


def recorded(prefix, is_wanted):
    if not TRACES.is_dir():
        return
    with (TRACES / "index.csv").open() as index:
        for row in csv.DictReader(index):
            if row["file"].startswith(prefix) and is_wanted(int(row["true_count"])):
                with (TRACES / row["file"]).open() as file:
                    edges = [(int(e["t_us"]) / 1e6, int(e["level"])) for e in csv.DictReader(file)]
                first = next(at for at, closed in edges if closed)
                yield [(at - first, closed) for at, closed in edges if at >= first]


def released(edges):
    return [*edges, (edges[-1][0] + 0.001, 0)]


def held(edges):
    """The same chatter at both ends, with the longest contact drawn out."""
    _, began = max((b - a, a) for (a, closed), (b, _) in pairwise(edges) if closed)
    return [(at + HOLD * (at > began), closed) for at, closed in edges]


class Hands:
    """On the starter's pins, or on the expanders."""

    def __init__(self, pi, random, expanders=False):
        self._pi, self._random, self._expanders = pi, random, expanders
        taps = recorded("bounce/", lambda count: count == 1)
        self.taps = [released(e) for e in taps if e[-1][0] < LONGEST_TAP] or [MADE_UP_TAP]
        knocks = recorded("knock/esc50", lambda count: count >= 3)
        self.knocks = [released([e for e in k if e[0] < LONGEST_KNOCK]) for k in knocks]
        self.knocks = self.knocks or [MADE_UP_KNOCK]
        self.made = self.edges = 0

    def make(self, word):
        """An input as the transcript writes it."""
        edges = self._random.choice(self.knocks if word == "knock" else self.taps)
        seat, gesture = word.rstrip("abcdefghijklmnopqrstuvwxyz"), word.lstrip("0123456789")
        if seat:
            place = self.place(int(seat), "left" if gesture == "l" else "right")
        else:
            place = pinmap.KNOCK if word == "knock" else pinmap.BIG
        self.edges += self._pi.call("play", place, held(edges) if gesture == "hold" else edges)
        self.made += 1

    def place(self, seat, part):
        if not self._expanders:
            return getattr(pinmap.STARTER_SEATS[seat - 1], part)
        chip, socket = divmod(seat - 1, len(pinmap.CHIP_SEATS))
        return [pinmap.FIRST_CHIP_ADDRESS + chip, getattr(pinmap.CHIP_SEATS[socket], part)]

    def plug_in(self, seats):
        for seat in seats:
            for part, closed in (("left", 0), ("right", 0), ("plugged", 1)):
                self._pi.call("drive", self.place(seat, part), closed)
