import os
import shlex

import pytest

from device.cli import main
from device.library.catalogue import open_library


@pytest.mark.parametrize(
    ("name", "game", "title"),
    [
        ("dark_wood.py", "dark-wood", "Dark Wood"),
        ('Zoë\'s "last" {night}.v2.py', "zoes-last-night-v2", "Zoë's Last Night V2"),
        ("1984.py", "1984", "1984"),
        ("text.py", "text", "Text"),
        ("ballot.py", "my-ballot", "Ballot"),
        ("random.py", "random", "Random"),
        ("+++.py", "my-game", "My Game"),
        ("冬.py", None, "冬"),
    ],
)
def test_any_name_gives_a_game_for_the_menu(name, game, title, tmp_path):
    file = tmp_path / "not" / "there" / name
    assert main(["new", str(file)]) == 0
    library = open_library(file.parent)
    written = list(library.loaded_games.values())[-1].game
    assert (library.faults, written.title, written.id) == ([], title, game or written.id)
    assert main(["check", str(file), "--players", "3", "--games", "1"]) == 0


def test_the_advice_can_be_followed(tmp_path, capsys):
    main(["new", str(tmp_path / "my house.py")])
    advice = capsys.readouterr().out
    assert f"{os.environ['EMBERBOX_DATA']}/games" in advice
    demo, _, check = (shlex.split(a.split("\n")[0]) for a in advice.split(" emberbox ")[1:])
    assert main(demo) == 0
    assert "(the end: " in capsys.readouterr().out
    assert main(check) == 0
    assert "never" not in capsys.readouterr().out


def test_the_advice_names_the_data_folder_that_was_given(tmp_path, capsys):
    assert main(["new", str(tmp_path / "inn.py"), "--data", str(tmp_path / "box")]) == 0
    advice = capsys.readouterr().out
    assert f"games folder, {tmp_path}/box/games" in advice
    assert advice.count(f"--data {tmp_path}/box") == 3


@pytest.mark.parametrize("name", ["mine.py", "mine.txt", "mine.py/inner.py", "x" * 300 + ".py"])
def test_a_bad_name_is_refused_and_nothing_is_lost(name, tmp_path, capsys):
    (tmp_path / "mine.py").write_text("precious")
    assert main(["new", str(tmp_path / name)]) == 2
    assert capsys.readouterr().err.count("\n") == 1
    assert [(f.name, f.read_text()) for f in tmp_path.iterdir()] == [("mine.py", "precious")]
