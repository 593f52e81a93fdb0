"""Opens a window or a terminal in place of the box's own handsets."""

from time import monotonic

from msgspec.structs import replace

from device.box.assembly import Box
from device.box.loop import LoopPart
from device.drivers.pads.gamepads import gamepads_connected
from device.phones.listener import PhoneListener
from device.settings.values import Settings, Wiring, reference_wiring
from device.simulators.board import MockBoard
from device.simulators.terminal import Terminal
from device.simulators.window import Window, open_display


def open_simulator(kind: str, settings: Settings, seats: int | None, needed: int) -> MockBoard:
    """Opens the window, if wanted. Returns mock wiring for `seats`, or for `needed` players."""
    if kind == "window":
        open_display()
    if seats is None and needed:
        seats = max(0, needed - (gamepads_connected() if settings.gamepads else 0))
    return MockBoard(simulated_wiring(settings.wiring, seats), monotonic)


def attach_simulator(kind: str, board: MockBoard, phones: PhoneListener, box: Box) -> LoopPart:
    if kind == "window":
        return Window(board, box.evening, box.loop.stop, phones)
    return Terminal(board, box)


def simulated_wiring(wired: Wiring, seats: int | None) -> Wiring:
    """Returns wiring for this many seats, keeping the big button, sensor and motors as set."""
    if seats is None or seats == len(wired.seats):
        return wired
    reference = reference_wiring(seats)
    return replace(
        reference,
        big=wired.big and reference.big,
        knock=wired.knock and reference.knock,
        motors=wired.motors.intersection(reference.seats),
    )
