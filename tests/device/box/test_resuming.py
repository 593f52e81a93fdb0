"""A game that is run from a file is resumed from that file."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from device.box.resuming import unfinished_games
from device.library.catalogue import ENGINE, open_library
from device.storage.store import Store
from tests.device.check.planted import plant
from tests.support.players import Players
from tests.support.processes import Process

FAST = "--table", "terminal", "--speed", "200"
FORMAT_1 = Path(__file__).parents[2] / "saves/format-1-ballot.sqlite"


@pytest.fixture
def file(tmp_path):
    """Unfinished. It has the id of a game that ships, which must not be resumed in its place."""
    (folder := tmp_path / "my drafts").mkdir()
    file = plant(folder)
    file.write_text(file.read_text().replace('"planted"', '"werewolf"'))
    with Process(tmp_path, *FAST, "--game", str(file), "--players", "2") as box:
        assert box.finish() == 0
    return file


def test_it_resumes_from_its_file(file, tmp_path):
    with Process(tmp_path, *FAST, "--resume") as box:
        box.type("big")
        assert box.finish() == 0
    assert box.entries[-1]["record"]["outcome"] == "done"


def test_a_rewording_that_was_named_is_resumed_too(tmp_path):
    (words := tmp_path / "ballot.toml").write_text('tool = "Counting noses."')
    with Process(tmp_path, *FAST, "--game", str(words), "--players", "2") as box:
        assert box.finish() == 0
    with Process(tmp_path, *FAST, "--resume") as box:
        assert box.finish() == 0
    assert "Counting noses." in str(box.entries)


def test_a_file_that_is_gone_is_named_and_may_be_put_in_the_games_folder(file, tmp_path):
    text = file.read_text()
    file.unlink()
    with Process(tmp_path, *FAST, "--resume") as box:
        assert box.finish() == 2
    assert f"{file} no longer holds it" in box.err
    games = box.err.strip().rpartition(" into ")[2]
    Path(games).mkdir(exist_ok=True)
    Path(games, "mine.py").write_text(text)
    with Process(tmp_path, *FAST, "--resume") as box:
        assert box.wait_for(event="ask")["key"] == "ask"


def test_the_game_that_ships_is_not_offered_its_save_and_does_not_erase_it(file, tmp_path):
    with Process(tmp_path, *FAST) as box:
        assert box.wait_for(event="ask")["key"] != "resume"
        assert box.finish() == 0
    with Process(tmp_path, *FAST, "--game", "werewolf", "--players", "5") as box:
        assert box.wait_for(event="ask")["key"] == "hide"
        assert box.finish() == 0
    with closing(Store(tmp_path / "saves.sqlite")) as store:
        assert [save.setup.players for save, _ in store.unfinished()] == [2, 5]
    # With the file in the games folder, it is the other save that has to wait.
    (games := tmp_path / "games").mkdir()
    file.rename(games / "mine.py")
    with Process(tmp_path, *FAST, "--game", "werewolf", "--players", "2", "--new") as box:
        assert box.finish() == 0
    (games / "mine.py").unlink()
    with closing(Store(tmp_path / "saves.sqlite")) as store:
        assert [save.setup.players for save, _ in store.unfinished()] == [5, 2]
        assert [save.setup.players for save, _ in unfinished_games(store, open_library())] == [5]


@pytest.mark.parametrize(
    ("flags", "typed", "kept"), [((), "1r", True), ((), "1l", False), (("--new",), "", False)]
)
def test_the_same_game_command_offers_the_unfinished_game_first(tmp_path, flags, typed, kept):
    def token(*flags, typed=""):
        words = ("--table", "terminal", "--speed", "200", "--game", "ballot", "--players", "2")
        with Process(tmp_path, *words, *flags) as box:
            box.type(typed)
            assert box.finish() == 0
        with closing(Store(tmp_path / "saves.sqlite")) as store:
            [(save, _)] = store.unfinished()
        return save.setup.token

    assert (token() == token(*flags, typed=typed)) == kept


@pytest.mark.parametrize("owned", [False, True])
@pytest.mark.parametrize("installed", ["nothing", "another game", "a copy"])
def test_the_migration_guesses_whose_game_made_a_save(tmp_path, owned, installed):
    (games := tmp_path / "games").mkdir()
    mine = plant(tmp_path)
    mine.write_text(mine.read_text().replace('"planted"', '"werewolf"'))
    library = open_library(tmp_path if owned else None)
    table = Players("werewolf", 2 if owned else 5, loaded_games=library.loaded_games)
    table.listen()
    save = msgspec.to_builtins(table.save)
    del save["holdings"], save["own_game"]
    path = shutil.copy(FORMAT_1, tmp_path / "saves.sqlite")
    with closing(sqlite3.connect(path)) as db, db:
        row = table.save.setup.token, json.dumps(save)
        db.execute(
            "UPDATE games SET game = 'werewolf', token = ?, save = ? WHERE save NOTNULL", row
        )
    if installed == "another game":
        mine.rename(games / "mine.py")
    elif installed == "a copy":
        (games / "mine.py").write_text("from engine.games.werewolf import GAME")
        shutil.copy(ENGINE / "games/werewolf/lines.toml", games / "mine.toml")
    with closing(Store(path)) as store:
        [(migrated, _)] = store.unfinished()
    assert migrated.own_game == (owned or installed == "a copy")
