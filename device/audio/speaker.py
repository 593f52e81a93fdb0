"""What the loop asks of anything that makes sound."""

from pathlib import Path
from typing import Protocol

from engine.cues import Audible
from engine.events import Finished, SpeakerChanged


class Speaker(Protocol):
    """Times are the loop's own seconds. A speaker never reads a clock and never blocks."""

    @property
    def deadline(self) -> float:
        """When `poll` next has work to do; infinity if it has none."""

    @property
    def loud_until(self) -> float:
        """The end of the latest sound loud enough to shake the knock sensor."""

    def perform(self, now: float, cue: Audible) -> None: ...

    def poll(self, now: float) -> list[Finished | SpeakerChanged]: ...

    def use_sounds(self, folder: Path | None) -> None:
        """Names the folder of the running game's own sounds."""

    def close(self) -> None: ...
