"""The real speaker, on pygame's mixer with SDL's disk driver."""

import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest

from device.audio.children import ChildProcesses
from device.box.sound import NoSoundDevice, SoundSettings, open_speaker
from device.drivers.sdl import pygame
from engine.cues import Ambience, Sentence, Sound, Speech, Volume
from engine.events import PlaybackFinished, SpeakerChanged
from tests.support.waiting import until

LINE = Speech((Sentence("Mind it.", "Mind it."), Sentence("Mind me.", "Mind me.")), lead_in="beat")


class Room:
    def __init__(self, folder):
        self.folder, self.woken, self.speaker = folder, threading.Event(), None
        self.card = folder / "card" / "out.raw"
        self.card.parent.mkdir()

    def open(self, **options):
        self.speaker = open_speaker(SoundSettings(), self.folder, self.woken.set, **options)

    def perform(self, *cues):
        for cue in cues:
            self.speaker.perform(time.monotonic(), cue)

    def wait(self, until=lambda: False):
        """The next events. It polls only when the speaker asks, as the loop does."""
        end = time.monotonic() + 20
        while not (events := self.speaker.poll(time.monotonic())) and not until():
            assert time.monotonic() < end
            self.woken.wait(self.speaker.deadline - time.monotonic())
            self.woken.clear()
        return events

    def heard(self):
        data = self.card.read_bytes()
        return np.frombuffer(data, "h", len(data) // 2).astype(int)


@pytest.fixture
def room(tmp_path, monkeypatch):
    room = Room(tmp_path)
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(room.card))
    yield room
    if room.speaker:
        room.speaker.close()


def playing():
    channels = map(pygame.mixer.Channel, range(pygame.mixer.get_num_channels()))
    return [channel.get_volume() for channel in channels if channel.get_busy()]


@pytest.mark.parametrize("speed", [1.5, 40])
def test_a_line_is_heard_and_the_stream_never_falls_silent(room, speed):
    room.open(speed=speed)
    room.perform(Speech(LINE.sentences))
    assert room.wait() == [PlaybackFinished()]
    room.wait(until=lambda: np.abs(room.heard()).max() > 3000)
    heard = np.trim_zeros(room.heard())
    assert heard[: len(heard) // 480 * 480].reshape(-1, 480).any(axis=1).all()


def test_a_tap_starts_in_the_same_call_at_the_set_volume(room):
    room.open()
    room.perform(Volume(2), Sound("tap"))
    assert playing() == [1.0, pytest.approx(0.1, abs=0.01)]
    room.wait(until=lambda: len(playing()) == 1)
    assert 100 < np.abs(room.heard()).max() < 0.06 * 32768


def test_a_missing_device_is_refused_or_waited_for(room, caplog):
    room.card.parent.rmdir()
    with pytest.raises(NoSoundDevice, match="plug in a speaker"):
        room.open()
    room.open(wait_for_device=True)
    assert room.speaker.poll(0) == [SpeakerChanged(False)]
    room.speaker.perform(0, Sound("tap"))
    for _ in range(3):
        assert room.speaker.poll(room.speaker.deadline) == []
    assert len(caplog.records) == 1
    room.card.parent.mkdir()
    assert room.speaker.poll(room.speaker.deadline) == [SpeakerChanged(True)]


def test_a_pulled_speaker_comes_back_with_its_bed_and_volume(room):
    os.mkfifo(room.card)
    plug = os.open(room.card, os.O_RDONLY | os.O_NONBLOCK)
    room.open()
    room.perform(Volume(2), Ambience("cover", 0), Sound("thaw", wait=True))
    os.close(plug)
    assert room.wait() == [SpeakerChanged(False)]
    room.card.unlink()
    assert room.wait() == [SpeakerChanged(True)]
    room.wait(until=lambda: len(playing()) == 3)
    assert all(0 < volume <= 0.1 for volume in playing()[1:])
    assert room.speaker.poll(time.monotonic() + 60) == []


def test_closing_ends_a_render(room, mocker):
    started = mocker.spy(ChildProcesses, "_start")
    room.open()
    room.perform(LINE)
    until(lambda: started.spy_return_list)
    room.speaker.close()
    assert started.spy_return_list[0].returncode == -9


def test_a_child_does_not_outlive_a_killed_parent(tmp_path):
    (tmp_path / "stuck.py").write_text(
        "import os, time; from device.audio.children import serve\n"
        "serve(lambda: (os.kill(os.getppid(), 9), time.sleep(30)))"
    )
    parent = (
        "from device.audio.children import ChildProcesses as C; c = C(); start = c._start\n"
        "c._start = lambda m: (p := start(m), print(p.pid, flush=True))[0]; c.run('stuck', [], 30)"
    )
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", parent], env=env, capture_output=True, check=False)
    assert done.returncode == -9
    until(lambda: not is_running(int(done.stdout)), seconds=5)


def is_running(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False
