"""The mix's promises, measured on what `WavSpeaker` writes."""

from math import inf

import numpy as np
import pytest
import soundfile

from device.audio.pcm import hurried
from device.audio.speaker import SilentSpeaker
from device.audio.wav import WavSpeaker
from device.errors import UserError
from device.settings.values import SoundSettings
from engine.cues import Ambience, Cover, Sentence, Sound, Speech, StopSpeech, Volume
from engine.events import PlaybackFinished
from sounds.catalogue import EFFECTS
from sounds.kinds import RATE

TEXT = "The fire has burned low tonight."
LINE = Speech((Sentence(TEXT, TEXT),))


def db(samples):
    return 10 * np.log10(np.mean(samples**2) + 1e-20)


def tone(hertz, seconds=0.5, rate=RATE):
    return 0.3 * np.sin(2 * np.pi * hertz * np.arange(int(seconds * rate)) / rate)


def pitch(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)


@pytest.fixture
def record(tmp_path):
    def record(cues, until, recordings=None, **options):
        path = tmp_path / "mix.wav"
        speaker = WavSpeaker(path, SoundSettings(recordings=recordings), tmp_path, **options)
        for now, cue in cues:
            speaker.perform(now, cue)
        record.events = speaker.poll(until)
        speaker.close()
        return soundfile.read(path)[0]

    return record


@pytest.mark.parametrize("bed", ["hearth", "murmur", "island-7"])
@pytest.mark.parametrize("gain", [1.0, 0.5])
def test_the_voice_stands_above_a_covered_bed(record, bed, gain):
    cues = [(0, Ambience(bed, 0.5)), (0, Cover(True)), (2, Speech(LINE.sentences, gain=gain))]
    voice, under = (record(cues, 5, stems={stem}) for stem in ("voice", "bed"))
    spoken = slice(*np.flatnonzero(voice)[[0, -1]])
    assert db(voice[spoken]) == pytest.approx(-20 + 20 * np.log10(gain), abs=0.6)
    assert db(voice[spoken]) - db(under[spoken]) >= 12


@pytest.mark.parametrize("bed", ["fireside", "island-7", "hum"])
def test_a_bed_that_hides_nothing_goes_far_under_the_voice_and_comes_back(record, bed):
    cues = [(0, Ambience(bed, 0.5)), (2, LINE)]
    voice, under = (record(cues, 10, stems={stem}) for stem in ("voice", "bed"))
    first, last = np.flatnonzero(voice)[[0, -1]]
    assert db(voice[first:last]) - db(under[first:last]) >= 22
    alone = record(cues[:1], 10, stems={"bed"})
    assert db(alone[first:last]) - db(under[first:last]) >= 5
    assert db(under[8 * RATE :]) == pytest.approx(db(alone[8 * RATE :]), abs=0.1)


def test_everything_at_once_stays_under_the_ceiling(record):
    bangs = [(1.1, Sound(name)) for name in ["gunshot", "roar", "drum", *["tap"] * 12]]
    mix = record([(0, Ambience("murmur", 0)), (0, Cover(True)), (1, LINE), *bangs], 4)
    assert -10 < 20 * np.log10(np.abs(mix).max()) <= -1


@pytest.mark.parametrize("apart", [0, 0.03])
def test_a_whole_table_voting_at_once_does_not_lower_the_cover(record, apart):
    covered = [(0, Ambience("hum", 0)), (0, Cover(True))]
    taps = [(1 + seat * apart, Sound("tap")) for seat in range(12)]
    calm, voting = (record(cues, 2, stems={"bed"})[RATE:] for cues in (covered, covered + taps))
    assert db(voting) == pytest.approx(db(calm), abs=0.5)


def test_there_is_no_digital_silence_at_the_lowest_volume(record):
    mix = record([(0, Volume(1))], 3)
    assert all(-80 < db(block) < -60 for block in mix.reshape(-1, 480))


def test_a_shared_layer_goes_on_and_silence_is_reached(record):
    steady = record([(0, Ambience("cover", 0))], 2, stems={"bed"})
    cues = [(0, Ambience("cover", 0)), (1, Cover(True)), (2, Ambience("silence", 0.5))]
    changed = record([*cues, (2, Cover(False))], 3, stems={"bed"})
    assert np.array_equal(steady[: 2 * RATE], changed[: 2 * RATE])
    assert changed[2 * RATE :].any()
    assert not changed[int(2.6 * RATE) :].any()


def test_a_cut_line_is_silent_and_unreported(record):
    voice = record([(0, LINE), (0.5, StopSpeech())], 5, stems={"voice"})
    assert voice.any()
    assert not voice[RATE // 2 :].any()
    assert record.events == []


def test_there_is_one_voice_at_a_time(record):
    alone = record([(0, LINE)], 4, stems={"voice"})
    twice = record([(0, LINE), (1, LINE)], 5, stems={"voice"})
    assert np.array_equal(twice[RATE:], alone)
    assert record.events == [PlaybackFinished()]


def test_unknown_names_are_logged_once_and_skipped(record, caplog):
    record([(0, Ambience("fog")), (0, Sound("yeti")), (0, Sound("yeti", wait=True))], 1)
    assert record.events == [PlaybackFinished()]
    assert len(caplog.records) == 2


@pytest.mark.parametrize(
    ("file", "cue"),
    [
        ("The-Fire-has-burned-low-tonight.FLAC", LINE),
        ("Gunshot.mp3", Sound("gunshot")),
        ("yeti.ogg", Sound("yeti")),
        ("hearth.wav", Ambience("hearth", 0)),
    ],
)
def test_own_recordings_come_first(record, tmp_path, file, cue):
    soundfile.write(tmp_path / file, np.stack([tone(1234, rate=44_100)] * 2, axis=1), 44_100)
    assert pitch(record([(0, cue)], 1, recordings=tmp_path)) == pytest.approx(1234, abs=4)


def test_a_spoilt_recording_gives_way_and_its_text_is_not_logged(record, tmp_path, caplog):
    (tmp_path / "the-fire-has-burned-low-tonight.wav").write_bytes(b"not a sound")
    assert record([(0, LINE)], 3, recordings=tmp_path, stems={"voice"}).any()
    assert "skipped" in caplog.text
    assert "burned" not in caplog.text


@pytest.mark.parametrize("silent", [True, False])
def test_a_loud_waited_sound_is_timed_by_its_length(tmp_path, silent):
    speaker = SilentSpeaker() if silent else WavSpeaker(tmp_path / "a", SoundSettings(), tmp_path)
    speaker.perform(5, Sound("tap"))
    assert (speaker.loud_until, speaker.deadline) == (-inf, inf)
    speaker.perform(5, Sound("gunshot", wait=True))
    end = pytest.approx(5 + EFFECTS["gunshot"].seconds, abs=0.03)
    assert (speaker.loud_until, speaker.deadline) == (end, end)
    assert speaker.poll(speaker.deadline) == [PlaybackFinished()]
    speaker.close()


@pytest.mark.parametrize("speed", [1.5, 40])
def test_hurrying_keeps_the_pitch(speed):
    short = np.frombuffer(hurried((tone(440, 4) * 32767).astype("h").tobytes(), speed), "h")
    assert len(short) / RATE == pytest.approx(4 / speed, abs=0.05)
    assert pitch(short) == pytest.approx(440, abs=12)


def test_a_wav_that_cannot_be_written_is_explained(tmp_path):
    with pytest.raises(UserError, match="choose another place"):
        WavSpeaker(tmp_path / "no" / "mix.wav", SoundSettings(), tmp_path)
