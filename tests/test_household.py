"""One household's files from release 1.0: settings, a game of their own, and a save of it."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import msgspec

from device.library.catalogue import open_library
from device.settings.reading import load_settings
from device.storage.store import Store
from tests.support.players import Players

HOUSEHOLD = Path(__file__).parent / "saves" / "household"
EXPECTED = json.loads((HOUSEHOLD / "expected.json").read_text(encoding="utf-8"))


def within(now, then):
    """What stands now, without the fields that were added later."""
    return {key: within(now[key], then[key]) for key in then} if isinstance(then, dict) else now


def library_and_settings():
    library = open_library(HOUSEHOLD / "games")
    assert library.faults == []
    return library, load_settings(HOUSEHOLD / "settings.toml", library)


def finish(table):
    table.answer("row", "3r")
    table.answer("signal", "2l")
    table.answer("blame", "1r 2r 3l")
    return table.record


def test_the_settings_mean_what_they_meant():
    read = json.loads(msgspec.json.encode(library_and_settings()[1], enc_hook=str))
    assert within(read, EXPECTED["settings"]) == EXPECTED["settings"]


def test_their_game_plays_as_it_did():
    library, settings = library_and_settings()
    table = Players("lighthouse", 3, settings=settings, loaded_games=library.loaded_games, seed=11)
    table.answer("peek", "big")
    table.answer("crew", "1r 3r big")
    table.answer("light", "2r")
    table.choose("Skua")
    table.answer("post.lamp", "1r 3l")
    table.answer("post.rocks", "1l 3r")
    table.answer("watch")
    table.answer("calm", "2hold")
    assert finish(table) == EXPECTED["record"]
    assert "Zoë keeps the light on Île Noire." in table.heard
    assert "The keeper says “let it burn”." in table.heard


def test_their_save_resumes_where_it_stood(tmp_path):
    library, settings = library_and_settings()
    with closing(Store(Path(shutil.copy(HOUSEHOLD / "saves.sqlite", tmp_path)))) as store:
        [(save, _)] = store.unfinished()
    table = Players(save=save, settings=settings, loaded_games=library.loaded_games)
    assert finish(table) == EXPECTED["record"]
