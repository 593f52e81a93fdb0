"""Plants faults in the engine with mutmut, and lists those that no test notices.

`make mutants` runs every part, and `make mutants ARGS=lobby` runs one.
`make mutants ARGS='hosting --only presses.py'` runs one file of it.
`make mutants ARGS='lobby --sample 200 --seed 1'` runs a random sample of its mutants.
"""

import argparse
import ast
import json
import os
import random
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
COPY = ROOT / "build" / "mutation"
MUTMUT = Path(sys.executable).with_name("mutmut")
NOTICED = ("killed", "timeout")
MOST_CPU_SECONDS = 1.0
# For each part, its files under engine/ and the tests under tests/engine/ that must notice.
PARTS = {
    "hosting": (["hosting/*.py"], ["hosting", "lobby", "scenes"]),
    "lobby": (["lobby/*.py"], ["lobby", "hosting"]),
    "roster": (
        ["hosting/roster.py", "hosting/handover.py", "hosting/calling.py", "narration/names.py"],
        ["lobby", "hosting", "narration/test_names.py"],
    ),
    "secrecy": (["scenes/verbs.py", "scenes/votes.py"], ["scenes", "hosting"]),
}


def pytest_runtest_setup():
    """Fails a test that a mutant has sent into a loop. mutmut's own limit is on the wall clock,
    so on a busy machine it would count a slow survivor as caught."""
    signal.signal(signal.SIGVTALRM, lambda *_: pytest.fail("an endless loop"))
    signal.setitimer(signal.ITIMER_VIRTUAL, MOST_CPU_SECONDS)


def pytest_runtest_teardown():
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def without_property_decorators(source):
    """mutmut skips decorated functions, so each `@property` becomes a call after its method."""
    lines = source.splitlines(keepends=True)
    for node in ast.walk(ast.parse(source)):
        for decorator in getattr(node, "decorator_list", ()):
            if ast.unparse(decorator) == "property":
                lines[decorator.lineno - 1] = "\n"
                lines[node.end_lineno - 1] += f"    {node.name} = property({node.name})\n"
    return "".join(lines)


def copy_project(files, tests):
    """Only these files are rewritten, so the rest of the engine runs at its usual speed."""
    shutil.rmtree(COPY, ignore_errors=True)
    for folder in ("engine", "tests"):
        shutil.copytree(ROOT / folder, COPY / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in files:
        (COPY / file).write_text(without_property_decorators((ROOT / file).read_text()))
    heading = "[tool.mutmut]\n"
    chosen = f"only_mutate = {json.dumps(files)}\n"
    chosen += f"pytest_add_cli_args_test_selection = {json.dumps(tests)}\n"
    settings = (ROOT / "pyproject.toml").read_text().replace(heading, heading + chosen)
    (COPY / "pyproject.toml").write_text(settings)


def mutmut(*arguments):
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "EMBERBOX_DATA": str(COPY)}
    done = subprocess.run(
        [MUTMUT, *arguments], cwd=COPY, env=environment, capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(done.stdout[-4000:] + done.stderr)
    return done.stdout


def random_mutants(files, sample, seed):
    from mutmut.mutation.file_mutation import mutate_file_contents

    names = [
        f"{file.removesuffix('.py').replace('/', '.')}.{name}"
        for file in files
        for name in mutate_file_contents(file, (COPY / file).read_text()).mutant_names
    ]
    print(f"There are {len(names)} to take the sample from.", flush=True)
    return random.Random(seed).sample(names, min(sample, len(names)))


def run_part(files, tests, arguments):
    """Prints each mutant that no test noticed, and returns the score."""
    os.chdir(ROOT)
    copy_project(files, tests)
    os.chdir(COPY)  # mutmut reads its settings from the current folder.
    chosen = random_mutants(files, arguments.sample, arguments.seed) if arguments.sample else []
    mutmut("run", "--max-children", str(arguments.jobs), *chosen)
    results = [line.strip().split(": ") for line in mutmut("results", "--all", "true").splitlines()]
    results = [(name, verdict) for name, verdict in results if name in chosen or not chosen]

    from mutmut.mutation.diff_apply import get_diff_for_mutant

    survivors = [name for name, verdict in results if verdict not in NOTICED]
    for name in survivors:
        changes = get_diff_for_mutant(name).splitlines()[2:]
        print(name, *(line for line in changes if line[:1] in "+-" and line), sep="\n")
    killed = len(results) - len(survivors)
    return f"{killed}/{len(results)} killed ({killed / len(results):.1%})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--only", default="*", metavar="FILE", help="a file's name, or a pattern")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--sample", type=int, metavar="N", help="only so many of each part")
    parser.add_argument("--seed", type=int, default=1, help="chooses the sample")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)!r}: choose from {', '.join(PARTS)}")

    scores = []
    for part in arguments.parts or PARTS:
        patterns, folders = PARTS[part]
        paths = sorted(path for pattern in patterns for path in (ROOT / "engine").glob(pattern))
        if files := [str(path.relative_to(ROOT)) for path in paths if path.match(arguments.only)]:
            print(f"Running the mutants of {part}. This takes some minutes.", flush=True)
            tests = [f"tests/engine/{folder}" for folder in folders]
            scores.append(f"{part}: {run_part(files, tests, arguments)}")
    if not scores:
        parser.error(f"no file matches {arguments.only!r}")
    print(*scores, sep="\n")


if __name__ == "__main__":
    main()
