"""Whether a bed repeats: every 10 s of ten minutes is compared with all the rest.

Alone, for some beds or all: python -m tests.benchmarks.listen_beds [BED...]
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import soundfile
from scipy import fft, ndimage, signal

from device.audio.wav import WavSpeaker
from device.settings.values import SoundSettings
from engine.cues import Ambience
from sounds.catalogue import BEDS
from sounds.kinds import RATE

SECONDS, STRETCH = 600, 10
# A loop scores 1. Past a half, most of a stretch is something that has been heard before.
RECOGNISABLE = 0.5
FRAMES_A_SECOND, BANDS = 50, 16


def record(cues, seconds):
    """The bed as the box mixes it, from cues that each have a time."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "bed.wav")
        speaker = WavSpeaker(path, SoundSettings(), Path(folder), stems=["bed"])
        for now, cue in cues:
            speaker.perform(now, cue)
        speaker.poll(seconds)
        speaker.close()
        return soundfile.read(path, seconds * RATE, dtype="float32")[0]


def pattern(sound):
    """The spectrogram, as each band's rise and fall about its level of the last few seconds."""
    frames = sound.reshape(-1, RATE // FRAMES_A_SECOND)
    power = np.abs(fft.rfft(frames * np.hanning(frames.shape[1]).astype("f4"))) ** 2
    edges = np.unique(np.geomspace(200, 8000, BANDS + 1) // FRAMES_A_SECOND).astype(int)
    levels = np.log(np.add.reduceat(power, edges, axis=1)[:, :-1].T + 1e-9)
    return levels - ndimage.uniform_filter1d(levels, 4 * FRAMES_A_SECOND, axis=1)


def likeness(rows, rate):
    """The highest normalised correlation of any stretch with anything that comes after it."""
    size, length = STRETCH * rate, rows.shape[1]
    energy = np.concatenate([[0], np.cumsum(np.square(rows).sum(axis=0), dtype=float)])
    norms = np.sqrt(energy[size:] - energy[:-size]).astype("f4")
    # Each block's transform is made once, and holds a stretch at each of `size` lags.
    blocks = np.lib.stride_tricks.sliding_window_view(rows, 2 * size, axis=1)[:, ::size]
    spectra, worst = fft.rfft(blocks), 0.0
    for n in range(length // size - 2):
        stretch = fft.rfft(rows[:, n * size : (n + 1) * size], 2 * size).conj()
        later = fft.irfft((spectra[:, n + 1 :] * stretch[:, None]).sum(axis=0))[:, :size].ravel()
        worst = max(worst, (later / norms[(n + 1) * size : -1]).max() / norms[n * size])
    return float(worst)


def repetition(sound):
    """By the waveform up to 4 kHz, and by the spectrogram, which is nearer to what an ear keeps."""
    waveform = signal.resample_poly(sound, 1, 6)[None]
    return likeness(waveform, RATE // 6), likeness(pattern(sound), FRAMES_A_SECOND)


def bed_rows(names=BEDS):
    scores = {}
    for name in names:
        scores[name] = repetition(record([(0, Ambience(name, 0))], SECONDS))
        print("{}: waveform {:.2f}, spectrogram {:.2f}".format(name, *scores[name]), flush=True)
    for index, way in enumerate(("waveform", "spectrogram")):
        score, name = max((both[index], name) for name, both in scores.items())
        figure = f"The most alike 10 s in ten minutes of a bed, by {way}"
        yield figure, f"{score:.2f} ({name})", f"under {RECOGNISABLE}", score < RECOGNISABLE


if __name__ == "__main__":
    rows = list(bed_rows(sys.argv[1:] or BEDS))
    print(*rows, sep="\n")
    sys.exit(not all(met for *_, met in rows))
