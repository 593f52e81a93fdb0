"""Kokoro is too large for these tests, so bursts of tone stand in for its words."""

import numpy as np
import pytest

from device.audio.voices.kokoro import SPEED, TAKE_RATE, after_the_run_up, enunciated


def sound(seconds, level):
    return level * np.cos(np.arange(round(seconds * TAKE_RATE)) / 7)


@pytest.mark.parametrize("speed", SPEED.values())
@pytest.mark.parametrize(("run_up", "pause"), [(1.26, 0.2), (1.4, 0.2), (1.35, 0.4)])
def test_the_run_up_is_cut_off_and_every_word_is_kept(speed, run_up, pause):
    # A faint first consonant, and a comma that is longer and quieter than the run-up's pause.
    words = np.concatenate([sound(0.08, 0.01), sound(0.2, 0.3), sound(0.5, 0), sound(0.3, 0.3)])
    take = np.concatenate([sound(run_up / speed, 0.3), sound(pause / speed, 1e-4), words])
    kept = after_the_run_up(take, speed)
    assert np.array_equal(kept[-len(words) :], words)
    assert abs(kept[: -len(words)]).max() <= 1e-4


def test_the_end_of_button_is_spelt_out_and_other_glottal_stops_stay():
    stop, schwa = "\N{LATIN LETTER GLOTTAL STOP}", "\N{LATIN SMALL LETTER SCHWA}"
    assert enunciated(f"bu{stop}n, bu{stop}nz.") == f"but{schwa}n, but{schwa}nz."
    assert enunciated(f"u{stop}o, ten.") == f"u{stop}o, ten."
