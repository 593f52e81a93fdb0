import os
import re
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from device.cli import main
from device.errors import UserError
from device.library.catalogue import open_library
from device.settings import pinmap
from device.settings.reading import load_settings
from device.settings.schema import KEYS
from device.settings.values import Settings, SoundSettings, Wiring
from tests.support.players import Players

ROOT = Path(__file__).parents[3]
EXAMPLE = (ROOT / "systemd/settings.example.toml").read_text()
AN_EXAMPLE = re.compile(r"^# (\w+ = .*)", re.MULTILINE)
NAMES = ["Zoë", "Дуб", "楓", "نخل", "D\u2019Or"]
SAMPLE = f"""\
[wiring]
layout = "expanders"
seats = 7
motors = [3]
glow = false
knock_sensor = "switch"
gamepads = false
[sound]
device = "plughw:CARD=True"
volume = 3
ceiling = 8
voice = "system"
[names]
players = [{", ".join(f'"{name}"' for name in NAMES)}]
[games.only-ones-left]
bumps = true
"""
READ = Settings(
    Wiring((), 7, glow=None, knock_sensor="switch", motors=frozenset([3])),
    False,
    SoundSettings("plughw:CARD=True", "system"),
    3,
    8,
    dict(enumerate(NAMES, start=1)),
    {"only-ones-left": {"bumps": True}},
)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("settings") / "settings.toml"


@pytest.fixture(scope="module")
def load(file):
    def load(text, encoding="utf-8", library=None):
        file.write_bytes(text.encode(encoding))
        return load_settings(file, library or open_library())

    return load


@pytest.fixture(scope="module")
def refusal(load, file):
    def refusal(text):
        with pytest.raises(UserError) as refused:
            load(text)
        (line,) = str(refused.value).splitlines()
        assert line.startswith(f"{file}: ")
        assert len(line) < len(str(file)) + 250
        return line

    return refusal


def custom(left=4, right=5, light=22):
    return f"[wiring]\nhandsets = [{{left = {left}, right = {right}, light = {light}}}]\n"


def test_the_example_changes_nothing(load, caplog):
    assert load(EXAMPLE) == load("") == Settings()
    assert all(line.startswith(("#", "[", "open = false")) for line in EXAMPLE.splitlines() if line)
    assert not caplog.text


@pytest.mark.parametrize("line", AN_EXAMPLE.findall(EXAMPLE))
def test_the_example_loads_with_each_line_in_use(load, line):
    assert isinstance(load(EXAMPLE.replace(f"# {line}", line)), Settings)


def test_the_example_loads_with_every_line_in_use(load):
    read = load(AN_EXAMPLE.sub(r"\1", EXAMPLE).replace('= "starter"', '= "custom"'))
    assert read.wiring.seats == (1, 2)
    assert read.names == {1: "Red", 2: "Blue", 4: "Green"}
    assert len(read.options["only-ones-left"]["friends"]) == 6


def test_the_example_and_the_manual_have_every_key():
    manual = (ROOT / "docs/settings.md").read_text()
    for keys in KEYS.values():
        assert [key for key in keys if not re.search(f"(?m)^(# )?{key} = ", EXAMPLE)] == []
        assert [key for key in keys if f"`{key}`" not in manual] == []


@pytest.mark.parametrize("page", ["settings", "building"])
def test_the_manuals_examples_load(load, page):
    blocks = re.findall(r"```toml\n(.*?)```", (ROOT / f"docs/{page}.md").read_text(), re.DOTALL)
    read = [load(block if block.startswith("[") else f"[wiring]\n{block}") for block in blocks]
    assert any(each != Settings() for each in read)


@pytest.mark.parametrize("ends", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_it_reads_the_same_however_it_is_saved(load, encoding, ends):
    assert load(SAMPLE.replace("\n", ends), encoding) == READ


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: re.sub(r"^(\w+|\[.*)", lambda m: m[0].upper(), text, flags=re.MULTILINE),
        lambda text: re.sub("expanders|switch|system", lambda m: m[0].title(), text),
        lambda text: text.replace("false", "FALSE").replace("true", "True"),
        lambda text: text.replace("knock_sensor", "knock-sensor").replace("y-ones-", "y_ones_"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace('"', "'"),
        lambda text: f"```toml\n{text}```\n",
        lambda text: text.replace("\n", "\u200b\n\ufeff\u200d") + "\x1a",
        lambda text: text.replace('"\n', '\u00a0"\n').replace('",', '\u200e",'),
        lambda text: unicodedata.normalize("NFD", text),
    ],
)
def test_it_reads_the_same_however_it_is_typed(load, retyped):
    assert retyped(SAMPLE) != SAMPLE
    assert load(retyped(SAMPLE)) == READ


def test_accents_survive_an_old_windows_editor(load):
    assert load('[names]\nplayers = ["Zoë"]', "cp1252").names == {1: "Zoë"}


