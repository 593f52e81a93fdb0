import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from device.cli import main
from device.doctor.checks import check_storage
from device.storage.database import PAGE
from device.storage.history import read_history
from device.storage.salvage import salvaged_rows
from device.storage.store import Store
from engine.saves import GameMemory, HouseholdMemory, Person
from tests.device.storage.saves import a_save, files_with_secret, full_card
from tests.device.storage.test_store import kept_in

RECORDS = [{"outcome": "won", "number": number} for number in (1, 2)]
UNFINISHED = a_save(3)
SPARES_THE_GAMES = {
    "its last page cut off": lambda data: data[:-PAGE],
    "cut in half": lambda data: data[: len(data) // 2],
    "its first page wiped": lambda data: bytes(PAGE) + data[PAGE:],
    "noise in an index": lambda data: data[: 2 * PAGE] + bytes(range(256)) * 16 + data[3 * PAGE :],
}
SPARES_NOTHING = {
    "emptied": lambda data: b"",
    "cut in its header": lambda data: data[:50],
    "not a database": lambda data: b"hello" * 1000,
    "noise for the games": lambda data: data[:PAGE] + bytes(range(256)) * 16 + data[2 * PAGE :],
}


@pytest.fixture
def path(tmp_path):
    with closing(Store(path := tmp_path / "data" / "saves.sqlite")) as store:
        for record in RECORDS:
            store.finish(a_save(record["number"]).setup, record)
        store.save(UNFINISHED)
        store.set_preference("ring", 0.25)
    return path


def records(path):
    return [past.record for past in read_history(path) if past.record]


@pytest.mark.parametrize("damage", SPARES_THE_GAMES)
def test_what_can_be_read_comes_back_and_the_file_is_kept_but_never_read_again(path, damage):
    path.write_bytes(damaged := SPARES_THE_GAMES[damage](path.read_bytes()))
    path.chmod(0o644)
    assert records(path) == RECORDS
    assert "damaged" in Store(path).spoilt
    store = Store(path)
    assert (store.spoilt, store.unfinished(), records(path)) == (
        None,
        [(UNFINISHED, False)],
        RECORDS,
    )
    assert store.preference("ring") == (None if damage == "cut in half" else 0.25)
    store.finish(UNFINISHED.setup, {"outcome": "lost"})
    assert files_with_secret(3, path.parent) == ["saves.sqlite.spoilt-1"]
    kept = path.with_name("saves.sqlite.spoilt-1")
    assert (kept.read_bytes(), stat.S_IMODE(kept.stat().st_mode)) == (damaged, 0o600)
    path.write_bytes(b"")  # Nothing is left now to show that the game has ended.
    assert Store(path).unfinished() == read_history(path) == []


@pytest.mark.parametrize("damage", SPARES_NOTHING)
def test_a_ruined_file_is_set_aside_the_room_is_told_and_a_game_can_be_played(path, damage):
    path.write_bytes(ruin := SPARES_NOTHING[damage](path.read_bytes()))
    table = kept_in(Store(path))
    table.press("1r 1r")
    assert "saved games were damaged" in table.heard
    assert path.with_name("saves.sqlite.spoilt-1").read_bytes() == ruin
    assert len(Store(path).unfinished()) == 1


def test_all_that_the_box_remembers_of_the_household_comes_back(path):
    games = {"werewolf": GameMemory(2, "village", {"omen": 3})}
    memory = HouseholdMemory((Person("Ann", True, True, ("a",)),), {"a": 2}, {"t": "Ann"}, games)
    with closing(Store(path)) as store:
        store.remember(memory)
    path.write_bytes(SPARES_THE_GAMES["its first page wiped"](path.read_bytes()))
    assert Store(path).memory() == memory


def test_damage_on_a_full_card_loses_nothing_either(path):
    path.write_bytes(path.read_bytes()[:-PAGE])
    with full_card():
        offered = Store(path).unfinished()
    assert offered == Store(path).unfinished() == [(UNFINISHED, False)]
    assert records(path) == RECORDS


KILLED_IN_MID_SALVAGE = """
import os, pathlib, sys
from device.storage import salvage, store

def one_row(file, rows=salvage.salvaged_rows):
    yield next(rows(file))
    os._exit(9)

salvage.salvaged_rows = one_row
store.Store(pathlib.Path(sys.argv[1]))
"""


def test_a_salvage_that_the_watchdog_cuts_short_is_done_at_the_next_start(path):
    path.write_bytes(path.read_bytes()[:-PAGE])
    assert subprocess.call([sys.executable, "-c", KILLED_IN_MID_SALVAGE, path]) == 9
    assert (Store(path).unfinished(), records(path)) == ([(UNFINISHED, False)], RECORDS)
    assert sorted(file.name for file in path.parent.iterdir() if file.stat().st_size) == [
        "saves.sqlite",
        "saves.sqlite.spoilt-1",
    ]


def test_one_damaged_record_hides_no_other(path, capsys):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE games SET record = '{\"outc' WHERE token = 'token-1'")
    assert main(["history", "--data", str(path.parent)]) == 0
    outcomes = [line.split()[-1] for line in capsys.readouterr().out.splitlines()]
    assert outcomes == ["damaged.", "won.", "unfinished."]


def test_salvage_agrees_with_sqlite_and_survives_any_noise(path):
    random, store = Random(1), Store(path)
    for number in range(4, 40):
        store.save(a_save(number, repeats=random.choice([1, 50, 385, 400, 2000])))
    store.save(a_save(40, "game-9"))  # which erases the save of token-9
    data = path.read_bytes()
    rows = store._db.execute("SELECT * FROM games").fetchall()
    assert {tuple(row) for _, row in salvaged_rows(path) if len(row) == 8} == {*rows}
    for _ in range(25):
        noisy = bytearray(data)
        for page in random.choices(range(0, len(data), PAGE), k=10):
            at = page + random.choice([0, 8, PAGE - 60])
            noisy[at : at + 30] = random.randbytes(30)
        path.write_bytes(noisy)
        assert len(read_history(path, 50)) > 10
        with closing(Store(path)) as store:
            assert (len(store.unfinished()) > 10, store.unwritable) == (True, None)


def test_damage_that_comes_in_mid_game_is_noticed_at_the_next_save(path):
    store = Store(path)
    with path.open("r+b") as file:
        file.write(bytes(PAGE))
    store.save(later := a_save(3, repeats=2))
    assert "damaged" in store.spoilt and store.unwritable is None
    assert (Store(path).unfinished(), records(path)) == ([(later, False)], RECORDS)


def test_damage_that_no_start_meets_is_found_by_the_doctor_whose_remedy_works(path):
    with closing(Store(path)) as store:
        store._db.execute("PRAGMA synchronous = OFF")
        for number in range(4, 70):
            store.finish(a_save(number).setup, {"outcome": "won", "log": f"<{number}>" * 900})
    data = bytearray(path.read_bytes())
    page = data.index(b"<8><8>") // PAGE * PAGE
    data[page : page + PAGE] = bytes(PAGE)
    path.write_bytes(data)
    assert (Store(path).spoilt, len(read_history(path, 50)), len(records(path))) == (None, 50, 67)
    assert "rename it to saves.sqlite.damaged" in str(list(check_storage(path)))

    path.rename(path.with_name("saves.sqlite.damaged"))
    assert (Store(path).unfinished(), len(records(path))) == ([(UNFINISHED, False)], 67)
    report = str(list(check_storage(path)))
    assert "FAULT" not in report and "saves.sqlite.spoilt-1 was set aside" in report
