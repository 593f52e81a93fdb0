"""The spoken self-test. Every question has a time limit, so no broken part can block it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from typing import Any, Literal

from device.box.panel import HandsetPanel
from device.drivers.system import pi as power
from device.library.catalogue import box_lines
from device.sensing.edges import Control
from device.sensing.filters import Debouncer
from device.sensing.gestures import USUAL_RING, Gestures
from device.settings.pinmap import FIRST_CHIP_ADDRESS
from device.storage.store import Store
from engine import Ask, Ending, Input, Scene, Seat, Table
from engine.evening import Evening

PATIENCE = 12

HANDS_OFF = 5
TO_LET_GO = 2
# This many spikes mean a noisy button. A finger that only grazes it can make one or two.
SPIKES_FOR_NOISE = 3

TO_SETTLE, STILL = 1, 5
TO_KNOCK = 7
KNOCKS = 3
EAGER = 0.8  # seconds before the line ends from which knocks count, as people start early
LONGEST_BURST = 0.1
TO_TURN_THE_SCREW = 60
AFTER_THE_BANG = power.REFRESHED_EVERY + 1
SPARE_RING, LONGEST_RING = 0.1, 1.5

WORKING_GLOW = 0.5


@dataclass
class SelfTestState:
    """The state of a self-test: the parts of the box under test, and the faults found so far."""

    evening: Evening
    panel: HandsetPanel
    gestures: Gestures
    store: Store | None
    clock: Callable[[], float]
    speed: float
    faults: dict[str, list[int]] = field(default_factory=dict)  # each fault's seats or chips
    voltage_dipped: bool = False

    def found(self, table: Table, fault: str, number: int = 0) -> None:
        """Records a fault. The first time, it also says the fault and how to mend it."""
        if number not in self.faults.setdefault(fault, []):
            self.faults[fault].append(number)
            self.tell(table, fault, number)

    def tell(self, table: Table, fault: str, *numbers: int, mend: bool = True) -> None:
        line = f"selftest.fault.{fault}"
        table.say(line, who=numbers, chip=numbers)
        if mend and box_lines().find(f"{line}.mend"):
            table.say(f"{line}.mend")

    def has(self, fault: str, seat: Seat) -> bool:
        return seat in self.faults.get(fault, ())

    def buttons(self) -> list[tuple[Seat, Control, Debouncer]]:
        """Returns every button of the handsets that have given any edge, with its debouncer."""
        return [
            (seat, control, button.contact)
            for seat, handset in sorted(self.gestures.handsets.items())
            for control, button in handset.buttons.items()
        ]

    def trusted_seats(self) -> list[Seat]:
        """Returns the seats with no noisy button, which could answer a question by itself."""
        noisy = [*self.faults.get("noisy-left", ()), *self.faults.get("noisy-right", ())]
        return [seat for seat in self.evening.roster.seats if seat not in noisy]

    async def ask(self, question: Ask[Any]) -> Any:
        """Awaits a question, then checks the voltage, since the Pi reports a dip only briefly."""
        answer = await question
        self.voltage_dipped |= bool(power.voltage_is_low())
        return answer

    async def watch(self, table: Table, line: str, seconds: float, quiet: bool = False) -> float:
        """Says a line and waits. Returns the clock time at which the line ended."""
        await self.ask(table.wait(line, seconds, quiet=quiet))
        return self.clock() - seconds / self.speed

    async def confirm(
        self, table: Table, line: str, among: list[Seat], seconds: float = PATIENCE
    ) -> bool | None:
        """Asks for yes or no, allowing for swapped buttons. Returns None if nobody answers."""
        question = table.press(line, "right", "left", among=among, seconds=seconds)
        pressed: Input | None = await self.ask(question)
        if pressed is None:
            return None
        return (pressed.gesture == "right") != self.has("swapped", pressed.seat)


def check_chips(table: Table, test: SelfTestState) -> list[Seat]:
    """Reports the expander chips that do not answer, and returns their seats."""
    lost: list[Seat] = []
    for address, chip in test.panel.expanders.chips.items() if test.panel.expanders else ():
        if not chip.working:
            test.found(table, "chip", address - FIRST_CHIP_ADDRESS + 1)
            lost += chip.seats
    return lost


async def leave_alone(table: Table, test: SelfTestState) -> None:
    """Watches the buttons while nobody touches them, and reports the noisy or stuck ones."""
    # Whispering False blinks the lights, whose wires are the likeliest source of noise.
    roster = test.evening.roster
    table.whisper({seat: False for seat in roster.seats if seat not in roster.buzzing})
    since = await test.watch(table, "selftest.hands-off", HANDS_OFF)
    table.whisper({})
    for seat, control, contact in test.buttons():
        if contact.changed_at > since + TO_LET_GO / test.speed:
            test.found(table, f"noisy-{control}", seat)
        elif contact.down:
            test.found(table, f"stuck-{control}", seat)


def check_spikes(table: Table, test: SelfTestState) -> None:
    """Reports buttons with spikes since the last self-test, including those during games."""
    for seat, control, contact in test.buttons():
        if contact.take_spikes() >= SPIKES_FOR_NOISE:
            test.found(table, f"noisy-{control}", seat)


async def try_handset(table: Table, test: SelfTestState, seat: Seat) -> None:
    left = await _press(table, test, seat, "left")
    right = await _press(table, test, seat, "right")
    if (left, right) == (Input("right", seat), Input("left", seat)):
        test.found(table, "swapped", seat)
    else:
        for side, pressed in (("left", left), ("right", right)):
            if pressed and pressed.seat != seat:
                test.found(table, "crossed", seat)
            elif (not pressed or pressed.gesture != side) and not test.has(f"stuck-{side}", seat):
                test.found(table, f"dead-{side}", seat)
    if seat in test.evening.roster.mute:
        test.found(table, "motor", seat)
    elif left or right:
        await _try_signal(table, test, seat)
    else:
        test.found(table, "signal-untested", seat)


async def try_big_button(table: Table, test: SelfTestState) -> None:
    if test.has("stuck-big", 0):
        return
    since = test.clock()
    await test.ask(table.press("selftest.big", "big", seconds=PATIENCE))
    # Holding left also counts as the big button, so check that the real one was pressed.
    box = test.gestures.handsets.get(0)
    if not box or box.buttons["big"].began < since:
        test.found(table, "dead-big")


async def _press(
    table: Table, test: SelfTestState, seat: Seat, side: Literal["left", "right"]
) -> Input | None:
    """Asks for one button, and returns what was pressed. A wrong press gets a second try."""
    among = sorted({seat, *test.trusted_seats()})
    for last_chance in (False, True):
        question = table.press(
            f"selftest.{side}", "left", "right", among=among, seconds=PATIENCE, who=seat
        )
        pressed: Input | None = await test.ask(question)
        if last_chance or pressed is None or pressed == Input(side, seat):
            break
        other = "button" if pressed.seat == seat else "handset"
        table.say(f"selftest.other-{other}", who=pressed.seat)
    return pressed


async def _try_signal(table: Table, test: SelfTestState, seat: Seat) -> None:
    signal = "motor" if seat in test.evening.roster.buzzing else "light"
    table.whisper({seat: True})
    works = await test.confirm(table, f"selftest.{signal}", sorted({seat, *test.trusted_seats()}))
    table.whisper({})
    if not works:
        test.found(table, "signal-untested" if works is None else signal, seat)


async def calibrate(table: Table, test: SelfTestState) -> None:
    while fault := await _trial(table, test):
        test.tell(table, fault)
        if test.panel.wiring.knock_sensor == "switch":
            table.say("selftest.knock.turn")
        else:
            table.say(f"selftest.knock.turn-{'down' if fault == 'sensitive' else 'up'}")
        seats = test.trusted_seats()
        if not await test.confirm(table, "selftest.knock.again", seats, TO_TURN_THE_SCREW):
            test.faults[fault] = [0]
            return


async def bang(table: Table, test: SelfTestState) -> None:
    """Plays the loudest sound, to load the power supply and time the sensor's ringing."""
    table.say("selftest.bang")
    table.pause(1)
    table.play("loudest")
    await test.watch(table, "selftest.bang", AFTER_THE_BANG, quiet=True)
    # Do not measure the ringing with a missing or badly adjusted sensor.
    if test.panel.wiring.knock is None or test.faults.keys() & {"sensitive", "dull", "deaf"}:
        return
    gestures = test.gestures
    last = max((ended for _, ended in gestures.sensor.bursts), default=-inf)
    ring = inf if _ringing(test) else last - gestures.loud_until + SPARE_RING
    if ring > LONGEST_RING:
        test.found(table, "rings")
    gestures.ring = round(min(max(ring, USUAL_RING), LONGEST_RING), 3)
    if test.store:
        test.store.set_preference("ring", gestures.ring)


