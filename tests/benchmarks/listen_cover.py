"""How loud a key's click can be and still be lost in a vote's cover. See docs/figures.md.

Alone: python -m tests.benchmarks.listen_cover
"""

from math import inf

import numpy as np
from scipy import signal

from engine.cues import Ambience, Cover
from sounds.catalogue import BEDS
from sounds.kinds import RATE
from sounds.recipes.signals import arrange, body, burst, samples, together
from tests.benchmarks.listen_beds import record

# The volume is taken to be set so that the voice, at -20 dBFS, reaches the players at 60 dB SPL.
FULL_SCALE_SPL = 80
QUIET_KEY_SPL = 45
SECONDS, TRIAL, FRAME = 40, 0.5, 0.005
OCTAVES = [
    signal.butter(2, (f, 2 * f), "band", fs=RATE, output="sos") for f in (500, 1000, 2000, 4000)
]
CAUGHT = 0.75


def click(rng):
    """A plastic key hits bottom, and then its top stop. Its loudest 10 ms have an RMS of 1."""
    hits = [together(body(rng, 900, 7000, 20), 0.5 * burst(rng, 0.001, 1500, 8000)) for _ in "12"]
    sound = arrange(TRIAL, [(0.15, hits[0]), (0.25, 0.6 * hits[1])])
    return sound / np.sqrt(np.square(sound).reshape(-1, samples(0.01)).mean(axis=1).max())


def in_bands(sound):
    bands = np.array([signal.sosfilt(octave, sound + 1e-9) for octave in OCTAVES], "f4")
    return bands.reshape(len(OCTAVES), -1, round(TRIAL / FRAME), samples(FRAME))


def masked_up_to(sound):
    """In dB SPL. A listener hears half a second with a click and one without, and picks the one
    with the sharper peak, in whichever octave serves best. This is where 3 picks in 4 are right."""
    rng = np.random.default_rng(0)
    cover = in_bands(sound)
    clicks = in_bands(np.concatenate([click(rng) for _ in range(cover.shape[1])]))

    def sharpest(bands):
        power = np.square(bands).mean(axis=3)
        return power.max(axis=2) / np.median(power, axis=2)

    without = sharpest(cover)
    for level in range(20, 90):
        heard = sharpest(cover + 10 ** ((level - FULL_SCALE_SPL) / 20) * clicks)
        if (heard[:, :, None] > without[:, None, :]).mean(axis=(1, 2)).max() >= CAUGHT:
            return level
    return inf


def under(bed, covered):
    cues = [(0, Ambience(bed, 0)), (0, Cover(covered))]
    return masked_up_to(record(cues, SECONDS + 1)[RATE:])


def cover_rows():
    """Each cover, over the first bed that has it."""
    beds = {bed.cover: name for name, bed in reversed(BEDS.items()) if not bed.masks}
    for cover, bed in beds.items():
        level = under(bed, True)
        measured = f"{level} dB SPL; {bed} alone {under(bed, False)}"
        yield f"A click hidden by {cover}", measured, f"{QUIET_KEY_SPL} dB", level >= QUIET_KEY_SPL


if __name__ == "__main__":
    print(*cover_rows(), sep="\n")
