"""Shows what has gone wrong while the box was running."""

from collections.abc import Iterator
from pathlib import Path

from device.doctor.finding import Finding
from device.storage.fault_log import past_faults

MOST_SHOWN = 10
LENGTH_OF_THE_TIME = len("2000-01-01 00:00 ")


def check_log(file: Path) -> Iterator[Finding]:
    """Notes only, since a fault that has been mended stays in the log."""
    lines = past_faults(file)
    if not lines:
        yield Finding("ok", "no fault, and no underrun of the sound, has been logged")
        return
    # Each once, at its latest time, so that a frequent fault hides no rare one.
    latest: dict[str, str] = {}
    for line in reversed(lines):
        latest.setdefault(line[LENGTH_OF_THE_TIME:], line)
    yield Finding("note", f"the latest faults in {file}:")
    for line in reversed(list(latest.values())[:MOST_SHOWN]):
        yield Finding("note", line)
