"""The decoder's own function, without the child process that it runs in."""

import numpy as np
import pytest
import soundfile

from device.audio import decoder
from device.audio.children import AudioError
from device.audio.files import own_files
from sounds.kinds import RATE
from tests.support.recordings import save, tone


def decoded(path):
    return np.frombuffer(decoder.decode(str(path)), "h") / 32768


def worst_click(samples):
    """The largest departure from a pure 1 kHz tone, in decibels against the tone."""
    middle = samples[RATE // 4 : 3 * RATE // 4]
    turn = np.exp(2j * np.pi * 1000 * np.arange(len(middle)) / RATE)
    size = 2 * np.mean(middle * turn.conj())
    assert abs(size) > 0.05
    return 20 * np.log10(np.abs(middle - (size * turn).real).max() / abs(size))


@pytest.mark.parametrize("rate", [22_050, 44_100, 48_000])
@pytest.mark.parametrize("ending", ["wav", "flac", "aiff", "caf", "mp3", "m4a", "aac"])
def test_a_tone_is_clean_in_any_format_at_any_rate(tmp_path, ending, rate):
    samples = decoded(save(tmp_path / f"a.{ending}", rate=rate))
    assert len(samples) / RATE == pytest.approx(1, abs=0.1)
    assert worst_click(samples) < -45


@pytest.mark.parametrize(
    ("ending", "subtype", "rate", "channels"),
    [
        ("wav", "DOUBLE", 44_100, 1),
        ("wav", "PCM_24", 192_000, 2),
        ("wav", "PCM_16", 8_000, 4),
        ("wav", "FLOAT", 96_000, 6),
        ("ogg", "VORBIS", 44_100, 2),
    ],
)
def test_an_editors_file_is_read(tmp_path, ending, subtype, rate, channels):
    path = tmp_path / f"a.{ending}"
    soundfile.write(path, np.stack([tone(rate=rate)] * channels, axis=1), rate, subtype)
    assert worst_click(decoded(path)) < -30


@pytest.mark.parametrize("ending", ["flac", "mp3", "aac"])
def test_an_id3_tag_in_front_is_passed_over(tmp_path, ending):
    path = save(tmp_path / f"a.{ending}")
    clean = decoded(path)
    path.write_bytes(b"ID3\3\0\0\0\0\0\x10" + bytes(16) + path.read_bytes())
    assert worst_click(decoded(path)) == pytest.approx(worst_click(clean), abs=3)


def test_an_id3_tag_where_none_may_stand_is_named(tmp_path):
    path = save(tmp_path / "a.wav")
    path.write_bytes(b"ID3\3\0\0\0\0\0\x10" + bytes(16) + path.read_bytes())
    with pytest.raises(AudioError, match="ID3 tag"):
        decoded(path)


def test_a_tag_that_is_not_utf_8_is_passed_over(tmp_path):
    path = save(tmp_path / "a.wav")
    path.write_bytes(path.read_bytes().replace(b"Lavf", b"Caf\xe9"))
    assert worst_click(decoded(path)) < -45


@pytest.mark.parametrize("gains", [(1, -1), (1, -0.9), (0, 1), (1, 0)])
def test_channels_do_not_cancel(tmp_path, gains):
    assert worst_click(decoded(save(tmp_path / "a.wav", np.outer(gains, tone())))) < -45


@pytest.mark.parametrize("name", ["a.mp3", "100%d: l'été.WAV"])
def test_the_contents_count_and_not_the_name(tmp_path, name):
    assert worst_click(decoded(save(tmp_path / "a.m4a").rename(tmp_path / name))) < -30


def test_joined_and_cut_off_files_are_played_as_far_as_they_go(tmp_path):
    one, other = save(tmp_path / "1.aac"), save(tmp_path / "2.aac", rate=22_050)
    one.write_bytes(one.read_bytes() + other.read_bytes()[:-50])
    assert len(decoded(one)) / RATE == pytest.approx(2, abs=0.2)


def test_reading_stops_at_the_part_that_is_played(tmp_path, mocker):
    mocker.patch.object(decoder, "LONGEST_SECONDS", 1)
    frames, read = decoder._frames, []
    mocker.patch.object(decoder, "_frames", lambda p: (read.append(f) or f for f in frames(p)))
    assert len(decoded(save(tmp_path / "a.flac", times=20))) == RATE
    assert sum(frame.samples for frame in read) < 1.5 * RATE


def test_a_playlist_opens_nothing_else(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(tmp_path / "other.wav")
    (tmp_path / "a.wav").write_text("ffconcat version 1.0\nfile other.wav\n")
    with pytest.raises(AudioError, match="not a sound file"):
        decoded(tmp_path / "a.wav")


def test_files_are_found_under_the_names_that_people_give_them(tmp_path):
    names = ["Who\u2019s there.M4A", "bell.wav.wav", "Cafe\u0301 .aiff", "tap.m4a", "tap.flac"]
    for name in [*names, "._tap.wav", "notes.txt"]:
        (tmp_path / name).touch()
    found = {name: path.name for name, path in own_files(tmp_path).items()}
    assert found == dict(zip(["whos-there", "bell", "café", "tap"], names, strict=False))
