import ctypes
import os
import weakref
from contextlib import closing

import numpy as np
import pytest

from device.drivers.sdl import loaded_sdl, pygame
from device.drivers.sound import mixer
from device.drivers.sound.mixer import MixerOutput
from device.drivers.system import pi as pi_model
from tests.support.waiting import until


@pytest.fixture
def open_mixer(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    opened = []
    yield lambda: opened.append(MixerOutput(None)) or opened[-1]
    for output in opened:
        output.close()


@pytest.mark.parametrize(
    ("which", "capture", "works"), [(0, 0, True), (0, 1, True), (3, 1, True), (2, 0, False)]
)
def test_only_the_loss_of_the_open_device_is_a_fault(open_mixer, which, capture, works):
    output = open_mixer()
    # Pushed as SDL itself does, so that pygame's reading of the event is tried too.
    event = (ctypes.c_uint32 * 14)(pygame.AUDIODEVICEREMOVED, 0, which, capture)
    assert loaded_sdl().SDL_PushEvent(event) == 1
    assert output.is_working(0) == works


@pytest.mark.parametrize(
    ("model", "frames"),
    [
        ("Raspberry Pi Zero 2 W Rev 1.0", 2048),
        ("Raspberry Pi 3 Model A Plus Rev 1.0", 2048),
        ("Raspberry Pi 400 Rev 1.1", 512),
        ("Raspberry Pi Compute Module 4 Rev 1.0", 512),
        ("Raspberry Pi 5 Model B Rev 1.0", 512),
        ("Apple MacBook Air", 512),
    ],
)
def test_a_slow_pi_gets_a_larger_buffer(open_mixer, model, frames, tmp_path, mocker):
    mocker.patch.object(pi_model, "MODEL", tmp_path / "model")
    pi_model.MODEL.write_text(f"{model}\0")
    init = mocker.spy(pygame.mixer, "init")
    assert open_mixer().fault is None
    assert init.call_args.args[3] == frames


def test_each_restart_of_our_own_stream_is_an_underrun(open_mixer, tmp_path, monkeypatch, caplog):
    def stream(card, owner, state, started):
        (folder := tmp_path / f"card{card}/pcm0p/sub0").mkdir(parents=True, exist_ok=True)
        text = f"state: {state}\nowner_pid   : {owner}\ntrigger_time: {started}.000000000\n-----\n"
        (folder / "status").write_text(text)

    monkeypatch.setattr(mixer, "CARDS", tmp_path)
    stream(0, 1, "RUNNING", 0)
    stream(1, os.getpid(), "PREPARED", 0)
    output = open_mixer()
    states = [("PREPARED", 0), ("RUNNING", 1), ("RUNNING", 1), ("XRUN", 2), ("RUNNING", 3)]
    for now, (state, started) in enumerate([*states, ("RUNNING", 3), ("RUNNING", 6)]):
        stream(0, 1, "RUNNING", now)
        stream(1, os.getpid(), state, started)
        assert output.is_working(now)
    output.close()
    assert [record.args for record in caplog.records] == [("1",), ("2",)]


def test_a_sound_that_ends_is_not_freed_on_the_mixing_thread(open_mixer):
    output = open_mixer()
    output.play("bed", bytes(48_000), 1.0)
    channel = pygame.mixer.Channel(0)
    sound = weakref.ref(channel.get_sound())
    until(lambda: channel.get_sound() is None)
    assert sound() is not None
    output.play("bed", bytes(48_000), 1.0)
    assert sound() is None


def test_a_long_loop_is_played_in_pieces_with_no_gap(monkeypatch, tmp_path):
    card, ramp = tmp_path / "card", np.arange(1, 30_001, dtype="h")
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(card))
    monkeypatch.setattr(mixer, "PIECE_SECONDS", 0.3)
    with closing(MixerOutput(None)) as output:
        track = output.play("bed", ramp.tobytes(), 1.0, loops=True)
        until(lambda: track.top_up() or card.stat().st_size > 5 * ramp.nbytes // 2)
        track.stop()
        assert not pygame.mixer.get_busy()
    heard = np.trim_zeros(np.fromfile(card, "h"))
    assert len(heard) > len(ramp)
    assert np.array_equal(heard, np.resize(ramp, len(heard)))
