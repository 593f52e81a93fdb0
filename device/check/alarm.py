"""Stops an endless loop at no cost, where tracing would make a play many times slower."""

from pathlib import Path

from device.library import alarm
from device.library.tracer import Place

SUSPECT_SECONDS = 0.5


class Tripwire(alarm.Alarm):
    """Stands in for a Tracer, but never knows the line. So it only raises a suspicion."""

    def __init__(self, file: Path) -> None:
        super().__init__(SUSPECT_SECONDS)
        self.last = Place(str(file), 0)

    def caller(self) -> Place:
        return self.last
