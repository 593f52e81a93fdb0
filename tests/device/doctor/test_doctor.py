import logging
import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from gpiozero import Device
from gpiozero.pins.local import LocalPiFactory
from gpiozero.pins.mock import MockFactory, MockPin

from device.cli import main
from device.doctor import checks as command
from device.doctor import hardware
from device.drivers.system import pi as pi_model
from device.drivers.system import pi as power
from device.settings.values import Wiring, reference_wiring
from device.simulators.board import MockBoard
from device.storage.fault_log import keeping_faults
from device.storage.store import Store
from tests.support.buzz import FakeSet, use_folder
from tests.support.players import Players

CHECKS = [
    "settings",
    "games",
    "pins",
    "expanders",
    "gamepads",
    "speaker",
    "voice",
    "sounds",
    "storage",
]


class Surgery:
    def __init__(self, folder, monkeypatch, capsys):
        self.config, self.data = folder / "settings.toml", folder / "data"
        self.saves = self.data / "saves.sqlite"
        self.patch, self._capsys = monkeypatch.setattr, capsys
        self._monkeypatch = monkeypatch
        self.config.write_text("")

    def wire(self, wiring, meanwhile=lambda: None):
        board = MockBoard(wiring, hardware.monotonic)
        self._monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
        self.patch(hardware, "box_pin_factory", lambda: board.factory)
        self.patch(hardware, "open_bus", lambda: board.bus)
        self.patch(hardware, "sleep", lambda seconds: meanwhile())
        return board

    def keep_a_save(self):
        players = Players("only-ones-left")
        with closing(Store(self.saves)) as store:
            store.save(players.save)

    def faults(self):
        """Runs the doctor. Every check must report, and the status must agree with the faults."""
        status = main(["doctor", "--config", str(self.config), "--data", str(self.data)])
        self.report = self._capsys.readouterr().out
        rows = re.findall(r"^(ok|note|FAULT) +(\w+) +(.*)", self.report, re.MULTILINE)
        assert list(dict.fromkeys(check for _, check, _ in rows)) == [*CHECKS, "log", "power"]
        faults = [f"{check}: {text}" for kind, check, text in rows if kind == "FAULT"]
        assert status == bool(faults)
        return faults

    def expect(self, *patterns):
        faults = self.faults()
        assert len(faults) == len(patterns), faults
        for fault, pattern in zip(faults, patterns, strict=True):
            assert re.match(pattern, fault), fault


def short(board, number):
    """A mock pin floats up as it is claimed, which a short to ground would not allow."""
    pin = board.factory.pin(number)
    pin._set_pull = lambda pull: pin.drive_low()


@pytest.fixture
def doctor(tmp_path, monkeypatch, capsys):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(hardware, "usual_table", lambda: "terminal")
    monkeypatch.setattr(power, "MONITORS", tmp_path / "hwmon")
    monkeypatch.setattr(command, "voice_faults", lambda settings, cache: [])
    return Surgery(tmp_path, monkeypatch, capsys)


def test_having_no_pins_is_only_a_note_off_a_pi(doctor):
    doctor.config.write_text('[wiring]\nlayout = "expanders"')
    doctor.expect()
    assert re.findall(r"note +(\w+)", doctor.report) == ["pins", "expanders", "power"]


def test_pins_that_cannot_be_opened_are_a_fault_where_they_are_wanted(doctor, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "no-such-factory")
    doctor.expect("pins: .*check GPIOZERO_PIN_FACTORY")


@pytest.mark.parametrize("stage", ["__init__", "pin", "when_changed"])
@pytest.mark.parametrize("error", [OSError(13, "No\naccess"), RuntimeError("No access")], ids=repr)
def test_a_pin_factory_that_raises_gets_one_line(doctor, monkeypatch, capsys, stage, error):
    def fail(*_, **__):
        raise error

    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    doctor.patch(Device, "pin_factory", None)
    if stage == "when_changed":
        doctor.patch(MockPin, "_set_when_changed", lambda _, value: value and fail())
    else:
        doctor.patch(MockFactory, stage, fail)
    doctor.expect("pins: cannot use .*No access.*: (check|stop)")
    doctor.patch(Device, "pin_factory", None)
    LocalPiFactory._reservations.clear()  # as in a new process
    assert main(["run", "--table", "box", "--config", str(doctor.config), "--speed", "1000"]) == 2
    assert re.fullmatch("emberbox: cannot use .*No access.*\n", capsys.readouterr().err)


@pytest.mark.parametrize(
    ("check", "module", "name"),
    [
        ("games", command, "open_library"),
        ("settings", command, "read_settings"),
        ("gamepads", hardware, "Gamepads"),
        ("speaker", command, "MixerOutput"),
        ("storage", command, "_room"),
        ("power", hardware, "voltage_is_low"),
    ],
)
def test_a_check_that_raises_stops_no_other(doctor, check, module, name):
    doctor.patch(module, name, lambda *_, **__: 1 / 0)
    doctor.expect(f"{check}: the check broke off .ZeroDivisionError")


def test_a_sound_box_has_no_fault(doctor):
    doctor.wire(Wiring())
    doctor.keep_a_save()
    doctor.expect()
    assert "no button is stuck" in doctor.report
    assert "unfinished games: 1" in doctor.report


