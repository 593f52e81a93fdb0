"""What the self-test can look at, and what it has found."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from device.box.panel import HandsetPanel
from device.drivers.system import pi as power
from device.library.catalogue import box_lines
from device.sensing.edges import Control
from device.sensing.filters import Debouncer
from device.sensing.gestures import Gestures
from device.storage.store import Store
from engine import Ask, Input, Seat, Table
from engine.evening import Evening

PATIENCE = 12


@dataclass
class Bench:
    evening: Evening
    panel: HandsetPanel
    gestures: Gestures
    store: Store | None
    clock: Callable[[], float]
    speed: float
    faults: dict[str, list[int]] = field(default_factory=dict)  # the seats, or chips, with each
    voltage_dipped: bool = False

    def found(self, table: Table, fault: str, number: int = 0) -> None:
        """Tells a fault and how to mend it, unless it has been told already."""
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
        """Those that have ever moved."""
        return [
            (seat, control, button.contact)
            for seat, handset in sorted(self.gestures.handsets.items())
            for control, button in handset.buttons.items()
        ]

    def trusted_seats(self) -> list[Seat]:
        """A noisy handset could answer a question by itself."""
        noisy = [*self.faults.get("noisy-left", ()), *self.faults.get("noisy-right", ())]
        return [seat for seat in self.evening.roster.seats if seat not in noisy]

    async def ask(self, question: Ask[Any]) -> Any:
        """The Pi soon forgets a dip in its supply, so it is asked after every question."""
        answer = await question
        self.voltage_dipped |= bool(power.voltage_is_low())
        return answer

    async def watch(self, table: Table, line: str, seconds: float, quiet: bool = False) -> float:
        """Says a line and waits. Returns when, by the clock, the line ended."""
        await self.ask(table.wait(line, seconds, quiet=quiet))
        return self.clock() - seconds / self.speed

    async def confirm(
        self, table: Table, line: str, among: list[Seat], seconds: float = PATIENCE
    ) -> bool | None:
        """None if nobody says."""
        question = table.press(line, "right", "left", among=among, seconds=seconds)
        pressed: Input | None = await self.ask(question)
        if pressed is None:
            return None
        return (pressed.gesture == "right") != self.has("swapped", pressed.seat)
