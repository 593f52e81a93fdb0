"""Remembers which version of each file was taken, and what was removed, so each happens once."""

import hashlib
import json
from itertools import islice, product
from pathlib import Path
from typing import Any

from device.files import write_atomically
from device.intake.items import CardItem, Files, find_items

Digests = dict[str, str]  # SHA-256, by a file's name

MOST_GUESSES = 1024


class Notes:
    def __init__(self, folder: Path) -> None:
        self._file = folder / "notes.json"
        notes = _read(self._file)
        self.taken: dict[str, Digests] = notes.get("taken", {})
        # The files in `remove/` that each removal was made for, or None if that is not known.
        self.removed: dict[str, Digests | None] = notes.get("removed", {})
        # Version 1.1 noted one digest for a whole item. Of a removal it left only the old files.
        self._taken_by_1_1: dict[str, str] = _read(folder / "taken.json")
        if not notes:
            set_aside = [item.key for item in find_items(folder / "replaced")]
            self.removed = {key: None for key in set_aside if key not in self._taken_by_1_1}

    def not_yet_removed(self, unwanted: list[CardItem]) -> list[CardItem]:
        """Forgets a removal whose files have left `remove/`, or have another version there."""
        earlier, self.removed = self.removed, {}
        for item in (item for item in unwanted if item.key in earlier):
            now = digests(item.files)
            then = earlier[item.key] or now
            if all(then.get(name, digest) == digest for name, digest in now.items()):
                self.removed[item.key] = then
        return [item for item in unwanted if item.key not in self.removed]

    def last_taken(self, key: str, card: Digests, box: Files) -> Digests:
        if key not in self.taken and key in self._taken_by_1_1:
            self.taken[key] = _files_behind(self._taken_by_1_1[key], card, digests(box))
        return self.taken.get(key, {})

    def save(self) -> None:
        notes = {"taken": self.taken, "removed": self.removed}
        if notes != _read(self._file):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._file, json.dumps(notes).encode())


def digests(files: Files) -> Digests:
    found = {}
    for name, file in files.items():
        with file.open("rb") as stream:
            found[name] = hashlib.file_digest(stream, "sha256").hexdigest()
    return found


def _read(file: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(file.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _files_behind(whole: str, card: Digests, box: Digests) -> Digests:
    """Finds the mix of the card's files and the box's that has this digest of version 1.1."""
    shared = [{(name, card[name]), (name, box[name])} for name in card.keys() & box.keys()]
    on_card = {name: card[name] for name in card.keys() - box.keys()}
    on_box = {name: box[name] for name in box.keys() - card.keys()}
    mixes = product(product(*shared), ({}, on_card), ({}, on_box))
    for guess in (card, *(dict(a) | b | c for a, b, c in islice(mixes, MOST_GUESSES))):
        parts = (ascii(name).encode() + bytes.fromhex(guess[name]) for name in sorted(guess))
        if hashlib.sha256(b"".join(parts)).hexdigest() == whole:
            return guess
    return {}
