"""The box's own voice: a wooden bar, a chime and a bell, all in the key of G."""

import numpy as np

from sounds.recipes.filters import reverb
from sounds.recipes.signals import (
    Rng,
    Signal,
    arrange,
    burst,
    clock,
    curve,
    decay,
    modes,
    together,
    tone,
)


def pitch(step: int) -> float:
    """A step of the major pentatonic scale, counted from the G above middle C."""
    octave, degree = divmod(step, 5)
    return float(392 * 2 ** (octave + (0, 2, 4, 7, 9)[degree] / 12))


def _bar(hertz: float, seconds: float, life: float) -> Signal:
    """A marimba bar, whose overtones are tuned to 4 and 10 times its pitch and die first."""
    overtones = [(1, 1, 1), (2, 0.6, 0.1), (3.98, 0.3, 0.22), (9.9, 0.08, 0.05)]
    return modes(seconds, [(hertz * n, life * lasts, gain) for n, lasts, gain in overtones])


def _phrase(rng: Rng, seconds: float, gap: float, *steps: int) -> Signal:
    life = (seconds - gap * (len(steps) - 1)) / 4.5
    bars = ((n * gap, _bar(pitch(step), seconds, life)) for n, step in enumerate(steps))
    return reverb(rng, arrange(seconds, bars), seconds, 0.2)


def note(step: int, _rng: Rng, seconds: float) -> Signal:
    return _bar(pitch(step), seconds, 0.12)


def tap(_rng: Rng, seconds: float) -> Signal:
    return modes(seconds, [(587, 0.016, 1), (1290, 0.008, 0.4), (2350, 0.004, 0.15)])


def your_move(_rng: Rng, seconds: float) -> Signal:
    """Two notes that rise like a question. They are high, to sound unlike a knock."""
    notes = ((n * 0.09, _bar(pitch(step), 0.3, 0.06)) for n, step in enumerate((6, 8)))
    return np.asarray(arrange(seconds, notes) * np.clip(clock(seconds) / 0.02, 0, 1))


def beat(rng: Rng, seconds: float) -> Signal:
    block = modes(seconds, [(784, 0.04, 1), (1240, 0.022, 0.5), (2110, 0.012, 0.35)])
    return together(block, 0.3 * burst(rng, 0.002, 1000, 5000))


def refuse(_rng: Rng, seconds: float) -> Signal:
    """Two damped knocks, below every note and out of key."""
    knock = modes(0.2, [(277, 0.035, 1), (294, 0.03, 0.5), (568, 0.022, 0.6), (1090, 0.01, 0.2)])
    return arrange(seconds, [(0, knock), (0.13, 0.85 * knock)])


def withdraw(_rng: Rng, seconds: float) -> Signal:
    slide = curve(seconds, pitch(4), pitch(2), pitch(0), pitch(0))
    return tone(slide, 1, 0.15, 0.05) * decay(seconds, 0.1)


def ready(rng: Rng, seconds: float) -> Signal:
    return _phrase(rng, seconds, 0.11, -2, 0, 2, 3)


def stop(rng: Rng, seconds: float) -> Signal:
    return _phrase(rng, seconds, 0.17, 3, 0, -2)


def resume(rng: Rng, seconds: float) -> Signal:
    return _phrase(rng, seconds, 0.14, -2, 0, 3)


def sleep(rng: Rng, seconds: float) -> Signal:
    return _phrase(rng, seconds, 0.3, 3, 2, 0, -2) * curve(seconds, 1, 0.55, 0.4)


def turn(rng: Rng, seconds: float) -> Signal:
    return _phrase(rng, seconds, 0.13, 3, 5)


def chime(rng: Rng, seconds: float) -> Signal:
    """A free metal bar. Each mode is a close pair, which makes it shimmer."""
    ratios = [(1, 0.5, 1), (2.756, 0.25, 0.3), (5.404, 0.1, 0.1)]
    partials = [
        (pitch(8) * n + split, life, gain * share)
        for n, life, gain in ratios
        for split, share in ((0, 1), (rng.uniform(2, 4), 0.35))
    ]
    return modes(seconds, partials)


def cast_bell(rng: Rng, seconds: float, prime: float) -> Signal:
    """Hum, prime, minor third, fifth, nominal and the partials above, each a beating pair."""
    ratios = (0.5, 1, 1.19, 1.5, 2, 2.52, 2.67, 3.01, 4.1, 5.3, 6.7)
    gains = (0.3, 0.6, 0.7, 0.25, 1, 0.35, 0.3, 0.6, 0.4, 0.2, 0.1)
    partials = [
        (prime * n + split, 0.6 / n**0.6, gain * share)
        for n, gain in zip(ratios, gains, strict=True)
        for split, share in ((0, 1), (rng.uniform(1, 4), 0.4))
    ]
    return together(modes(seconds, partials), burst(rng, 0.004, 1500, 8000))


def bell(rng: Rng, seconds: float) -> Signal:
    """Struck twice, and pitched above the loudest band of speech."""
    stroke = cast_bell(rng, seconds, pitch(7))
    return arrange(seconds, [(0, 0.9 * stroke), (0.26, stroke)])


def loudest(_rng: Rng, seconds: float) -> Signal:
    """Four sudden blows at full strength, each sweeping the band that a small speaker shakes in."""
    t = clock(seconds) % 0.25
    blows = np.tanh(1.5 * tone(170 + 430 * np.exp(-t / 0.09)))
    return np.asarray(blows * np.clip((0.21 - t) / 0.02, 0, 1))
