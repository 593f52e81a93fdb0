"""Which voice says a name. Kokoro is too large for these tests, so a tone stands in for it."""

import threading
from pathlib import Path

import numpy as np
import pytest

from device.audio.children import AudioError, ChildProcesses
from device.audio.files import WarnOnce
from device.audio.voices import rendering
from device.audio.voices.clips import file_name
from device.audio.voices.finder import SpeechFinder
from device.audio.voices.kokoro import mastered
from device.box.loop import LoopPart
from device.settings.values import Settings, SoundSettings
from engine.cues import PreloadSpeech
from engine.narration.filling import name_clip
from sounds import narrator
from tests.support.players import Players

TONE = mastered(np.sin(np.arange(9000) / 9), "plain", rendering.MARK)


def finder(cache, real_time=False, **settings):
    return SpeechFinder(SoundSettings(**settings), cache, ChildProcesses(), WarnOnce(), real_time)


@pytest.fixture
def extra(mocker):
    """The `voice` extra is there, and its child process runs in this one."""
    mocker.patch.object(rendering, "has_extra", return_value=True)
    psutil = mocker.Mock()
    psutil.virtual_memory().available = 2e9
    mocker.patch.dict("sys.modules", psutil=psutil)
    render, run = mocker.Mock(return_value=TONE, psutil=psutil), ChildProcesses.run
    mocker.patch.object(rendering, "narrator", return_value=render)

    def in_process(children, module, arguments, timeout):
        if module == rendering.__name__:
            return rendering.render_names(*arguments)
        return run(children, module, arguments, timeout)

    mocker.patch.object(ChildProcesses, "run", in_process)
    return render


@pytest.mark.parametrize(
    ("written", "file"),
    [("susan", "susan"), ("JOSÉ", "jose"), ("<Ann>", "ann"), ("Ольга", "olga"), ("Hiền", "hien")],
)
def test_a_common_name_ships_however_it_is_written(written, file, tmp_path):
    hushed = name_clip(written)._replace(manner="hushed")
    assert finder(tmp_path).narrator_file(hushed) == narrator.VOICE / f"name-{file}.opus"
    assert finder(tmp_path, voice="system").narrator_file(hushed) is None


def test_each_listed_name_has_a_file_to_itself():
    files = {file_name(name_clip(name)) for name in narrator.common_names()}
    assert len(files) == len(narrator.common_names()) >= 1000
    assert file_name(name_clip("Ly")) not in files  # the consonants of Ali, which is listed


def test_a_spelling_by_sound_is_what_every_voice_says(tmp_path, mocker):
    spellings = {"Aoibh": "Eve"}
    assert (
        finder(tmp_path, spellings=spellings).narrator_file(name_clip("aoibh")).name
        == "name-eve.opus"
    )
    run = mocker.spy(ChildProcesses, "run")
    assert finder(tmp_path, voice="system", spellings=spellings).render(name_clip("Aoibh's"))
    assert run.call_args.args[2][0] == "Eve's."


def test_a_new_name_is_rendered_once_and_kept(extra, tmp_path):
    for _ in range(2):
        assert finder(tmp_path).stored(name_clip("Ysolde"))
    assert [call.args[0].text for call in extra.call_args_list] == ["Ysolde."]


def test_the_box_does_not_wait_for_a_new_name(extra, tmp_path):
    go_on, voices, name = threading.Event(), finder(tmp_path, real_time=True), name_clip("Ysolde")
    extra.side_effect = lambda _: go_on.wait(60) and TONE
    assert voices.stored(name) is None
    assert voices.render(name)
    [learning] = [thread for thread in threading.enumerate() if thread.name == "names"]
    go_on.set()
    learning.join()
    assert voices.narrator_file(name) == Path(tmp_path, "voice", "name-ysolde.opus")


def test_without_memory_the_model_is_never_loaded(extra, tmp_path, caplog):
    extra.psutil.virtual_memory().available = 400e6
    assert finder(tmp_path).narrator_file(name_clip("Ysolde")) is None
    assert not (rendering.narrator.called or caplog.records)


def test_a_failure_is_told_once_and_without_the_name(extra, tmp_path, caplog):
    extra.side_effect = AudioError("no model")
    voices = finder(tmp_path)
    assert [voices.narrator_file(name_clip(name)) for name in ("Ysolde", "Xy")] == [None, None]
    assert (extra.call_count, len(caplog.records)) == (1, 1)
    assert "Ysolde" not in caplog.text


@pytest.mark.parametrize("game", [None, "only-ones-left"])
def test_the_names_alone_are_made_ready_for_the_evening(game):
    later = []

    class Listener(LoopPart):
        def observe(self, now, output):
            if isinstance(output, PreloadSpeech) and not output.soon:
                later.extend(sentence.spoken for sentence in output.sentences)

    Players(game, settings=Settings(names={1: "Ann", 2: "Xy"}), parts=[Listener()])
    assert later == ["Ann.", "Xy."]
