import sqlite3
import stat

import pytest

from device.box.loop import LoopPart
from device.box.saving import starting_volume
from device.cli import main
from device.settings.values import Settings
from device.storage.database import FORMAT
from device.storage.store import Store
from engine.reports import Answered
from tests.device.storage.saves import a_save
from tests.support.parlour import parlour


async def two_questions(table, said):
    said.append(await table.yes_no("first"))
    table.say("told")
    said.append(await table.yes_no("second"))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "saves.sqlite"


def kept_in(store, **extras):
    return parlour(two_questions, store=store, **extras)


def test_an_answer_is_on_the_card_before_anything_that_follows_from_it(path):
    on_card = []

    class Eavesdropper(LoopPart):
        def observe(self, now, output):
            if isinstance(output, Answered) or getattr(output, "text", "") == "It is told.":
                on_card.append(len(Store(path).unfinished()[0][0].answers))

    table = kept_in(Store(path), parts=[Eavesdropper()])
    table.press("1r")
    assert on_card == [1, 1]


def test_words_load_during_the_commit_and_only_a_snapshot_waits_until_they_have_begun():
    async def one_question(table, said):
        await table.yes_no("first")

    table = parlour(one_question)
    table.listen()
    table.witness.outputs.clear()
    table.interrupt("1r")
    kinds = [type(output).__name__ for _, output in table.witness.outputs]
    assert kinds == ["Sound", "PreloadSpeech", "Saved", "Answered", "Speech", "Glow", "Saved"]


def test_only_its_owner_can_read_it_and_every_commit_is_synced(path):
    store = Store(path)
    kept_in(store).press("1r")
    assert {stat.S_IMODE(file.stat().st_mode) for file in path.parent.iterdir()} == {0o600}
    assert store._db.execute("PRAGMA synchronous").fetchone() == (2,)


def test_another_game_leaves_the_first_and_a_finished_one_leaves_no_secret(path, capsys):
    store = Store(path)
    store.save(a_save(1))
    second = kept_in(store, seed=424242424242)
    second.press("1r 1l big")
    assert [save.setup.seed for save, _ in Store(path).unfinished()] == [1]
    assert b'"seed":424242424242' not in path.read_bytes()

    assert main(["history", "--data", str(path.parent)]) == 0
    unfinished, finished = capsys.readouterr().out.splitlines()
    assert unfinished.endswith("game-1, for 3 players. It is unfinished.")
    assert finished.endswith("parlour, for 3 players. The ending: done.")
    assert main(["history", "--json", "--data", str(path.parent)]) == 0
    assert '"answers": [true, false]' in capsys.readouterr().out


def test_one_spoilt_save_costs_no_other(path):
    store = Store(path)
    for seed in (1, 2):
        store.save(a_save(seed))
    store._db.execute("UPDATE games SET save = substr(save, 1, 40) WHERE token = 'token-2'")
    reopened = Store(path)
    assert [save.setup.seed for save, _ in reopened.unfinished()] == [1]
    assert "damaged" in reopened.spoilt


def test_a_folder_that_cannot_be_made_still_hosts_a_game(tmp_path):
    (tmp_path / "file").touch()
    table = kept_in(Store(tmp_path / "file" / "saves.sqlite"))
    table.press("1r 1r big")
    assert table.record["outcome"] == "done"
    assert "I cannot save" in table.heard


def test_a_file_from_a_newer_release_is_left_alone(path):
    Store(path).close()
    with sqlite3.connect(path) as db:
        db.execute(f"PRAGMA user_version = {FORMAT + 1}")
    before, store = path.read_bytes(), Store(path)
    kept_in(store).press("1r")
    assert "newer Emberbox" in store.unwritable
    assert path.read_bytes() == before


def test_the_volume_is_remembered_under_the_ceiling_until_the_settings_change(path):
    table = kept_in(Store(path))
    table.choose_in_stop("quieter")
    table.listen()
    assert starting_volume(Store(path), Settings()) == Settings().volume - 1
    assert starting_volume(Store(path), Settings(ceiling=2)) == 2
    assert starting_volume(Store(path), Settings(volume=9)) == 9
