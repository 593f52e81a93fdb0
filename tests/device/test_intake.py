import hashlib
import json
import shutil
import wave

import pytest

from device.audio.files import own_files
from device.box.startup import read_settings
from device.cli import main
from device.commands import card as card_command
from device.doctor import checks as doctor
from device.intake import take_in
from device.library import decks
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
        before = contents(self.folder)
        lines = take_in(self.folder, self.paths)
        assert contents(self.folder) == before
        return "\n".join(lines)

    def box(self):
        config = self.paths.config
        return contents(self.paths.data), config.exists() and config.read_bytes()

    def kept(self, name):
        return [
            file.read_text() for file in sorted(self.paths.data.glob(f"card/replaced/*/{name}"))
        ]

    def on_the_box(self, name, text):
        return self.write(self.paths.games / name, text)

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
        ("games/mine.py", "sum(range(10**11))", "mine.py:1"),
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
    assert "gentle" in card.kept("mine.py")[0]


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
    assert card.boot().startswith("removed   game mine\nkept ")
    assert card.games() == set()
    (card.folder / "remove").rename(card.folder / "games")
    card.boot()
    assert card.games() == {"mine"}


def test_a_full_disk_leaves_the_old_game(card, monkeypatch):
    card.game()
    card.boot()
    before, write = card.box(), shutil.copyfileobj
    card.game(option="newer")
    card.write("games/mine.toml", 'title = "Newer."')

    def fail_on_the_second_file(source, target):
        if source.name.endswith(".toml"):
            raise OSError(28, "No space left on device")
        write(source, target)

    monkeypatch.setattr(shutil, "copyfileobj", fail_on_the_second_file)
    assert "No space left" in card.boot()
    assert card.box() == before


def version(number):
    return GAME.format(id="mine", option="gentle") + f"# {number}"


def test_every_replaced_version_is_kept(card):
    card.on_the_box("mine.toml", "# lines that have no game yet")
    card.paths.config.write_text("# 0")
    card.game()
    for number in (1, 2, 3):
        card.write("games/mine.py", version(number))
        card.write("settings.toml", f"# {number}")
        assert "card/replaced/" in card.boot()
    assert card.kept("mine.py") == [version(1), version(2)]
    assert card.kept("mine.toml") == ["# lines that have no game yet"]
    assert card.kept("settings.toml") == ["# 0", "# 1", "# 2"]


def as_version_1_1_noted(card):
    total = hashlib.sha256()
    for name, data in sorted(contents(card.folder / "games").items()):
        total.update(ascii(name).encode() + hashlib.sha256(data).digest())
    shutil.rmtree(card.paths.data / "card")
    card.write(card.paths.data / "card/taken.json", json.dumps({"game mine": total.hexdigest()}))


@pytest.mark.parametrize("upgraded", [False, True])
@pytest.mark.parametrize("change", ["nothing", "deleted", "added", "reworded"])
def test_only_the_files_that_changed_on_the_card_change_the_box(card, upgraded, change):
    card.game()
    card.write("games/mine/notes.txt", "notes")
    card.boot()
    if upgraded:
        as_version_1_1_noted(card)
    card.on_the_box("mine.py", version("edited on the box"))
    wanted = contents(card.paths.games)
    if change == "deleted":
        shutil.rmtree(card.folder / "games/mine")
    elif change != "nothing":
        name = "mine/more.txt" if change == "added" else "mine.toml"
        wanted[name] = card.write(f"games/{name}", 'title = "New."').read_bytes()
    for _ in range(2):
        assert "REFUSED" not in card.boot()
        assert contents(card.paths.games) == wanted


def test_a_clip_deleted_from_the_card_stays_on_the_box(card):
    clips = [card.write(f"recordings/voice/{name}.opus", name) for name in "ab"]
    card.boot()
    clips[0].unlink()
    card.boot()
    assert contents(card.paths.recordings).keys() == {"voice/a.opus", "voice/b.opus"}


def test_a_sound_in_another_format_takes_the_place_of_the_old_one(card):
    card.game()
    for name in ("bell.wav", "games/mine/bell.wav"):
        card.record(name)
    card.boot()
    for file in list(card.folder.rglob("bell.wav")):
        file.rename(file.with_name("Bell.aiff"))
    card.boot()
    assert own_files(card.paths.recordings)["bell"].suffix == ".aiff"
    assert own_files(card.paths.games / "mine")["bell"].suffix == ".aiff"
    assert len(list(card.paths.data.glob("card/replaced/**/bell.wav"))) == 2


@pytest.mark.parametrize("upgraded", [False, True])
def test_a_removal_happens_once(card, upgraded):
    card.write("remove/mine.py", "")
    if upgraded:
        card.write(card.paths.data / "card/replaced/mine.py", version(1))
    else:
        card.on_the_box("mine.py", version(1))
        card.boot()
        assert card.kept("mine.py") == [version(1)]
    file = card.on_the_box("mine.py", version(2))
    card.write("settings.toml", "")
    for _ in range(2):
        card.boot()
        assert file.exists()


