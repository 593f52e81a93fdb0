"""Buzz! sets in a whole box, on simulated time."""

import signal
import sys
from contextlib import ExitStack, closing

import pytest

from device.commands import lights_out
from device.settings.values import reference_wiring
from engine.events import Press
from tests.support.buzz import FakeSet, use_folder
from tests.support.pads import NO_WIRES, PadPlayers, VirtualPad, plugged
from tests.support.processes import Process
from tests.support.waiting import until

# The real command, with the sets' folders moved, and with SIGUSR1 standing for a crash.
ON_FAKE_SETS = """
import pathlib, signal, sys
from device import cli
from device.drivers.pads import buzz
folder = pathlib.Path(sys.argv.pop(1))
buzz.INPUT_DEVICES, buzz.NODES = folder / "INPUT_DEVICES", folder / "NODES"
def crash(*_):
    buzz.BuzzSets.poll = None
signal.signal(signal.SIGUSR1, crash)
sys.exit(cli.main())
"""


@pytest.fixture(autouse=True)
def sysfs(monkeypatch, tmp_path):
    use_folder(monkeypatch, tmp_path)


@pytest.fixture
def box():
    with ExitStack() as stack:

        def start(game=None, wiring=NO_WIRES):
            table = stack.enter_context(closing(PadPlayers([], game, wiring)))
            table.made, feed = [], table.evening.feed

            def noting(now, event):
                table.made += [str(event.input)] if isinstance(event, Press) else []
                return feed(now, event)

            table.evening.feed = noting
            return table

        yield start


def press(table, one, handset, colours, seconds=0.1):
    for down, then in ((1, seconds), (0, 0.2)):
        for colour in colours.split():
            one.key(handset, colour, down, table.now)
        table.read_pads(then)


def test_each_handset_has_a_left_a_right_and_every_gesture(box):
    sets = FakeSet("usb-1"), FakeSet("usb-2", product="1000")
    table = box(wiring=reference_wiring(2))
    for one in sets:
        for handset in range(4):
            for colour in ("blue", "orange", "red", "green", "yellow"):
                press(table, one, handset, colour)
    assert table.made == [f"{seat}{side}" for seat in range(3, 11) for side in "llrr"]
    table.made.clear()
    press(table, sets[0], 1, "green yellow")
    press(table, sets[0], 1, "blue yellow", 0.7)
    press(table, sets[0], 1, "blue red", 1.2)
    assert table.made[:3] == ["4r", "4stop", "big"]


def test_the_room_is_told_the_buttons_and_of_no_motor(box):
    one = FakeSet()
    table = box()
    table.listen()
    assert "upper two small buttons are left" in table.heard
    assert "ridged" not in table.heard
    assert "shoulder" not in table.heard
    assert (table.evening.view.seats, table.evening.view.buzzing) == ((1, 2, 3, 4), set())
    assert one.lit == "0000"


@pytest.mark.parametrize("way_out", ["close", "after a kill"])
def test_each_seat_has_its_light_and_none_is_left_on(box, way_out):
    one, other = FakeSet("usb-1"), FakeSet("usb-2")
    table = box()
    for seat in (2, 5, 8):
        table.panel.signal(seat, True)
    assert (one.lit, other.lit) == ("0100", "1001")
    table.close() if way_out == "close" else lights_out.main()
    assert (one.lit, other.lit) == ("0000", "0000")


@pytest.mark.parametrize("way_out", ["SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR1"])
def test_the_command_leaves_no_light_on(tmp_path, way_out):
    """Unplugging a lit set can crash the kernel."""
    one, settings = FakeSet(), tmp_path / "settings.toml"
    settings.write_text('[wiring]\nlayout = "none"\n')
    words = ("--table", "box", "--config", settings)
    command = (sys.executable, "-c", ON_FAKE_SETS, tmp_path)
    with Process(tmp_path, *words, command=command, env={"SDL_AUDIODRIVER": "dummy"}) as box:
        until(lambda: box.wait_for(event="say") and one.lit == "0000")
        one.light_all()
        box.child.send_signal(getattr(signal, way_out))
        assert (box.finish() != 0) == (way_out == "SIGUSR1")
    assert one.lit == "0000"


def test_a_set_pulled_out_pauses_the_game_presses_nothing_and_gets_its_seats_back(box):
    one = FakeSet()
    table = box("first-winter")
    table.listen()
    one.key(0, "green", 1, table.now)
    table.read_pads()
    one.unplug()
    table.read_pads(3)
    assert table.evening.view.paused
    assert table.made == []
    assert table.heard.count("lost its connection") == 1
    again = FakeSet("another socket")
    table.read_pads(1.1)
    table.listen()
    press(table, again, 3, "blue", 1.2)
    assert not table.evening.view.paused
    assert table.evening.view.seats == (1, 2, 3, 4)


def test_sets_come_back_to_their_own_seats_in_any_order(box):
    sets = FakeSet("usb-1"), FakeSet("usb-2")
    table = box()
    for one in sets:
        one.unplug()
    table.read_pads()
    second = FakeSet("usb-2")
    table.read_pads(1.1)
    press(table, second, 0, "green")
    assert table.made == ["5r"]


def test_sets_and_pads_share_the_seats_and_sdl_seats_no_set(box):
    table = box(wiring=reference_wiring(1))
    as_sdl_sees_it = VirtualPad(vendor=0x054C, model=2, known=False, buttons=20)
    with plugged(VirtualPad()):
        table.read_pads(1.1)
        one = FakeSet()
        table.read_pads(1.1)
        with plugged(as_sdl_sees_it, VirtualPad()):
            table.read_pads(1.1)
            press(table, one, 0, "blue")
            assert table.made == ["3l"]
            assert table.evening.view.seats == (1, 2, 3, 4, 5, 6, 7)
            assert table.evening.view.buzzing == {2, 7}


def test_handsets_beyond_the_last_seat_do_nothing(box):
    sets = FakeSet("usb-1"), FakeSet("usb-2")
    table = box(wiring=reference_wiring(30))
    for one in sets:
        for handset in range(4):
            press(table, one, handset, "green")
    assert table.made == ["31r", "32r"]


def test_lights_count_from_when_they_can_be_written(box):
    one = FakeSet(lights=False)
    table = box()
    assert [change.can_signal for change in table.panel.connected] == [False] * 4
    one.add_lights()
    assert [change.can_signal for change in table.panel.buzz_sets.connect()] == [True] * 4


def test_another_device_of_the_same_maker_is_no_set(box):
    FakeSet(product="05c4")
    assert box().panel.seats == ()
