import sys
from contextlib import closing

import pytest

from device.cli import main
from device.library.catalogue import open_library
from device.storage.history import PastGame, read_history, tell
from device.storage.store import Store
from tests.engine.lobby.tables import finish, games, switch_on, take
from tests.support.players import Players

SHIPPED = open_library().loaded_games


def told(record, loaded_games, names=None):
    past = PastGame("Today", record["game"], record["players"], "finished", record, names or {})
    return tell(past, loaded_games)


def test_the_history_says_who_played_and_the_record_does_not(tmp_path, capsys):
    path = tmp_path / "saves.sqlite"
    with closing(Store(path)) as store:
        table = take(switch_on("Ann Bob", store))
        table.press("4r 2r 1r big")
        finish(table)
    [past] = read_history(path)
    assert tell(past, games()).endswith("Parlour, with Ann, Bob and 1 other. The ending: done.")
    assert main(["history", "--json", "--data", str(tmp_path)]) == 0
    printed = '{"game": "parlour", "players": 3, "outcome": "done", "answers": [true]}\n'
    assert capsys.readouterr().out == printed


@pytest.mark.parametrize(
    ("summary", "words"),
    [
        (lambda _, who: f"{who([2, 1])} beat\x1b{who([])}.", "Player 2 and Ann beat nobody."),
        (lambda record, _: record["missing"], "The ending: all done."),
        (lambda *_: None, "The ending: all done."),
        (lambda *_: sys.exit(), "The ending: all done."),
    ],
)
def test_a_game_tells_its_own_unless_its_summary_is_faulty(summary, words):
    record = {"game": "parlour", "players": 2, "outcome": "all-done"}
    assert told(record, games(summary=summary), {1: "Ann"}).endswith(f"1 other. {words}")


@pytest.mark.parametrize("game", SHIPPED)
def test_every_shipped_game_tells_what_happened(game):
    for seed in range(3):
        record = Players(game, SHIPPED[game].game.players[0], seed=seed).let_bots_finish(seed)
        assert "The ending:" not in told(record, SHIPPED)
