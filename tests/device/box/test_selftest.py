from types import SimpleNamespace

import pytest
from msgspec.structs import asdict, replace

from device.drivers.system import pi as pi_model
from device.drivers.system import pi as power
from device.library.catalogue import box_lines
from device.settings.pinmap import FIRST_CHIP_ADDRESS
from device.settings.values import Settings, Wiring, reference_wiring
from engine.narration.forms import all_forms
from engine.startup import RunTask
from tests.support.players import Players
from tests.support.processes import Process

PASSED = "I found nothing wrong."


@pytest.fixture(autouse=True)
def alarm(tmp_path, monkeypatch):
    for number, name in enumerate(["cpu_thermal", "rpi_volt"]):
        (tmp_path / f"hwmon{number}").mkdir()
        (tmp_path / f"hwmon{number}/name").write_text(f"{name}\n")
    monkeypatch.setattr(power, "MONITORS", tmp_path)
    file = tmp_path / "hwmon1/in0_lcrit_alarm"
    file.write_text("0\n")
    return file


class Builder(Players):
    """Does as the self-test says, and answers by what the pins really show."""

    def __init__(self, seats=2, from_menu=False, **wired):
        settings = Settings(wiring=replace(reference_wiring(seats), **wired))
        opening = None if from_menu else RunTask("test")
        super().__init__(settings=settings, opening=opening)
        self.asked = []
        self.seat = 0

    def open(self, opening):
        self.learnt = {}
        self.store = SimpleNamespace(set_preference=self.learnt.__setitem__)
        super().open(opening)

    def go_through(self, **instead):
        """`instead` replaces a step, for all seats (`left`) or one (`left2`): inputs or a call."""
        while (key := self.listen()) and key.startswith("selftest."):
            pending, step = self.evening._host.front.pending, key.rpartition(".")[2]
            if step == "left":
                self.seat = pending.question.prompt.blanks["who"]
            self.asked.append(step)
            action = instead.get(f"{step}{self.seat}", instead.get(step, self.usual(step)))
            if isinstance(action, list):
                action = action.pop(0) if action else self.usual(step)
            action() if callable(action) else self.press(action)
            while self.evening._host.front.pending is pending and not self.evening.closed:
                assert self.step(), f"the test is blocked at {key}"
        return self.heard.partition("The test is over. ")[2]

    def usual(self, step):
        if step in ("light", "motor"):
            lit = [seat for seat in self.board.wiring.seats if self.peek(seat) == "steady"]
            return f"{self.seat}{'r' if lit == [self.seat] else 'l'}"
        return {
            "left": f"{self.seat}l",
            "right": f"{self.seat}r",
            "big": "big",
            "glow": "1r" if self.board.glow > 0.4 else "1l",
            "near": self.knock,
            "far": self.knock,
        }.get(step, "")

    def close_for(self, seat, control, seconds, then):
        for closed, time in ((True, seconds), (False, then)):
            self.board.set(seat, control, closed)
            self.sense()
            self.pass_time(time)

    def knock(self, times=3, pulses=10):
        for _ in range(times):
            for _ in range(pulses):
                self.close_for(0, "knock", 0.001, 0.002)
            self.pass_time(0.3)


def needs_mending(*faults):
    more = "The troubleshooting page in the manual has more help."
    return " ".join(["Here is what needs mending.", *faults, more])


@pytest.mark.parametrize("seats", [1, 5, 12])
def test_a_sound_box_passes_after_a_round_of_every_part(seats):
    builder = Builder(seats)
    assert builder.go_through() == PASSED
    round_ = ["left", "right", "light"] * seats
    assert builder.asked == ["hands-off", *round_, "big", "glow", "still", "near", "far", "bang"]
    assert builder.evening.closed == "done"
    assert builder.learnt == {"ring": 0.25}


def test_it_is_on_the_menu_and_returns_there():
    builder = Builder(from_menu=True)
    builder.press("1l")
    builder.choose("_test")
    assert builder.go_through().startswith(PASSED)
    assert builder.listen() == "menu"


