"""Turns a raw take of the narrator into the file that is played."""

import io

import av
import numpy as np

from device.audio.pcm import FULL_SCALE, at_voice_level
from device.audio.voices.kokoro import TAKE_RATE, Samples
from sounds.kinds import RATE

BITS_A_SECOND = 34_000
# "lowdelay" keeps Opus off its telephone codec, which sounds less natural. A take ends at 12 kHz.
ENCODER = {"application": "lowdelay", "cutoff": "12000"}
# Hertz, and the gain there in dB. Rumble costs bits and headroom, and small speakers lack it.
# Hushed is a voice at your ear: more body, and less of the edge that a raised voice has.
TONE: dict[str, dict[int, float]] = {
    "plain": {30: -30, 80: 0},
    "hushed": {30: -30, 80: 0, 220: 2.5, 450: 2, 1000: 0, 3000: -2, 6000: -1},
}
# An S is turned down by half of what it stands above this, in dB from the sentence's level.
SIBILANT_THRESHOLD = -6.0
SIBILANT_BAND = {3500: -60.0, 5000: 0.0}
DEEPEST_CUT = 6.0


def mastered(take: Samples, manner: str, artist: str) -> bytes:
    """An Opus file at the voice's level. The same take always gives the same bytes."""
    samples = de_essed(_equalised(np.pad(take, TAKE_RATE // 10), TONE[manner]))
    samples = _trimmed(samples)
    size = len(samples) * RATE // TAKE_RATE
    samples = np.fft.irfft(np.fft.rfft(samples), size)
    pcm = (samples * (FULL_SCALE - 1) / max(np.abs(samples).max(), 1e-4)).astype(np.int16)
    return _encoded(bytes(at_voice_level(pcm.tobytes())), artist)


def de_essed(samples: Samples) -> Samples:
    hiss = _equalised(samples, SIBILANT_BAND)
    power = _smoothed(samples**2)
    level = np.mean(power[power >= power.max() / 1000])
    over = 10 * np.log10((_smoothed(hiss**2) + 1e-12) / (level + 1e-12)) - SIBILANT_THRESHOLD
    cut = _smoothed(np.clip(over / 2, 0, DEEPEST_CUT))
    return samples - hiss * (1 - 10 ** (-cut / 20))


def _trimmed(samples: Samples) -> Samples:
    """Gently, since the model's silence is clean and a word's last consonant can be faint."""
    block = TAKE_RATE // 100
    levels = samples[: len(samples) // block * block].reshape(-1, block).std(axis=1)
    heard = np.flatnonzero(levels >= levels.max() / 300)
    return samples[max(heard[0] - 3, 0) * block : (heard[-1] + 10) * block]


def _equalised(samples: Samples, curve: dict[int, float]) -> Samples:
    size = 1 << len(samples).bit_length()
    hertz = np.fft.rfftfreq(size, 1 / TAKE_RATE)
    decibels = np.interp(hertz, list(curve), list(curve.values()))
    return np.fft.irfft(np.fft.rfft(samples, size) * 10 ** (decibels / 20))[: len(samples)]


def _smoothed(values: Samples) -> Samples:
    window = np.hanning(TAKE_RATE // 50)
    return np.convolve(values, window / window.sum(), "same")


def _encoded(pcm: bytes, artist: str) -> bytes:
    frame = av.AudioFrame.from_ndarray(np.frombuffer(pcm, np.int16)[None], "s16", "mono")
    frame.sample_rate, frame.pts = RATE, 0
    opus = io.BytesIO()
    with av.open(opus, "w", "ogg", container_options={"fflags": "+bitexact"}) as file:
        stream = file.add_stream(
            "libopus", RATE, layout="mono", bit_rate=BITS_A_SECOND, options=ENCODER
        )
        stream.metadata["artist"] = artist
        file.mux([*stream.encode(frame), *stream.encode(None)])
    return opus.getvalue()
