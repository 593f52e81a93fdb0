import json

import pytest

from device.check.play import play
from device.check.scenario import tidy_scenario
from device.check.subject import GameUnderCheck
from device.cli import main
from device.library.catalogue import open_library

LIBRARY = open_library()


@pytest.mark.parametrize("game", LIBRARY.loaded_games)
def test_a_game_that_ships_has_no_fault(game, capsys):
    assert main(["check", game]) == 0, capsys.readouterr().out


@pytest.mark.parametrize("game", LIBRARY.loaded_games)
def test_a_seed_gives_the_play_that_demo_gave(game, capsys):
    """So `check` can repeat a crash that `demo` met, although it leaves out the pins."""
    subject = GameUnderCheck(LIBRARY.files[game], LIBRARY.loaded_games[game])
    players = max(subject.game.players[0], min(subject.game.players[1], 4))
    main(["demo", game, "--players", str(players), "--seed", "1", "--games", "3", "--json"])
    through_the_pins = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    scenarios = [tidy_scenario(subject.game, players, seed) for seed in (1, 2, 3)]
    assert [play(subject, one).record for one in scenarios] == through_the_pins