async def _trial(table: Table, test: SelfTestState) -> str | None:
    """Tests the sensor with a still table, then near and far knocks. Returns its fault, if any."""
    sensor, speed = test.gestures.sensor, test.speed
    since = await test.watch(table, "selftest.knock.still", TO_SETTLE + STILL) + TO_SETTLE / speed
    if _ringing(test) or any(ended > since for _, ended in sensor.bursts):
        return "sensitive"
    for place in ("near", "far"):
        since = await test.watch(table, f"selftest.knock.{place}", TO_KNOCK) - EAGER / speed
        blows = sum(began > since for began in sensor.blows)
        lengths = [ended - began for began, ended in sensor.bursts if ended > since]
        if blows > KNOCKS or _ringing(test) or max(lengths, default=0) > LONGEST_BURST:
            return "sensitive"
        if blows < KNOCKS:
            return "deaf" if place == "near" and not lengths else "dull"
        table.say("selftest.knock.good")
    return None


def _ringing(test: SelfTestState) -> bool:
    """Whether the sensor is active now. An over-sensitive piezo sticks on and gives no edges."""
    assert test.panel.header
    stuck = (
        test.panel.wiring.knock_sensor == "piezo" and test.panel.header.contacts[0, "knock"].closed
    )
    return stuck or test.gestures.sensor.deadline < inf


