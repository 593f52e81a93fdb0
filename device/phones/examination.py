"""Runs `doctor` for the table's page, in a child process, since it takes some seconds."""

import threading
from math import inf
from time import monotonic

from device.audio.children import ChildProcesses, Unplayable
from device.storage.paths import Paths

PATIENCE = 300
SECONDS_OF_REST = 10


class DoctorProcess:
    def __init__(self, paths: Paths) -> None:
        self.report: list[str] = []
        self.running = False
        self._paths = paths
        self._ended_at = -inf
        self._children = ChildProcesses()

    def begin(self) -> None:
        if not self.running and monotonic() > self._ended_at + SECONDS_OF_REST:
            self.running = True
            threading.Thread(target=self._run, name="doctor", daemon=True).start()

    def close(self) -> None:
        children, self._children = self._children, ChildProcesses()
        children.close()

    def _run(self) -> None:
        config, named, data = self._paths.config, self._paths.config_was_named, self._paths.data
        arguments = [str(config), "named" * named, str(data)]
        try:
            report = self._children.run("device.doctor.beside_a_box", arguments, PATIENCE)
            self.report = report.decode().splitlines()
        except Unplayable as error:
            self.report = [f"The checks broke off ({error}). Run `emberbox doctor` on the box."]
        self._ended_at, self.running = monotonic(), False
