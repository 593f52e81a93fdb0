"""Groups the files of a folder into items: the settings, each game, and each recording."""

from collections.abc import Collection, Iterator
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


def find_items(folder: Path, other_games: Collection[str] = ()) -> list[CardItem]:
    """Groups a folder's files into items. They may also be in `games` or `recordings` within it.

    The lines and sounds of `other_games` are recognised without the game's own file.
    """
    paths = []
    for path in _visible(folder):
        if path.name.lower() in FOLDERS and path.is_dir():
            paths += _visible(path)
        elif path.name.lower() not in OUR_OWN:
            paths.append(path)
    names = [Path(_intended_name(path)) for path in paths]
    games = {name.stem for name in names if _makes_a_game(name)}.union(other_games)
    items: dict[str, CardItem] = {}
    for path in paths:
        name, item = _intended_name(path), _item_for(path, games)
        item = items.setdefault(item.key, item)
        if item.kind != "other":
            for inner, file in _files_in(path, name):
                item.add(inner, file)
    return list(items.values())


def _makes_a_game(name: Path) -> bool:
    return is_a_game(name) or (name.suffix == ".toml" and bool(game_reworded_by(name)))


def _item_for(path: Path, games: Collection[str]) -> CardItem:
    name = Path(_intended_name(path))
    if path.is_dir():
        if name.name in games:
            return CardItem("game", name.name)
        if name.name == "voice":
            return CardItem("voice", "of the names")
    elif name.name == "settings.toml":
        return CardItem("settings", "file")
    elif name.stem in games and (is_a_game(name) or name.suffix == ".toml"):
        return CardItem("game", name.stem)
    elif sound := sound_name(path):
        return CardItem("recording", sound)
    return CardItem("other", path.name)


def _files_in(path: Path, name: str) -> Iterator[tuple[str, Path]]:
    """The file, or all the files in the folder, each with the name that it has on the box."""
    if path.is_file():
        yield name, path
    for inner in _visible(path):
        yield from _files_in(inner, f"{name}/{inner.name}")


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
