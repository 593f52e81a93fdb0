"""Runs slow or fragile work in low-priority child processes, which end when the box does."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress


class AudioError(Exception):
    """A sound cannot be read or rendered. The message is logged, so it never quotes speech."""


# At a still lower priority, a render on a busy machine would time out.
NICENESS = 5


class ChildProcesses:
    """Starts child processes and kills them on closing. `run` blocks: keep it off the main loop."""

    def __init__(self) -> None:
        self.closed = False
        self._running: set[subprocess.Popen[bytes]] = set()
        self._lock = threading.Lock()

    def run(self, module: str, arguments: list[str], timeout: float) -> bytes:
        """Runs a module that calls `serve`, and returns its result.

        The arguments may hold secrets, so they go by a pipe, where `ps` cannot see them.
        """
        child = self._start(module)
        try:
            with child:
                try:
                    out, errors = child.communicate(json.dumps(arguments).encode(), timeout)
                except subprocess.TimeoutExpired:
                    child.kill()
                    raise AudioError(f"it gave no answer in {timeout:.0f} s") from None
        finally:
            with self._lock:
                self._running.discard(child)
        if child.returncode:
            _, marked, reason = errors.decode(errors="replace").rpartition("reason: ")
            raise AudioError(reason.strip() if marked else f"it ended with {child.returncode}")
        return out

    def close(self) -> None:
        with self._lock:
            self.closed = True
            running = list(self._running)
        for child in running:
            child.kill()
            child.wait()

    def _start(self, module: str) -> subprocess.Popen[bytes]:
        with self._lock:
            if self.closed:
                raise AudioError("the speaker is closed")
            try:
                child = subprocess.Popen(
                    [sys.executable, "-P", "-m", module, str(os.getpid())],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    process_group=0,  # Ctrl-C is for the parent to deal with.
                )
            except OSError as error:
                raise AudioError(f"no process could be started: {error.strerror}") from None
            self._running.add(child)
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, child.pid, NICENESS)
        return child


def serve(work: Callable[..., bytes]) -> None:
    """In the child: calls `work` with the parent's arguments, sends back the result and exits."""
    if sys.platform != "win32":  # On Windows, the parent's id stays the same after it dies.
        threading.Thread(target=_end_with_parent, args=(int(sys.argv[1]),), daemon=True).start()
    # Keep stdout for the result, and send whatever libraries print to stderr.
    result = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    try:
        result.write(work(*json.load(sys.stdin)))
        result.flush()
    except Exception as error:
        # Another library's message might quote secret speech, so give only its type.
        reason = error if isinstance(error, AudioError) else type(error).__name__
        print(f"reason: {reason}", file=sys.stderr, flush=True)
        os._exit(1)
    os._exit(0)  # espeak can crash in an orderly shutdown.


def _end_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)
