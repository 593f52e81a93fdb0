"""The real command as a Zero 2 W would run it, with a note of when each tap's sound is started."""

import sys
from pathlib import Path

from device.audio.mix import Mix
from device.cli import main
from device.drivers.system import pi
from engine.scenes.questions import TAP
from tests.benchmarks.subjects import fingers

perform = Mix.perform


def marked(self, now, cue):
    perform(self, now, cue)
    if cue == TAP:
        fingers.mark("tap")


Mix.perform = marked
pi.MODEL = Path("model").absolute()
# Otherwise the relay and the other children would run at full speed.
sys.executable = str(Path("python").absolute())
Path(sys.executable).chmod(0o755)
fingers.start(fingers.drive_mock_pin)
sys.exit(main())
