"""Finds the saves that can be resumed, and the file that a game was being played from."""

from pathlib import Path

from device.box.loop import LoopPart
from device.errors import UserError
from device.library.catalogue import Library
from device.storage.paths import Paths
from device.storage.store import Store
from engine.reports import GameBegan, Output
from engine.saves import Save


class GameFileRecorder(LoopPart):
    """Stores the path given as `--game FILE.py`, so that `--resume` can load that file again."""

    def __init__(self, store: Store, file: Path) -> None:
        self._store, self._file = store, file

    def observe(self, now: float, output: Output) -> None:
        if isinstance(output, GameBegan):
            self._store.set_game_file(output.setup, self._file)


def unfinished_games(store: Store, library: Library) -> list[tuple[Save, bool]]:
    """The saves that these games can resume. Also tells the store which games are the owner's."""
    store.own_games = {game for game in library.files if not library.ships(game)}
    return [entry for entry in store.unfinished() if not library.is_for_another_game(entry[0])]


def latest_save(store: Store, library: Library, paths: Paths) -> Save:
    """The save for `--resume`. If its game was run from a file, adds that file to the library."""
    if not (unfinished := store.unfinished()):
        if fault := store.spoilt or store.unwritable:
            raise UserError(f"{fault}, so there is nothing to resume: start without --resume")
        raise UserError(f"{paths.data} holds no unfinished game: start one, without --resume")
    save = unfinished[-1][0]
    game, file = save.setup.game, store.game_file(save.setup)
    if file and file.is_file():
        found = library.find(str(file)).game.id == game
    else:
        # The owner may have moved the file into the games folder.
        found = game in library.loaded_games and not library.is_for_another_game(save)
    if not found:
        was = f", and {file} no longer holds it" if file else ""
        raise UserError(f"the unfinished game is {game}{was}: copy its file into {paths.games}")
    return save