async def hands_off(table: Table, test: SelfTestState) -> Scene:
    """The self-test's first scene: looks for faults while nobody touches anything."""
    table.ambience(None, fade=1)
    table.glow(WORKING_GLOW)
    table.say("selftest.start")
    await leave_alone(table, test)
    return round_the_table


async def round_the_table(table: Table, test: SelfTestState) -> Scene:
    roster, lost = test.evening.roster, check_chips(table, test)
    if not roster.present:
        test.found(table, "no-handsets")
    elif roster.phones.issuperset(roster.present):
        table.say("selftest.phones")
    elif empty := sorted(set(roster.seats).difference(roster.present, lost)):
        table.say("selftest.empty", who=empty)
    for seat in roster.seats:
        if seat in test.evening.roster.present and seat not in roster.phones:
            await try_handset(table, test, seat)
    return the_box


async def the_box(table: Table, test: SelfTestState) -> Scene:
    if test.panel.wiring.big is not None:
        await try_big_button(table, test)
    if test.panel.wiring.glow is not None:
        table.glow(1)
        glows = await test.confirm(table, "selftest.glow", test.trusted_seats())
        table.glow(WORKING_GLOW)
        if not glows:
            test.found(table, "glow-untested" if glows is None else "glow")
    if test.panel.wiring.knock is not None:
        await calibrate(table, test)
    await bang(table, test)
    return summary


async def summary(table: Table, test: SelfTestState) -> Scene:
    check_chips(table, test)
    check_spikes(table, test)
    if test.voltage_dipped:
        test.found(table, "power")
    if power.lacks_voltage_sensor():
        table.say("selftest.power-unknown")
    if not test.faults:
        table.say("selftest.passed")
        return Ending("passed")
    table.say("selftest.summary")
    for fault, numbers in test.faults.items():
        test.tell(table, fault, *numbers, mend=False)
    table.say("selftest.more-help")
    return Ending("faults")
