import shutil

import pytest

from device.audio import files
from device.doctor import recordings
from device.library.catalogue import open_library
from device.settings.values import Settings, SoundSettings
from tests.support.recordings import save, tone

GAME = """
from dataclasses import dataclass
from engine import Ending, Game

@dataclass
class State:
    n: int = 1

async def scene(table, state):
    table.play("Wolf Howl")
    table.play(f"growl-{state.n}")
    table.say("dry")
    table.say("bet", who=1, a=5, b=700)
    return Ending("done")

GAME = Game(
    id="well", title="Well", players=(1, 2), state=State, scenes=[scene], outcomes=["done"],
    lines={
        "about": "A well.", "dry": "The well is dry.", "bet": "{who:player} bets {a} to win {b}.",
    },
)
"""


@pytest.fixture
def faults(tmp_path):
    for folder in ("games/well", "recordings/old"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "games/well.py").write_text(GAME)
    settings = Settings(sound=SoundSettings(recordings=tmp_path / "recordings"), names={1: "Ann"})

    def faults(*good_files):
        for name in good_files:
            shutil.copy(save(tmp_path / "good.wav"), tmp_path / name)
        findings = recordings.check_recordings(open_library(tmp_path / "games"), settings)
        return [text.replace(f"{tmp_path}/", "") for kind, text in findings if kind == "FAULT"]

    return faults


@pytest.fixture
def any_file_decodes(mocker):
    mocker.patch.object(recordings, "read_own")


def test_whatever_fits_a_sound_or_a_sentence_draws_no_complaint(faults, any_file_decodes):
    names = ["gunshot.m4a", "Hearth.AIFF", "The well is dry!.wav", "wolf_howl.mp3", "growl-2.ogg"]
    names += ["ann-bets-5-to-win-700.wav", "ann.wav", "player-3.wav", ".DS_Store", "Thumbs.db"]
    own = ["growl-1.wav", "a-well.wav", "bell.wav", "notes.txt"]
    assert faults(*(f"recordings/{n}" for n in names), *(f"games/well/{n}" for n in own)) == []


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["recordings/gunshoot.wav"], "did you mean gunshot.wav?"),
        (["recordings/thewellisdry.wav"], "did you mean the-well-is-dry.wav?"),
        (["games/well/yeti.wav"], "no sound or sentence has that name"),
        (["recordings/gunshot.aup3"], "because of its ending: use one of .wav"),
        (["recordings/old/gunshot.wav"], "in an inner folder"),
        (["recordings/Bell.wav", "recordings/bell.m4a"], "recordings/bell.m4a takes its place"),
        (["games/well/bell.wav", "recordings/bell.wav"], "recordings/bell.wav takes its place"),
    ],
)
def test_a_file_that_nothing_plays_is_named(faults, any_file_decodes, names, cause):
    (fault,) = faults(*names)
    assert fault.startswith(f"nothing plays {names[0]}")
    assert cause in fault


def test_a_file_that_the_box_skips_is_named_with_its_cause(faults, tmp_path):
    folder = tmp_path / "recordings"
    (folder / "bell.wav").write_text("no sound")
    (folder / "chime.wav").touch()
    with (folder / "coin.wav").open("wb") as file:
        file.truncate(files.LARGEST_MB * 1_000_000 + 1)
    (folder / "dice.wav").symlink_to("gone.wav")
    save(folder / "gunshot.m4a", [tone(), -tone()])
    save(tmp_path / "games/well/tap.flac", [0 * tone()])
    causes = ["not a sound file", "empty", "larger than 250 MB", "No such file", "silent"]
    for fault, cause in zip(faults(), causes, strict=True):
        assert cause in fault


def test_a_missing_folder_is_named(faults, tmp_path):
    shutil.rmtree(tmp_path / "recordings")
    (fault,) = faults()
    assert fault.startswith("cannot read recordings")
