import errno
import threading
from collections import Counter

import pytest

from device.drivers.gpio.expander import Expanders, open_bus
from device.errors import UserError
from device.sensing.edges import Edge, Inbox
from device.sensing.filters import SHORTEST_LEVEL
from device.sensing.gestures import Gestures
from device.settings.values import Wiring
from device.simulators.board import FakeBus, FakeExpanderChip

# From the data sheet and the build guide, so that a slip in the driver's own tables shows.
IODIR, IPOL, GPPU, GPIO, OLAT = 0x00, 0x02, 0x0C, 0x12, 0x14
BITS = {
    "left": (0, 1, 2, 3),
    "right": (8, 9, 10, 11),
    "plugged": (4, 5, 6, 12),
    "light": (7, 13, 14, 15),
}
GPINTEN, DEFVAL, INTCON = 0x04, 0x06, 0x08
SWEEP = 0.005


class FaultyBus(FakeBus):
    def __init__(self, chips):
        super().__init__(chips)
        self.writes = []
        self.calls = 0
        self.failing = ()  # which calls fail
        self.garbled = []  # what the next reads of the pins give

    def read_word_data(self, address, register):
        self._count()
        if register == GPIO and self.garbled:
            return self.garbled.pop(0)
        return super().read_word_data(address, register)

    def write_word_data(self, address, register, value):
        self._count()
        super().write_word_data(address, register, value)
        self.writes.append((register, value))

    def _count(self):
        self.calls += 1
        if self.calls in self.failing:
            raise OSError(errno.EREMOTEIO, "no acknowledgement")


