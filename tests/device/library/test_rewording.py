"""An owner's lines file for a game that ships."""

import pytest

from device.cli import main
from device.doctor.checks import check_games
from device.library.catalogue import open_library
from device.settings.values import Settings
from tests.support.players import Players

OMEN = 'omen = "The caravan park has gone quiet."\n'
SHIPPED = open_library().loaded_games["werewolf"].script.lines


def with_file(folder, text, name="werewolf.toml", encoding="utf-8"):
    (folder / name).write_text(text, encoding)
    return open_library(folder)


def changed(library):
    lines = library.loaded_games["werewolf"].script.lines
    assert lines.keys() == SHIPPED.keys()
    return {key: line for key, line in lines.items() if line is not SHIPPED[key]}


@pytest.mark.parametrize(
    ("name", "encoding"), [("werewolf.toml", "utf-8"), ("Werewolf.TOML.txt", "utf-16")]
)
def test_the_box_says_the_new_words_and_keeps_the_rest(tmp_path, name, encoding):
    library = with_file(tmp_path, OMEN + 'intro = "Strays: {wolves}."', name, encoding)
    table = Players("werewolf", 5, loaded_games=library.loaded_games)
    table.listen()
    assert "The caravan park has gone quiet. Strays: 1. A seer will help" in table.heard
    assert (library.faults, library.ships("werewolf")) == ([], True)
    assert changed(open_library()) == {}


@pytest.mark.parametrize("name", ["winter_hunt.toml", "The Winter Hunt.toml"])
def test_it_may_be_named_by_id_or_title(tmp_path, name):
    assert [*with_file(tmp_path, 'menu = "Brr."', name).rewordings] == ["winter-hunt"]


def test_a_line_keeps_the_games_voice_help_and_labels_but_not_its_short_form(tmp_path):
    new, old = changed(with_file(tmp_path, 'seance = "Ask."'))["seance"], SHIPPED["seance"]
    assert (new.voice, new.help, new.answers, new.short) == (old.voice, old.help, old.answers, ())


@pytest.mark.parametrize(
    ("mistake", "named"),
    [
        ('nightfal = "Dark."', "no line 'nightfal': did you mean 'nightfall'?"),
        ('[win]\ndusk = "Dark."', "move 'dusk' above the first [table]"),
        ('killed = "{name} died."', "'killed' has no placeholder {name}: use {who:player}"),
        ('killed = "{who} died."', "'killed' has no placeholder {who}: use {who:player}"),
        ('intro = "{wolves:player}."', "has no placeholder {wolves:player}: use {wolves}"),
        ('menu = "For {n}."', "'menu' has no placeholder {n}: take it out"),
    ],
)
def test_a_mistake_is_named_and_costs_only_its_own_line(tmp_path, mistake, named):
    library = with_file(tmp_path, OMEN + mistake)
    [fault] = [text for kind, text in check_games(library, Settings()) if kind == "FAULT"]
    assert named in fault
    assert [*changed(library)] == ["omen"]


@pytest.mark.parametrize(
    ("name", "text", "named"),
    [("werewolf.toml", 'omen = "Open', "werewolf.toml"), ("werwolf.toml", OMEN, "werewolf.toml")],
)
def test_a_file_that_cannot_be_used_is_named_and_the_game_stays(tmp_path, name, text, named):
    library = with_file(tmp_path, text, name)
    assert named in library.faults[0]
    assert changed(library) == {}


def test_the_lines_of_an_own_game_of_that_name_reword_nothing(tmp_path):
    (tmp_path / "werewolf.py").write_text("broken")
    library = with_file(tmp_path, OMEN)
    assert (changed(library), library.wording_faults) == ({}, [])


def test_a_demo_can_be_given_the_file(tmp_path, capsys):
    with_file(tmp_path, OMEN)
    assert main(["demo", str(tmp_path / "werewolf.toml"), "--data", str(tmp_path)]) == 0
    assert "caravan park" in capsys.readouterr().out


def test_check_names_every_mistake_in_the_file(tmp_path, capsys):
    with_file(tmp_path, 'omens = "Hush."\nkilled = "{name} died."', "werewolf.toml.txt")
    assert main(["check", str(tmp_path / "werewolf.toml.txt")]) == 1
    assert capsys.readouterr().out.count("werewolf.toml.txt: ") == 2
