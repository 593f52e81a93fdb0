"""Counts the times that the sound card ran out of samples, which is heard as a click or a gap.

SDL recovers from an underrun without telling anybody. But that restarts the stream, and Linux shows
when each stream last started. Nothing is counted behind a sound server or on another system.
"""

import logging
import os
from contextlib import suppress
from pathlib import Path

from device.storage.fault_log import Public

log = logging.getLogger(__name__)

CARDS = Path("/proc/asound")
LOOK_EVERY = 1.0
# Logged on the way as well as at the end, since an evening may end with a pulled plug.
MILESTONES = (1, 10, 100, 1000)


class Underruns:
    """Make it once the card is open. Several between two looks count as one."""

    def __init__(self) -> None:
        self.count = 0
        streams = CARDS.glob("card*/pcm*p/sub*/status")
        ours = (file for file in streams if _read(file).get("owner_pid") == str(os.getpid()))
        self._file = next(ours, None)
        self._started: str | None = None
        self._due = 0.0

    def look(self, now: float) -> None:
        if self._file is None or now < self._due:
            return
        self._due = now + LOOK_EVERY
        status = _read(self._file)
        if status.get("state") != "RUNNING":
            return
        before, self._started = self._started, status["trigger_time"]
        if before not in (None, self._started):
            self.count += 1
            if self.count in MILESTONES:
                self._report()

    def close(self) -> None:
        if self.count and self.count not in MILESTONES:
            self._report()

    def _report(self) -> None:
        log.warning(
            "the sound broke up (underruns so far: %s): stop other programs, and check the power",
            Public(self.count),
        )


def _read(file: Path) -> dict[str, str]:
    with suppress(OSError):
        rows = (line.partition(":") for line in file.read_text().splitlines())
        return {name.strip(): value.strip() for name, _, value in rows}
    return {}
