"""What every figure needs: a process to measure, with a sound card, and a row to report."""

import json
import os
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from device.audio.files import read_opus
from device.audio.pcm import WIDTH
from device.drivers.sound.mixer import BUFFER_FRAMES
from sounds.kinds import RATE
from tests.benchmarks.subjects.fingers import HELD
from tests.support.processes import EMBERBOX

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
BUILD = ROOT / "build" / "bench"
PATIENCE = 180
LIKENESS = 0.7


class Row(NamedTuple):
    figure: str
    ours: str
    peer: str = ""
    target: str = ""
    met: bool | None = None


def ms(seconds):
    return f"{seconds * 1000:.{2 if seconds < 0.002 else 1}f} ms"


def p99(values):
    return np.percentile(values, 99)


def spread(values):
    return f"{ms(p99(values))} (median {ms(np.median(values))})"


def samples(path):
    return np.frombuffer(read_opus(path), "i2")


@cache
def card():
    library, pace = BUILD / "card.so", f"-DBYTES_A_SECOND={RATE * WIDTH}"
    command = ["gcc", "-shared", "-fPIC", "-O2", pace, HERE / "card.c", "-o", library, "-ldl"]
    subprocess.run(command, check=True)
    return library


class Subject:
    """A process with mock pins and a sound card. It works in a folder of its own, on the disk."""

    def __init__(self, *command, files=()):
        self._folder = tempfile.TemporaryDirectory(dir=BUILD)
        self.folder = Path(self._folder.name)
        for name, text in dict(files).items():
            (self.folder / name).parent.mkdir(exist_ok=True)
            (self.folder / name).write_text(text)
        environment = os.environ | {
            "GPIOZERO_PIN_FACTORY": "mock",
            "GPIOZERO_MOCK_PIN_CLASS": "mockpwmpin",
            "LD_PRELOAD": str(card()),
            "PYTHONPATH": str(ROOT),
            "SDL_AUDIODRIVER": "disk",
            "SDL_DISKAUDIODELAY": "0",
            "SDL_DISKAUDIOFILE": str(self.folder / "mix"),
        }
        with (self.folder / "log").open("w") as log:
            self.began = time.monotonic()
            self.process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                cwd=self.folder,
                env=environment,
                bufsize=0,
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()
        self._folder.cleanup()

    def lines(self, name):
        path = self.folder / name
        return path.read_text().split("\n")[:-1] if path.exists() else []

    def wait_until(self, find):
        give_up = time.monotonic() + PATIENCE
        while not (found := find()):
            if self.process.poll() is not None or time.monotonic() > give_up:
                raise RuntimeError("\n".join([f"{self.process.args} failed:", *self.lines("log")]))
            time.sleep(0.02)
        return found

    def tap(self, pin):
        self.process.stdin.write(f"{pin}\n".encode())
        time.sleep(HELD)

    def marks(self):
        """The times that the process has noted, by name, since this was last asked."""
        self.process.stdin.write(b"marks\n")
        marks = json.loads(self.wait_until(lambda: self.lines("marks"))[0])
        (self.folder / "marks").unlink()
        return {name: np.array(times) for name, times in marks.items()}

    def mix(self, frames=BUFFER_FRAMES):
        return Recording(self.folder / "mix", frames)


class Box(Subject):
    """`emberbox run`, with fingers on its pins if `probed`, or by another `launcher`."""

    def __init__(self, *words, settings="", files=(), probed=True, table="box", launcher=None):
        probe = (sys.executable, "-m", "tests.benchmarks.subjects.box")
        super().__init__(
            *(launcher or (probe if probed else [EMBERBOX])),
            *("run", "--table", table, "--data", ".", "--config", "settings.toml"),
            *("--transcript", "transcript", "--seed", "1", *words),
            files={"settings.toml": settings, **dict(files)},
        )

    def entries(self, **fields):
        entries = map(json.loads, self.lines("transcript"))
        return [entry for entry in entries if fields.items() <= entry.items()]

    def wait_for(self, **fields):
        return self.wait_until(lambda: self.entries(**fields))[0]


class Bare(Subject):
    """Only pygame's mixer and one gpiozero button. Given a sound, a tap on GPIO 4 plays it."""

    def __init__(self, *sound):
        script = HERE / "subjects" / "bare.py"
        super().__init__(sys.executable, "-P", script, str(RATE), str(BUFFER_FRAMES), *sound)

    def ready_at(self):
        return float(self.wait_until(lambda: self.lines("ready"))[0])


class Recording:
    def __init__(self, path, frames):
        block = np.dtype([("at", "f8"), ("samples", "i2", frames)])
        blocks = np.fromfile(path, block, path.stat().st_size // block.itemsize)
        self.times, self._samples = blocks["at"], blocks["samples"].ravel()
        self._frames = frames

    def start_of(self, sound, after, within):
        """When the mixer handed over the block with which this sound begins."""
        # Its opening is enough, and is over before anything else can start.
        energy = np.cumsum(sound[: RATE // 2].astype(float) ** 2)
        opening = sound[: np.searchsorted(energy, 0.9 * energy[-1])].astype(float)
        blocks = range(*np.searchsorted(self.times, [after, after + within]))
        heard = {n: self._samples[n * self._frames :][: len(opening)] for n in blocks}
        match = {n: each @ opening[: len(each)] for n, each in heard.items()}
        best = max(match, key=match.get)
        if match[best] <= LIKENESS * np.linalg.norm(heard[best]) * np.linalg.norm(opening):
            raise RuntimeError(f"a sound was not in the mix within {within} s of its cause")
        return self.times[best]
