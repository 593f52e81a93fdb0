"""The real `emberbox` process, watched through its transcript."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support.waiting import until

EMBERBOX = Path(sys.executable).with_name("emberbox")
NO_SOUND = {"SDL_AUDIODRIVER": "none"}


class Process:
    def __init__(self, folder, *words, env=NO_SOUND, command=(EMBERBOX,), stdin=subprocess.PIPE):
        self.transcript = folder / "transcript.jsonl"
        self.transcript.write_bytes(b"")
        self._lines, self._unfinished = self.transcript.open(), ""
        self.entries = []
        self._out, self._err = folder / "out.txt", folder / "err.txt"
        with self._out.open("w") as out, self._err.open("w") as err:
            self.child = subprocess.Popen(
                [*command, "run", *words, "--data", folder, "--transcript", self.transcript],
                stdin=stdin,
                stdout=out,
                stderr=err,
                env=os.environ | env,
                start_new_session=True,
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.kill()
        self.child.communicate()
        self._lines.close()

    def read(self):
        """The entries written since the last call."""
        *lines, self._unfinished = (self._unfinished + self._lines.read()).split("\n")
        new = [json.loads(line) for line in lines]
        self.entries += new
        return new

    def wait_for(self, **fields):
        def seen():
            running = self.child.poll() is None
            self.read()
            found = [entry for entry in self.entries if fields.items() <= entry.items()]
            assert found or running, f"never saw {fields}: {self.err}"
            return found

        return until(seen)[0]

    def type(self, words):
        self.child.stdin.write(words.encode() + b"\n")
        self.child.stdin.flush()

    def children(self):
        lists = Path(f"/proc/{self.child.pid}/task").glob("*/children")
        return [int(pid) for each in lists for pid in each.read_text().split()]

    def finish(self):
        self.child.communicate(timeout=120)
        self.read()
        return self.child.returncode

    @property
    def link(self):
        """Waits for the link by which phones join."""
        found = until(lambda: re.search(r"http://\S+\n", self.out) or self.child.poll() is not None)
        assert found is not True, self.err
        return found[0].strip()

    @property
    def out(self):
        return self._out.read_text()

    @property
    def err(self):
        return self._err.read_text()