@pytest.mark.parametrize(
    ("text", "wiring"),
    [
        ("[wiring]\nseats = 2", Wiring(pinmap.STARTER_SEATS[:2])),
        ('[wiring]\nlayout = "expanders"', Wiring((), 12)),
        ('[wiring]\nlayout = "expanders"\nseats = 32\nbig = 4', Wiring((), 32, big=4)),
        ('[wiring]\nlayout = "none"', Wiring((), 0, None, None, None)),
        ('[wiring]\nlayout = "none"\nglow = true', Wiring((), 0, None, None, 12)),
        (custom().replace(",", ",\n").replace("}", ",}"), Wiring(pinmap.STARTER_SEATS[:1])),
        (custom(17, 5, 9) + "big = false", Wiring((pinmap.HeaderSeat(17, 5, 9),), big=None)),
    ],
)
def test_layouts(load, text, wiring):
    assert load(text).wiring == wiring


def test_folders_start_from_the_files_own(load, file):
    sound = load('[sound]\nrecordings = "Mine"\npiper_model = "~/piper"').sound
    assert (sound.recordings, sound.piper_model) == (file.parent / "Mine", Path.home() / "piper")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[sond]", "sond|did you mean sound?"),
        ("[sound]\nvolme = 3", "sound.volme|did you mean volume?"),
        ("[sound]\nxyzzy = 3", "sound.xyzzy|use one of device, |volume"),
        ("volume = 3", "volume|under [sound]"),
        ("[names]\nfriends = []", "names.friends|under [games.only-ones-left]"),
        ("sound = 3", "sound|write [sound]"),
        ("[sound]\nvolume = 3\nVolume = 4", "sound.volume|twice"),
        ("[sound]\nvolume = 3\nvolume = 4", "line 3|volume|twice"),
        ("[sound]\n[names]\n[sound]\n", "line 3|[sound]|twice"),
        ("[sound]\nvolume = 11", "sound.volume|11|from 1 to 10"),
        ("[sound]\nceiling = true", "sound.ceiling|from 1 to 10"),
        ('[sound]\nvolume = "7"', "sound.volume|without quotes"),
        ('[sound]\nvoice = "pipper"', 'sound.voice|did you mean "piper"?'),
        ("[sound]\nvoice = piper", 'line 2|voice|"text"'),
        ('[sound]\nrecordings = "C:\\Users"', "recordings|backslash"),
        ('[sound]\nrecordings = "D:\\new"', "recordings|backslash"),
        ("[sound]\nvoice = \u201cpiper\u201d", "line 2|voice|curly quotes"),
        ('[sound]\nvoice = "piper\u201d\n', "line 2|voice|curly quotes"),
        ("[sound]\nvoice = \u2018piper\u2019", "line 2|voice|curly quotes"),
        ('[names]\nplayers = ["Red\u201d, \u201cBlue"]', "names.players|curly quotes"),
        ('[names]\nplayers = ["Red" "Blue"]', "players|commas"),
        ('[names]\nplayers = "Red, Blue"', "names.players|a list of names"),
        (f'[names]\nplayers = ["{"a" * 41}"]', "names.players|limit of 40"),
        (f"[names]\nplayers = {['a'] * 33}", "names.players|limit of 32"),
        ('[names]\nplayers = ["a\\u0001b"]', "names.players|control character"),
        ('[names]\nplayers = ["?!"]', "names.players|in letters"),
        ("[wiring]\nseats = 6", 'wiring.seats|1 to 5|layout = "expanders"'),
        ('[wiring]\nlayout = "expanders"\nseats = 33', "wiring.seats|1 to 32"),
        ('[wiring]\nlayout = "none"\nseats = 2', "wiring.seats|take this out"),
        ('[wiring]\nlayout = "custom"', "wiring.handsets|left = 4"),
        (custom() + 'layout = "starter"', 'wiring.handsets|layout = "custom"'),
        (custom().replace("light", "lihgt"), "seat 1|did you mean light?"),
        (custom().replace(", light = 22", ""), "seat 1|light|missing"),
        (custom(left=37), "seat 1|left|37|0 to 27"),
        ("[wiring]\nbig = 17.0", "wiring.big|GPIO number"),
        ("[wiring]\nmotors = [6]", "wiring.motors|seat 6|1 to 5"),
        ("[wiring]\nmotors = 3", "wiring.motors|[3]"),
        ("[wiring]\nbig = 5", "wiring.big|GPIO 5|the big button|seat 1's right button"),
        ("[wiring]\nbig = 27", "wiring.big|GPIO 27|the big button|the knock sensor"),
        (custom(right=4), "GPIO 4|seat 1's left button|seat 1's right button"),
        (custom(light=12), "wiring.handsets|seat 1's light|the glow|such as 9"),
        (custom(left=18), "GPIO 18|seat 1's left button|the amplifier"),
        ("[games.only-one-left]", "games.only-one-left|did you mean only-ones-left?"),
        ("[games.we-are-the-only-ones-left]", "did you mean only-ones-left?"),
        ("[games]\nbumps = true", "games.bumps|[games.ID]"),
        ("[games.only-ones-left]\nbump = true", "only-ones-left.bump|did you mean bumps?"),
        ("[games.only-ones-left]\nbumps = 1", "only-ones-left.bumps|true or false"),
        ('[games.only-ones-left]\nfriends = ["Ash"]', "friends|at least 6"),
        (f"[games.only-ones-left]\nfriends = {['a' * 41] * 6}", "friends|limit of 40"),
        pytest.param("#\n" * 25_001, "limit of 50,000 bytes", id="large"),
        pytest.param("a." * 20_000 + "a = 1", "nested too deeply", id="long"),
        pytest.param("a = " + "[\n" * 20_000, "nested too deeply", id="deep"),
        pytest.param("a = " + "{a=" * 600, "nested too deeply", id="deep tables"),
        pytest.param("sound.volume" + ".a" * 990 + " = 1", "nested too deeply", id="deep keys"),
    ],
)
def test_a_mistake_is_one_line_with_its_key_and_remedy(refusal, text, words):
    line = refusal(text)
    assert [word for word in words.split("|") if word not in line] == [], line


