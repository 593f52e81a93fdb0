"""The gamepad driver, against SDL's virtual joysticks."""

import ctypes
import re
from contextlib import ExitStack
from unittest.mock import ANY

import pytest

from device.drivers.pads import gamepads as pad_module
from device.drivers.pads.gamepads import Gamepads, gamepads_connected, mark_of
from device.drivers.sdl import loaded_sdl, pygame
from device.drivers.seat_pool import SeatPool
from device.sensing.edges import Edge, Inbox
from device.sensing.gestures import Gestures
from engine.events import HandsetChanged
from tests.support.pads import VirtualPad, plugged
from tests.support.waiting import until


class Bench:
    def __init__(self, stack, first_seat=1):
        self._stack = stack
        self.inbox, self.gestures, self.now = Inbox(), Gestures(), 0.0
        self.driver = Gamepads(self.inbox, SeatPool(first_seat))
        stack.callback(self.driver.close)

    def plug(self, *pads):
        self._stack.enter_context(plugged(*pads))
        return self.run()

    def run(self, seconds=1.1):
        """Returns the inputs as words, and the changes of seat."""
        events = []
        for _ in range(round(seconds * 100)):
            self.now += 0.01
            self.driver.poll(self.now)
            for message in self.inbox.drain():
                if isinstance(message, Edge):
                    events += [str(press.input) for _, press in self.gestures.edge(message)]
                else:
                    self.gestures.forget(message.number)
                    events.append(message)
            events += [str(press.input) for _, press in self.gestures.tick(self.now)]
        return events

    def tap(self, pad, *buttons):
        for button in buttons:
            pad.set(button, True)
            pad.set(button, False)
        return self.run()


@pytest.fixture
def bench():
    with ExitStack() as stack:
        yield Bench(stack)


def came(seat, can_signal=True):
    return HandsetChanged(seat, True, "pad", can_signal, ANY)


def went(seat):
    return HandsetChanged(seat, False, "pad")


@pytest.mark.parametrize(
    "kind",
    [
        {"shoulders": (9, 10)},
        {"shoulders": (4, 5), "known": False, "model": 2},
        {"shoulders": (0, 1), "known": False, "buttons": 2, "model": 3},
    ],
    ids=["known to SDL", "unknown", "two buttons only"],
)
def test_only_the_shoulders_count(bench, kind):
    pad = VirtualPad(**kind)
    assert bench.plug(pad) == [came(1)]
    assert bench.tap(pad, "left") == ["1l"]
    assert bench.tap(pad, "right") == ["1r"]
    assert bench.tap(pad, *set(range(kind.get("buttons", 15))) - set(kind["shoulders"])) == []


def test_a_mapping_is_followed_even_to_an_axis(bench):
    remap(pad := VirtualPad(model=4, known=False), "a:b4,b:b5,leftshoulder:b6,rightshoulder:+a1")
    bench.plug(pad)
    assert bench.tap(pad, 4, 5, 6) == ["1l"]
    pad.tilt(1, 32767)
    pad.tilt(1, 0)
    assert bench.run() == ["1r"]


def remap(pad, bindings):
    with plugged(pad):
        guid = pygame.joystick.Joystick(0).get_guid()
    assert loaded_sdl().SDL_GameControllerAddMapping(f"{guid},Pad,{bindings},".encode()) >= 0


@pytest.mark.parametrize(
    ("bindings", "left", "right"),
    [
        ("a:b1,b:b2,x:b0,y:b3,rightshoulder:b7,start:b9", 0, 2),
        ("a:b1,b:b2,back:b8,start:b9", 1, 2),
        ("a:b1,b:b2,leftshoulder:b4,rightshoulder:b14", 1, 2),
        ("a:b1,b:b2,leftshoulder:b4,rightshoulder:b4", 1, 2),
        ("a:b6,start:b9", 6, 9),
        ("leftx:a0,lefty:a1", 0, 1),
    ],
)
def test_a_pad_without_two_shoulders_uses_buttons_that_it_has(bench, bindings, left, right):
    remap(pad := VirtualPad(model=7, known=False, buttons=10), bindings)
    bench.plug(pad)
    taps = {button: made for button in range(10) if (made := bench.tap(pad, button))}
    assert taps == {left: ["1l"], right: ["1r"]}
    assert list(bench.driver.unusual_sides) == [1]


def test_every_pad_that_sdl_knows_has_a_left_and_a_right(bench):
    pad, sdl = VirtualPad(model=8, known=False, buttons=128, axes=16, hats=4), loaded_sdl()
    read = sdl["SDL_GameControllerMappingForIndex"]
    read.restype = ctypes.c_char_p
    known = [read(n).decode() for n in range(sdl.SDL_GameControllerNumMappings())]
    assert len(known) > 300
    for mapping in known:
        bindings = re.findall(r",(\w+:[+-]?([abh])(\d+)(?:\.(\d+))?~?)(?=,)", mapping)
        if not bindings or ",Pad," in mapping:  # a platform's blank, or another test's
            continue
        remap(pad, ",".join(binding[0] for binding in bindings))
        with plugged(pad):
            bench.run(0.02)
            bench.driver.connect()
            for kind, number, direction in sorted({binding[1:] for binding in bindings}):
                move, *values = {
                    "a": (pad.tilt, -32768, 32767, 0),
                    "b": (pad.set, True, False),
                    "h": (pad.point, direction, 0),
                }[kind]
                for value in values:
                    move(int(number), value)
            bench.driver.deadline = 0
            assert {"1l", "1r"} <= set(bench.run(0.6)), mapping
        bench.run(0.02)