@pytest.mark.parametrize("settings_come", ["with it", "later"])
def test_a_recording_goes_where_the_settings_say(card, settings_come):
    card.record("gunshot.wav")
    if settings_come == "later":
        card.boot()
    card.write("settings.toml", '[sound]\nrecordings = "clips"')
    card.boot()
    assert "gunshot" in own_files(read_settings(card.paths, open_library()).sound.recordings)


def test_a_huge_file_is_named_and_the_rest_is_taken(card):
    card.game()
    with card.write("games/mine/film.bin", "").open("wb") as film:
        film.truncate(300_000_000)
    assert "mine/film.bin: it is larger than" in "".join(take_in(card.folder, card.paths))
    assert contents(card.paths.games).keys() == {"mine.py", "mine.toml"}


def test_the_command_can_leave_the_settings_for_root(card, tmp_path, capsys):
    card.paths.config.write_text("# old")
    card.write("settings.toml", "# new")
    command = ["take-in", str(card.folder), "--config", str(card.paths.config)]
    assert main([*command, "--settings-to", str(tmp_path / "accepted")]) == 0
    assert card.paths.config.read_text() == card.kept("settings.toml")[0] == "# old"
    assert (tmp_path / "accepted").read_text() == "# new"
    card.write("settings.toml", "nonsense")
    assert main(command) == 1
    assert main(["take-in", str(tmp_path / "absent")]) == 2
    assert "no such folder" in capsys.readouterr().err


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
    card_command.main("beside-the-box")
    assert f"{kind:6}speaker" in capsys.readouterr().out


def test_a_deck_comes_with_its_sounds_and_replaces_itself_in_another_format(card):
    card.write("games/Ferry.csv", "deck,heading,text,sound\n1,,Who?,gull\n")
    assert "REFUSED   game ferry: ferry.csv: row 2, column D" in card.boot()
    card.record("games/Ferry/Gull.wav")
    assert card.boot() == "taken in  game ferry"
    (card.folder / "games/Ferry.csv").unlink()
    card.write("games/ferry.tsv", "Why?\nWhen?\n")
    assert "REFUSED" not in card.boot()
    assert card.games() == {"ferry"} and len(card.kept("ferry.csv")) == 1


def test_new_words_for_a_game_that_ships_are_taken_in_and_a_mistake_keeps_them(card):
    card.write("games/Werewolf.toml", 'omen = "Hush."')
    card.write("games/werewolf/voice/hush.opus", b"clip")
    assert card.boot() == "taken in  game werewolf"
    assert (open_library(card.paths.games).sounds_folder("werewolf") / "voice/hush.opus").exists()
    card.write("games/Werewolf.toml", 'omens = "Hush, now."')
    assert "REFUSED   game werewolf: werewolf.toml: the game has no line 'omens'" in card.boot()
    assert (card.paths.games / "werewolf.toml").read_text() == 'omen = "Hush."'
    (card.folder / "games").rename(card.folder / "remove")
    assert "removed   game werewolf" in card.boot()
    assert open_library(card.paths.games).rewordings == {}


def test_a_later_version_can_be_removed_in_its_turn(card):
    card.on_the_box("mine.py", version(1))
    card.write("remove/mine.py", version(1))
    card.boot()
    card.game()
    assert "delete the old one from remove/" in card.boot()
    assert card.games() == {"mine"}
    (card.folder / "games/mine.py").replace(card.folder / "remove/mine.py")
    card.boot()
    assert card.games() == set()


def test_lines_and_sounds_reach_a_game_that_is_only_on_the_box(card):
    card.on_the_box("mine.py", version(1))
    card.write("games/mine.toml", 'title = "New."')
    card.record("games/mine/bell.wav")
    assert card.boot() == "taken in  game mine"
    assert contents(card.paths.games).keys() == {"mine.py", "mine.toml", "mine/bell.wav"}


def test_a_program_too_large_to_try_is_named(card):
    with card.write("games/mine.py", "").open("wb") as program:
        program.truncate(31_000_000)
    assert "mine.py: it is larger than 30 MB" in card.boot()


def test_the_report_names_what_a_deck_loses_and_a_sheet_that_cannot_be_read(card):
    card.write("games/ferry.csv", "deck,heading,text\n1,,Who?\n,,Why?\n")
    card.write("games/old.xls", "")
    taken, note, ignored = card.boot().splitlines()
    assert taken == "taken in  game ferry"
    assert note.startswith("note      ferry.csv: row 3, column A")
    assert "old.xls: the box cannot read this kind of file" in ignored


def test_a_deck_is_not_read_again_for_each_other_deck(card, monkeypatch):
    for number in range(10):
        card.write(f"games/deck{number}.csv", "Who?")
    card.write("games/broken.csv", "")
    read_grid, read = decks.read_grid, []
    monkeypatch.setattr(decks, "read_grid", lambda file: read.append(file.name) or read_grid(file))
    assert card.boot().count("taken in") == 10
    assert read.count("deck0.csv") <= 3
