"""The box's own copies of what came from the card. Nothing that they replace is deleted."""

import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

from device.intake.dropped import Item, find_items
from device.storage.paths import Paths


class Copies:
    def __init__(self, paths: Paths) -> None:
        self._own = paths.data / "card"
        # Only root may write the real settings file, so systemd/card.sh moves it on from here.
        self._folders = {"settings": self._own, "game": paths.games}
        self._folders |= dict.fromkeys(("recording", "voice"), paths.recordings)
        self._digests: dict[str, str] = {}
        with suppress(OSError, ValueError):
            self._digests = json.loads((self._own / "taken.json").read_bytes())

    def on_the_box(self, kind: str) -> dict[str, Item]:
        return {item.name: item for item in find_items(self._folders[kind]) if item.kind == kind}

    def was_taken(self, item: Item) -> bool:
        """If so, it is not taken again, which would undo a change made on the box since."""
        return self._digests.get(item.key) == item.digest()

    def take(self, item: Item) -> None:
        """All is copied before anything is replaced, so a full disk changes nothing."""
        incoming, folder = self._own / "incoming", self._folders[item.kind]
        try:
            for name, file in item.files.items():
                _write(incoming / name, file.read_bytes())
            self._set_aside(item)
            for name in item.files:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (incoming / name).replace(folder / name)
            for parent in {(folder / name).parent for name in item.files}:
                _sync(parent)
        finally:
            shutil.rmtree(incoming, ignore_errors=True)
        self._note(self._digests | {item.key: item.digest()})

    def remove(self, item: Item) -> None:
        self._note({key: digest for key, digest in self._digests.items() if key != item.key})
        self._set_aside(item)

    def _set_aside(self, item: Item) -> None:
        old = self.on_the_box(item.kind).get(item.name)
        for name, file in old.files.items() if old else ():
            kept = self._own / "replaced" / name
            kept.parent.mkdir(parents=True, exist_ok=True)
            file.replace(kept)

    def _note(self, digests: dict[str, str]) -> None:
        self._digests = digests
        _write(self._own / "taken.new", json.dumps(digests).encode())
        (self._own / "taken.new").replace(self._own / "taken.json")


def _write(file: Path, data: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(data)
    _sync(file)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
