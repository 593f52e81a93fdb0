"""What a game of ten times as many answers costs, under a cap on memory."""

import resource
import subprocess
import sys
import tempfile

from tests.benchmarks.recordings import CAP
from tests.benchmarks.rig import BUILD, ROOT, Row

# All in one scene, which is the worst case: a save holds every answer since its scene began.
PLAY = """
import re, sys, time
from pathlib import Path
from device.simulators.bots import Bots
from device.storage.store import Store
from tests.support.parlour import parlour

async def asking(table, said):
    for _ in range(int(sys.argv[1])):
        await table.yes_no("first")

table = parlour(asking, store=Store(Path(sys.argv[2], "saves.sqlite")))
del table.loop.parts[-2:]  # The test's own notes would keep every save.
began = time.monotonic()
Bots(0).play(table)
assert table.evening.closed == "done"
peak = int(re.search(r"VmHWM:\\s+(\\d+)", Path("/proc/self/status").read_text())[1])
print(time.monotonic() - began, peak * 1024 / 1e6)
"""
USUAL = 100


def answers():
    (usual_seconds, usual_mb), (seconds, megabytes) = play(USUAL), play(10 * USUAL)
    yield Row(
        f"A game of {10 * USUAL:,} answers, each saved",
        f"{seconds:.2f} s, {megabytes:.0f} MB",
        f"a tenth as many: {usual_seconds:.2f} s, {usual_mb:.0f} MB",
        "1.5 times as long an answer, under 256 MB",
        seconds / 10 <= 1.5 * usual_seconds and megabytes * 1e6 <= CAP,
    )


def play(count):
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        out = subprocess.check_output(
            [sys.executable, "-c", PLAY, str(count), folder],
            cwd=ROOT,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP)),
        )
    return map(float, out.split())
