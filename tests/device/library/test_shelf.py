"""People's own games: dropped into the folder, sound or broken."""

import ast
import sys

import pytest

import engine
from device.cli import main
from device.library.catalogue import ENGINE, open_library
from device.settings.reading import load_settings
from tests.device.check.planted import marked_line, plant
from tests.support.players import Players

SHIPPED = list(open_library().loaded_games)

# What to replace in a sound game's file, with what, and a word of the complaint.
BROKEN = {
    "a syntax error": ("class State:", "class State  # here", "expected ':'"),
    "an exception": ("LINES = {", "1 / 0  # here\nLINES = {", "ZeroDivisionError"),
    "an exit": ("LINES = {", "raise SystemExit(3)  # here\nLINES = {", "SystemExit"),
    "an endless loop": ("LINES = {", "while True: pass  # here\nLINES = {", "never ends"),
    "a missing module": ("LINES = {", "import absent  # here\nLINES = {", "absent"),
    "a null byte": ("LINES = {", "\0LINES = {", "null"),
    "no GAME": ("GAME =", "OTHER =", "GAME = Game"),
    "no lines": (" lines=LINES,", "", "planted.toml"),
    "a bad line": ('"Press."', '"Press {."', "brace"),
    "lines that are a list": ("lines=LINES", "lines=[1]", "mend the file"),
    "a title that is no text": ('"Planted"', "None", "mend the file"),
    "outcomes in one word": ('["done", "rare"]', '"done"', "list of words"),
    "an option that is none": ("options=[]", 'options=["hard"]', "Switch"),
    "a default out of range": ("options=[]", 'options=[Number("n", 9, 1, 3)]', "from 1 to 3"),
    "a motif that is no effect": ("options=[]", 'motif="kazoo"', "no effect that ships"),
    "a taken id": ('"planted"', '"ballot"', "a game that ships has the id 'ballot'"),
    "no default": ("count: int = 0", "count: int  # here", "no default"),
    "a set": ("count: int = 0", "count: list[set[int]] | None = None  # here", "holds a set"),
    "a function": ("count: int = 0", "count: object = print  # here", "does not survive"),
    "a wrong type": ("count: int = 0", "count: int = None  # here", "does not survive"),
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "games").mkdir()
    return tmp_path / "games"


def test_a_dropped_game_is_in_the_menu_and_can_be_played(folder):
    plant(folder)
    box = Players(loaded_games=open_library(folder).loaded_games)
    box.answer("lesson.offer", "1l")
    box.choose("planted")
    box.answer("join", "2r 1r big")
    box.answer("narration", "1r")
    box.answer("ask", "big")
    assert "Planted." in box.heard
    assert box.record == {"game": "planted", "players": 2, "outcome": "done"}


def own_werewolf(folder, **parts):
    file = plant(folder, options='Number("moons", 1, 1, 9)', **parts)
    file.write_text(file.read_text().replace('"planted"', '"werewolf"'))
    (folder.parent / "settings.toml").write_text("[games.werewolf]\nmoons = 3\n")
    return file


def test_an_own_game_keeps_an_id_that_shipped_later_with_its_settings_and_saves(folder):
    own_werewolf(folder, second='table.say("number", n=table.option(GAME.options[0]))')
    library = open_library(folder)
    assert (list(library.loaded_games), library.faults) == (SHIPPED, [])
    options = load_settings(folder.parent / "settings.toml", library).options["werewolf"]
    first = Players("werewolf", loaded_games=library.loaded_games, options=options)
    first.listen()
    box = Players(save=first.save, loaded_games=open_library(folder).loaded_games)
    box.answer("ask", "big")
    assert box.record["outcome"] == "done"
    assert "It is 3." in box.heard


def test_a_second_own_game_cannot_take_that_id_from_the_first(folder):
    file = own_werewolf(folder)
    (folder / "second.py").write_text(file.read_text())
    library = open_library(folder)
    assert library.files["werewolf"] == file
    assert "planted.py has the id 'werewolf'" in library.faults[0]


def test_while_that_game_is_broken_its_settings_are_not_read_as_the_shipped_ones(folder):
    own_werewolf(folder, top="1 / 0")
    library = open_library(folder)
    assert list(library.loaded_games) == [game for game in SHIPPED if game != "werewolf"]
    assert load_settings(folder.parent / "settings.toml", library).options == {}


@pytest.mark.parametrize("how", BROKEN)
def test_a_broken_game_is_named_and_the_rest_go_on(how, folder):
    old, new, complaint = BROKEN[how]
    file = plant(folder)
    (folder / "sound.py").write_text(file.read_text().replace('"planted"', '"sound"'))
    file.write_text(file.read_text().replace(old, new))

    library = open_library(folder)
    (fault,) = library.faults
    place = f"{file}:{marked_line(file)}: " if "# here" in new else str(file.with_suffix(""))
    assert fault.startswith(place)
    assert complaint in fault
    assert "\n" not in fault
    assert list(library.loaded_games) == [*SHIPPED, "sound"]


def test_bad_toml_is_named_with_its_line_and_the_command_still_works(folder, capsys, caplog):
    file = plant(folder)
    file.write_text(file.read_text().replace(" lines=LINES,", ""))
    file.with_suffix(".toml").write_text('ask = "Press."\nintro = Hello\n')
    assert main(["games", "--data", str(folder.parent)]) == 0
    assert [row.split()[0] for row in capsys.readouterr().out.splitlines()[1:]] == SHIPPED
    assert "planted.toml" in caplog.text
    assert "line 2" in caplog.text


def test_a_scene_that_exits_does_not_stop_the_box(folder):
    plant(folder, "raise SystemExit")
    box = Players(loaded_games=open_library(folder).loaded_games, forgiving=True)
    box.answer("lesson.offer", "1l")
    box.choose("planted")
    box.press("1r 2r big 1r")
    assert box.listen() == "menu"
    assert "Something went wrong" in box.heard


@pytest.mark.parametrize(
    "file", sorted((ENGINE / "games").rglob("*.py")), ids=lambda f: f"{f.parent.name}/{f.stem}"
)
def test_the_games_that_ship_use_only_the_public_names(file):
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.Import):
            assert {alias.name.split(".")[0] for alias in node.names} <= sys.stdlib_module_names
        elif isinstance(node, ast.ImportFrom) and node.module == "engine":
            assert {alias.name for alias in node.names} <= set(engine.__all__)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 1 or node.module.split(".")[0] in sys.stdlib_module_names
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) == "table":
            assert not node.attr.startswith("_")
