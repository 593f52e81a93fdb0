"""Live speech by the real pyttsx3, and its cache."""

import os

import pytest

from device.audio.children import ChildProcesses
from device.audio.loader import ClipSource
from device.audio.pacing import time_to_say
from device.audio.voices import finder
from device.audio.voices.clips import plain_text
from device.audio.voices.finder import LiveVoice, SpeechCache, live_voices
from device.doctor.voices import voice_faults
from device.settings.values import SoundSettings
from engine.cues import Sentence

SENTENCE = Sentence("Mind the step.", "Mind the step.")
SYSTEM = live_voices(SoundSettings())[0]
HEADER = "b'RIFF,\\0\\0\\0WAVEfmt \\20\\0\\0\\0\\1\\0\\1\\0\"V\\0\\0D\\xac\\0\\0\\2\\0\\20\\0data'"
FAULTS = {
    "hangs": "import time; time.sleep(60)",
    "writes nothing": "",
    "crashes": "import os; os.kill(os.getpid(), 9)",
    "is cut short": f"import os; os.write(1, {HEADER} + b'\\10\\0\\0\\0zz')",
    "is silent": f"import os; os.write(1, {HEADER} + b'\\10' + bytes(11))",
}


def say(cache, sentence=SENTENCE, **settings):
    sources = ClipSource(SoundSettings(**settings), cache)
    return sources.make(sources.sentence(sentence, 1.0))


@pytest.fixture
def faulty_voice(tmp_path, monkeypatch):
    def make(code):
        tally = f"print(end='x', file=open({str(tmp_path / 'tries')!r}, 'a'), flush=True)\n"
        (tmp_path / "faulty.py").write_text(tally + code)
        monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
        return LiveVoice("faulty", "faulty", 1 if "sleep" in code else 20, "mend it")

    return make


@pytest.mark.parametrize("fault", FAULTS)
def test_a_bad_render_is_retried_then_left_uncached(tmp_path, mocker, faulty_voice, fault):
    faulty = faulty_voice(FAULTS[fault])
    mocker.patch.object(finder, "live_voices", return_value=[faulty, SYSTEM])
    assert say(tmp_path).loudness > 0.05
    assert (tmp_path / "tries").read_text() == "xx"
    assert not SpeechCache(tmp_path).holds(faulty.key, SENTENCE)


def test_with_no_voice_the_time_passes_in_silence(tmp_path, mocker, faulty_voice, caplog):
    mocker.patch.object(finder, "live_voices", return_value=[faulty_voice("")])
    sources = ClipSource(SoundSettings(), tmp_path)
    for _ in range(4):
        clip = sources.make(sources.sentence(SENTENCE, 1.0))
        assert (clip.pcm, clip.seconds) == (b"", time_to_say(SENTENCE))
    assert len(caplog.records) == 1
    assert "step" not in caplog.text


def test_the_cache_is_used_and_mended(tmp_path, mocker):
    renders = mocker.spy(ChildProcesses, "run")
    assert say(tmp_path).pcm == say(tmp_path).pcm
    assert renders.call_count == 1
    (path,) = (tmp_path / "speech").iterdir()
    good = path.read_bytes()
    for count, spoilt in enumerate([b"", good[:-99], good[:900] + b"spoilt" + good[906:]], 2):
        path.write_bytes(spoilt)
        assert say(tmp_path).loudness > 0.05
        assert renders.call_count == count


@pytest.mark.parametrize("code", [28, 30], ids=["full", "read-only"])
def test_it_speaks_when_it_cannot_cache(tmp_path, mocker, code):
    mocker.patch("os.fsync", side_effect=OSError(code, os.strerror(code)))
    assert say(tmp_path).loudness > 0.05
    assert not list((tmp_path / "speech").iterdir())


def test_the_cache_drops_its_oldest(tmp_path):
    cache, sentences = SpeechCache(tmp_path, limit=2500), [Sentence(n, n) for n in "abc"]
    for sentence in sentences:
        cache.write("any", sentence, os.urandom(1000))
        for path in (tmp_path / "speech").iterdir():
            os.utime(path, (0, path.stat().st_mtime - 60))
    assert [cache.holds("any", each) for each in sentences] == [False, True, True]


def test_text_is_only_text():
    assert plain_text("Zoë\0 \x0150S <break time='9s'/>[[h@loU]]\ud800") == (
        "Zoe 50S break time='9s'/ h@loU"
    )


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("<Ann>", "Ann"),
        ("[[Bo]]", "Bo"),
        ("李明", "LiMing"),
        ("Hiền", "Hien"),
        ("Hie\u0302\u0300n", "Hien"),
        ("Ольга", "Olga"),
        ("Νίκος", "Nikos"),
        ("£5 for Zoë", "£5 for Zoe"),
    ],
)
def test_a_name_in_any_script_reaches_the_voice_in_latin_letters(written, said):
    assert plain_text(written) == said


def test_the_doctor_names_each_fault(tmp_path):
    assert voice_faults(SoundSettings(voice="system"), tmp_path) == []
    (tmp_path / "tap.wav").write_text("no sound")
    settings = SoundSettings(voice="piper", piper_model=tmp_path)
    faults = "\n".join(voice_faults(settings, tmp_path / "tap.wav" / "cache"))
    assert all(part in faults for part in ("Piper voice", "Cannot keep"))
