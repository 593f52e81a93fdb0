"""Tries the owner's files with the box's own readers, before any of them is copied."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from device.audio.children import ChildProcesses
from device.audio.files import read_own, sound_name
from device.audio.pcm import Unplayable
from device.doctor.recordings import recording_fault
from device.errors import UserError
from device.intake.dropped import Item
from device.library.catalogue import Library, open_library
from device.settings.reading import load_settings
from device.settings.values import Settings


def game_fault(game: Item, others: list[Item]) -> str | None:
    """It must load beside the others, since two games cannot have one id."""
    if game.name.startswith("_"):
        return "the box passes over a name that starts with _: rename it"
    with library_of(others) as before, library_of([*others, game]) as after:
        faults = [fault for fault in after.faults if fault not in before.faults]
    return faults[0] if faults else _fault_in_sounds(game)


def settings_fault(file: Path, games: Iterable[Item]) -> str | None:
    try:
        with library_of(games) as library:
            _settings(file, library)
    except UserError as error:
        return str(error).replace(f"{file.parent}/", "")
    return None


def check_recordings(recordings: list[Item], games: Iterable[Item], config: Path) -> None:
    with library_of(games) as library:
        settings = Settings()
        with suppress(UserError):
            settings = _settings(config, library)
        for item in recordings:
            (file,) = item.files.values()
            fault = recording_fault(file, library, settings)
            item.fault = fault and fault.replace(f"{file.parent}/", "")


@contextmanager
def library_of(games: Iterable[Item]) -> Iterator[Library]:
    """What the box would have with these games of the owner's."""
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


def _fault_in_sounds(game: Item) -> str | None:
    """A game's inner folders are its own affair: its rendered narration is in one."""
    with closing(ChildProcesses()) as children:
        for name, file in game.files.items():
            try:
                if name.count("/") == 1 and sound_name(file):
                    read_own(file, children)
            except Unplayable as error:
                return f"{name} cannot be played ({error}): save it again"
    return None