class Rig:
    """The driver and the filters, swept as the thread would, on simulated time."""

    def __init__(self, seats=4, prepare=lambda rig: None):
        self.chips = [FakeExpanderChip() for _ in range(0, seats, 4)]
        self.bus = FaultyBus(dict(enumerate(self.chips, start=0x20)))
        for seat in range(1, seats + 1):
            self.set(seat, "plugged", True)
        prepare(self)
        self.now, self.inbox, self.gestures = 0.0, Inbox(), Gestures()
        self.driver = Expanders(Wiring((), seats), self.bus, self.inbox, lambda: self.now)

    def set(self, seat, wire, grounded):
        self.chips[(seat - 1) // 4].ground(BITS[wire][(seat - 1) % 4], grounded)

    def run(self, seconds):
        """Returns what the host is told."""
        told = []
        for _ in range(round(seconds / SWEEP)):
            self.now += SWEEP
            # The loop is often awake before the sweep is done.
            told += [event for _, event in self.gestures.tick(self.now + 0.001)]
            self.driver.sweep()
            for message in self.inbox.drain():
                if isinstance(message, Edge):
                    told += [event for _, event in self.gestures.edge(message)]
                else:
                    self.gestures.forget(message.number)
                    told.append(message)
        return [named(event) for event in told]

    def tap(self, *seats, side="right", seconds=0.05):
        told = []
        for closed, time in ((True, seconds), (False, 0.05)):
            for seat in seats:
                self.set(seat, side, closed)
            told += self.run(time)
        return told

    @property
    def lit(self):
        return [
            4 * number + place + 1
            for number, chip in enumerate(self.chips)
            for place, bit in enumerate(BITS["light"])
            if chip.driven_high >> bit & 1
        ]


def named(event):
    if hasattr(event, "connected"):
        return f"{event.number} {'in' if event.connected else 'out'}"
    return str(event.input) if hasattr(event, "input") else f"{event.seat} stuck"


def test_the_latch_is_cleared_first_and_the_last_bit_of_each_port_is_an_output():
    flags = [(DEFVAL, 0x0F0F), (INTCON, 0x0F0F), (GPINTEN, 0x0F0F)]
    assert Rig().bus.writes == [(OLAT, 0), (IPOL, 0), (GPPU, 0x1F7F), *flags, (IODIR, 0x1F7F)]


def test_opening_puts_out_the_lights_that_a_killed_process_left_on():
    def left_on(rig):
        for chip in rig.chips:
            chip.registers |= {IODIR: 0x1F7F, OLAT: 0xFFFF, IPOL: 0xFFFF}
        assert rig.lit == list(range(1, 9))

    rig = Rig(8, left_on)
    assert rig.lit == []
    assert rig.tap(8) == ["8r"]


def test_each_of_32_seats_has_its_own_buttons_and_light():
    rig = Rig(32)
    for seat in range(1, 33):
        rig.driver.signal(seat, True)
        assert rig.tap(seat) + rig.tap(seat, side="left") == [f"{seat}r", f"{seat}l"]
        assert rig.lit == [seat]
        rig.driver.signal(seat, False)


def test_all_32_in_one_sweep_are_counted():
    assert sorted(Rig(32).tap(*range(1, 33))) == sorted(f"{seat}r" for seat in range(1, 33))


@pytest.mark.parametrize("seats", [(1, 2), (1, 12), (4, 5), tuple(range(1, 13))])
def test_a_tie_favours_no_seat(seats):
    rig, winners = Rig(12), Counter()
    for _ in range(48):
        winners[rig.tap(*seats)[0]] += 1
        rig.run(3 * SWEEP)  # With the tap's 20 sweeps, this shares no factor with any cycle.
    assert winners == {f"{seat}r": 48 // len(seats) for seat in seats}


@pytest.mark.parametrize(("sweeps", "told"), [(1, []), (2, []), (3, ["1r"])])
def test_a_spike_under_10_ms_can_span_two_sweeps_and_is_no_press(sweeps, told):
    assert Rig().tap(1, seconds=sweeps * SWEEP) == told


def test_what_is_wrong_at_the_start_is_reported():
    def prepare(rig):
        rig.set(2, "plugged", False)
        rig.set(3, "left", True)
        rig.chips[1].answers = False

    assert sorted(Rig(6, prepare).run(3)) == ["2 out", "3 stuck", "5 out", "6 out"]


def test_a_plug_that_scrapes_is_one_change_and_no_press():
    rig, told = Rig(), []
    for plugged in (False, True):
        for level in (plugged, not plugged, plugged):
            rig.set(2, "plugged", level)
            told += rig.run(0.01)
        told += rig.tap(2, seconds=0.15) + rig.run(0.03)
    assert told == ["2 out", "2 in"]
    assert rig.tap(2) == ["2r"]


def test_a_handset_pulled_out_in_a_press_presses_nothing():
    rig = Rig()
    rig.set(1, "right", True)
    rig.run(0.1)
    rig.chips[0].grounded &= ~0x0110
    assert rig.run(3) == ["1 out"]


def test_a_button_that_is_down_as_it_is_plugged_in_is_stuck():
    rig = Rig(4, lambda rig: rig.set(1, "plugged", False))
    rig.set(1, "plugged", True)
    assert rig.tap(1, seconds=3) == ["1 out", "1 in", "1 stuck"]


def test_a_chip_that_is_reset_is_set_up_again_within_a_second():
    rig = Rig()
    rig.driver.signal(4, True)
    rig.run(0.1)
    rig.chips[0].reset()
    assert rig.lit == []
    assert rig.run(1) == []
    assert rig.lit == [4]


@pytest.mark.parametrize("errors", [1, 2, 30])
@pytest.mark.parametrize("after", range(1, 20))
def test_errors_on_the_bus_lose_no_seat_press_or_light(errors, after):
    rig = Rig()
    rig.run(0.99)
    rig.chips[0].reset()
    rig.driver.signal(2, True)
    rig.bus.failing = range(rig.bus.calls + after, rig.bus.calls + after + errors)
    assert rig.tap(1, seconds=0.15) == ["1r"]
    assert rig.lit == [2]


@pytest.mark.parametrize("garbage", [0x0000, 0xFFFF])
def test_one_garbled_read_changes_nothing(garbage):
    rig = Rig()
    rig.bus.garbled = [garbage]
    rig.driver.sweep()
    assert not rig.bus.garbled
    assert rig.inbox.drain() == []


def test_a_lost_chip_takes_only_its_own_seats_and_brings_them_back():
    rig = Rig(6)
    rig.driver.signal(5, True)
    rig.chips[1].answers = False
    assert sorted(rig.run(0.2)) == ["5 out", "6 out"]
    assert rig.tap(1) + rig.tap(5) + rig.run(5) == ["1r"]
    rig.chips[1].reset()
    rig.chips[1].answers = True
    assert sorted(rig.run(1.3)) == ["5 in", "6 in"]
    assert rig.tap(5) == ["5r"]
    assert rig.lit == [5]


def test_something_that_keeps_no_settings_is_not_taken_for_a_chip():
    def prepare(rig):
        rig.chips[0].write = lambda register, value: None

    assert Rig(1, prepare).run(2) == ["1 out"]


def test_its_thread_sweeps_until_closing_puts_the_lights_out():
    rig = Rig(8)
    threads = set(threading.enumerate())
    rig.driver.signal(8, True)
    rig.set(7, "left", True)
    rig.driver.start()
    rig.inbox.wait(10)
    assert rig.inbox.drain() == [Edge(7, "left", True, 0.0)]
    assert rig.lit == [8]
    rig.chips[0].answers = False
    rig.driver.close()
    assert rig.lit == []
    assert set(threading.enumerate()) <= threads


def test_a_bus_that_is_off_says_how_to_turn_it_on(mocker):
    mocker.patch("smbus2.SMBus", side_effect=FileNotFoundError(2, "No such file or directory"))
    with pytest.raises(UserError, match=r"I2C bus.*make install"):
        open_bus()


@pytest.mark.parametrize(
    ("asleep", "length", "taps"),
    [(False, SHORTEST_LEVEL, 1), (False, 0.004, 0), (True, SHORTEST_LEVEL, 1), (True, 0.011, 1)],
)
def test_slow_sweeps_lose_no_tap_and_take_no_spike_while_awake(asleep, length, taps):
    for pressed_at in (5 + step / 1000 for step in range(0, 210, 7)):
        rig, told, sweeps = Rig(), [], []
        rig.driver.rate.box_is_asleep = asleep
        edges = [(pressed_at, True), (pressed_at + length, False)]
        while rig.now < 6:
            while edges and edges[0][0] <= rig.now:
                rig.set(2, "right", edges.pop(0)[1])
            told += rig.gestures.tick(rig.now)
            rig.driver.sweep()
            told += [each for edge in rig.inbox.drain() for each in rig.gestures.edge(edge)]
            sweeps.append(rig.now)
            rig.now += rig.driver.rate.interval(rig.now) + 0.001  # A sweep takes time too.
        assert [str(event.input) for _, event in told if hasattr(event, "input")] == ["2r"] * taps
        assert sum(4 <= at < 5 for at in sweeps) <= (5 if asleep else 40)
