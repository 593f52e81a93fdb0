"""Samples in memory (mono, 16 bits, at the mixer's rate), their levels, and edits to them."""

import warnings
from itertools import accumulate
from typing import TypeAlias

from device.audio.children import AudioError
from sounds.kinds import RATE

with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
    import audioop

__all__ = ["audioop"]

Pcm: TypeAlias = bytes | bytearray | memoryview
Levels: TypeAlias = tuple[float, float]  # the loudness and the peak

WIDTH = 2
FULL_SCALE = 32768


def from_db(decibels: float) -> float:
    return float(10 ** (decibels / 20))


# The levels of the mix at the top volume, as fractions of full scale.
VOICE_RMS = from_db(-20)
VOICE_PEAK = from_db(-6)
# Opus encoding raises a sentence's peaks by up to this. Limiting them again would be slow.
VOICE_LEEWAY = from_db(2.5)
BED_RMS = from_db(-33)
EFFECT_PEAK = from_db(-5)
# A little under -1 dBFS, which leaves room for the hiss that keeps the speaker awake.
CEILING = from_db(-1.1)

# How far a bed is turned down, at least, while the narrator speaks.
DUCK = from_db(-6)
# A bed that masks the players' noises stays 12 dB under the voice. One more allows for the
# mixer's coarse steps at a low volume.
MASK_UNDER_VOICE = from_db(-13)
# Any other bed goes much lower, since any noise makes speech sound less natural.
BED_UNDER_VOICE = from_db(-25)


def size_of(seconds: float) -> int:
    return round(seconds * RATE) * WIDTH


def seconds_of(pcm: Pcm) -> float:
    return len(pcm) / WIDTH / RATE


def peak(pcm: Pcm) -> float:
    return float(audioop.max(pcm, WIDTH) / FULL_SCALE)


def rms(pcm: Pcm) -> float:
    return float(audioop.rms(pcm, WIDTH) / FULL_SCALE)


def scaled(pcm: Pcm, gain: float) -> bytes:
    return bytes(audioop.mul(pcm, WIDTH, gain))


def added(one: Pcm, other: Pcm) -> bytes:
    return bytes(audioop.add(one, other, WIDTH))


def resampled(pcm: Pcm, rate: int) -> bytes:
    return bytes(audioop.ratecv(pcm, WIDTH, 1, rate, RATE, None)[0])


def blocks(pcm: Pcm, seconds: float) -> list[memoryview]:
    size, view = size_of(seconds), memoryview(pcm)
    return [view[start : start + size] for start in range(0, len(view), size)]


class Clip:
    """A sound's samples, with the loudness and peaks that the mix needs to duck and not clip."""

    STEP = 0.25

    def __init__(self, pcm: Pcm, levels: Levels | None = None) -> None:
        """Given its `levels`, it does not read the samples, which may be on the disk."""
        self.pcm = pcm
        self.seconds = seconds_of(pcm)
        if levels:
            self.loudness, self.peaks = levels[0], [levels[1]]
            return
        parts = blocks(pcm, self.STEP)
        self.loudness = max(map(rms, parts), default=0.0)
        # For each step of the clip, the highest peak from there to its end.
        self.peaks = list(accumulate(map(peak, reversed(parts)), max))[::-1] or [0.0]


def trimmed(pcm: Pcm) -> Pcm:
    """Cuts the room's noise and stray taps from both ends of speech, as the mix adds pauses."""
    levels = list(map(_audible_level, blocks(pcm, 0.01)))  # So lengths below are in hundredths.
    if not any(levels):
        raise AudioError("it is silent")
    speech = max(map(min, _windows(levels, 5))) or max(levels)
    threshold = max(speech / 100, 1.5 * _noise(levels, under=speech / 6))
    bursts: list[list[int]] = []
    for index in (index for index, level in enumerate(levels) if level > threshold):
        if not bursts or index - bursts[-1][-1] > 25:
            bursts.append([])
        bursts[-1].append(index)
    words = [burst for burst in bursts if _is_a_word([levels[i] for i in burst], speech)] or bursts
    return pcm[size_of(max(words[0][0] - 2, 0) / 100) : size_of((words[-1][-1] + 5) / 100)]


def _audible_level(block: Pcm) -> float:
    """Leaves out the block's average, which is rumble or a recorder's offset."""
    return rms(audioop.bias(block, WIDTH, -audioop.avg(block, WIDTH)))


def _noise(levels: list[float], under: float) -> float:
    """The level of the quietest stretch, or of a louder one that is too steady to be speech."""
    sounding = [index for index, level in enumerate(levels) if level]  # A file may be padded.
    quietest = min(map(max, _windows(levels[sounding[0] : sounding[-1] + 1], 30)))
    steady = (sum(part) / len(part) for part in _windows(levels, 50) if max(part) < 3 * min(part))
    return max((level for level in (quietest, *steady) if level < under), default=0.0)


def _is_a_word(levels: list[float], speech: float) -> bool:
    """A tap dies away at once. A word is loud for a while, or else soft for longer."""
    lasts = sum(level > max(levels) / 3 for level in levels) >= 6
    return lasts and (len(levels) >= 25 or sum(level > speech / 8 for level in levels) >= 7)


def _windows(values: list[float], length: int) -> list[list[float]]:
    return [values[start : start + length] for start in range(max(len(values) - length, 0) + 1)]


def at_voice_level(pcm: Pcm, leeway: float = 1.0) -> Pcm:
    """Scales speech to VOICE_RMS. Peaks are limited if any would pass VOICE_PEAK times `leeway`."""
    level = rms(pcm)
    if not level:
        return pcm
    gain = VOICE_RMS / level
    if peak(pcm) * gain <= VOICE_PEAK * leeway:
        return scaled(pcm, gain)
    parts = blocks(pcm, 0.004)
    limits = [VOICE_PEAK / max(peak(part), 1e-6) for part in parts]
    # Each block's gain stays within 4% of its neighbours', since a larger step would click.
    for _ in ("forwards", "backwards"):
        limits = list(accumulate(limits, lambda last, limit: min(limit, last * 1.04)))[::-1]
    powers = [rms(part) ** 2 for part in parts]
    for _ in range(3):
        power = sum(p * min(gain, limit) ** 2 for p, limit in zip(powers, limits, strict=True))
        gain *= VOICE_RMS / (power / len(parts)) ** 0.5
    return b"".join(scaled(p, min(gain, limit)) for p, limit in zip(parts, limits, strict=True))


def hurried(pcm: Pcm, speed: float) -> Pcm:
    """Speeds a sound up at the same pitch, by skipping bits and joining where the waves match."""
    if speed == 1:
        return pcm
    grain, overlap, reach = size_of(0.03), size_of(0.006), size_of(0.008)
    out = bytearray(pcm[: grain + overlap])
    while True:
        start = size_of(seconds_of(out) * speed) - overlap
        if start + reach + grain + overlap > len(pcm):
            return out
        tail = out[-overlap:]
        places = range(start, start + reach, 8 * WIDTH)
        _, start = max((audioop.findfactor(pcm[at : at + overlap], tail), at) for at in places)
        out[-overlap:] = _cross_faded(tail, pcm[start : start + overlap])
        out += pcm[start + overlap : start + overlap + grain]


def _cross_faded(old: Pcm, new: Pcm) -> bytes:
    pairs = list(zip(blocks(old, 0.0005), blocks(new, 0.0005), strict=True))
    shares = [(index + 0.5) / len(pairs) for index in range(len(pairs))]
    return b"".join(
        added(scaled(going, 1 - share), scaled(coming, share))
        for (going, coming), share in zip(pairs, shares, strict=True)
    )
