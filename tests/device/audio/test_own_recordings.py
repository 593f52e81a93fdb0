"""Recordings as people make and download them: with noise, clicks and an encoder's padding."""

import numpy as np
import pytest

from device.audio import ambience_file
from device.audio.files import LEVELS
from device.audio.loader import ClipRequest, ClipSource
from device.audio.pcm import BED_RMS, EFFECT_PEAK, Clip, seconds_of, trimmed
from device.doctor.recordings import note_on_length
from device.settings.values import SoundSettings
from sounds.kinds import RATE
from tests.support.recordings import save, tone


def noise(seconds, level):
    return np.random.default_rng(0).normal(0, level, round(seconds * RATE))


def decibels(samples, against=1.0):
    return 20 * np.log10(np.sqrt(np.mean(samples**2)) / against)


def words(seconds):
    syllables = 0.55 - 0.45 * np.cos(2 * np.pi * 4 * np.arange(round(seconds * RATE)) / RATE)
    return tone(200, seconds) * syllables


def seconds_kept(samples):
    return seconds_of(trimmed((samples * 32767).astype("h").tobytes()))


@pytest.mark.parametrize("under", [20, 35, 50, 200])
@pytest.mark.parametrize("tap", [0, 0.05, 0.9])
def test_a_sentence_is_trimmed_whatever_the_rooms_noise(under, tap):
    samples = noise(5, 0.13 * 10 ** (-under / 20))
    samples[2 * RATE : 3 * RATE] += words(1)
    for at in (RATE // 5, 9 * RATE // 2):
        samples[at : at + 1500] += tap * np.exp(-np.arange(1500) / 300)
    assert seconds_kept(samples) == pytest.approx(1.05, abs=0.1)


def test_a_short_word_a_soft_word_and_a_last_consonant_are_kept():
    pause, hiss = np.zeros(RATE // 2), noise(0.2, 0.005)
    samples = np.concatenate([words(0.15), pause, words(1), pause, words(0.5) / 12, hiss])
    assert seconds_kept(samples) == pytest.approx(len(samples) / RATE, abs=0.03)


def looped(path):
    ambience_file.write(str(path), str(raw := path.with_suffix(".raw")))
    return np.frombuffer(raw.read_bytes()[: -LEVELS.size], "h") / 32768


@pytest.mark.parametrize("ending", ["wav", "mp3"])
def test_an_ambience_from_the_cache_has_the_levels_of_its_samples(tmp_path, ending):
    path = save(tmp_path / f"a.{ending}", [np.concatenate([noise(6, 0.02), noise(6, 0.1)])])
    clip = ClipSource(SoundSettings(), tmp_path).make(ClipRequest("loop", path))
    measured = Clip(clip.pcm)
    assert clip.seconds == pytest.approx(12, abs=0.1)
    assert (clip.loudness, clip.peaks[0]) == (measured.loudness, measured.peaks[0])


@pytest.mark.parametrize("loud_seconds", [0, 0.001, 0.02, 0.4])
@pytest.mark.parametrize("level", [0.001, 0.1])
def test_a_click_does_not_set_the_level_of_an_ambience(tmp_path, level, loud_seconds):
    samples = noise(5, level)
    samples[RATE : RATE + round(loud_seconds * RATE)] = 1
    played = looped(save(tmp_path / "a.wav", [samples]))
    assert decibels(played[3 * RATE :], BED_RMS) == pytest.approx(0, abs=1)
    assert abs(played).max() <= EFFECT_PEAK + 1e-4


@pytest.mark.parametrize("rate", [22_050, 44_100])
@pytest.mark.parametrize("ending", ["m4a", "aac", "mp3", "wma", "flac"])
def test_an_ambience_has_no_hole_where_it_turns(tmp_path, ending, rate):
    played = looped(save(tmp_path / f"a.{ending}", [noise(3, 0.1)[: 3 * rate]], rate))
    turn = np.concatenate([played[-RATE // 5 :], played[: RATE // 5]])
    assert min(decibels(block, BED_RMS) for block in turn.reshape(-1, RATE // 200)) > -5
    assert len(played) / RATE == pytest.approx(3, abs=0.1)


def test_music_in_a_lossless_file_keeps_its_beat(tmp_path):
    bar = np.concatenate([tone(seconds=0.9), np.zeros(RATE // 10)])
    assert len(looped(save(tmp_path / "a.flac", [bar]))) == RATE


@pytest.mark.parametrize("cache", ["cache", "hearth.wav/unwritable"])
def test_a_long_ambience_is_played_whole(tmp_path, cache):
    path = save(tmp_path / "hearth.wav", [tone(rate=8000)], 8000, times=130)
    clip = ClipSource(SoundSettings(), tmp_path / cache).make(ClipRequest("loop", path))
    assert clip.seconds == pytest.approx(130)


def test_what_is_past_a_limit_is_named(tmp_path):
    path = save(tmp_path / "hearth.wav", [tone(seconds=60, rate=2000)], 2000, times=3)
    assert note_on_length(path) is None
    assert "gunshot.wav lasts 3.0 minutes" in note_on_length(path.rename(tmp_path / "gunshot.wav"))
    save(path, [tone(100, 60, 2000)], 2000, times=21)
    assert "only 20" in note_on_length(path)


@pytest.mark.parametrize("room", ["swells", "fades in", "rumbles", "has a thump"])
def test_a_sentence_is_trimmed_in_a_room_that_is_not_steady(room):
    samples, seconds = noise(5, 0.007), np.arange(5 * RATE) / RATE
    if room == "swells":
        samples *= 1 + 0.5 * np.sin(2.5 * seconds)
    elif room == "fades in":
        samples *= np.minimum(seconds / 1.5, 1)
    elif room == "rumbles":
        samples += 0.1 * np.sin(20 * seconds)
    else:
        samples[-RATE:] += 2 * tone(120) * np.exp(-seconds[:RATE] / 0.03)
    samples[2 * RATE : 3 * RATE] += words(1)
    assert seconds_kept(samples) == pytest.approx(1.05, abs=0.1)


def test_an_ambience_that_is_one_sound_in_silence_is_levelled_by_it(tmp_path):
    played = looped(save(tmp_path / "a.wav", [np.pad(tone(seconds=0.5), 2 * RATE)]))
    assert decibels(played, BED_RMS) == pytest.approx(0, abs=1)
