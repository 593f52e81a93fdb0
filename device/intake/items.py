"""Groups the files of a folder into items: the settings, each game, and each recording."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from device.audio.files import sound_name
from device.library.catalogue import game_reworded_by
from device.library.loading import is_a_game

Kind = Literal["settings", "game", "recording", "voice", "other"]
Files = dict[str, Path]  # by the name that each has on the box

SOUNDS = ("recording", "voice")  # the kinds that go to the folder of recordings
OUR_OWN = (
    *("program", "remove", "readme.txt", "settings.example.toml", "sound.txt", "install.txt"),
    *("doctor.txt", "doctor.txt.new", "taken-in.txt", "taken-in.txt.new", "wifi.txt"),
)
LITTER = ("thumbs.db", "desktop.ini", "__pycache__", "__macosx")
FOLDERS = ("games", "recordings")
UNKNOWN = "it is not settings.toml, a sound file, a deck, a game's NAME.py, or part of a game"


@dataclass
class CardItem:
    """What is taken in or refused as one: the settings, a game with its files, or a recording."""

    kind: Kind
    name: str
    files: Files = field(default_factory=dict)
    new: Files = field(default_factory=dict)  # those of them that the box has not yet taken
    fault: str | None = None
    remarks: list[str] = field(default_factory=list)  # further lines for the report

    @property
    def key(self) -> str:
        return f"{self.kind} {self.name}"

    def add(self, name: str, file: Path) -> None:
        twin = next(iter(self.files.values()), None) if self.kind == "recording" else None
        if twin := twin or self.files.get(name):
            both = " and ".join(f"{each.parent.name}/{each.name}" for each in (twin, file))
            self.fault = f"{both} are the same thing: delete one"
        self.files[name] = file


def find_items(folder: Path) -> list[CardItem]:
    """Groups a folder's files into items. They may also be in `games` or `recordings` within it."""
    paths = []
    for path in _visible(folder):
        if path.name.lower() in FOLDERS and path.is_dir():
            paths += _visible(path)
        elif path.name.lower() not in OUR_OWN:
            paths.append(path)
    games = {Path(name).stem for name in map(_intended_name, paths) if is_a_game(Path(name))}
    lines_files = (Path(name) for name in map(_intended_name, paths) if name.endswith(".toml"))
    games |= {file.stem for file in lines_files if game_reworded_by(file)}
    found: dict[tuple[Kind, str], list[tuple[str, Path]]] = defaultdict(list)
    for path in paths:
        name = _intended_name(path)
        stem, suffix = Path(name).stem, Path(name).suffix
        if path.is_dir() and name in games:
            found["game", name] += _files_in(path, name)
        elif path.is_dir() and name == "voice":
            found["voice", "of the names"] += _files_in(path, name)
        elif path.is_file() and name == "settings.toml":
            found["settings", "file"].append((name, path))
        elif path.is_file() and (is_a_game(Path(name)) or suffix == ".toml") and stem in games:
            found["game", stem].append((name, path))
        elif path.is_file() and (sound := sound_name(path)):
            found["recording", sound].append((name, path))
        else:
            found["other", path.name] = []
    items = []
    for (kind, name), files in found.items():
        items.append(CardItem(kind, name))
        for pair in files:
            items[-1].add(*pair)
    return items


def _files_in(folder: Path, name: str) -> Iterator[tuple[str, Path]]:
    for path in _visible(folder):
        inner = f"{name}/{path.name}"
        if path.is_dir():
            yield from _files_in(path, inner)
        elif path.is_file():
            yield inner, path


def _visible(folder: Path) -> list[Path]:
    """Lists a folder, without the files that macOS, Windows and editors leave there unasked."""
    return [
        path
        for path in sorted(folder.iterdir() if folder.is_dir() else ())
        if not path.name.startswith((".", "~$"))
        and not path.name.endswith("~")
        and path.name.lower() not in LITTER
    ]


def _intended_name(path: Path) -> str:
    """A file's name in lower case, as FAT ignores case, and without a `.txt` that Notepad added."""
    name = path.name.lower()
    added = name.endswith((".toml.txt", ".py.txt", ".csv.txt", ".tsv.txt"))
    return name.removesuffix(".txt") if added else name
