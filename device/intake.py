"""Installs the settings, games and recordings that the owner has put on the box's SD card.

Each is first tried with the box's own readers, and refused if the box could not use it.
"""

import hashlib
import json
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from device.audio.children import AudioError, ChildProcesses
from device.audio.files import read_own, sound_name
from device.doctor.recordings import recording_fault
from device.errors import UserError
from device.files import sync_folder, write_atomically
from device.library.catalogue import Library, open_library
from device.settings.reading import load_settings
from device.settings.values import Settings
from device.storage.paths import Paths

Kind = Literal["settings", "game", "recording", "voice", "other"]

OUR_OWN = (
    *("program", "remove", "readme.txt", "settings.example.toml", "sound.txt", "install.txt"),
    *("doctor.txt", "doctor.txt.new", "taken-in.txt", "taken-in.txt.new"),
)
LITTER = ("thumbs.db", "desktop.ini", "__pycache__", "__macosx")
FOLDERS = ("games", "recordings")
UNKNOWN = "it is not settings.toml, a sound file, or a game's NAME.py with its NAME.toml and NAME/"


@dataclass
class CardItem:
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


def find_items(folder: Path) -> list[CardItem]:
    """Groups a folder's files into items. They may also be in `games` or `recordings` within it."""
    paths = []
    for path in _visible(folder):
        if path.name.lower() in FOLDERS and path.is_dir():
            paths += _visible(path)
        elif path.name.lower() not in OUR_OWN:
            paths.append(path)
    games = {Path(name).stem for name in map(_intended_name, paths) if name.endswith(".py")}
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
        elif path.is_file() and suffix in (".py", ".toml") and stem in games:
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
        yield from _files_in(path, inner) if path.is_dir() else [(inner, path)]


def _visible(folder: Path) -> list[Path]:
    """Lists a folder, without the files that macOS, Windows and editors leave there unasked."""
    return [
        path
        for path in sorted(folder.iterdir() if folder.is_dir() else ())
        if not path.name.startswith(".")
        and not path.name.endswith("~")
        and path.name.lower() not in LITTER
    ]


def _intended_name(path: Path) -> str:
    """A file's name in lower case, as FAT ignores case, and without a `.txt` that Notepad added."""
    name = path.name.lower()
    return name.removesuffix(".txt") if name.endswith((".toml.txt", ".py.txt")) else name


class InstalledFiles:
    """The box's copies of the card's files. What they replace is kept in `card/replaced`."""

    def __init__(self, paths: Paths) -> None:
        self._own = paths.data / "card"
        # Only root may write the real settings file, so systemd/card.sh moves it on from here.
        self._folders = {"settings": self._own, "game": paths.games}
        self._folders |= dict.fromkeys(("recording", "voice"), paths.recordings)
        self._digests: dict[str, str] = {}
        with suppress(OSError, ValueError):
            self._digests = json.loads((self._own / "taken.json").read_bytes())

    def on_the_box(self, kind: str) -> dict[str, CardItem]:
        return {item.name: item for item in find_items(self._folders[kind]) if item.kind == kind}

    def was_installed(self, item: CardItem) -> bool:
        """Whether these very files were installed before. Doing so again would undo later edits."""
        return self._digests.get(item.key) == item.digest()

    def install(self, item: CardItem) -> None:
        """Copies all of an item's files before replacing any, so a full disk changes nothing."""
        incoming, folder = self._own / "incoming", self._folders[item.kind]
        try:
            for name, file in item.files.items():
                write_atomically(_with_folder(incoming / name), file.read_bytes())
            self._set_aside(item)
            for name in item.files:
                (incoming / name).replace(_with_folder(folder / name))
            for parent in {(folder / name).parent for name in item.files}:
                sync_folder(parent)
        finally:
            shutil.rmtree(incoming, ignore_errors=True)
        self._record(self._digests | {item.key: item.digest()})

    def remove(self, item: CardItem) -> None:
        self._record({key: digest for key, digest in self._digests.items() if key != item.key})
        self._set_aside(item)

    def _set_aside(self, item: CardItem) -> None:
        old = self.on_the_box(item.kind).get(item.name)
        for name, file in old.files.items() if old else ():
            file.replace(_with_folder(self._own / "replaced" / name))

    def _record(self, digests: dict[str, str]) -> None:
        self._digests = digests
        write_atomically(_with_folder(self._own / "taken.json"), json.dumps(digests).encode())


def _with_folder(file: Path) -> Path:
    """Makes the folder that `file` is to be in."""
    file.parent.mkdir(parents=True, exist_ok=True)
    return file


