import wave

import pytest

from device import intake
from device.cli import main
from device.commands import card as card_command
from device.doctor import checks as doctor
from device.intake import take_in
from device.library.catalogue import open_library
from device.storage.paths import find_paths

GAME = """
from dataclasses import dataclass
from engine import Ending, Game, Switch

@dataclass
class State:
    pass

async def start(table, state):
    return Ending("done")

GAME = Game(id="{id}", title="Mine", players=(1, 4), state=State, scenes=[start],
            outcomes=["done"], options=[Switch("{option}", False)])
"""


class Card:
    def __init__(self, folder):
        self.folder, self.paths = folder, find_paths(folder.with_name("settings.toml"))

    def write(self, name, text):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        return file

    def game(self, name="games/mine.py", lines="games/mine.toml", id="mine", option="gentle"):
        self.write(name, GAME.format(id=id, option=option))
        self.write(lines, 'title = "Mine."\r\n')

    def record(self, name):
        with wave.open(str(self.write(name, b"")), "wb") as sound:
            sound.setparams((1, 2, 48000, 0, "NONE", ""))
            sound.writeframes((b"\x00\x40" * 40 + b"\x00\xc0" * 40) * 100)

    def boot(self):
        """Does root's part too, which is to move accepted settings into place."""
        before = contents(self.folder)
        lines = take_in(self.folder, self.paths)
        assert contents(self.folder) == before
        if (accepted := self.paths.data / "card/settings.toml").exists():
            accepted.replace(self.paths.config)
        return "\n".join(lines)

    def box(self):
        config = self.paths.config
        return contents(self.paths.data), config.exists() and config.read_bytes()

    def games(self):
        library = open_library(self.paths.games)
        assert library.faults == []
        return library.loaded_games.keys() - open_library().loaded_games.keys()


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


@pytest.fixture
def card(tmp_path):
    return Card(tmp_path / "card")


def test_files_are_taken_in_as_laptops_leave_them(card):
    card.game("Games/MINE.PY.txt", "Games/Mine.TOML")
    card.record("Games/mine/Bell.WAV")
    card.record("Gunshot.wav")
    for clip in ("Games/mine/voice/a.opus", "recordings/voice/b.opus"):
        card.write(clip, "a rendered clip")
    settings = "[games.mine]\r\ngentle = true\r\n".encode("utf-16")
    card.write("Settings.toml.txt", settings)
    for litter in ("._Gunshot.wav", "Games/._MINE.PY", "Games/mine/.DS_Store", "Thumbs.db"):
        card.write(litter, b"\0\5\x16\7")
    assert sorted(card.boot().splitlines()) == [
        "taken in  game mine",
        "taken in  recording gunshot",
        "taken in  settings file",
        "taken in  voice of the names",
    ]
    assert card.games() == {"mine"}
    assert contents(card.paths.games).keys() == {
        "mine.py",
        "mine.toml",
        "mine/Bell.WAV",
        "mine/voice/a.opus",
    }
    assert contents(card.paths.recordings).keys() == {"gunshot.wav", "voice/b.opus"}
    assert card.paths.config.read_bytes() == settings


def test_the_game_that_new_writes_is_taken_in(card):
    card.folder.mkdir()
    assert main(["new", str(card.folder / "first.py")]) == 0
    assert card.boot() == "taken in  game first"


@pytest.mark.parametrize(
    ("name", "text", "saying"),
    [
        ("settings.toml", "[sound]\nvolume = 99\n", "volume"),
        ("settings.toml.txt", "", "are the same thing"),
        ("games/mine.py", "def (", "mine.py:1:"),
        ("games/mine.py", "raise SystemExit", "SystemExit"),
        ("games/mine.py", "while True: pass", "mine.py:1"),
        ("games/mine.toml", "title = ", "mine.toml"),
        ("games/mine.py", GAME.format(id="ballot", option="gentle"), "has the id"),
        ("games/mine.py", GAME.format(id="mine", option="renamed"), "would no longer fit"),
        ("games/mine/bell.wav", "not a sound", "bell.wav cannot be played"),
        ("recordings/gunshot.mp3", "not a sound", "cannot be played"),
        ("remove/mine.py", "", "in remove/ as well"),
        ("settings.rtf", "", "ignored   settings.rtf"),
    ],
)
def test_a_bad_file_changes_nothing_and_is_told_why(card, name, text, saying):
    card.game()
    card.write("settings.toml", "[games.mine]\ngentle = true\n")
    assert "REFUSED" not in card.boot()
    before = card.box()
    card.write(name, text)
    assert saying in card.boot()
    assert card.box() == before


def test_a_recording_that_nothing_would_play_is_refused(card):
    card.record("gunshoot.wav")
    assert "did you mean gunshot.wav?" in card.boot()
    assert not card.paths.recordings.exists()


def test_a_bad_file_does_not_hold_up_a_good_one(card):
    card.game()
    card.game("twin.py", "twin.toml", id="mine")
    card.write("settings.toml", "nonsense")
    assert card.boot().count("REFUSED") == 2
    assert card.games() == {"mine"}


def test_a_game_and_its_settings_can_change_together(card):
    for option in ("gentle", "renamed"):
        card.game(option=option)
        card.write("settings.toml", f"[games.mine]\n{option} = true\n")
        assert "REFUSED" not in card.boot()
    assert b"gentle" in (card.paths.data / "card/replaced/mine.py").read_bytes()


def test_an_old_file_on_the_card_does_not_undo_a_change_made_on_the_box(card):
    card.write("settings.toml", "[sound]\nvolume = 3\n")
    card.boot()
    card.paths.config.write_text("# changed over SSH")
    card.game()
    card.boot()
    assert card.paths.config.read_text() == "# changed over SSH"


def test_only_the_remove_folder_takes_a_game_off_the_box(card):
    card.game()
    card.boot()
    away = (card.folder / "games").rename(card.folder.with_name("away"))
    card.boot()
    assert card.games() == {"mine"}
    away.rename(card.folder / "remove")
    assert card.boot() == "removed   game mine"
    assert card.games() == set()
    (card.folder / "remove").rename(card.folder / "games")
    card.boot()
    assert card.games() == {"mine"}


def test_a_full_disk_leaves_the_old_game(card, monkeypatch):
    card.game()
    card.boot()
    before, write = card.box(), intake.write_atomically
    card.game(option="newer")

    def fail_on_the_second_file(path, data):
        if path.suffix == ".toml":
            raise OSError(28, "No space left on device")
        write(path, data)

    monkeypatch.setattr(intake, "write_atomically", fail_on_the_second_file)
    assert "No space left" in card.boot()
    assert card.box() == before


@pytest.mark.parametrize(("status", "kind"), [("state: RUNNING\n", "ok"), ("closed\n", "FAULT")])
def test_beside_the_box_the_doctor_opens_no_device(card, monkeypatch, capsys, status, kind):
    def opens(*_):
        yield pytest.fail("it took a device from the box")

    for check in ("check_pins", "check_expanders"):
        monkeypatch.setattr(doctor.hardware, check, opens)
    monkeypatch.setattr(doctor.hardware, "check_gamepads", opens)
    monkeypatch.setattr(doctor, "check_speaker", opens)
    monkeypatch.setattr(doctor, "check_voice", lambda *_: iter(()))
    card.write("card1/pcm0p/sub0/status", status)
    monkeypatch.setattr(card_command, "SOUND_CARDS", card.folder)
    card_command.main("doctor-beside-the-box")
    assert f"{kind:6}speaker" in capsys.readouterr().out
