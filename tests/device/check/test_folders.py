"""A game that ships is several files, and a fault in any of them is found where it is."""

import shutil

import pytest

from device.cli import main
from device.library.catalogue import ENGINE

PLANTED = {
    "missing line": 'table.say("nowhere")',
    "missing sound": 'table.play("nothing")',
    "crash": "1 / 0",
    "dead end": "while True: pass",
    "differs on replay": 'table.pause(globals().setdefault("n", []).append(0) or len(n))',
}


@pytest.mark.parametrize("kind", PLANTED)
def test_a_fault_in_any_file_of_a_game_is_found(kind, tmp_path, capsys):
    folder = shutil.copytree(ENGINE / "games/only_ones_left", tmp_path / "copy")
    lines = (folder / "doors.py").read_text().split("\n")
    at = lines.index("async def silence(table: Table, hideout: HideoutState) -> Scene:") + 1
    lines.insert(at, f"    {PLANTED[kind]}")
    (folder / "doors.py").write_text("\n".join(lines))
    assert main(["check", str(folder / "__init__.py"), "--games", "1"]) == 1
    assert f"doors.py:{at + 1}: {kind}" in capsys.readouterr().out