def test_the_command_line_runs_it_and_exits(tmp_path):
    with Process(tmp_path, "--table", "terminal", "--self-test", "--speed", "1000") as box:
        box.wait_for(text="The test is over. Here is what needs mending.")
        assert box.finish() == 0


def test_parts_that_were_left_out_are_not_asked_about():
    builder = Builder(2, big=None, knock=None, glow=None, motors=frozenset([2]))
    assert builder.go_through() == PASSED
    assert builder.asked == [
        "hands-off",
        "left",
        "right",
        "light",
        "left",
        "right",
        "motor",
        "bang",
    ]
    assert builder.learnt == {}


@pytest.mark.parametrize(
    ("instead", "faults"),
    [
        ({"left2": ""}, ["Player 2. The left button does not answer."]),
        ({"right": ""}, ["Player 1. Player 2. The right button does not answer."]),
        ({"light2": "2l"}, ["Player 2. The light does not come on."]),
        ({"light1": ""}, ["Player 1. I could not test this handset's light or motor."]),
        (
            {"left2": "2r", "right2": "2l", "light2": "2l"},
            ["Player 2. Left and right are the wrong way round."],
        ),
        ({"left1": "2l"}, ["Player 1. A different handset answered for this seat."]),
        ({"big": ""}, ["The big button does not answer."]),
        ({"glow": "2l"}, ["The lamp on the box does not glow."]),
    ],
)
def test_a_fault_is_named(instead, faults):
    assert Builder().go_through(**instead) == needs_mending(*faults)


def test_a_slip_of_the_hand_is_not_a_fault():
    builder = Builder()
    assert builder.go_through(left1=["2l"], right2=["2l"]) == PASSED
    assert "Player 2. That was your handset" in builder.heard


def test_holding_left_does_not_pass_for_the_big_button():
    builder = Builder()
    summary = builder.go_through(big=lambda: builder.close_for(1, "left", 1.2, 0.1))
    assert summary == needs_mending("The big button does not answer.")


@pytest.mark.parametrize("wiring", [reference_wiring(5), Wiring((), 0, None, None, None)])
def test_it_ends_though_nothing_ever_answers(wiring):
    builder = Builder(**asdict(wiring))
    silence = dict.fromkeys(["left", "right", "big", "glow", "near"], "")
    assert builder.go_through(**silence).startswith("Here is what needs mending.")
    assert builder.evening.closed == "done"


@pytest.mark.parametrize("seats", [2, 6])
def test_stuck_buttons_are_named(seats):
    builder = Builder(seats)
    builder.board.set(2, "left", True)
    builder.board.set(0, "big", True)
    builder.sense()
    assert builder.go_through(left2="") == needs_mending(
        "The big button is stuck down.", "Player 2. The left button is stuck down."
    )


@pytest.mark.parametrize("width", [0.002, 0.05])
def test_a_button_that_moves_by_itself_is_noisy(width):
    builder = Builder()

    def noise():
        builder.pass_time(3)
        builder.close_for(2, "right", width, 0.1)

    summary = builder.go_through(**{"hands-off": noise})
    assert summary == needs_mending("Player 2. The right button is noisy.")


def test_spikes_from_earlier_in_the_evening_are_named_once():
    builder = Builder(from_menu=True)
    for _ in range(3):
        builder.close_for(2, "left", 0.004, 1)
    builder.press("1l")
    builder.choose("_test")
    assert builder.go_through().startswith(needs_mending("Player 2. The left button is noisy."))
    builder.transcript.clear()
    builder.choose("_test")
    assert builder.go_through().startswith(PASSED)


def test_the_chatter_of_a_real_press_is_not_noise():
    builder = Builder()

    def chattering_tap():
        for seconds in [0.001] * 5 + [0.08] + [0.001] * 5:
            builder.close_for(1, "left", seconds, 0.001)
        builder.pass_time(0.1)

    assert builder.go_through(left1=chattering_tap) == PASSED


