import logging
import os
import subprocess
import sys

import pytest

from device.storage.fault_log import LARGEST_FILE, SafeToLog, keeping_faults, past_faults

log = logging.getLogger("device.part")
GAME = """
from dataclasses import dataclass
from engine import Game

@dataclass
class State:
    n: int = 0

async def start(table, state):
    raise KeyError("the traitor is " + "Ann")

GAME = Game(
    id="mine", title="Mine", players=(1, 2), state=State, scenes=[start], outcomes=["a"], lines={}
)
"""


@pytest.fixture
def file(tmp_path):
    return tmp_path / "data" / "faults.log"


def run(file, *words):
    command = [sys.executable, "-c", "import sys, device.cli as c; sys.exit(c.main())", "run"]
    command += ["--table", "terminal", "--data", file.parent, *words]
    quiet = os.environ | {"SDL_AUDIODRIVER": "dummy"}
    return subprocess.run(command, env=quiet, input="", capture_output=True, text=True, timeout=60)


def test_a_scene_that_fails_is_logged_by_place_and_without_its_text(file):
    (games := file.parent / "games").mkdir(parents=True)
    (games / "mine.py").write_text(GAME)
    done = run(file, "--game", "mine", "--speed", "100")
    assert done.returncode == 1, done.stderr
    assert "mine.py:10: KeyError" in past_faults(file)[-1]
    assert "Ann" not in file.read_text()


def test_a_start_that_fails_is_logged_with_its_cause(file, tmp_path):
    (settings := tmp_path / "settings.toml").write_text("[sound]\nvolme = 3")
    assert run(file, "--config", settings).returncode == 2
    (line,) = past_faults(file)
    assert "volme" in line


def test_only_what_is_known_to_be_harmless_is_filled_in(file):
    with pytest.raises(ValueError, match="Ann"), keeping_faults(file):
        log.warning("%s, %s, %s in %s", "Ann", SafeToLog("seat"), OSError(28, "Ann"), file.parent)
        log.warning("%d votes", 77777)
        log.warning("%(who)s", {"who": "Ann"})
        log.error(KeyError("Ann"))
        log.error("failed", exc_info=KeyError("Ann"))
        logging.getLogger("emberbox_game_mine").error("Ann is the traitor")
        raise ValueError("Ann")
    lines = past_faults(file)
    assert lines[0].endswith(f"..., seat, OSError (No space left on device) in {file.parent}")
    assert "crashed: ValueError at test_fault_log.py:" in lines[-1]
    assert len(lines) == 6
    assert "Ann" not in file.read_text()
    assert "77777" not in file.read_text()


def test_each_line_is_on_the_card_before_the_box_goes_on(file, mocker):
    synced = []
    mocker.patch("os.fsync", lambda _: synced.append(len(past_faults(file))))
    with keeping_faults(file):
        for fault in ("one", "two", "two"):
            log.warning(fault)
    assert synced == [1, 2]


def test_the_log_is_bounded_and_keeps_the_latest(file, mocker):
    mocker.patch("os.fsync")
    with keeping_faults(file):
        for number in range(300):
            log.warning("fault %s %s", SafeToLog(number), SafeToLog("long " * 1000))
    assert sum(part.stat().st_size for part in file.parent.iterdir()) <= 2 * LARGEST_FILE
    assert " fault 299 " in past_faults(file)[-1]


def test_what_a_power_cut_left_unfinished_is_passed_over(file):
    file.parent.mkdir()
    file.write_bytes(b"whole\n\0\0\0\xff\0next\nhalf a li")
    assert past_faults(file) == ["whole", "next"]


@pytest.mark.parametrize("trouble", ["no folder", "full"])
def test_a_log_that_cannot_be_written_troubles_nobody(file, trouble, capsys, caplog):
    if trouble == "full":
        file.parent.mkdir()
        file.symlink_to("/dev/full")
    else:
        file.parent.write_text("a file")
    with keeping_faults(file):
        log.warning("a fault")
    assert caplog.messages == ["a fault"]
    assert capsys.readouterr().err == ""
