import pytest

from device.library.catalogue import open_library
from tests.support.phone_table import NAMES, PhoneTable

GAMES = {name: loaded_game.game for name, loaded_game in open_library().loaded_games.items()}


@pytest.mark.parametrize("game", GAMES)
def test_phones_alone_play_every_game(tmp_path, game):
    players = max(2, GAMES[game].players[0])
    with PhoneTable(tmp_path, game, players) as table:
        table.seat(*NAMES[:players])
        assert table.let_phones_finish()["outcome"] in GAMES[game].outcomes


def test_the_game_waits_for_its_last_phone(tmp_path):
    with PhoneTable(tmp_path, "ballot", 3, wired=1) as table:
        (ann,) = table.seat("Ann")
        table.pass_time(300)
        assert ann.own["seat"] == 2 and not table.evening.view.in_game
        table.seat("Bob")
        assert table.shown() == "tool"
        assert table.save.setup.names == {2: "Ann", 3: "Bob"}


def test_a_late_or_doubled_press_does_not_answer_the_next_question(tmp_path):
    with PhoneTable(tmp_path, "ballot") as table:
        ann, _ = table.seat("Ann", "Bob")
        table.shown()
        late = ann.table["question"], ann.table["list"]
        table.deliver(lambda: ann.choose(2))
        assert table.shown() == "length"
        for gesture in ("right", "hold", "big"):
            table.deliver(lambda: ann.send("press", gesture=gesture, question=late[0]))  # noqa: B023
        table.deliver(lambda: ann.send("choose", options=[0], list=late[1]))
        for no_answer in ([99], [0, 1]):
            table.deliver(lambda: ann.choose(*no_answer))  # noqa: B023
        assert table.shown() == "length"
        table.deliver(lambda: ann.send("press", gesture="stop", question=late[0]))
        assert table.shown() == "stop.offer"
        stopped = ann.table["question"]
        table.deliver(lambda: ann.send("press", gesture="big", question=late[0]))
        table.pass_time(30)
        assert table.evening.view.paused and table.evening.view.question_number != stopped
        table.deliver(lambda: ann.send("press", gesture="big", question=stopped))
        assert not table.evening.view.paused