def test_a_missing_expander_is_a_fault_and_an_empty_socket_is_not():
    builder = Builder(12)
    builder.board.bus.chips[FIRST_CHIP_ADDRESS + 1].answers = False
    builder.sense()
    builder.pass_time(0.5)
    builder.board.plug(12, False)
    builder.sense()
    assert builder.go_through() == needs_mending("Expander chip number 2 does not answer.")
    assert "Player 12. No handset is plugged in there." in builder.heard
    assert builder.asked.count("left") == 7


def test_a_zero_says_that_it_cannot_judge_its_power(tmp_path, monkeypatch):
    (model := tmp_path / "model").write_text("Raspberry Pi Zero 2 W Rev 1.0\0")
    monkeypatch.setattr(pi_model, "MODEL", model)
    builder = Builder()
    assert PASSED in builder.go_through()
    assert "cannot tell whether its power supply" in builder.heard


def test_a_dip_in_the_power_is_remembered(alarm):
    summary = Builder().go_through(
        still=lambda: alarm.write_text("1\n"), bang=lambda: alarm.write_text("0\n")
    )
    assert summary == needs_mending("The power supply is too weak.")


@pytest.mark.parametrize(
    ("step", "knocks", "fault", "way"),
    [
        ("still", {"times": 1, "pulses": 1}, "is too sensitive", "left, anticlockwise"),
        ("near", {"times": 4}, "is too sensitive", "left, anticlockwise"),
        ("near", {"pulses": 40}, "is too sensitive", "left, anticlockwise"),
        ("near", {"times": 0}, "feels nothing", "right, clockwise"),
        ("far", {"times": 2}, "misses some knocks", "right, clockwise"),
    ],
)
@pytest.mark.parametrize("sensor", ["piezo", "switch"])
def test_calibration_says_which_way_to_turn(sensor, step, knocks, fault, way):
    builder = Builder(1, knock_sensor=sensor)

    def knock():
        builder.pass_time(2)
        builder.knock(**knocks)

    summary = builder.go_through(**{step: knock}, again="1l")
    assert summary == needs_mending(f"The knock sensor {fault}.")
    assert (way in builder.heard) == (sensor == "piezo")
    assert ("turn it the other way" in builder.heard) == (sensor == "switch")
    assert builder.learnt == {}


def test_a_sensor_that_is_set_right_at_the_second_try_passes():
    builder = Builder(1)
    assert builder.go_through(far=[""], again="1r") == PASSED
    assert builder.asked.count("still") == 2


def test_a_piezo_that_is_stuck_on_is_too_sensitive_but_a_switch_may_rest_so():
    piezo, switch = Builder(1), Builder(1, knock_sensor="switch")
    for builder in (piezo, switch):
        builder.board.set(0, "knock", True)
    assert piezo.go_through() == needs_mending("The knock sensor is too sensitive.")
    assert switch.go_through() == PASSED


@pytest.mark.parametrize(("pulses", "ring", "passes"), [(200, 0.7, True), (700, 1.5, False)])
def test_it_learns_how_long_the_sensor_rings_after_the_loudest_sound(pulses, ring, passes):
    builder = Builder(1)
    summary = builder.go_through(bang=lambda: builder.knock(1, pulses))
    assert "loudest" in builder.sounds
    assert builder.gestures.ring == builder.learnt["ring"] == pytest.approx(ring, abs=0.01)
    assert (summary == PASSED) == passes


def test_every_sentence_can_be_rendered_ahead():
    lines = [line for key, line in box_lines().lines.items() if key.startswith("selftest.")]
    assert all(len(template.blanks) <= 1 for line in lines for template in line.templates)
    forms = {form.text for line in lines for form in all_forms(line, range(1, 33))}
    assert {"Player 32.", "Expander chip number 8 does not answer."} <= forms
