import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from device.storage.history import read_history
from device.storage.store import Store
from engine.saves import Holding, HouseholdMemory, Person
from tests.device.storage.saves import a_save, files_with_secret, full_card

HELD = Holding(1, 2), Holding(3, 7, "phone", "secret-9;")
MEMORY = HouseholdMemory(
    (Person("Zoë", True, False, ("ballot",)), Person("Ann", False, True), Person("ann")),
    {"_buttons": 3},
    {"b": "Zoë", "a": "Ann"},
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "saves.sqlite"


def held(number, holdings=HELD, names=None, game=None):
    save = a_save(number, game)
    return replace(save, setup=replace(save.setup, names=names), holdings=holdings)


@pytest.mark.parametrize("names", [None, {}, {3: "Cat", 1: "Robert'); --"}])
def test_the_latest_holdings_and_names_come_back_with_their_own_save(path, names):
    store = Store(path)
    store.save(other := held(2))
    store.save(held(1, names={1: "Ann"}))
    store.save(latest := held(1, (Holding(2, 1, "pad", "x"),), names))
    assert Store(path).unfinished() == [(other, False), (latest, False)]
    assert read_history(path)[-1].names == (names or {})


def test_a_save_is_never_committed_without_its_holdings(path):
    store = Store(path)
    store.save(first := held(1))
    refuse = "BEFORE INSERT ON holdings BEGIN SELECT RAISE(FAIL, 'no'); END"
    store._db.execute(f"CREATE TEMP TRIGGER refuse {refuse}")
    store.save(replace(held(1, (Holding(1, 1),)), final=1))
    assert (store.unsaved, Store(path).unfinished()) == ({"game"}, [(first, False)])


@pytest.mark.parametrize("finished", [True, False])
def test_tokens_go_with_the_save_and_the_names_stay(path, finished):
    store = Store(path)
    store.save(save := held(1, names={3: "Cat"}))
    assert files_with_secret(9, path.parent) == [path.name]
    if finished:
        store.finish(save.setup, {"outcome": "won"})
        store.save(held(1, names={3: "Zed"}))
    else:
        store.save(a_save(2, "game-1"))
    assert (files_with_secret(9, path.parent), read_history(path)[0].names) == ([], {3: "Cat"})


def test_the_memory_keeps_its_order_and_forgets_for_good(path):
    store = Store(path)
    assert store.memory() == HouseholdMemory()
    store.remember(HouseholdMemory((Person("secret-1;"),), {"ballot": 1}, {"c": "secret-1;"}))
    store.remember(MEMORY)
    assert (Store(path).memory(), files_with_secret(1, path.parent)) == (MEMORY, [])


def test_it_says_what_a_full_card_has_not_taken(path):
    store, seen = Store(path), []
    with full_card():
        for write in (
            lambda: store.save(held(1)),
            lambda: store.shelve("token-1"),
            lambda: store.finish(held(1).setup, {"outcome": "won"}),
            lambda: store.remember(MEMORY),
            lambda: store.set_preference("ring", 0.5),
        ):
            write()
            seen.append(" ".join(sorted(store.unsaved)))
        memory = store.memory()
    assert seen == ["game", "game", "history", "history names", "history names settings"]
    store.flush()
    assert (store.unsaved, memory, Store(path).memory()) == (set(), MEMORY, MEMORY)


def test_lost_holdings_are_not_made_up(path):
    Store(path).save(held(1))
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("DROP TABLE holdings")
    assert Store(path).unfinished() == [(held(1, ()), False)]


def test_a_start_a_save_and_the_latest_games_take_no_more_steps_in_a_long_history(
    tmp_path, monkeypatch
):
    connect, steps = sqlite3.connect, []

    def counting(*arguments, **named):
        db = connect(*arguments, **named)
        db.set_progress_handler(lambda: steps.append(1), 1)
        return db

    def steps_with(games):
        with closing(Store(path := tmp_path / f"{games}.sqlite")) as store:
            store._db.execute("PRAGMA synchronous = OFF")
            for number in range(games):
                store.finish(held(number, names={1: "Ann"}).setup, {"outcome": "won"})
        steps.clear()
        with closing(Store(path)) as store:
            store.save(save := held(-1))
            assert (store.unfinished(), store.memory()) == ([(save, False)], HouseholdMemory())
            store.finish(save.setup, {"outcome": "won"})
        assert len(read_history(path, 50)) == 50
        return len(steps)

    monkeypatch.setattr(sqlite3, "connect", counting)
    assert steps_with(400) <= 1.02 * steps_with(60)
