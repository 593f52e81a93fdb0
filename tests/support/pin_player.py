"""Runs the installed `emberbox` command, while a thread works its mock pins with bouncing contacts.

Usage: pin_player.py TRANSCRIPT ARGUMENTS... It knows only the starter pin map and the transcript.
"""

import json
import sys
import threading
import time
from importlib.metadata import entry_points
from pathlib import Path

from gpiozero import Device

PINS = {"1l": 4, "1r": 5, "2l": 6, "2r": 7, "big": 17, "knock": 27}


def bounce(pin, times):
    for _ in range(times):
        pin.drive_low()
        time.sleep(0.0005)
        pin.drive_high()
        time.sleep(0.0005)


def make(word):
    pin = Device.pin_factory.pin(PINS[word])
    if word == "knock":
        for _ in range(3):
            bounce(pin, 10)
            time.sleep(0.18)
        return
    bounce(pin, 3)
    pin.drive_low()
    time.sleep(0.04)
    pin.drive_high()
    bounce(pin, 3)


def play(transcript):
    """Knocks when it can, opens the first door that it manages to, and shoots what comes in."""
    open_question, tried_at, opened, unfinished = None, 0.0, False, ""
    with transcript.open() as lines:
        while True:
            # A reader can see half of a line that crosses a page of the file.
            *whole, unfinished = (unfinished + lines.read()).split("\n")
            for entry in map(json.loads, whole):
                opened |= entry.get("name") == "creak"
                if entry["event"] in ("ask", "answered"):
                    open_question, tried_at = entry, 0.0
            accepts = open_question and open_question.get("accepts")
            resting = accepts and opened and open_question["key"] == "decide"
            if accepts and not resting and time.monotonic() - tried_at > 2:
                tried_at = time.monotonic()
                make("knock" if "knock" in accepts else accepts[0])
            time.sleep(0.005)


if __name__ == "__main__":
    transcript = Path(sys.argv[1])
    transcript.touch()
    threading.Thread(target=play, args=[transcript], daemon=True).start()
    sys.argv = ["emberbox", *sys.argv[2:], "--transcript", str(transcript)]
    sys.exit(entry_points(group="console_scripts")["emberbox"].load()())
