"""The fixtures were written by the two releases' own code. Never remake them: add new ones."""

import json
import os
import shutil
import signal
import sqlite3
from contextlib import closing
from hashlib import sha256
from itertools import count
from pathlib import Path

import msgspec
import pytest

from device.doctor.checks import check_storage
from device.storage import database
from device.storage.database import PAGE
from device.storage.history import read_history
from device.storage.store import Store
from engine.saves import Holding, HouseholdMemory, Person
from tests.device.storage.saves import a_save, files_with_secret, full_card
from tests.support.players import Players

RELEASES = Path(__file__).parents[2] / "saves" / "releases"
TOKENS = [
    "baa8623b9e2dbce596658aec721ea71a",
    "59c7e1e49a0706db7bf407987593a86e",
    "12827842eb2ffe11e18f13c964f3be51",
    "480b52e46e3bd05f56b4b8ba750f6d7f",
]
CAT, DAN, EVE, FAY = (sha256(token.encode()).hexdigest() for token in TOKENS)
either_release = pytest.mark.parametrize("release", ["fea9d44", "306ba5e"])


def copy_of(release, folder):
    folder.mkdir(exist_ok=True)
    return Path(shutil.copyfile(RELEASES / f"{release}.sqlite", folder / "saves.sqlite"))


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement, values).fetchall()


def contents(path):
    with closing(Store(path)) as store:
        saves = store.unfinished()
        files = [store.game_file(save.setup) for save, _ in saves]
        preferences = [store.preference(name) for name in ("ring", "volume", "phones")]
        return saves, files, store.memory(), preferences, read_history(path)


def wired(*seats):
    return tuple(Holding(seat, seat) for seat in seats)


@either_release
def test_every_game_is_as_it_was_stored(release, tmp_path):
    path = copy_of(release, tmp_path)
    games = "SELECT token, game, players, began, turn, status, record, {} FROM games"
    before = sql(path, games.format("save"))
    assert Store(path).unwritable is None
    assert sql(path, games.format("json_remove(save, '$.holdings', '$.own_game')")) == before
    assert sql(path, "PRAGMA user_version") == [(2,)]
    for old_row in (b"names in ", b"file of ", b"known_by_unnamed", b"guests"):
        assert old_row not in path.read_bytes()


def test_all_that_fea9d44_stored(tmp_path):
    [(save, shelved)], files, memory, preferences, history = contents(copy_of("fea9d44", tmp_path))
    assert (shelved, save.setup.names, save.holdings) == (True, None, wired(1, 2, 3, 4))
    assert (files, memory) == ([None], HouseholdMemory())
    assert preferences == [0.25, {"step": 5, "setting": 7}, None]
    assert [(past.status, past.names) for past in history] == [("finished", {}), ("shelved", {})]


def test_all_that_306ba5e_stored(tmp_path):
    saves, files, memory, preferences, history = contents(copy_of("306ba5e", tmp_path))
    phones = Holding(3, 3, "phone", CAT), Holding(4, 4, "phone", DAN), Holding(5, 5, "phone", EVE)
    assert [(save.setup.game, shelved, save.holdings) for save, shelved in saves] == [
        ("first-winter", True, wired(1)),  # Cat owns a phone, and 3 is a phone's number.
        ("lighthouse", False, wired(1, 2)),
        ("werewolf", False, (*wired(1, 2), *phones)),
    ]
    assert [save.own_game for save, _ in saves] == [False, True, False]
    assert saves[2][0].setup.names == {1: "Ann", 2: "Bob", 3: "Cat", 4: "Dan", 5: "Eve"}
    assert files == [None, Path("/home/pi/my games/lighthouse.py"), None]
    both = "winter-hunt", "only-ones-left"
    assert memory == HouseholdMemory(
        (
            Person("Zoe", listed=True),
            Person("Zoë", listed=True, knows=("winter-hunt",)),
            Person("Mum, Dad", listed=True),
            Person("Gus", listed=True),
            Person("ann", played_last=True, knows=both),
            Person("Bob", played_last=True, knows=both),
            Person("Ann", knows=both),
        ),
        {"winter-hunt": 1, "only-ones-left": 0},
        {CAT: "Cat", DAN: "Dan", EVE: "Eve", FAY: "Fay"},
    )
    assert preferences == [0.25, {"step": 3, "setting": 7}, {"host": "127.0.0.1", "port": 44813}]
    assert [(past.status, *past.names.values()) for past in history] == [
        ("finished", "Ann", "Bob", "Zoë"),
        ("finished", "ann", "Bob"),
        ("abandoned", "Ann", "Bob"),
        ("shelved", "Ann", "Cat", "Gus"),
        ("playing",),
        ("playing", "Ann", "Bob", "Cat", "Dan", "Eve"),
    ]


