"""`emberbox voice`. Kokoro is too large for these tests, so a tone stands in for it."""

import numpy as np
import pytest

from device.audio.children import ChildProcesses
from device.audio.voices import rendering
from device.audio.voices.kokoro import mastered
from device.box.startup import read_settings
from device.cli import main
from device.commands.make_voice import shipped_files
from device.commands.voice import FolderRenderer
from device.doctor.recordings import check_names, check_recordings
from device.errors import UserError
from device.library.catalogue import open_library
from device.storage.paths import find_paths
from sounds import narrator

TONE = mastered(np.sin(np.arange(9000) / 9), "plain", rendering.MARK)
GAME = """
from dataclasses import dataclass
from engine import Ending, Game

@dataclass
class State:
    pass

async def scene(table, state):
    table.say("well", who=[1, 2], n=2)
    return Ending("done")

GAME = Game(
    id="well", title="Well", players=(2, 2), state=State, scenes=[scene], outcomes=["done"],
    lines={lines!r},
)
"""
LINES = {
    "menu": "Well.",
    "about": "A well.",
    "well": "{who:players} drop {n} coins.",
    "blanks": {"n": [2, 3]},
}


class Home:
    def __init__(self, folder, render):
        self.folder, self.render = folder, render
        self.game, self.config = folder / "well.py", folder / "settings.toml"
        self.config.write_text("")

    def write(self, **lines):
        self.game.write_text(GAME.format(lines=LINES | lines))

    def run(self, *words):
        self.render.reset_mock()
        return main([*map(str, words), "--config", str(self.config), "--data", str(self.folder)])

    @property
    def rendered(self):
        return {call.args[0].text for call in self.render.call_args_list}


@pytest.fixture
def home(tmp_path, mocker):
    render = mocker.Mock(return_value=TONE)
    mocker.patch.object(rendering, "narrator", return_value=render)
    return Home(tmp_path, render)


def test_a_rendered_game_and_household_need_no_other_voice(home, mocker):
    home.write()
    home.config.write_text('[names]\nplayers = ["Susan", "Ysolde"]\nrespell.Ysolde = "Izolda"')
    assert home.run("voice", home.game) == 0
    assert {"A well.", "and", "drop 2 coins.", "drop 3 coins.", "Izolda."} <= home.rendered
    assert not {"Susan.", "Player 1."} & home.rendered
    assert (home.folder / "recordings" / "voice" / "name-izolda.opus").exists()

    children = mocker.spy(ChildProcesses, "run")
    assert home.run("demo", home.game, "--wav", home.folder / "mix.wav") == 0
    assert children.call_count == 0


def test_only_what_changed_is_rendered_and_only_our_own_files_are_deleted(home):
    home.write()
    home.run("voice", home.game)
    folder = home.folder / "well" / "voice"
    (folder / "memo-20261225.opus").write_bytes(b"OggS")
    home.write(about="A deep well.")
    assert home.run("voice", home.game) == 0
    assert home.rendered == {"A deep well."}
    assert not [*folder.glob("a-well-*")]
    assert (folder / "memo-20261225.opus").exists()


def test_a_render_that_is_stopped_goes_on_from_there(home):
    home.write()
    home.render.side_effect = [TONE, TONE, KeyboardInterrupt]
    assert home.run("voice", home.game) == 130
    done = [call.args[0].text for call in home.render.call_args_list[:2]]
    home.render.side_effect = None
    assert home.run("voice", home.game) == 0
    assert home.rendered
    assert home.rendered.isdisjoint(done)


@pytest.mark.parametrize("blanks", [{}, {"n": {"from": 0, "to": 10**9}}])
def test_a_blank_that_cannot_be_listed_is_named(home, capsys, blanks):
    home.write(blanks=blanks)
    assert home.run("voice", home.game) == 0
    assert "Line 'well' keeps the system's voice where it has n:" in capsys.readouterr().out
    assert not any("coins" in text for text in home.rendered)


@pytest.mark.parametrize(("words", "cause"), [([], "has no names"), (["ballot"], "ships with")])
def test_nothing_to_render_is_a_mistake(home, capsys, words, cause):
    assert home.run("voice", *words) == 2
    assert cause in capsys.readouterr().err


def test_a_missing_extra_is_named(tmp_path, mocker):
    mocker.patch.dict("sys.modules", {"kokoro_onnx.tokenizer": None})
    with pytest.raises(UserError, match="`voice` extra"):
        FolderRenderer(None).fill(tmp_path, {"a.opus": rendering.Utterance("A.", "plain")}, "")


def test_the_doctor_names_whom_the_narrator_cannot_say(home):
    def findings():
        paths, library = find_paths(home.config, home.folder), open_library()
        settings = read_settings(paths, library)
        found = [*check_names(settings, paths), *check_recordings(library, settings)]
        return "\n".join(text for kind, text in found if kind != "ok")

    names = '[names]\nplayers = ["Susan", "Ysolde", "سعيد", "محمد"]\n'
    home.config.write_text(names, encoding="utf-8")
    assert [name in findings() for name in ("Susan", "Ysolde", "سعيد", "محمد")] == [0, 1, 1, 0]
    home.config.write_text(names + 'respell = { "سعيد" = "Saeed" }', encoding="utf-8")
    home.run("voice")
    assert findings() == ""


def test_the_narrator_has_every_sentence_and_no_other():
    wanted, present = shipped_files().keys(), {path.name for path in narrator.VOICE.iterdir()}
    assert (len(wanted - present), len(present - wanted)) == (0, 0), "Run `make voice`."


def test_a_game_is_rendered_in_its_language_and_the_boxs_words_in_english(home):
    lines = {"voice": {"language": "es"}, "well": "{who:players} tiran {n} años."}
    home.game.write_text(GAME.format(lines=lines | {"blanks": {"n": [2]}}))
    assert home.run("voice", home.game) == 0
    languages = {call.args[0].text: call.args[0].language for call in home.render.call_args_list}
    assert languages["tiran 2 años."] == languages["Jugador 3."] == languages["y"] == "es"
    assert languages["This game needs nothing."] == "en"


def test_a_language_that_the_narrator_lacks_is_refused_before_any_work(home, capsys):
    home.write(voice={"language": "de"})
    assert home.run("voice", home.game) != 0
    assert "no voice for the language 'de', only for en, es" in capsys.readouterr().err
    assert not home.rendered


def test_only_the_new_words_of_a_reworded_game_are_rendered_and_the_box_finds_them(home):
    paths = find_paths(home.config, home.folder)
    paths.games.mkdir()
    (paths.games / "ballot.toml").write_text('menu = "Hands up. One knock."')
    assert home.run("voice", "ballot") == 0
    assert home.rendered == {"Hands up."}
    [folder] = read_settings(paths, open_library(paths.games)).sound.game_folders
    assert [file.name[:8] for file in (folder / "voice").iterdir()] == ["hands-up"]
