import os
import socket
import subprocess
import sys

import pytest

from device.drivers.pads import pair_pad
from tests.device.drivers.pads.fake_bluetoothctl import FakeBluetoothctl


@pytest.fixture
def pair(mocker):
    def pair(bluez, cancel_at=1000):
        told, clock = [], [0.0]

        def cancelled(seconds):
            clock[0] += seconds
            return clock[0] >= cancel_at

        mocker.patch.object(pair_pad, "monotonic", lambda: clock[0])
        mocker.patch.object(subprocess, "run", bluez.run)
        scan = mocker.patch.object(subprocess, "Popen")
        told.append(pair_pad.BluetoothPairer(told.append, cancelled).run())
        assert not bluez.pairable
        assert scan.return_value.kill.call_count == scan.call_count
        assert clock[0] <= min(cancel_at, pair_pad.SECONDS_TO_SEARCH)
        return told

    return pair


def touched(bluez):
    return [
        line for line in bluez.asked if line.split()[0] in ("pair", "trust", "connect", "remove")
    ]


def test_only_the_nearest_gamepad_is_paired(pair):
    bluez = FakeBluetoothctl(
        AA={"Icon": "input-keyboard", "RSSI": "-20"},
        BB={"RSSI": "-80"},
        CC={"RSSI": "0xffffffce (-50)"},
        DD={"Icon": "", "RSSI": "-10"},
    )
    assert pair(bluez) == ["searching", "found", "paired"]
    assert touched(bluez) == ["pair CC", "trust CC", "connect CC"]


def test_pads_that_are_in_use_or_switched_off_are_left_alone(pair):
    bluez = FakeBluetoothctl(
        AA={"Paired": "yes", "Connected": "yes"}, BB={"Paired": "yes", "RSSI": ""}
    )
    assert pair(bluez) == ["searching", "none"]
    assert touched(bluez) == []


def test_a_pad_that_has_forgotten_the_box_is_paired_afresh(pair):
    bluez = FakeBluetoothctl(AA={"Paired": "yes", "Stale": "yes"})
    assert pair(bluez) == ["searching", "found", "paired"]
    assert touched(bluez)[-4:] == ["remove AA", "pair AA", "trust AA", "connect AA"]


def test_a_pad_that_refuses_is_never_trusted(pair):
    bluez = FakeBluetoothctl(AA={"Refuses": "yes"})
    assert pair(bluez) == ["searching", "found", "refused"]
    assert "trust AA" not in bluez.asked


def test_the_search_can_be_called_off(pair):
    assert pair(FakeBluetoothctl(), cancel_at=3) == ["searching", "none"]


def test_with_no_adapter_nothing_is_searched_for(pair):
    bluez = FakeBluetoothctl(AA={})
    bluez.powered = False
    assert pair(bluez) == ["no-bluetooth"]


def test_as_a_unit_it_answers_on_its_socket_even_with_no_bluetoothctl(tmp_path):
    ours, its = socket.socketpair()
    with ours, its:
        ours.shutdown(socket.SHUT_WR)
        command = [sys.executable, "-m", pair_pad.__name__]
        env = os.environ | {"PATH": str(tmp_path)}
        subprocess.run(command, stdin=its, stdout=its, env=env, check=True, timeout=30)
        assert ours.recv(100) == b"no-bluetooth\n"
