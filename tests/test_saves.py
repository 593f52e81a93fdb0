"""Saves from every released format must open whole. Never remake these files: add new ones."""

import json
import shutil
from pathlib import Path

import pytest

from device.storage.history import read_history
from device.storage.store import Store
from tests.support.players import Players

SAVES = Path(__file__).parent / "saves"
EXPECTED = json.loads((SAVES / "expected.json").read_text())


@pytest.mark.parametrize("name", EXPECTED)
def test_a_released_save_resumes_where_it_stood_with_all_that_it_knew(name, tmp_path):
    path, expected = Path(shutil.copy(SAVES / name, tmp_path)), EXPECTED[name]
    store = Store(path)
    [(save, shelved)] = store.unfinished()
    assert (store.spoilt, store.unwritable, shelved) == (None, None, False)
    assert store.preference("volume") == {"step": 5, "setting": 7}
    assert read_history(path)[0].record == expected["past record"]

    table = Players(save=save)
    assert table.save.answers == save.answers != ()
    assert table.listen() == expected["question"]
    # Skipping needs no bots, whose choices may change, and shows the same secrets and dice.
    while table.listen():
        table.choose_in_stop("skip")
    assert table.record == expected["record if all is skipped"]


def test_every_fixture_is_tried():
    assert {path.name for path in SAVES.glob("*.sqlite")} == EXPECTED.keys()
