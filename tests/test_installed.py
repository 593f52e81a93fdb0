"""The box as a user gets it: installed, with the real pins driver, mixer and voices."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy.signal import oaconvolve

from device.audio.children import ChildProcesses
from device.audio.files import WarnOnce, read_opus
from device.audio.pcm import hurried
from device.audio.voices.finder import SpeechFinder
from device.settings.values import SoundSettings
from engine.cues import Sentence
from sounds.kinds import clip_path

ROOT = Path(__file__).parents[1]
SPEED = 40
SENTENCES = ["They hunt by ear, so whisper.", "The gate squeaks.", "You have lived."]


def run(*command, **options):
    return subprocess.run(command, check=True, timeout=280, **options)


def likeness(pcm, recording):
    """How well the clip's loudest 20 ms match anything in the recording, from 0 to 1."""
    clip, size = np.frombuffer(pcm, np.int16).astype(float), 960
    start = int(np.argmax(oaconvolve(clip**2, np.ones(size), "valid")))
    piece = clip[start : start + size]
    energy = np.maximum(oaconvolve(recording**2, np.ones(size), "valid"), size * 100.0**2)
    return np.max(oaconvolve(recording, piece[::-1], "valid") / np.sqrt(energy * (piece @ piece)))


@pytest.mark.parametrize(("source", "voice"), [("wheel", "system"), ("git", "narrator")])
def test_an_installed_box_plays_to_its_ending_and_is_heard(source, voice, tmp_path):
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT)
        [package] = tmp_path.glob("*.whl")
    elif not (ROOT / ".git").exists():
        pytest.skip("this copy is not a git checkout")
    python = tmp_path / "venv" / "bin" / "python"
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    run(sys.executable, "-m", "pip", "--python", python, "install", "-q", "--no-compile", package)
    # The page holds a library that only the build fetches.
    run(python, "-I", "-c", "from device.phones.relay.site import page; page()")

    (tmp_path / "settings.toml").write_text(f'[sound]\nvoice = "{voice}"\n')
    surroundings = {
        "GPIOZERO_PIN_FACTORY": "mock",
        "SDL_AUDIODRIVER": "disk",
        "SDL_DISKAUDIOFILE": "mix.raw",
        "PATH": os.environ["PATH"],
        "HOME": str(tmp_path),
    }
    run(
        *(python, "-I", ROOT / "tests" / "support" / "pin_player.py", "transcript.jsonl", "run"),
        *f"--table box --game only-ones-left --players 2 --speed {SPEED}".split(),
        *("--config", "settings.toml", "--data", "data"),
        cwd=tmp_path,
        env=surroundings,
    )

    entries = [
        json.loads(line) for line in (tmp_path / "transcript.jsonl").read_text().splitlines()
    ]
    assert entries[-1]["record"]["outcome"] == "dawn"
    assert any(entry.get("text", "").startswith("I felt that") for entry in entries)
    assert any((tmp_path / "data" / "cache").glob("**/*.*")) == (voice == "system")

    recording = np.fromfile(tmp_path / "mix.raw", np.int16).astype(float)
    children = ChildProcesses()
    voices = SpeechFinder(
        SoundSettings(voice=voice), tmp_path / "data" / "cache", children, WarnOnce()
    )
    said = [hurried(voices.stored(Sentence(s, s, "hushed")), SPEED) for s in SENTENCES]
    # A sentence lasts some 50 ms at this speed, so the next may begin before one has been mixed.
    assert max(likeness(pcm, recording) for pcm in said) > 0.9
    assert likeness(hurried(read_opus(clip_path("coins-1")), SPEED), recording) > 0.8
    assert likeness(read_opus(clip_path("ship")), recording) < 0.8
