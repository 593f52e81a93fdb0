import json

import pytest

from device.check.company import tidy_company
from device.check.mishaps import first_play
from device.check.subject import Subject
from device.cli import main
from device.library.catalogue import open_library

LIBRARY = open_library()


@pytest.mark.parametrize("game", LIBRARY.loaded_games)
def test_a_game_that_ships_has_no_fault(game, capsys):
    assert main(["check", game]) == 0, capsys.readouterr().out


@pytest.mark.parametrize("game", LIBRARY.loaded_games)
def test_a_seed_gives_the_play_that_demo_gave(game, capsys):
    """So `check` can repeat a crash that `demo` met, although it leaves out the pins."""
    subject = Subject(LIBRARY.files[game])
    players = max(subject.game.players[0], min(subject.game.players[1], 4))
    main(["demo", game, "--players", str(players), "--seed", "1", "--games", "3", "--json"])
    through_the_pins = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    companies = [tidy_company(subject.game, players, seed) for seed in (1, 2, 3)]
    assert [first_play(subject, c, traced=False)[0].record for c in companies] == through_the_pins
