import pytest

from device.audio.files import read_opus
from device.audio.loader import ClipSource
from device.audio.pacing import AFTER_LINE, clips_of, time_to_say
from device.audio.pcm import seconds_of
from device.commands.make_voice import shipped_files
from device.settings.values import SoundSettings
from engine.cues import Sentence
from engine.narration.narrator import Narrator
from engine.narration.script import read_script, saying
from sounds.narrator import VOICE


def paced(folder):
    script = read_script({"line": "{who:players} stand up. Look.", "voice": {"pause": 2}})
    speech = Narrator({1: "Ann", 2: "Bob"}).speech(saying(script.line("line"), {"who": [1, 2, 4]}))
    sources = ClipSource(SoundSettings(recordings=folder), folder)
    return list(clips_of(speech.sentences, sources.is_recorded))


def test_clips_run_on_within_a_sentence_and_the_game_sets_the_pause_after_it(tmp_path):
    clips = paced(tmp_path)
    texts = ["Ann,", "Bob", "and", "player 4", "stand up.", "Look."]
    assert [clip.sentence.text for clip in clips] == texts
    assert 0 < clips[0].pause < AFTER_LINE
    assert [clip.pause for clip in clips[1:]] == [0, 0, 0, 2, AFTER_LINE]


def test_a_recording_of_the_whole_sentence_keeps_it_whole(tmp_path):
    (tmp_path / "ann-bob-and-player-4-stand-up.wav").touch()
    texts = [clip.sentence.text for clip in paced(tmp_path)]
    assert texts == ["Ann, Bob and player 4 stand up.", "Look."]


def test_the_estimate_is_true_to_the_narrator():
    files = shipped_files()
    for manner in ("plain", "hushed"):
        said = [name for name in files if files[name].manner == manner and name[:5] != "name-"]
        some = [name for name in sorted(said)[:: len(said) // 60] if (VOICE / name).exists()]
        estimate = sum(time_to_say(Sentence("", *files[name])) for name in some)
        seconds = sum(seconds_of(read_opus(VOICE / name)) for name in some)
        assert 0 < estimate == pytest.approx(seconds, rel=0.15), manner


def test_hushed_is_quieter():
    lines = [Sentence("Hush.", "Hush.", manner) for manner in ("plain", "hushed")]
    plain, hushed = clips_of(lines, lambda _: False)
    assert (plain.gain, hushed.gain) == pytest.approx((1, 0.71), abs=0.01)