def test_a_tilt_sensor_gets_no_seat(bench):
    assert bench.plug(VirtualPad(model=5, known=False, buttons=0), VirtualPad()) == [came(1)]
    assert gamepads_connected() == 1


def test_taps_that_are_pumped_together_all_count_in_order(bench):
    bench.plug(pad := VirtualPad())
    assert bench.tap(pad, "right", "right", "left", "right") == ["1r", "1r", "1l", "1r"]


def test_a_release_and_a_new_press_pumped_together_are_a_tap_and_a_hold(bench):
    bench.plug(pad := VirtualPad())
    pad.set("left", True)
    bench.run(0.2)
    pad.set("left", False)
    pad.set("left", True)
    assert bench.run(1.5) == ["1l", "big"]


def test_a_pad_that_drops_in_the_middle_of_a_press_has_pressed_nothing(bench):
    bench.plug(pad := VirtualPad())
    pad.set("right", True)
    bench.run(0.2)
    pad.unplug()
    assert bench.run(3) == [went(1)]


def test_a_pad_that_goes_and_comes_between_two_looks_keeps_its_seat(bench):
    bench.plug(pad := VirtualPad(), VirtualPad())
    pad.unplug()
    assert bench.plug(pad) == [went(1), came(1)]


def test_one_of_several_identical_pads_gets_its_seat_back(bench):
    pads = [VirtualPad() for _ in range(4)]
    bench.plug(*pads)
    pads[2].unplug()
    assert bench.run() == [went(3)]
    assert bench.plug(pads[2]) == [came(3)]
    assert [bench.tap(pad, "right") for pad in pads] == [["1r"], ["2r"], ["3r"], ["4r"]]


@pytest.mark.parametrize("told_apart_by", ["model", "mark"])
def test_several_pads_come_back_in_any_order(bench, monkeypatch, told_apart_by):
    pads = [VirtualPad(model=10 + n if told_apart_by == "model" else 1) for n in range(3)]
    if told_apart_by == "mark":
        # A virtual joystick has no serial number.
        def serial(instance):
            return str([pad.instance for pad in pads].index(instance))

        monkeypatch.setattr(pad_module, "mark_of", serial)
    bench.plug(*pads)
    for pad in pads:
        pad.unplug()
    bench.run()
    assert [bench.plug(pads[n]) for n in (2, 0, 1)] == [[came(3)], [came(1)], [came(2)]]


@pytest.mark.parametrize(
    ("serial", "uniq", "mark"), [("S1", "aa:bb", "S1"), ("", "aa:bb", "aa:bb"), ("", "", "")]
)
def test_a_mark_is_never_the_socket(monkeypatch, tmp_path, serial, uniq, mark):
    (facts := tmp_path / "event7" / "device").mkdir(parents=True)
    (facts / "uniq").write_text(f"{uniq}\n")
    (facts / "phys").write_text("usb-1.2\n")
    answers = {"SDL_JoystickGetSerial": serial, "SDL_JoystickPath": "/dev/input/event7"}
    monkeypatch.setattr(pad_module, "INPUT_DEVICES", tmp_path)
    monkeypatch.setattr(pad_module, "_ask_sdl", lambda function, _: answers[function])
    assert mark_of(0) == mark


@pytest.mark.parametrize(("marks", "known"), [("AB", True), ("AA", False), (["", ""], False)])
def test_only_a_pad_with_a_mark_of_its_own_has_a_token(bench, monkeypatch, marks, known):
    pads = [VirtualPad(), VirtualPad()]
    monkeypatch.setattr(
        pad_module, "mark_of", lambda instance: marks[[p.instance for p in pads].index(instance)]
    )
    first, second = bench.plug(*pads)
    pads[0].unplug()
    _, back = bench.plug(pads[0])
    assert back.token == first.token
    assert bool(first.token) == (first.token != second.token) == known


def test_there_is_no_seat_beyond_the_last():
    with ExitStack() as stack:
        bench, pads = Bench(stack, first_seat=32), (VirtualPad(), VirtualPad())
        assert bench.plug(*pads) == [came(32)]
        assert bench.tap(pads[0], "right") == ["32r"]


def test_a_pad_that_cannot_rumble_is_reported(bench):
    pads = VirtualPad(rumbles=False), VirtualPad()
    assert bench.plug(*pads) == [came(1, can_signal=False), came(2)]
    assert not pads[1].rumbling


def test_rumble_stops_when_told_to_and_on_closing(bench):
    bench.plug(pad := VirtualPad())
    for stop in (lambda: bench.driver.signal(1, False), bench.driver.close):
        bench.driver.signal(1, True)
        assert pad.rumbling
        stop()
        assert not pad.rumbling


def test_rumble_lasts_only_while_the_driver_renews_it(bench, monkeypatch):
    bench.plug(pad := VirtualPad())
    monkeypatch.setattr(pad_module, "RUMBLE_MILLISECONDS", 5)
    bench.driver.signal(1, True)
    until(lambda: pygame.event.pump() or not pad.rumbling, seconds=0.5)
    bench.run(0.02)
    assert pad.rumbling


def test_sticks_do_not_fill_the_queue_and_the_mixer_keeps_its_events(bench):
    bench.plug(pad := VirtualPad())
    for step in range(50):
        pad.tilt(0, step * 600)
    pygame.event.post(pygame.event.Event(pygame.AUDIODEVICEREMOVED, iscapture=0))
    bench.run(0.02)
    left = {event.type for event in pygame.event.get()}
    assert left - {pygame.AUDIODEVICEADDED} == {pygame.AUDIODEVICEREMOVED}


def test_with_no_pad_the_loop_is_woken_once_a_second(bench):
    bench.driver.poll(5.0)
    assert bench.driver.deadline == 6.0
