"""Which saves the box can take up, and the file that a game was being played from."""

from pathlib import Path

from device.box.loop import LoopPart
from device.errors import UserError
from device.library.catalogue import Library
from device.storage.paths import Paths
from device.storage.store import Store
from engine.reports import Began, Output
from engine.saves import Save


class FileNote(LoopPart):
    """Notes that this playing of a game comes from a file, which the library may not have."""

    def __init__(self, store: Store, file: Path) -> None:
        self._store, self._file = store, file

    def observe(self, now: float, output: Output) -> None:
        if isinstance(output, Began):
            self._store.set_game_file(output.setup, self._file)


def unfinished_games(store: Store, library: Library) -> list[tuple[Save, bool]]:
    """Less those of another game with the same id, which wait for it to come back."""
    saves = store.unfinished()
    store.spared = [save.setup.token for save, _ in saves if library.is_a_namesakes(save)]
    return [(save, shelved) for save, shelved in saves if save.setup.token not in store.spared]


def latest_save(store: Store, library: Library, paths: Paths) -> Save:
    """If it was run from a file, that file joins the library."""
    if not (unfinished := store.unfinished()):
        if fault := store.spoilt or store.unwritable:
            raise UserError(f"{fault}, so there is nothing to resume: start without --resume")
        raise UserError(f"{paths.data} holds no unfinished game: start one, without --resume")
    save = unfinished[-1][0]
    game, file = save.setup.game, store.game_file(save.setup)
    if file and file.is_file():
        found = library.find(str(file)).game.id == game
    else:
        # The owner may have moved it into the games folder. A game that ships is another game.
        found = game in library.loaded_games and not (file and library.ships(game))
    if not found or library.is_a_namesakes(save):
        was = f", and {file} no longer holds it" if file else ""
        raise UserError(f"the unfinished game is {game}{was}: copy its file into {paths.games}")
    return save
