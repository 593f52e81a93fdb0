"""Run by systemd/card.sh, for the doctor's report, with: full | beside-the-box"""

import sys
from collections.abc import Iterator
from pathlib import Path

from device.doctor import Finding
from device.doctor.checks import examine, print_report
from device.storage.paths import find_paths

SOUND_CARDS = Path("/proc/asound")


def main(task: str) -> None:
    paths = find_paths()
    if task == "full":
        print_report(examine(paths))
    else:
        in_use = Finding("note", "in use by the box: to have them checked, delete this file")
        busy = dict.fromkeys(("pins", "expanders", "gamepads"), (in_use,))
        print_report(examine(paths, speaker=_speaker_in_use(), **busy))


def _speaker_in_use() -> Iterator[Finding]:
    streams = SOUND_CARDS.glob("card*/pcm*p/sub*/status")
    if any("state:" in status.read_text() for status in streams):
        yield Finding("ok", "the box is playing through it")
    else:
        remedy = "plug it in, or name another in sound.txt"
        yield Finding("FAULT", f"the box cannot open its speaker: {remedy}")


if __name__ == "__main__":
    main(*sys.argv[1:])