def test_bad_settings_and_a_broken_game_stop_no_other_check(doctor):
    doctor.config.write_text("[sound]\nvolme = 3")
    (doctor.data / "games").mkdir(parents=True)
    (doctor.data / "games/mine.py").write_text("\n1 / 0")
    short(doctor.wire(Wiring()), 17)
    doctor.expect("settings: .*did you mean volume", r"games: .*mine.py:2.*mend", "pins: the big")


def test_stuck_and_noisy_inputs_are_named_with_their_pins(doctor):
    def meanwhile():
        for closed in (True, False):
            board.set(2, "left", closed)

    board = doctor.wire(Wiring(), meanwhile)
    short(board, 9)
    short(board, 27)
    doctor.expect(
        r"pins: seat 2's left button \(GPIO 6\) is noisy.*capacitor",
        r"pins: seat 3's right button \(GPIO 9\) is stuck down.*short",
        "pins: the knock sensor is stuck on.*anticlockwise",
    )


def test_a_missing_chip_a_stuck_button_and_an_empty_socket(doctor):
    doctor.config.write_text('[wiring]\nlayout = "expanders"')
    board = doctor.wire(reference_wiring(12))
    board.bus.chips[0x21].answers = False
    board.set(9, "left", True)
    board.plug(3, False)
    doctor.expect(
        r"expanders: chip 2 \(address 0x21\) does not answer.*SDA",
        "expanders: seat 9's left button is stuck down",
    )
    assert "no handset is in seat 3\n" in doctor.report


def test_a_box_with_no_handset_at_all(doctor):
    doctor.config.write_text('[wiring]\nlayout = "none"')
    doctor.expect("gamepads: .*connect a gamepad")


@pytest.mark.parametrize("gamepads", ["true", "false"])
def test_phones_alone_are_handsets_enough(doctor, gamepads):
    doctor.config.write_text(f'[wiring]\nlayout = "none"\ngamepads = {gamepads}\n[phones]')
    doctor.expect()


def test_buzz_sets_that_cannot_be_lit_or_read(doctor, monkeypatch, tmp_path):
    doctor.config.write_text('[wiring]\nlayout = "none"')
    use_folder(monkeypatch, tmp_path)
    sets = FakeSet("usb-1"), FakeSet("usb-2", lights=False), FakeSet("usb-3")
    sets[2].node.unlink()
    doctor.expect("gamepads: .*seat 5 on cannot be lit.*udev", "gamepads: .*cannot be read")
    assert "seat 1 on is ready" in doctor.report


def test_no_speaker(doctor, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    doctor.expect("speaker: .*plug in a speaker")


def test_the_voice_is_tried_with_the_settings(doctor):
    doctor.config.write_text('[sound]\nvoice = "piper"')
    doctor.patch(command, "voice_faults", lambda settings, cache: [f"{settings.voice} is mute"])
    doctor.expect("voice: piper is mute")


@pytest.mark.parametrize(("alarm", "faults"), [("0", []), ("1", ["power: .*official supply"])])
def test_power(doctor, alarm, faults):
    (monitor := power.MONITORS / "hwmon1").mkdir(parents=True)
    (monitor / "name").write_text("rpi_volt\n")
    (monitor / "in0_lcrit_alarm").write_text(f"{alarm}\n")
    doctor.expect(*faults)
    assert "note  power" not in doctor.report


def test_a_zero_is_not_said_to_have_good_power(doctor, tmp_path):
    (monitor := power.MONITORS / "hwmon1").mkdir(parents=True)
    (monitor / "name").write_text("rpi_volt\n")
    (monitor / "in0_lcrit_alarm").write_text("0\n")
    (model := tmp_path / "model").write_text("Raspberry Pi Zero 2 W Rev 1.0\0")
    doctor.patch(pi_model, "MODEL", model)
    doctor.expect()
    assert "note  power      cannot tell, as a Pi Zero" in doctor.report


def test_past_faults_are_notes_and_a_frequent_one_hides_no_other(doctor):
    for fault in ["the rare one", *["the usual one"] * 30]:
        with keeping_faults(doctor.data / "faults.log"):
            logging.getLogger("device.part").warning(fault)
    doctor.expect()
    assert re.findall(r"note +log .* the (\w+) one", doctor.report) == ["rare", "usual"]


def sql(statement):
    def run(saves):
        with closing(sqlite3.connect(saves, isolation_level=None)) as db:
            db.execute(statement)

    return run


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda saves: saves.write_bytes(saves.read_bytes()[:5000]), "saves.sqlite is damaged"),
        (lambda saves: saves.write_bytes(b""), "saves.sqlite is damaged"),
        (sql("UPDATE games SET save = '{'"), "a game in .* is damaged"),
        (sql("PRAGMA user_version = 99"), "data/saves.sqlite is from a newer Emberbox"),
    ],
)
def test_bad_saves_are_reported_and_left_exactly_as_they_were(doctor, spoil, fault):
    doctor.keep_a_save()
    spoil(doctor.saves)
    before = {file: file.read_bytes() for file in doctor.data.iterdir()}
    doctor.expect(f"storage: .*{fault}")
    assert {file: file.read_bytes() for file in doctor.data.iterdir()} == before


def test_a_place_where_nothing_can_be_saved(doctor):
    doctor.data.write_text("a file, and not a folder")
    doctor.expect("storage: cannot save in")


def test_a_card_that_is_nearly_full(doctor):
    usage = shutil.disk_usage("/")._replace(free=3_000_000)
    doctor.patch(command.shutil, "disk_usage", lambda folder: usage)
    doctor.expect("storage: only 3 MB")
