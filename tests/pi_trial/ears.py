"""Looks for the narrator's own waveforms in what came out of the guest's USB speaker."""

import re

import numpy as np
from scipy import signal

from device.audio.files import read_opus
from device.audio.pcm import hurried
from sounds import narrator
from sounds.kinds import RATE

HEADER_BYTES, THINNING = 44, 6
# Short, since an emulated card drops out. The likeness is the correlation, from 0 to 1.
WINDOW, ALIKE = int(0.15 * RATE / THINNING), 0.9


def speaker_output(file, start=0):
    stereo = np.fromfile(file, "<i2", offset=max(HEADER_BYTES, start - start % 4))
    return stereo[::2].astype(np.float32)


def takes_of(sentence):
    return [*narrator.VOICE.glob(f"{narrator.slug(sentence)[:40].strip('-')}-{'?' * 8}.opus")]


def sentences_in(entries):
    """Those of four words or more that the narrator has recorded."""
    said = (s for e in entries if e["event"] == "say" for s in re.split(r"(?<=[.!?]) ", e["text"]))
    return [s for s in dict.fromkeys(said) if len(s.split()) >= 4 and takes_of(s)]


class Ears:
    def __init__(self, samples, speed):
        self._sound, self._speed = signal.resample_poly(samples, 1, THINNING), speed
        energy = np.cumsum(np.r_[0, self._sound.astype(float) ** 2])
        self._loudness = np.sqrt(np.maximum(energy[WINDOW:] - energy[:-WINDOW], WINDOW))

    def hear(self, takes):
        return any(self._likeness(take) >= ALIKE for take in takes)

    def _likeness(self, take):
        pcm = hurried(read_opus(take), self._speed)
        voice = signal.resample_poly(np.frombuffer(pcm, "<i2").astype(np.float32), 1, THINNING)
        voice = np.pad(voice, (0, max(0, WINDOW - len(voice))))
        pieces = [voice[at : at + WINDOW] for at in range(0, len(voice) - WINDOW + 1, WINDOW // 2)]
        return max(
            np.max(signal.oaconvolve(self._sound, piece[::-1], "valid") / self._loudness)
            / np.linalg.norm(piece)
            for piece in sorted(pieces, key=np.linalg.norm)[-3:]
        )


def narration_found(file, start, entries, speed, random, most=12):
    """Of some sentences that were said, how many are there, and of as many that were not."""
    ears, said = Ears(speaker_output(file, start), speed), sentences_in(entries)
    drawn = random.sample(said, min(most, len(said)))
    words = narrator.slug(" ".join(e["text"] for e in entries if e["event"] == "say"))
    unsaid = [take for take in sorted(narrator.VOICE.glob("*.opus")) if take.stem[:-9] not in words]
    found = sum(ears.hear(takes_of(sentence)) for sentence in drawn)
    return found, sum(ears.hear([take]) for take in random.sample(unsaid, len(drawn))), len(drawn)
