"""The shipped clips, as pygame decodes them."""

import subprocess
import sys

import numpy as np
import pytest
from scipy import signal

from sounds.catalogue import BEDS, CAPTIONS, EFFECTS, caption
from sounds.kinds import CLIPS, RATE
from sounds.recipes.book import BOOK
from sounds.recipes.levels import loudness
from sounds.recipes.signals import noise, rms, samples
from tests.sounds.playback import decibels, heard, mix, peak, seam, speaker_loss

LAYERS = sorted({layer.clip for bed in BEDS.values() for layer in bed.layers})
NOTES = [f"note-{n}" for n in range(1, 13)]
BED_LEVELS = {"hearth": -38, "fireside": -35, "room": -38, "murmur": -23, "vigil-still": -47}
BED_LEVELS |= {"vigil": -36, "vigil-late": -35.5, "vigil-near": -34}
BED_LEVELS |= {bed.cover: -29.5 for bed in BEDS.values()}


def clips_of(bed):
    return [layer.clip for layer in bed.layers] + [c for s in bed.scatter for c in s.clips]


def test_the_catalogue_the_recipes_and_the_files_agree():
    named = {clip for effect in EFFECTS.values() for clip in effect.clips}
    named |= {clip for bed in BEDS.values() for clip in clips_of(bed)}
    assert named == set(BOOK)
    assert {path.name for path in CLIPS.iterdir()} == {f"{clip}.opus" for clip in named}


def test_the_clips_take_nine_megabytes_at_most():
    assert sum(path.stat().st_size for path in CLIPS.iterdir()) <= 9_000_000


def test_the_catalogue_needs_no_numpy():
    check = "import sys, sounds.catalogue; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], cwd=CLIPS.parents[1]).returncode == 0


def test_every_clip_decodes_to_its_exact_length():
    assert {name: len(heard(name)) for name in BOOK} == {
        name: samples(clip.seconds) for name, clip in BOOK.items()
    }


@pytest.mark.parametrize("name", EFFECTS)
def test_an_effect_has_its_length_and_level_and_suits_a_small_speaker(name):
    for clip in EFFECTS[name].clips:
        sound = heard(clip)
        assert len(sound) == samples(EFFECTS[name].seconds)
        assert decibels(loudness(sound)) == pytest.approx(BOOK[clip].level, abs=1)
        assert peak(sound) <= -5
        assert speaker_loss(sound) <= 3
        assert np.abs(sound[-48:]).max() < 0.001, "it ends with a click"


@pytest.mark.parametrize("name", ["tap", "beat", "door-blow", *NOTES])
def test_an_answer_to_a_press_starts_within_two_milliseconds(name):
    for clip in EFFECTS[name].clips:
        assert peak(heard(clip)[: samples(0.002)]) > peak(heard(clip)) - 6


def test_the_notes_climb_a_pentatonic_scale():
    pitches = np.array([np.abs(np.fft.rfft(heard(note), RATE)).argmax() for note in NOTES])
    semitones = [0, 2, 4, 7, 9, 12, 14, 16, 19, 21, 24, 26]
    assert 12 * np.log2(pitches / pitches[0]) == pytest.approx(semitones, abs=0.1)


def test_the_calibration_sound_is_the_loudest_and_loud_effects_are_marked():
    levels = {name: max(loudness(heard(c)) for c in e.clips) for name, e in EFFECTS.items()}
    assert max(levels, key=levels.get) == "loudest"
    above_the_voice = {name for name, level in levels.items() if decibels(level) > -20}
    assert above_the_voice == {name for name, effect in EFFECTS.items() if effect.loud}


@pytest.mark.parametrize("name", BEDS)
def test_a_bed_has_its_level_and_suits_a_small_speaker(name):
    sound = mix(BEDS[name], 40)
    assert decibels(rms(sound)) == pytest.approx(BED_LEVELS.get(name, -33), abs=1.5)
    assert peak(sound) <= (-10 if BEDS[name].masks else -13)
    assert speaker_loss(sound) <= 3


@pytest.mark.parametrize("name", BEDS)
def test_a_bed_is_small_in_memory_and_names_only_beds(name):
    bed = BEDS[name]
    assert all(0 < part.gain <= 1 for part in (*bed.layers, *bed.scatter))
    assert sum(len(heard(layer.clip)) for layer in bed.layers) <= 55 * RATE
    assert BEDS[bed.cover].masks
    assert {bed.then, bed.recorded_as} <= {None, *BEDS}


def suddenness(clip):
    """The largest rise from one 20 ms to the next, as a share of the loudest."""
    sound = np.pad(heard(clip), (samples(0.02), -len(heard(clip)) % samples(0.02)))
    levels = np.sqrt(np.square(sound).reshape(-1, samples(0.02)).mean(axis=1))
    return np.diff(levels).max() / levels.max()


def test_nothing_in_the_silent_minute_is_as_sudden_as_a_knock():
    vigils = [bed for name, bed in BEDS.items() if name.startswith("vigil")]
    events = {clip for bed in vigils for each in bed.scatter for clip in each.clips}
    assert max(map(suddenness, events)) < 0.6 < 0.9 < suddenness("door-blow-1")


@pytest.mark.parametrize("clip", LAYERS)
def test_a_layer_has_no_seam(clip):
    assert seam(heard(clip)) < 1


def test_the_murmur_rises_and_falls_at_the_pace_of_syllables():
    def syllabic_depth(sound):
        power = np.square(sound).reshape(-1, RATE // 100).mean(axis=1)
        hertz, density = signal.welch(power / power.mean(), 100, nperseg=100)
        return np.sqrt(density[(hertz >= 2) & (hertz <= 8)].sum())

    steady = noise(np.random.default_rng(0), 40, 160, 7500, -3)
    assert syllabic_depth(mix(BEDS["murmur"], 40)) > 2 * syllabic_depth(steady)


def test_every_effect_has_a_caption_and_an_own_sound_goes_by_its_name():
    assert CAPTIONS.keys() == EFFECTS.keys()
    assert [name for name in EFFECTS if not caption(name)] == ["tap"]
    assert caption("barn-owl") == "barn owl"
