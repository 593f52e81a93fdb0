"""The pin driver on the real lgpio over a fake chip, since mock pins forgive too much."""

import json
import os
import struct
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

HERE = Path(__file__).parent
PI_5 = 0xC04170, {0: "gpio-brcmstb@107d508500", 10: "gpio-brcmstb@107d517c00", 15: "pinctrl-rp1"}
ZERO_2 = 0x902120, {0: "pinctrl-bcm2835", 1: "brcmvirt-gpio"}
PI_4 = 0xC03114, {0: "raspberrypi-exp-gpio", 1: "pinctrl-bcm2711"}

pytestmark = pytest.mark.skipif(not find_spec("lgpio"), reason="lgpio has no wheel for this Python")


@pytest.fixture(scope="module")
def fake(tmp_path_factory):
    library = tmp_path_factory.mktemp("fake") / "gpiochip.so"
    options = ["-shared", "-fPIC", "-Wall", "-Werror"]
    subprocess.run(["gcc", *options, "-o", library, HERE / "fake_gpiochip.c", "-ldl"], check=True)
    return library


@pytest.fixture
def trial(fake, tmp_path):
    def trial(name, board):
        revision, labels = board
        (tmp_path / "revision").write_bytes(struct.pack(">L", revision))
        (tmp_path / "dev").mkdir()
        for number, label in labels.items():
            (tmp_path / f"dev/gpiochip{number}").write_text(label)
        (scratch := tmp_path / "scratch").mkdir()
        faking = {"LD_PRELOAD": str(fake), "FAKE_ROOT": str(tmp_path), "TMPDIR": str(scratch)}
        faking |= {"GPIOZERO_PIN_FACTORY": "lgpio", "PYTHONPATH": str(HERE.parents[3])}
        done = subprocess.run(
            [sys.executable, "-P", HERE / "on_lgpio.py", name],
            env=os.environ | faking,
            cwd="/proc",  # where nobody can make a FIFO
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert (done.returncode, done.stderr) == (0, "")
        assert list(scratch.iterdir()) == []
        return json.loads(done.stdout)

    return trial


def test_millisecond_knocks_and_short_taps_count_whichever_clock_stamps_them(trial):
    taps = [f"{seat}{side}" for seat in range(1, 6) for side in "lr"]
    felt = {"presses": [*taps, "big", *["knock"] * 5], "blows": 6}
    assert trial("inputs", PI_5) == [felt, felt]


def test_lights_and_glow_are_driven_and_are_off_after_opening_and_closing(trial):
    assert trial("outputs", ZERO_2) == {
        "opened": [],
        "flashes": 0,
        "found": ["big"],
        "each": [[22], [23], [24], [25], [26]],
        "closed": [],
    }


def test_a_pin_in_other_use_is_named_and_the_glow_can_still_blink(trial):
    refusal = trial("refused", PI_4)
    assert "GPIO 9" in refusal
    assert "SPI" in refusal


def test_no_other_chip_is_taken_for_the_header(trial):
    assert "cannot open a Raspberry Pi's pins" in trial("refused", (PI_4[0], {0: "INT34C6:00"}))
