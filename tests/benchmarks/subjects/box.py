"""The real command, with fingers on its pins, and a note of the time at three places."""

import sys

from device.box.transcript import TranscriptFile
from device.cli import main
from device.sensing.gestures import Gestures
from engine.scenes.questions import ChoiceQuestion, YesNoQuestion
from tests.benchmarks.subjects import fingers


def mark_calls(owner, method, name):
    original = getattr(owner, method)

    def marked(self, *arguments):
        fingers.mark(name(*arguments))
        return original(self, *arguments)

    setattr(owner, method, marked)


mark_calls(Gestures, "edge", lambda _: "raw")
for question in (ChoiceQuestion, YesNoQuestion):
    mark_calls(question, "take", lambda *_: "debounced")
mark_calls(TranscriptFile, "write", lambda entry: entry["event"])
fingers.start(fingers.drive_mock_pin)
sys.exit(main())
