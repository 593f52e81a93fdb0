import sqlite3
from contextlib import closing

import pytest

from device.cli import main
from device.storage.database import only_box_in
from device.storage.history import read_history
from device.storage.store import Store
from tests.device.storage.saves import a_save, files_with_secret, full_card
from tests.device.storage.test_store import kept_in


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "saves.sqlite"


def test_a_second_box_is_turned_away_but_readers_are_not(path, capsys):
    data = ["--data", str(path.parent)]
    Store(path).save(a_save(1))
    with only_box_in(path.parent):
        assert main(["run", "--table", "terminal", "--resume", *data]) == 2
        [line] = capsys.readouterr().err.splitlines()
        assert f"another Emberbox is running on {path.parent}" in line
        assert main(["history", *data]) == main(["demo", "ballot", "--json", *data]) == 0
    with only_box_in(path.parent):
        assert "unfinished" in capsys.readouterr().out


def test_a_finished_record_is_never_overwritten(path):
    first, second, save = Store(path), Store(path), a_save(1)
    first.finish(save.setup, {"outcome": "won"})
    second.save(save)
    second.shelve("token-1")
    second.finish(save.setup, {"outcome": "lost"})
    assert [past[3:5] for past in read_history(path)] == [("finished", {"outcome": "won"})]


@pytest.mark.parametrize("hold", ["SELECT * FROM games", "UPDATE games SET players = 9"])
def test_a_program_that_never_lets_go_of_the_file_costs_no_save(path, hold):
    store = Store(path)
    store.save(a_save(1))
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN")
        other.execute(hold)
        store.finish(a_save(1).setup, {"outcome": "won"})
        store.save(a_save(2))
        assert store.unwritable is None
        assert Store(path).unfinished() == [(a_save(2), False)]
    assert read_history(path)[0][2:5] == (3, "finished", {"outcome": "won"})
    assert files_with_secret(1, path.parent) == []


@pytest.mark.parametrize("first_start", [True, False])
def test_a_game_finished_on_a_full_card_is_written_as_soon_as_there_is_room(path, first_start):
    if not first_start:
        Store(path).close()
    with full_card():
        table = kept_in(Store(path))
        table.press("1r 1l big")
        record = table.record
        table.pass_time(5)
        while_full = read_history(path)
    table.pass_time(1.1)
    assert table.heard.count("I cannot save") == 1
    assert (while_full, [past.record for past in read_history(path)]) == ([], [record])


def test_saves_can_be_resumed_and_values_recalled_on_a_full_card(path):
    Store(path).save(a_save(1))
    with full_card():
        store = Store(path)
        store.set_preference("ring", 0.5)
        seen = store.unfinished(), store.preference("ring"), bool(store.unwritable)
    assert seen == ([(a_save(1), False)], 0.5, True)
    store.close()
    assert Store(path).preference("ring") == 0.5


def test_an_erased_save_is_in_no_file_and_the_history_calls_it_unfinished(path, capsys):
    store = Store(path)
    for repeats in (3000, 1, 900):
        store.save(a_save(1, repeats=repeats))
    store.save(anew := a_save(2, "game-1"))
    assert (Store(path).unfinished(), files_with_secret(1, path.parent)) == ([(anew, False)], [])
    main(["history", "--data", str(path.parent)])
    assert capsys.readouterr().out.count("for 3 players. It is unfinished.\n") == 2


def test_starting_anew_erases_every_older_save_of_that_game_but_resuming_erases_none(path):
    store = Store(path)
    for number in (1, 2, 3, 4):
        store.save(a_save(number))
    store._db.execute("UPDATE games SET game = 'ballot' WHERE token < 'token-4'")
    store._db.execute("UPDATE games SET status = 'spoilt' WHERE token = 'token-1'")
    store.save(a_save(3, "ballot"))
    assert len(store.unfinished()) == 3
    store.save(a_save(5, "ballot"))
    assert [n for n in range(1, 6) if files_with_secret(n, path.parent)] == [4, 5]
