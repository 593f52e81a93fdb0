"""The box's copies of the owner's files. All that they replace is kept in `card/replaced`."""

import os
import shutil
from itertools import count
from pathlib import Path

from device.audio.files import sound_name
from device.files import sync_folder
from device.intake.items import SOUNDS, CardItem, Files, find_items
from device.intake.notes import Notes, digests
from device.library.sheets import is_a_sheet
from device.storage.paths import Paths


class InstalledFiles:
    def __init__(self, paths: Paths, settings_to: Path | None) -> None:
        self.paths = paths
        self.notes = Notes(paths.data / "card")
        self._settings_to = settings_to or paths.config.resolve()
        self._folders = {"game": paths.games}
        self.use_recordings_folder(None)

    @property
    def settings_file(self) -> Path:
        """The settings that the box will next start with."""
        return self._settings_to if self._settings_to.exists() else self.paths.config

    def use_recordings_folder(self, folder: Path | None) -> None:
        self._folders |= dict.fromkeys(SOUNDS, folder or self.paths.recordings)

    def games(self) -> dict[str, Files]:
        items = find_items(self.paths.games)
        return {item.name: item.files for item in items if item.kind == "game"}

    def new_files(self, item: CardItem) -> Files:
        """The files that have changed on the card. To take any other would undo later edits."""
        card, box = digests(item.files), self.on_the_box(item)
        taken = self.notes.last_taken(self._key(item), card, box)
        new = {name: file for name, file in item.files.items() if card[name] != taken.get(name)}
        return item.files if new and not box else new

    def install(self, item: CardItem) -> Path | None:
        """Returns the folder that keeps what was replaced, if anything was."""
        had = self.on_the_box(item)
        places = {name: self._place(item, name) for name in item.new}
        places = {name: place for name, place in places.items() if not _same(item.new[name], place)}
        staged = {name: place.with_name(f".{place.name}.new") for name, place in places.items()}
        outdated = outdated_files(had, item)
        overwritten = {name: place for name, place in places.items() if place.exists()}
        try:
            # All is copied before anything is replaced, so that a full disk changes nothing.
            for name, file in staged.items():
                _copy(item.new[name], file)
            changing = {name: file for name, file in had.items() if name in places}
            kept = self._keep(changing | overwritten | outdated)
            for file in outdated.values():
                file.unlink()
            if item.kind != "settings":
                self._put_in_lower_case(item, had)
            for name, file in staged.items():
                file.replace(places[name])
                sync_folder(file.parent)
        finally:
            for file in filter(os.path.exists, staged.values()):
                file.unlink()
        self.notes.taken.setdefault(self._key(item), {}).update(digests(item.new))
        self.notes.save()
        return kept

    def remove(self, item: CardItem) -> Path | None:
        had = self.on_the_box(item)
        kept = self._keep(had)
        for file in had.values():
            file.unlink()
        self.notes.taken[self._key(item)] = {}
        self.notes.removed[item.key] = digests(item.files)
        self.notes.save()
        return kept

    def _key(self, item: CardItem) -> str:
        """Recordings are taken afresh when the settings name another folder for them."""
        folder = self._folders["recording"]
        moved = item.kind in SOUNDS and folder != self.paths.recordings
        return f"{item.key} in {folder}" if moved else item.key

    def _place(self, item: CardItem, name: str) -> Path:
        return self._settings_to if item.kind == "settings" else self._folders[item.kind] / name

    def on_the_box(self, item: CardItem) -> Files:
        if item.kind == "settings":
            return {"settings.toml": self.settings_file} if self.settings_file.exists() else {}
        found = find_items(self._folders[item.kind])
        return next((each.files for each in found if each.key == item.key), {})

    def _put_in_lower_case(self, item: CardItem, had: Files) -> None:
        """A game that the box had as `Haunt.py` must still find its files as `haunt.py`."""
        for name, file in had.items():
            if file.exists() and not (place := self._place(item, name)).exists():
                place.parent.mkdir(parents=True, exist_ok=True)
                file.rename(place)

    def _keep(self, files: Files) -> Path | None:
        if not files:
            return None
        folders = (self.paths.data / f"card/replaced/{number:04}" for number in count(1))
        folder = next(folder for folder in folders if not folder.exists())
        for name, file in files.items():
            _copy(file, folder / name)
        sync_folder(folder.parent)
        return folder


def outdated_files(had: Files, item: CardItem) -> Files:
    """The box's files that would be played instead of a new one, as `bell.wav` for `Bell.mp3`."""

    def meaning(name: str) -> tuple[Path, str]:
        is_the_deck = "/" not in name and is_a_sheet(Path(name))  # in whichever format
        return Path(name.lower()).parent, "" if is_the_deck else sound_name(Path(name)) or name

    coming = set(map(meaning, item.new))
    return {n: file for n, file in had.items() if n not in item.files and meaning(n) in coming}


def _same(file: Path, other: Path) -> bool:
    return other.is_file() and digests({"": file}) == digests({"": other})


def _copy(source: Path, target: Path) -> None:
    """The copy outlasts a power cut, and takes little memory whatever its size."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with source.open("rb") as reading, target.open("wb") as writing:
        shutil.copyfileobj(reading, writing)
        writing.flush()
        os.fsync(writing.fileno())
    sync_folder(target.parent)
