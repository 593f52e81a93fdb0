"""Opens a window or a terminal in place of the box's own handsets."""

from dataclasses import replace
from time import monotonic

from device.box.assembly import Box
from device.box.loop import Part
from device.commands.phone_switch import PhoneSwitch
from device.drivers.gamepads import gamepads_connected
from device.settings.values import Settings
from device.settings.wiring import Wiring, reference_wiring
from device.stand_ins.board import Board


def open_stand_in(kind: str, settings: Settings, seats: int | None, needed: int) -> Board:
    """Its mock pins: for `seats` handsets, or else for enough to seat the `needed` players."""
    if kind == "window":
        from device.stand_ins.window import open_display

        open_display()
    if seats is None and needed:
        seats = max(0, needed - (gamepads_connected() if settings.gamepads else 0))
    return Board(stand_in_wiring(settings.wiring, seats), monotonic)


def attach_stand_in(kind: str, board: Board, phones: PhoneSwitch, box: Box) -> Part:
    if kind == "window":
        from device.stand_ins.window import Window

        return Window(board, box.evening, box.loop.stop, phones)
    from device.stand_ins.terminal import Terminal

    return Terminal(board, box)


def stand_in_wiring(wired: Wiring, seats: int | None) -> Wiring:
    """The settings' box, but with this many seats."""
    if seats is None or seats == len(wired.seats):
        return wired
    reference = reference_wiring(seats)
    return replace(
        reference,
        big=wired.big and reference.big,
        knock=wired.knock and reference.knock,
        motors=wired.motors.intersection(reference.seats),
    )
