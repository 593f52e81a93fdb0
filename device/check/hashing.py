"""Plays a game in fresh processes, since Python orders a set of strings anew at each start."""

import ast
import json
import os
import subprocess
import sys
from pathlib import Path

from device.check.company import tidy_company
from device.check.faults import Fault
from device.check.mishaps import first_play
from device.check.subject import Subject
from device.library.tracer import Place

HASH_SEEDS = (1, 2, 3, 4)
PLAYS = 4
# A set, the difference or meeting of two dicts' keys, or a hash.
MAY_DEPEND_ON_HASHES = r"set\(|\bhash\(|\.(keys|items)\(\) [-&|^]"


def order_faults(subject: Subject) -> list[Fault]:
    displays = (isinstance(node, ast.Set | ast.SetComp) for _, node in subject.nodes())
    if not (any(displays) or subject.mentions(MAY_DEPEND_ON_HASHES)):
        return []
    command = [sys.executable, "-m", __name__, str(subject.file)]
    children = [
        subprocess.Popen(
            command,
            env=os.environ | {"PYTHONHASHSEED": str(seed)},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        for seed in HASH_SEEDS
    ]
    first, *others = (json.loads(child.communicate()[0] or "[]") for child in children)
    for other in others:
        for ours, theirs in zip(first, other, strict=False):
            if ours == theirs:
                continue
            text = f"of two plays with a restart between, one has {ours[1]} and one {theirs[1]}"
            remedy = "a set's order changes at each start, so use sorted() or a list"
            return [Fault("differs on resume", Place(*ours[0]), f"{text}: {remedy}")]
    return []


if __name__ == "__main__":
    subject = Subject(Path(sys.argv[1]))
    fewest, most = subject.game.players
    companies = (tidy_company(subject.game, min(most, fewest + n % 2), n) for n in range(PLAYS))
    trials = (first_play(subject, company, traced=True)[0] for company in companies)
    heard = (one for trial in trials for passage in trial.passages for one in passage.heard)
    print(json.dumps([(one.place, one.what, repr((one.detail, one.private))) for one in heard]))
