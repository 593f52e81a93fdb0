"""The real process on the real clock: how it starts, and how it leaves."""

import json
import os
import signal
import socket
import sys
from pathlib import Path

import numpy as np
import pytest

from device.box.lights import blink_code
from device.storage.store import Store
from sounds.kinds import RATE
from tests.device.check.planted import plant
from tests.support.processes import Process
from tests.support.waiting import until

MOCK_BOX = {"GPIOZERO_PIN_FACTORY": "mock", "SDL_AUDIODRIVER": "dummy"}
BYTES_A_SECOND = RATE * 2  # 16-bit mono
HORROR = ("--game", "only-ones-left", "--players", "2")
# Runs the command, then prints the history of the two lights' pins and the glow's.
WATCHING_PINS = """
import json, sys
from gpiozero import Device
from device.cli import main
status = main()
print(json.dumps([[s.state for s in Device.pin_factory.pin(n).states] for n in (22, 23, 12)]))
sys.exit(status)
"""
# Leaves a file beside the transcript once the sound device is tried again after a blink.
NOTING_RETRIES = """
import sys
from gpiozero import Device
from device.drivers.sdl import pygame
def init(*arguments, real=pygame.mixer.init, **options):
    try:
        real(*arguments, **options)
    finally:
        if Device.pin_factory and 1 in [s.state for s in Device.pin_factory.pin(12).states]:
            open(sys.argv[-1] + ".retried", "w").close()
pygame.mixer.init = init
"""


def watched(folder, *words, env=MOCK_BOX, script=WATCHING_PINS):
    return Process(
        folder, "--table", "box", *words, env=env, command=[sys.executable, "-c", script]
    )


def in_session(leader):
    stats = (stat.read_text() for stat in Path("/proc").glob("[0-9]*/stat") if stat.exists())
    fields = [stat.rpartition(")")[2].split() for stat in stats]
    return [each for each in fields if int(each[3]) == leader and each[0] != "Z"]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_a_signal_leaves_it_saved_and_dark_with_no_child(number, tmp_path):
    with Process(tmp_path, "--table", "terminal", *HORROR, "--speed", "200") as setting_up:
        setting_up.type("big big")
        setting_up.wait_for(key="setup.pen", event="answered")
    (tmp_path / "settings.toml").write_text('[sound]\nvoice = "system"')
    with watched(
        tmp_path, "--resume", "--speed", "4", "--config", tmp_path / "settings.toml"
    ) as box:
        box.wait_for(text="Steady is heads.")
        box.child.send_signal(number)
        assert box.finish() == 0
        assert not in_session(box.child.pid)
    assert box.err == ""
    for history in json.loads(box.out):
        assert any(history)
        assert not history[-1]
    [(save, _)] = Store(tmp_path / "saves.sqlite").unfinished()
    assert len(save.answers) == 2


def test_the_box_never_falls_back_to_mock_pins(tmp_path, monkeypatch):
    if Path("/dev/gpiochip0").exists():
        pytest.skip("this machine has pins")
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    with Process(tmp_path, "--table", "box") as box:
        assert box.finish() == 2
    assert "--table window" in box.err
    assert box.err.count("\n") == 1


def test_too_many_players_for_the_box_get_one_line(tmp_path):
    with watched(tmp_path, "--game", "ballot", "--players", "6") as box:
        assert box.finish() == 2
    assert box.err.startswith("emberbox: this box has 5 seats, too few for 6 players")


def test_with_bad_settings_it_tells_the_room_and_exits_so_as_not_to_be_restarted(tmp_path):
    (tmp_path / "bad.toml").write_text("[sound]\nvolum = 3")
    with watched(tmp_path, "--config", tmp_path / "bad.toml", "--speed", "4") as box:
        assert box.finish() == 2
    assert "mistake in my settings" in box.entries[0]["text"]
    assert box.err.count("\n") == 1
    assert {0, 1} <= set(json.loads(box.out)[2])


def test_with_no_sound_device_it_blinks_and_waits_and_is_ready_when_one_appears(tmp_path):
    speaker = tmp_path / "later" / "mix.raw"
    env = MOCK_BOX | {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(speaker)}
    with watched(tmp_path, env=env, script=NOTING_RETRIES + WATCHING_PINS) as box:
        box.wait_for(event="paused")
        until(Path(f"{box.transcript}.retried").exists)
        box.read()
        assert [entry["event"] for entry in box.entries] == ["paused"]
        speaker.parent.mkdir()
        box.wait_for(name="ready")
        box.child.terminate()
        assert box.finish() == 0
    assert box.err.count("sound device cannot be opened") == 1
    assert 1 in json.loads(box.out)[2]


@pytest.mark.parametrize("blinks", [2, 3, 4])
def test_a_blink_code_can_be_counted(blinks):
    levels = "".join(str(int(blink_code(blinks, n / 20))) for n in range(400))
    groups = [group for group in levels.split("0" * 30)[:-1] if "1" in group]
    assert {group.count("11111") for group in groups} == {blinks}


def test_the_ready_sound_obeys_the_saved_volume(tmp_path):
    peaks = []
    for step in (2, 10):
        Store(tmp_path / "saves.sqlite").set_preference("volume", {"step": step, "setting": 7})
        mix = tmp_path / f"{step}.raw"
        env = MOCK_BOX | {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(mix)}
        with watched(tmp_path, env=env) as box:
            box.wait_for(name="ready")
            heard_out = mix.stat().st_size + BYTES_A_SECOND
            until(lambda mix=mix, size=heard_out: mix.stat().st_size >= size)
        peaks.append(np.abs(np.fromfile(mix, np.int16)).max())
    assert 30 < peaks[0] < peaks[1] / 5


def test_a_jump_of_the_wall_clock_does_not_change_the_minute(tmp_path):
    jumping = """
import itertools, sys, time
hours, true_time = itertools.count(), time.time
time.time = lambda: true_time() + 3600 * next(hours)
time.time_ns = lambda: int(time.time() * 1e9)
from device.cli import main
sys.exit(main())
"""
    words = ("--table", "terminal", *HORROR, "--speed", "40")
    with Process(tmp_path, *words, command=[sys.executable, "-c", jumping]) as box:
        box.type("big big big big")
        began = box.wait_for(key="silence", event="ask")["t"]
        assert 60 <= box.wait_for(key="silence", event="answered")["t"] - began + 0.002 < 3600


def test_garbage_is_collected_again_once_it_has_started(tmp_path):
    file = plant(tmp_path, top="import gc", second='print("collecting:", gc.isenabled())')
    with Process(tmp_path, "--table", "terminal", "--game", file, "--speed", "50") as box:
        box.wait_for(event="ask", key="ask")
        box.type("big")
        until(lambda: "collecting" in box.err)
    assert "collecting: True" in box.err


def test_systemd_hears_that_it_is_ready_alive_and_stopping(tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        name = f"emberbox-test-{os.getpid()}"
        systemd.bind(f"\0{name}")
        systemd.settimeout(60)
        env = MOCK_BOX | {"NOTIFY_SOCKET": f"@{name}", "WATCHDOG_USEC": "400000"}
        with watched(tmp_path, env=env) as box:
            assert [systemd.recv(99) for _ in range(4)] == [b"READY=1", *[b"WATCHDOG=1"] * 3]
            box.child.terminate()
            while (message := systemd.recv(99)) == b"WATCHDOG=1":
                pass
    assert message == b"STOPPING=1"
