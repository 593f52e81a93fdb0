import numpy as np
import pytest

from device.audio.files import read_opus
from device.audio.pcm import VOICE_LEEWAY, VOICE_PEAK, VOICE_RMS, peak, rms, seconds_of
from device.audio.voices.kokoro import TAKE_RATE, de_essed, mastered

TIME = np.arange(TAKE_RATE // 2) / TAKE_RATE
VOWEL = sum(np.sin(2 * np.pi * hertz * TIME) for hertz in (220, 440, 3080)) / 10
ESS = np.sin(2 * np.pi * 7000 * TIME) / 5


def played(take, manner, tmp_path):
    (tmp_path / "clip.opus").write_bytes(mastered(take, manner, "test"))
    return read_opus(tmp_path / "clip.opus")


def test_a_sibilant_is_turned_down_and_a_vowel_is_not():
    vowel, ess = np.split(de_essed(np.concatenate([VOWEL, ESS])), 2)
    assert vowel.std() == pytest.approx(VOWEL.std(), rel=0.01)
    assert 0.5 < ess.std() / ESS.std() < 0.75


@pytest.mark.parametrize("scale", [0.05, 3])
def test_a_clip_is_trimmed_and_at_the_voices_level(scale, tmp_path):
    pcm = played(np.pad(VOWEL * scale, TAKE_RATE), "plain", tmp_path)
    assert seconds_of(pcm) == pytest.approx(0.63, abs=0.04)
    assert rms(pcm) == pytest.approx(VOICE_RMS, rel=0.1)
    assert peak(pcm) <= VOICE_PEAK * VOICE_LEEWAY


def test_hushed_has_more_body_and_less_edge(tmp_path):
    def body(manner):
        samples = np.frombuffer(played(VOWEL, manner, tmp_path), np.int16)
        power = np.abs(np.fft.rfft(samples, 48_000)) ** 2
        return power[:1000].sum() / power[1000:].sum()

    assert body("hushed") > 2 * body("plain")


def test_the_same_take_gives_the_same_file():
    assert mastered(VOWEL, "plain", "test") == mastered(VOWEL, "plain", "test")
