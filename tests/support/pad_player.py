"""Runs the real command at TABLE in FOLDER, while a thread taps, squeezes and holds a gamepad."""

import os
import signal
import sys
import threading
from pathlib import Path

from device.audio.speaker import SilentSpeaker
from device.box import hardware as box
from device.cli import main
from tests.support.pads import VirtualPad
from tests.support.waiting import until

table, folder = sys.argv[1], Path(sys.argv[2])
transcript = folder / "transcript"


def hold_until(event, *buttons):
    for button in buttons:
        pad.set(button, True)
    until(lambda: transcript.exists() and f'"{event}"' in transcript.read_text())
    for button in buttons:
        pad.set(button, False)


def play():
    hold_until("ask")
    pad.set("left", True)
    pad.set("left", False)
    hold_until("answered")
    hold_until("paused", "left", "right")
    hold_until("resumed", "left")
    os.kill(os.getpid(), signal.SIGTERM)


# A box would wait for a speaker, and rendering a voice is slow.
box.open_speaker = lambda *_: SilentSpeaker(40)
pad = VirtualPad()
pad.plug()
threading.Thread(target=play, daemon=True).start()
sys.argv[1:] = [
    *("run", "--table", table, "--speed", "40", "--data", str(folder)),
    *("--config", str(folder / "settings.toml"), "--transcript", str(transcript)),
]
sys.exit(main())