@pytest.mark.parametrize("pin", pinmap.RESERVED)
def test_every_reserved_pin_is_refused(refusal, pin):
    for text in (custom(left=pin), custom(light=pin), f"[wiring]\nknock = {pin}"):
        assert pinmap.RESERVED[pin] in refusal(text)


@pytest.mark.parametrize("pin", range(4, 9))
def test_no_output_may_be_on_a_pin_that_is_high_at_boot(refusal, pin):
    for name, text in {
        "light": custom(9, 10, pin),
        "motor": custom(9, 10, pin) + "motors = [1]",
        "glow": custom(9, 10) + f"glow = {pin}",
    }.items():
        assert re.search(f"{name} .* GPIO {pin} is high while the Pi starts", refusal(text))


@pytest.mark.parametrize("game", ["lighthouse", "only-ones-left-2", "my_only_ones_left"])
def test_options_for_an_absent_game_are_only_a_warning(load, caplog, game):
    assert load(f"[games.{game}]\nanything = 1") == Settings()
    assert f"games.{game}: ignored" in caplog.text


def test_a_broken_game_with_a_like_id_does_not_stop_the_box(load, tmp_path, caplog):
    (tmp_path / "mine.py").write_text("GAME = (")
    assert load("[games.only-one-left]\nx = 1", library=open_library(tmp_path)) == Settings()
    assert "did you mean only-ones-left?" in caplog.text


@pytest.mark.parametrize(
    "name", ["{who}", "{0.__class__} %s", "[[a]] <b>", "$(id); --help", "True"]
)
def test_a_name_is_only_ever_text(load, name):
    players = Players(settings=load(f"[names]\nplayers = ['{name}']"))
    players.press("1l")
    players.choose("only-ones-left")
    assert players.listen() == "call"
    assert players.heard.endswith(f"{name}.")


VALUES = st.sampled_from(
    [
        "0",
        "-1",
        "3",
        "nan",
        "false",
        '""',
        '"~nobody-at-all"',
        "[]",
        "[[1]]",
        "[{}]",
        "{}",
        "12:00:00",
    ]
)
PATHS = [f"{heading}.{key}" for heading, keys in KEYS.items() for key in keys]
PATHS += [*KEYS, "games", "games.only-ones-left", "games.only-ones-left.friends", '"\\n"']


@settings(max_examples=200, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(PATHS), VALUES).map(" = ".join) | st.text(), max_size=2))
def test_any_file_is_read_or_refused_in_one_line(load, lines):
    try:
        load("\n".join(lines))
    except UserError as error:
        assert len(str(error).splitlines()) == 1


def test_an_absent_file_is_a_mistake_as_a_flag_and_a_warning_in_the_environment(
    monkeypatch, tmp_path, caplog, capsys
):
    absent = str(tmp_path / "setings.toml")
    assert main(["demo", "ballot", "--json", "--config", absent]) == 2
    assert absent in capsys.readouterr().err
    monkeypatch.setenv("EMBERBOX_CONFIG", absent)
    assert main(["demo", "ballot", "--json"]) == 0
    assert [absent in message for message in caplog.messages] == [True]


def test_a_start_with_no_settings_does_not_import_their_readers(tmp_path):
    code = "import sys; from device.cli import main; main(['demo', 'ballot']); print(*sys.modules)"
    env = os.environ | {"EMBERBOX_CONFIG": str(tmp_path / "absent.toml")}
    imported = subprocess.check_output([sys.executable, "-c", code], env=env, text=True).split()
    assert {"tomli", "device.settings.reading"} & set(imported) == {"tomli"}


@pytest.mark.parametrize("text", ['pace = "relaxed"', '[play]\nPace = "Relaxed"'])
def test_the_pace_may_stand_under_its_heading_or_above_them_all(tmp_path, text):
    (tmp_path / "settings.toml").write_text(text)
    assert load_settings(tmp_path / "settings.toml", open_library()).pace == "relaxed"
