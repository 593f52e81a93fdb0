"""Tries new files with the box's own readers, and gives a fault to each item that it cannot use."""

import shutil
from contextlib import closing, suppress
from pathlib import Path

from device.audio.children import AudioError, ChildProcesses
from device.audio.files import read_own, sound_name
from device.doctor.recordings import note_on_length, recording_fault
from device.errors import UserError
from device.intake.copies import InstalledFiles, outdated_files
from device.intake.items import CardItem, Files
from device.intake.notes import digests
from device.library.catalogue import Library, open_library
from device.settings.reading import load_settings
from device.settings.values import Settings

Games = dict[str, Files]  # the owner's games, by the name of their file


class Trials:
    def __init__(self, scratch: Path, installed: InstalledFiles) -> None:
        self._scratch, self._installed = scratch, installed
        self._libraries: dict[frozenset[tuple[str, str]], Library] = {}

    def check_games_and_settings(self, new: list[CardItem], leaving: list[CardItem]) -> None:
        had, config = self._installed.games(), self._installed.settings_file
        games = {name: had[name] for name in had.keys() - {item.name for item in leaving}}
        games = self._with_new_games(games, [item for item in new if item.kind == "game"])
        for item in (item for item in new if item.kind == "settings"):
            item.fault = self._settings_fault(item.files["settings.toml"], games)
            config = config if item.fault else item.files["settings.toml"]
        # The box would not start if its settings named an option that a game no longer has.
        fault = self._settings_fault(config, games)
        if fault and not self._settings_fault(config, had):
            for item in (*new, *leaving):
                if item.kind == "game" and not item.fault:
                    item.fault = f"the box's settings would no longer fit: {fault}"

    def check_recordings(self, new: list[CardItem]) -> None:
        library, settings = self._library(self._installed.games()), self.settings_in_force()
        for item in (item for item in new if item.kind == "recording"):
            (file,) = item.files.values()
            fault = recording_fault(file, library, settings)
            item.fault = fault and fault.replace(f"{file.parent}/", "")
            _note_length(item, file)

    def settings_in_force(self) -> Settings:
        with suppress(UserError):
            return self._settings(self._installed.settings_file, self._installed.games())
        return Settings()

    def _with_new_games(self, games: Games, new: list[CardItem]) -> Games:
        """Tries each game alone, and then all together. Returns `games` with those that pass."""
        coming = {}
        for item in new:
            old = games.get(item.name, {})
            staying = {name: old[name] for name in old.keys() - outdated_files(old, item)}
            item.fault = self._game_fault(item, staying | item.new)
            if not item.fault:
                coming[item.name] = staying | item.new
        if not self._clashes(games, coming):
            return games | coming
        # Only now are they added one by one, since that loads every game again for each.
        for item in (item for item in new if not item.fault):
            if clashes := self._clashes(games, one := {item.name: coming[item.name]}):
                item.fault = clashes[0]
            else:
                games = games | one
        return games

    def _clashes(self, games: Games, coming: Games) -> list[str]:
        """The faults that the coming games would bring to the others, as by sharing an id."""
        before = self._library({name: games[name] for name in games.keys() - coming}).faults
        return [fault for fault in self._library(games | coming).faults if fault not in before]

    def _game_fault(self, game: CardItem, files: Files) -> str | None:
        if game.name.startswith("_"):
            return "the box passes over a name that starts with _: rename it"
        library = self._library({game.name: files})
        if library.faults:
            return library.faults[0]
        for id, file in library.files.items():
            for omission in library.omissions(id) if file.name in game.new else ():
                game.remarks.append(f"note      {omission.removeprefix(f'{file.parent}/')}")
        return _fault_in_sounds(game)

    def _settings_fault(self, file: Path, games: Games) -> str | None:
        try:
            self._settings(file, games)
        except UserError as error:
            return str(error).replace(f"{file.parent}/", "")
        return None

    def _settings(self, file: Path, games: Games) -> Settings:
        if not file.exists():
            return Settings()
        return load_settings(file, self._library(games), bound_for=self._installed.paths.config)

    def _library(self, games: Games) -> Library:
        """The library that the box would have with these games. Each set is loaded only once."""
        files = {n: file for game in games.values() for n, file in game.items() if "/" not in n}
        # A deck loads only if the sounds that it names are there, so empty files stand for them.
        sounds = {name: "" for game in games.values() for name in game if name.count("/") == 1}
        sources = frozenset((digests(files) | sounds).items())
        if sources not in self._libraries:
            folder = self._scratch / str(len(self._libraries))
            folder.mkdir()
            for name, file in files.items():
                shutil.copyfile(file, folder / name)
            for name in sounds:
                (folder / name).parent.mkdir(exist_ok=True)
                (folder / name).touch()
            library = self._libraries[sources] = open_library(folder)
            library.faults[:] = [fault.replace(f"{folder}/", "") for fault in library.faults]
        return self._libraries[sources]


def _fault_in_sounds(game: CardItem) -> str | None:
    """Tries to decode the new sounds in a game's folder, but not the narration in its subfolder."""
    with closing(ChildProcesses()) as children:
        for name, file in game.new.items():
            try:
                if name.count("/") == 1 and sound_name(file):
                    read_own(file, children)
                    _note_length(game, file)
            except AudioError as error:
                return f"{name} cannot be played ({error}): save it again"
    return None


def _note_length(item: CardItem, file: Path) -> None:
    if not item.fault and (note := note_on_length(file)):
        item.remarks.append(f"note      {note}")
