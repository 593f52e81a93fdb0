import pytest

from device.sensing.edges import Edge
from device.sensing.gestures import Gestures
from engine.events import Blow, ButtonStuck, Press, SlowTap


def closed(seat, control, start, seconds):
    return [Edge(seat, control, True, start), Edge(seat, control, False, start + seconds)]


def chatter(seat, control, start, seconds):
    """A press that bounces for 6 ms as it closes, and for 20 ms as it opens."""
    bounces = [start, start + 0.002, start + 0.004]
    bounces += [start + seconds + after for after in (0.003, 0.009, 0.018)]
    edges = [edge for at in bounces for edge in closed(seat, control, at, 0.001)]
    return edges + closed(seat, control, start + 0.006, seconds - 0.006)


def ringing(start, seconds=0.034, every=0.003):
    pulses = range(round(seconds / every))
    return [edge for n in pulses for edge in closed(0, "knock", start + n * every, every / 3)]


def felt(edges, gestures=None):
    gestures, events = gestures or Gestures(), []
    for edge in sorted(edges, key=lambda edge: edge.at):
        events += gestures.edge(edge)
    events += gestures.tick(1000)
    names = {
        Blow: lambda e: "blow",
        Press: lambda e: str(e.input),
        ButtonStuck: lambda e: f"stuck {e.seat}",
    }
    return [names[type(event)](event) for _, event in events if type(event) is not SlowTap]


@pytest.mark.parametrize("control", ["left", "right", "big"])
@pytest.mark.parametrize("width", [0.00005, 0.001, 0.0095])
def test_spikes_are_never_presses_however_many(control, width):
    seat = int(control != "big")
    assert felt([e for n in range(300) for e in closed(seat, control, n * 0.012, width)]) == []


def spiking(seat, control, pressed_for, width, every):
    """A press, and then spikes for longer than a hold."""
    starts = [pressed_for + every - width + n * every for n in range(round(1.2 / every))]
    spikes = [edge for at in starts for edge in closed(seat, control, at, width)]
    return closed(seat, control, 0, pressed_for) + spikes


@pytest.mark.parametrize("width", [0.0005, 0.001, 0.005, 0.0095])
@pytest.mark.parametrize("gap", [0.0003, 0.002, 0.015, 0.029])
def test_spikes_keep_no_button_down(width, gap):
    def after(seat, control, seconds):
        return spiking(seat, control, seconds, width, width + gap)

    for seconds in (0.012, 0.495):
        assert felt(after(1, "left", seconds) + after(1, "right", seconds)) == []
    for seconds in (0.012, 0.995):
        assert felt(after(1, "left", seconds)) == ["1l"]
        assert felt(after(0, "big", seconds)) == ["big"]
    assert felt(after(1, "right", 1.995)) == ["1r"]
    assert felt(after(1, "left", 0.7) + after(1, "right", 0.7)) == ["1stop"]


def test_a_worn_contact_that_keeps_dropping_out_still_holds_and_squeezes():
    def worn(control):
        return [edge for n in range(60) for edge in closed(1, control, n * 0.045, 0.04)]

    assert felt(worn("right")) == ["1hold"]
    assert felt(worn("left") + worn("right")) == ["1stop"]


@pytest.mark.parametrize(
    ("seat", "control", "seconds", "expected"),
    [
        (3, "right", 0.08, ["3r"]),
        (3, "right", 1.95, ["3r"]),
        (3, "right", 2.1, ["3hold"]),
        (3, "right", 9, ["3hold"]),
        (3, "left", 0.9, ["3l"]),
        (3, "left", 1.1, ["big"]),
        (0, "big", 0.3, ["big"]),
        (0, "big", 1.1, ["repeat"]),
    ],
)
def test_a_chattering_press_is_one_tap_or_one_hold(seat, control, seconds, expected):
    assert felt(chatter(seat, control, 1, seconds)) == expected


def test_a_dropout_in_a_hold_does_not_restart_it():
    assert felt(closed(1, "right", 0, 1.99) + closed(1, "right", 2.01, 0.2)) == ["1hold"]


def test_quick_taps_are_all_counted():
    assert felt([e for n in range(10) for e in closed(1, "left", n * 0.08, 0.04)]) == ["1l"] * 10


def test_left_then_right_at_once_are_two_taps():
    assert felt(closed(1, "left", 0, 0.05) + closed(1, "right", 0.055, 0.05)) == ["1l", "1r"]


@pytest.mark.parametrize(("seconds", "expected"), [(0.3, []), (0.7, ["2stop"]), (5, ["2stop"])])
def test_a_squeeze_is_never_also_a_tap_or_a_hold(seconds, expected):
    assert felt(chatter(2, "left", 1, seconds) + chatter(2, "right", 1.06, seconds)) == expected


def test_two_seats_do_not_make_a_squeeze():
    assert felt(closed(1, "left", 0, 0.7) + closed(2, "right", 0, 0.7)) == ["1l", "2r"]


def test_a_button_down_from_the_start_does_nothing_but_get_reported():
    edges = [Edge(1, "right", True, 0, found=True), *closed(1, "left", 0.5, 0.7)]
    edges += [Edge(1, "right", False, 30), *closed(1, "right", 31, 0.1)]
    assert felt(edges) == ["1l", "stuck 1", "1r"]


def test_a_button_that_jams_is_reported_and_leaves_its_neighbour_usable():
    assert felt([Edge(1, "right", True, 0), *closed(1, "left", 20, 0.7)]) == [
        *("1hold", "stuck 1", "1l")
    ]


def test_a_handset_pulled_out_in_a_press_has_pressed_nothing():
    gestures = Gestures()
    gestures.edge(Edge(1, "right", True, 0))
    gestures.tick(0.5)
    gestures.forget(1)
    assert gestures.tick(100) == []


@pytest.mark.parametrize("seconds", [0.003, 0.034, 0.13])
def test_one_ringing_blow_is_one_blow_and_no_knock(seconds):
    assert felt(ringing(1, seconds)) == ["blow"]


@pytest.mark.parametrize(("gap", "run"), [(0.11, True), (0.21, True), (0.8, True), (2, False)])
def test_two_blows_close_together_are_a_knock(gap, run):
    assert felt(ringing(1) + ringing(1 + gap)) == ["blow", "blow", *["knock"] * run]


@pytest.mark.parametrize("every", [0.004, 0.02])
@pytest.mark.parametrize("seconds", [0.4, 0.9])
def test_a_buzzing_phone_is_no_knock(seconds, every):
    assert felt(ringing(1, seconds, every) + ringing(1.3 + seconds, seconds, every)) == []


def test_the_boxs_own_bang_and_its_ringing_are_no_knock():
    gestures = Gestures()
    gestures.loud_until = 1.5
    assert felt(ringing(1) + ringing(1.3) + ringing(1.7) + ringing(1.9), gestures) == ["blow"]


def test_thumping_the_big_button_is_no_knock():
    assert felt(closed(0, "big", 1, 0.2) + ringing(0.998) + ringing(1.205)) == ["big"]


def test_a_vibration_switch_may_rest_either_way():
    edges = [*ringing(1), Edge(0, "knock", True, 1.04), Edge(0, "knock", False, 1.4)]
    assert felt(edges, Gestures(trust_knock_level=False)) == ["blow", "blow", "knock"]
