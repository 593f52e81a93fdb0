"""Pairing as the room hears it, with the test in the place of the pairing unit."""

import socket
from contextlib import ExitStack, closing

import pytest

from device.settings.values import reference_wiring
from tests.support.pads import NO_WIRES, PadPlayers, VirtualPad, plugged


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def unit(stack, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # A socket's path must be short.
    monkeypatch.setenv("EMBERBOX_PAIR_SOCKET", "pair")
    listener = stack.enter_context(socket.create_server("pair", family=socket.AF_UNIX))
    listener.settimeout(5)
    return lambda: stack.enter_context(listener.accept()[0])


def in_the_menu(stack):
    table = stack.enter_context(closing(PadPlayers([], wiring=reference_wiring(2))))
    table.answer("lesson.offer", "1l")
    return table


def searching(stack, unit):
    table = in_the_menu(stack)
    table.choose("_pair")
    table.listen()
    (connection := unit()).sendall(b"searching\n")
    table.pass_time(15)
    return table, connection


def test_the_room_is_told_what_to_do_and_which_seat_the_pad_has(stack, unit):
    table, connection = searching(stack, unit)
    connection.sendall(b"found\n")
    table.pass_time(8)
    connection.sendall(b"paired\n")
    table.pass_time(3)
    stack.enter_context(plugged(VirtualPad()))
    table.read_pads(1.1)
    table.wait_for("menu")
    told = [
        "Hold the pairing button",
        "I have found a game pad",
        "Player 3. Your game pad is ready",
    ]
    assert [table.heard.count(words) for words in told] == [1, 1, 1]
    assert sorted(told, key=table.heard.index) == told


@pytest.mark.parametrize(
    ("news", "words"),
    [
        (b"none\n", "I found no game pad"),
        (b"found\nrefused\n", "would not pair"),
        (b"paired\n", "cannot read its buttons"),
        (b"no-bluetooth\n", "Bluetooth is not working"),
        (b"fou", "Bluetooth is not working"),
    ],
)
def test_each_failure_is_told_and_the_menu_comes_back(stack, unit, news, words):
    table, connection = searching(stack, unit)
    connection.sendall(news)
    connection.close()
    table.wait_for("menu")
    assert words in table.heard


@pytest.mark.parametrize(("presses", "words"), [("2l", "stopped looking"), ("", "found no")])
def test_a_press_or_a_unit_that_hangs_ends_the_search(stack, unit, presses, words):
    table, connection = searching(stack, unit)
    table.press(presses)
    table.wait_for("menu")
    assert words in table.heard
    assert connection.recv(1) == b""


def test_with_no_unit_nobody_is_sent_to_hold_a_button(stack, monkeypatch, tmp_path):
    monkeypatch.setenv("EMBERBOX_PAIR_SOCKET", str(tmp_path / "absent"))
    table = in_the_menu(stack)
    table.choose("_pair")
    table.wait_for("menu")
    assert "Bluetooth is not working" in table.heard
    assert "pairing button" not in table.heard


def test_outside_the_service_pairing_is_not_offered(stack):
    table = in_the_menu(stack)
    table.listen()
    assert "_pair" not in table.evening._host.front.pending.question.offered


def test_a_box_with_no_handset_looks_for_a_pad_and_then_welcomes_it(stack, unit):
    table = stack.enter_context(closing(PadPlayers([], wiring=NO_WIRES)))
    unit().sendall(b"searching\n")
    table.pass_time(20)
    assert "Switch on a game pad" in table.heard
    stack.enter_context(plugged(pad := VirtualPad()))
    table.pads[1] = pad
    table.read_pads(1.1)
    table.wait_for("lesson.offer")
    assert "cannot find any handsets" not in table.heard
    table.answer("lesson.offer", "1l")
    assert table.listen() == "menu"
