"""Finds the owner's files in a folder of the card, as laptops really leave them there."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from device.audio.files import sound_name

Kind = Literal["settings", "game", "recording", "voice", "other"]

OUR_OWN = (
    *("program", "remove", "readme.txt", "settings.example.toml", "sound.txt", "install.txt"),
    *("doctor.txt", "doctor.txt.new", "taken-in.txt", "taken-in.txt.new"),
)
LITTER = ("thumbs.db", "desktop.ini", "__pycache__", "__macosx")
FOLDERS = ("games", "recordings")


@dataclass
class Item:
    """What is taken in or refused as one: the settings, a game with its files, or a recording."""

    kind: Kind
    name: str
    files: dict[str, Path] = field(default_factory=dict)  # by the name that it gets on the box
    fault: str | None = None

    @property
    def key(self) -> str:
        return f"{self.kind} {self.name}"

    def digest(self) -> str:
        total = hashlib.sha256()
        for name, file in sorted(self.files.items()):
            with file.open("rb") as stream:
                total.update(ascii(name).encode() + hashlib.file_digest(stream, "sha256").digest())
        return total.hexdigest()

    def add(self, name: str, file: Path) -> None:
        twin = next(iter(self.files.values()), None) if self.kind == "recording" else None
        if twin := twin or self.files.get(name):
            both = " and ".join(f"{each.parent.name}/{each.name}" for each in (twin, file))
            self.fault = f"{both} are the same thing: delete one"
        self.files[name] = file


def find_items(folder: Path) -> list[Item]:
    """Games and recordings may lie loose, or in their folders."""
    paths = []
    for path in _visible(folder):
        if path.name.lower() in FOLDERS and path.is_dir():
            paths += _visible(path)
        elif path.name.lower() not in OUR_OWN:
            paths.append(path)
    games = {Path(name).stem for name in map(_meant, paths) if name.endswith(".py")}
    found: dict[tuple[Kind, str], list[tuple[str, Path]]] = defaultdict(list)
    for path in paths:
        name = _meant(path)
        stem, suffix = Path(name).stem, Path(name).suffix
        if path.is_dir() and name in games:
            found["game", name] += _files_in(path, name)
        elif path.is_dir() and name == "voice":
            found["voice", "of the names"] += _files_in(path, name)
        elif path.is_file() and name == "settings.toml":
            found["settings", "file"].append((name, path))
        elif path.is_file() and suffix in (".py", ".toml") and stem in games:
            found["game", stem].append((name, path))
        elif path.is_file() and (sound := sound_name(path)):
            found["recording", sound].append((name, path))
        else:
            found["other", path.name] = []
    items = []
    for (kind, name), files in found.items():
        items.append(Item(kind, name))
        for pair in files:
            items[-1].add(*pair)
    return items


def _files_in(folder: Path, name: str) -> Iterator[tuple[str, Path]]:
    for path in _visible(folder):
        inner = f"{name}/{path.name}"
        yield from _files_in(path, inner) if path.is_dir() else [(inner, path)]


def _visible(folder: Path) -> list[Path]:
    """macOS leaves a `._` file beside each one, and editors leave a `~` copy."""
    return [
        path
        for path in sorted(folder.iterdir() if folder.is_dir() else ())
        if not path.name.startswith(".")
        and not path.name.endswith("~")
        and path.name.lower() not in LITTER
    ]


def _meant(path: Path) -> str:
    """FAT ignores case, and Notepad and TextEdit add `.txt` unasked."""
    name = path.name.lower()
    return name.removesuffix(".txt") if name.endswith((".toml.txt", ".py.txt")) else name
