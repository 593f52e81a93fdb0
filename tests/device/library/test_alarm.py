"""An owner's game that loops, waits or prints."""

import json
import signal
import sys

import pytest

from device.cli import main
from device.library import alarm, loading
from device.library.catalogue import open_library
from device.storage.store import Store
from tests.device.check.planted import plant
from tests.support.players import Players
from tests.support.processes import Process
from tests.support.waiting import until

TOP = "import itertools, os, sys, threading, time"
HANGS = {
    "a loop": "while True: pass",
    "a sleep": "time.sleep(3600)",
    "a lock": "threading.Event().wait()",
    "a pipe": "os.read(os.pipe()[0], 1)",
    "a loop that swallows": "while True:\n try: time.sleep(0.01)\n except BaseException: pass",
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "games").mkdir()
    return tmp_path / "games"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(alarm, "MOST_SECONDS", 0.2)


def test_files_that_never_load_are_named_together_and_the_rest_go_on(folder, monkeypatch):
    monkeypatch.setattr(loading, "MOST_SECONDS", 1.0)
    elsewhere = 'exec("while True: pass")'
    waits = [*list(HANGS.values())[1:4], "input()", elsewhere, "sum(range(10**11))"]
    for number, code in enumerate(waits):
        (folder / f"{number}.py").write_text(f"{TOP}\n{code}\n")
    plant(folder)
    library = open_library(folder)
    assert "planted" in library.loaded_games
    paths = [fault.split(": ")[0] for fault in library.faults]
    assert paths == [f"{folder / f'{number}.py'}:2" for number in range(len(waits))]


@pytest.mark.parametrize("code", ["os._exit(0)", "os.kill(os.getpid(), 9)"])
def test_a_file_that_ends_the_process_is_named_and_the_rest_go_on(folder, code):
    (folder / "a.py").write_text(f"{TOP}\n{code}\n")
    plant(folder)
    library = open_library(folder)
    assert "planted" in library.loaded_games
    assert [fault.split(": ")[:2] for fault in library.faults] == [
        [str(folder / "a.py"), "loading it ends Python"]
    ]


@pytest.mark.parametrize("hang", HANGS)
def test_a_scene_that_hangs_is_a_fault_of_its_game_and_the_save_is_kept(folder, hang, impatient):
    plant(folder, second=HANGS[hang], top=TOP)
    store, tracer = Store(folder.parent / "saves.sqlite"), sys.gettrace()
    box = Players(
        "planted", loaded_games=open_library(folder).loaded_games, store=store, forgiving=True
    )
    box.answer("ask", "big")
    assert box.listen() is None
    assert "Something went wrong" in box.heard
    assert [save.checkpoint.scene for save, _ in store.unfinished()] == ["second"]
    assert (sys.gettrace(), signal.getitimer(signal.ITIMER_REAL)) == (tracer, (0, 0))


@pytest.mark.parametrize("where", ["first", "second", "recap"])
def test_demo_names_the_line_that_hangs(folder, where, impatient, capsys):
    file = plant(folder, top=TOP, **{where: "time.sleep(3600)"})
    line = file.read_text().split("\n").index("    time.sleep(3600)") + 1
    assert main(["demo", str(file)]) == 2
    assert f"planted.py:{line}: SceneTimeout" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("hang", "kind"), [("a sleep", "holds up the box"), ("a lock", "dead end")]
)
def test_check_finds_a_scene_that_hangs(folder, hang, kind, impatient, capsys):
    file = plant(folder, top=TOP, second=HANGS[hang])
    assert main(["check", str(file), "--players", "2", "--seed", "1"]) == 1
    assert kind in capsys.readouterr().out


def test_sigterm_is_obeyed_while_a_scene_hangs(folder):
    plant(folder, top=TOP, second='print("asleep"); time.sleep(3600)')
    with Process(folder.parent, "--table", "terminal", "--game", "planted", "--speed", "50") as box:
        box.wait_for(event="ask")
        box.type("big")
        until(lambda: "asleep" in box.err)
        box.child.terminate()
        assert box.child.wait(60) == 0
    assert len(Store(folder.parent / "saves.sqlite").unfinished()) == 1


@pytest.mark.parametrize("command", ["demo planted --json", "games", "check planted --games 1"])
def test_a_games_prints_go_to_standard_error(folder, command, capsys):
    says = 'print("chatter"); sys.stdout.write("chatter\\n")'
    plant(folder, first=says, second=says, recap=says, top=f"{TOP}\n{says}")
    main([*command.split(), "--data", str(folder.parent)])
    out, err = capsys.readouterr()
    assert ("chatter" in out, "chatter" in err) == (False, True)
    assert "planted" in (json.loads(out)["game"] if "--json" in command else out.lower())
