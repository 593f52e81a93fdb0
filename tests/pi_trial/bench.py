"""What every stage of the trial needs: its folders, commands and checks."""

import os
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).parent
PROJECT = HERE.parents[1]
WORK = Path(os.environ.get("EMBERBOX_TRIAL", "/var/tmp/emberbox-trial"))
failures = []


def check(what, passed, detail=""):
    print("ok:" if passed else "FAILED:", what, flush=True)
    if not passed:
        failures.append(what)
        print(detail, flush=True)
    return passed


def figure(text):
    print("figure:", text, flush=True)


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


def need(*parts):
    """Each is built once, and kept. Delete the folder to start afresh."""
    WORK.mkdir(parents=True, exist_ok=True)
    run("flock", WORK / "roots.lock", HERE / "roots.sh", *parts, cwd=WORK)


def fresh(name):
    folder = WORK / "runs" / name
    run("rm", "-rf", "--one-file-system", folder)
    folder.mkdir(parents=True)
    return folder


def soon(condition, seconds, every=0.05):
    """The condition's first true value, or None."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            return None
        time.sleep(every)
    return value
