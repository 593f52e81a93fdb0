"""A game that is run from a file is resumed from that file."""

from contextlib import closing
from pathlib import Path

import pytest

from device.box.resuming import unfinished_games
from device.library.catalogue import open_library
from device.storage.store import Store
from tests.device.check.planted import plant
from tests.support.processes import Process

FAST = "--table", "terminal", "--speed", "200"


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
