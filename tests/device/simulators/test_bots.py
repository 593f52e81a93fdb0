import pytest

from device.library.game_files import load_game
from tests.device.check.planted import plant
from tests.support.players import Players


@pytest.mark.parametrize("seed", range(2))
def test_bots_come_round_when_the_only_way_on_is_for_all_to_join(seed, tmp_path):
    file = plant(tmp_path, 'while len(await table.gather("ask")) < 9: pass')
    file.write_text(file.read_text().replace("(2, 3)", "(9, 9)"))
    box = Players("planted", 9, loaded_games={"planted": load_game(file)})
    assert box.let_bots_finish(seed)["outcome"] == "done"