def test_its_werewolf_goes_on_in_the_same_night_with_the_same_roles(tmp_path):
    save, _ = Store(copy_of("306ba5e", tmp_path)).unfinished()[-1]
    table = Players(save=msgspec.structs.replace(save, holdings=wired(1, 2, 3, 4, 5)))
    assert table.listen().startswith("night.")
    roles = json.loads(table.save.checkpoint.state)["roles"]
    assert list(roles.values()) == ["seer", "wolf", "villager", "villager", "villager"]


def test_a_phone_holds_its_own_player_whatever_its_number(tmp_path):
    guests = {"a": {"seat": 4, "name": "Eve", "player": 5}, "b": {"seat": 5, "name": "Zed"}}
    register = json.dumps({"game": "game-4", "guests": guests})
    path = copy_of("306ba5e", tmp_path)
    sql(path, "UPDATE learnt SET value = ? WHERE name = 'phones'", register)
    assert Store(path).unfinished()[-1][0].holdings == (
        *wired(1, 2, 3),
        Holding(5, 4, "phone", "a"),
    )


def killed_at_step(steps, path):
    """Opens the store in a child that dies after so many of SQLite's steps. False if it lived."""
    if not (child := os.fork()):
        connect, taken = database.connect, count()

        def doomed(*arguments):
            db = connect(*arguments)
            db.execute("PRAGMA cache_size = 1")  # So that half a transaction reaches the file.
            db.set_progress_handler(
                lambda: next(taken) == steps and os.kill(os.getpid(), signal.SIGKILL), 1
            )
            return db

        try:
            database.connect = doomed
            Store(path)
        finally:
            os._exit(0)
    return os.waitpid(child, 0)[1] != 0


@pytest.mark.parametrize("damaged", [False, True])
def test_a_kill_at_any_point_of_the_migration_or_the_salvage_loses_nothing(damaged, tmp_path):
    expected, half_written = contents(copy_of("306ba5e", tmp_path)), 0
    for steps in count(0, 101):
        path = copy_of("306ba5e", tmp_path / str(steps))
        if damaged:
            path.write_bytes(bytes(PAGE) + path.read_bytes()[PAGE:])
        if not killed_at_step(steps, path):
            break
        half_written += any(each.stat().st_size for each in path.parent.glob("*[lw]"))
        assert contents(path) == expected
    assert half_written > 10


@either_release
@pytest.mark.parametrize("card", ["full", "read-only"])
def test_a_card_that_takes_no_writes_is_read_as_it_is(release, card, tmp_path, monkeypatch):
    expected = contents(copy_of(release, tmp_path / "sound"))
    path = copy_of(release, tmp_path)
    if card == "full":
        with full_card():
            seen = contents(path), Store(path).unwritable
    else:
        connect = sqlite3.connect  # File modes would not stop root.

        def read_only(at, **how):
            return connect(at if at == ":memory:" else f"file:{at}?mode=ro", uri=True, **how)

        with monkeypatch.context() as patch:
            patch.setattr(sqlite3, "connect", read_only)
            seen = contents(path), Store(path).unwritable
    assert seen[0] == expected and "cannot save" in seen[1]
    assert path.read_bytes() == (RELEASES / f"{release}.sqlite").read_bytes()
    assert contents(path) == expected


def test_the_migration_follows_as_soon_as_there_is_room(tmp_path):
    path = copy_of("306ba5e", tmp_path)
    with full_card():
        store = Store(path)
        store.save(a_save(1))
    store.flush()
    assert (store.unsaved, len(Store(path).unfinished())) == (set(), 4)


@either_release
def test_the_history_and_the_doctor_leave_format_1_unchanged(release, tmp_path):
    saves, *_, history = contents(copy_of(release, tmp_path / "migrated"))
    path = copy_of(release, tmp_path / "old")
    assert read_history(path) == history
    assert f"sound; unfinished games: {len(saves)}" in str(list(check_storage(path)))
    assert [file.read_bytes() for file in path.parent.iterdir()] == [
        (RELEASES / f"{release}.sqlite").read_bytes()
    ]


@either_release
@pytest.mark.parametrize("migrated", [False, True])
def test_salvage_gives_back_everything_of_either_format(release, migrated, tmp_path):
    expected = contents(sound := copy_of(release, tmp_path / "sound"))
    path = copy_of(release, tmp_path)
    path.write_bytes(bytes(PAGE) + (sound if migrated else path).read_bytes()[PAGE:])
    assert read_history(path) == expected[-1]
    assert contents(path) == expected


def test_a_file_that_fea9d44_set_aside_gives_up_its_records_but_no_stale_save(tmp_path):
    aside = copy_of("fea9d44", tmp_path).rename(tmp_path / "saves.sqlite.spoilt-1")
    sql(aside, "UPDATE games SET token = 'old ' || token")
    sql(aside, "UPDATE games SET save = 'secret-1;' WHERE save NOTNULL")
    path = copy_of("306ba5e", tmp_path)
    *_, preferences, history = contents(path)
    assert [past.status for past in history[:2]] == ["finished", "abandoned"]
    assert (len(history), preferences[1]["step"]) == (8, 3)
    assert files_with_secret(1, tmp_path) == [aside.name]