def take_in(card: Path, paths: Paths) -> list[str]:
    """Installs new items, removes those in `remove/`, and returns a line of report for each."""
    installed, dropped, unwanted = (
        InstalledFiles(paths),
        find_items(card),
        find_items(card / "remove"),
    )
    new = []
    for item in dropped:
        with _noting_errors(item):
            if item.key in [each.key for each in unwanted]:
                item.fault = "it is in remove/ as well: delete one of the two"
            if item.kind != "other" and not item.fault and not installed.was_installed(item):
                new.append(item)
    for item in unwanted:
        if item.kind in ("settings", "other"):
            item.fault = "only a game's NAME.py or a recording can be removed"
    unwanted = [item for item in unwanted if item.key not in [each.key for each in dropped]]

    _check(new, unwanted, installed.on_the_box("game"), paths.config)
    for items, act in ((unwanted, installed.remove), (new, installed.install)):
        for item in items:
            with _noting_errors(item):
                if not item.fault:
                    act(item)
    return [
        *(_report_line(item, "taken in") for item in dropped),
        *(_report_line(item, "removed") for item in unwanted),
    ]


def _check(
    new: list[CardItem], unwanted: list[CardItem], had: dict[str, CardItem], config: Path
) -> None:
    """Gives a fault to each item that must not be acted on."""
    going = [item for item in unwanted if item.kind == "game"]
    games = {name: game for name, game in had.items() if name not in [g.name for g in going]}
    for item in new:
        if item.kind == "game":
            item.fault = game_fault(item, [g for g in games.values() if g.name != item.name])
            if not item.fault:
                games[item.name] = item
    for item in new:
        if item.kind == "settings":
            item.fault = settings_fault(item.files["settings.toml"], games.values())
            if not item.fault:
                config = item.files["settings.toml"]
    # The box would not start if its settings named an option that a game no longer has.
    fault = settings_fault(config, games.values())
    if fault and not settings_fault(config, had.values()):
        games = had
        for item in (*new, *going):
            if item.kind == "game" and not item.fault:
                item.fault = f"the box's settings would no longer fit: {fault}"
    check_recordings([item for item in new if item.kind == "recording"], games.values(), config)


@contextmanager
def _noting_errors(item: CardItem) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        item.fault = f"it cannot be copied ({error.strerror}): check the card and its free space"


def _report_line(item: CardItem, done: str) -> str:
    if item.fault:
        return " ".join([f"REFUSED   {item.key}:", *item.fault.splitlines()])
    if item.kind == "other":
        return f"ignored   {item.name}: {UNKNOWN}"
    return f"{done:10}{item.key}"


def game_fault(game: CardItem, others: list[CardItem]) -> str | None:
    """Why the game cannot be used, or None. It is loaded with the others, in case ids clash."""
    if game.name.startswith("_"):
        return "the box passes over a name that starts with _: rename it"
    with library_of(others) as before, library_of([*others, game]) as after:
        faults = [fault for fault in after.faults if fault not in before.faults]
    return faults[0] if faults else _fault_in_sounds(game)


def settings_fault(file: Path, games: Iterable[CardItem]) -> str | None:
    try:
        with library_of(games) as library:
            _settings(file, library)
    except UserError as error:
        return str(error).replace(f"{file.parent}/", "")
    return None


def check_recordings(recordings: list[CardItem], games: Iterable[CardItem], config: Path) -> None:
    with library_of(games) as library:
        settings = Settings()
        with suppress(UserError):
            settings = _settings(config, library)
        for item in recordings:
            (file,) = item.files.values()
            fault = recording_fault(file, library, settings)
            item.fault = fault and fault.replace(f"{file.parent}/", "")


@contextmanager
def library_of(games: Iterable[CardItem]) -> Iterator[Library]:
    """The library that the box would have if these were the owner's games."""
    with tempfile.TemporaryDirectory() as scratch:
        for game in games:
            for name, file in game.files.items():
                if "/" not in name:
                    Path(scratch, name).symlink_to(file.absolute())
        library = open_library(Path(scratch))
        library.faults[:] = [fault.replace(f"{scratch}/", "") for fault in library.faults]
        yield library


def _settings(file: Path, library: Library) -> Settings:
    return load_settings(file, library) if file.exists() else Settings()


def _fault_in_sounds(game: CardItem) -> str | None:
    """Tries to decode the sounds in a game's folder, but not the narration in its subfolder."""
    with closing(ChildProcesses()) as children:
        for name, file in game.files.items():
            try:
                if name.count("/") == 1 and sound_name(file):
                    read_own(file, children)
            except AudioError as error:
                return f"{name} cannot be played ({error}): save it again"
    return None
