"""Follows docs/writing-a-game.md as a reader would, and holds the reference to the code."""

import dataclasses
import re
import shlex
import tomllib
from pathlib import Path

import pytest

import engine
from device.cli import main
from device.library.game_files import load_game
from engine.narration.script import read_script
from tests.support.players import Players

DOCS = Path(__file__).parent.parent / "docs"
PAGE, REFERENCE = ((DOCS / f"{p}.md").read_text() for p in ("writing-a-game", "game-reference"))


def blocks(language, page=PAGE):
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)


def after_changes(count):
    (code,) = blocks("python")
    for diff in blocks("diff")[:count]:
        rows = diff.splitlines(keepends=True)
        old, new = ("".join(row[1:] for row in rows if row[0] != mark) for mark in "+-")
        assert code.count(old) == 1
        code = code.replace(old, new)
    Path("poll.py").write_text(code)
    return {"poll": load_game(Path("poll.py"))}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_opening_commands_work():
    for command in blocks("sh")[0].splitlines():
        assert main(shlex.split(command, comments=True)[1:]) == 0


def test_the_hidden_role_recipe_is_the_template_and_passes():
    for command in blocks("sh")[1].splitlines():
        assert main(shlex.split(command, comments=True)[1:]) == 0
    written = {row.strip() for row in Path("inn.py").read_text().splitlines()}
    assert {row.strip() for row in blocks("py")[0].splitlines()} <= written
    assert main(["check", "inn.py", "--players", "5", "--games", "2"]) == 0


def test_the_first_game_counts_a_vote():
    box = Players("poll", 3, loaded_games=after_changes(0))
    box.answer("motion", "big")
    box.answer("vote", "1r 2l 3r")
    box.answer("more", "1l")
    assert "2 players voted yes. 1 player voted no." in box.heard
    assert box.record["votes"] == 1


def test_the_timer_rings():
    box = Players("poll", 1, loaded_games=after_changes(3))
    box.choose("timer")
    box.choose(2)
    box.wait_for("more")
    assert (box.events("ask")[2]["seconds"], box.sounds[-1]) == (120, "bell")


@pytest.mark.parametrize("changes", [0, 3, len(blocks("diff"))])
def test_each_sound_stage_passes(changes):
    after_changes(changes)
    assert main(["check", "poll.py", "--players", "3", "--games", "6"]) == 0


def test_the_leak_is_reported_as_the_page_shows(capsys):
    after_changes(4)
    assert main(["check", "poll.py"]) == 1
    assert blocks("text")[0].removesuffix("...\n") in capsys.readouterr().out


def test_the_sample_lines_can_be_read():
    script = read_script(tomllib.loads(blocks("toml", REFERENCE)[0]))
    assert script.line("wish").blanks == {"who", "n"}


def test_the_reference_has_every_public_name():
    verbs = [name for name in dir(engine.Table) if not name.startswith("_")]
    fields = [field.name for field in dataclasses.fields(engine.Game)]
    in_code = " ".join(re.findall("`(.*?)`", REFERENCE))
    assert {*engine.__all__, *verbs, *fields} - set(re.findall(r"\w+", in_code)) == set()
