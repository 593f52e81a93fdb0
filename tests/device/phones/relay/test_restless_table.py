"""With EMBERBOX_EVERY_GAME=1, it plays each game that ships, which takes several minutes."""

import os

import pytest

from device.library.catalogue import open_library
from tests.support.browser import chromium
from tests.support.phone_table import NAMES, PhoneTable
from tests.support.restless_table import RestlessTable

pytestmark = pytest.mark.xdist_group("chromium")

GAMES = {name: loaded.game for name, loaded in open_library().loaded_games.items()}


@pytest.mark.parametrize("game", GAMES if os.environ.get("EMBERBOX_EVERY_GAME") else ["werewolf"])
def test_the_record_is_what_restless_players_meant(tmp_path, game):
    players = max(2, GAMES[game].players[0])
    with chromium() as browser, PhoneTable(tmp_path, game, players) as table:
        restless = RestlessTable(table, browser, NAMES[:players])
        assert restless.play()["outcome"] in GAMES[game].outcomes
        assert len(restless.meant) >= 3
