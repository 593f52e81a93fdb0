"""Turns keys and clicks into the closing and opening of the board's contacts."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from device.drivers.sdl import loaded_sdl, pygame
from device.sensing.edges import Control
from device.sensing.filters import EdgeSpacer
from device.simulators.board import MockBoard
from device.simulators.window.canvas import SeatingPlan, Spot, Viewport
from engine import Seat

BIG_KEY = pygame.KSCAN_SPACE
KNOCK_KEYS = (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER)
NEXT_BANK_KEY = pygame.KSCAN_TAB

Labels: TypeAlias = tuple[str, ...]

# Each seat's keys, as on a US keyboard. The first seats are far apart, to leave room for elbows.
_ROWS = ("QWE", "IOP", "ZXC", "BNM", "RTY", "ASD", "JKL", "FGH", "123", "456", "789", "←↑→")
_ARROWS = {"←": "LEFT", "↑": "UP", "→": "RIGHT"}
SCANCODES: dict[str, int] = {
    label: getattr(pygame, f"KSCAN_{_ARROWS.get(label, label)}") for label in "".join(_ROWS)
}

CONTROL_EVENTS = (
    *(pygame.KEYDOWN, pygame.KEYUP, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP),
    pygame.WINDOWFOCUSLOST,
)
SHORTCUT = pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI
CONTACTS: dict[Spot, tuple[Control, ...]] = {
    "left": ("left",),
    "right": ("right",),
    "grip": ("left", "right"),
    "big": ("big",),
}
MOUSE_SIDES: dict[int, Spot] = {pygame.BUTTON_LEFT: "left", pygame.BUTTON_RIGHT: "right"}


class HandsetKeys(NamedTuple):
    """The scancodes of the three adjacent keys that work one handset."""

    left: int
    peek: int
    right: int


BANK = tuple(HandsetKeys(*(SCANCODES[label] for label in row)) for row in _ROWS)
_US_LABELS = {scancode: label for label, scancode in SCANCODES.items()}


def keys_by_seat(seats: Sequence[Seat], bank: int) -> dict[Seat, HandsetKeys]:
    """Assigns keys to one bank of twelve seats, which is all that a keyboard has room for."""
    banks = [seats[first : first + len(BANK)] for first in range(0, len(seats), len(BANK))]
    return dict(zip(banks[bank % len(banks)], BANK, strict=False)) if banks else {}


def printed_on(scancode: int) -> str:
    """Returns a key's label in the user's keyboard layout. The digit row always shows digits."""
    usual, code = _US_LABELS[scancode], loaded_sdl().SDL_GetKeyFromScancode(scancode)
    # Keys that type nothing, as arrows and accents, have no code or one beyond Unicode.
    if usual.isdigit() or not 0x20 < code <= 0x10FFFF:
        return usual
    return chr(code).upper()


class KeyboardAndMouse:
    def __init__(self, board: MockBoard) -> None:
        self._board = board
        self._bank = 0
        self.keys = keys_by_seat(board.wiring.seats, self._bank)
        self.spacer = EdgeSpacer()
        self.blows = 0
        self.secret = False  # whether the open question is answered in secret
        self._held: dict[tuple[str, int], tuple[Seat, Spot]] = {}  # by key or mouse button

    def labels(self, seat: Seat) -> Labels | None:
        return tuple(map(printed_on, self.keys[seat])) if seat in self.keys else None

    def holding(self, spot: Spot) -> set[Seat]:
        return {seat for seat, held in self._held.values() if held == spot}

    def handle(self, event: pygame.event.Event, viewport: Viewport, seating: SeatingPlan) -> None:
        before = self._closed()
        if event.type == pygame.KEYDOWN and not event.mod & SHORTCUT:
            self._key_down(event.scancode)
        elif event.type == pygame.KEYUP:
            self._held.pop(("key", event.scancode), None)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            if target := seating.spot_at(viewport.point(event.pos)):
                self._mouse_down(event.button, *target)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._held.pop(("mouse", event.button), None)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._held.clear()
        after = self._closed()
        for contact in sorted(before ^ after):
            self.spacer.add(*contact, contact in after)

    def work_contacts(self) -> None:
        # Use the pins' clock, since the loop's `now` is stale after a slow save.
        for edge in self.spacer.due(self._board.factory.ticks()):
            self._board.set(edge.seat, edge.control, edge.closed)

    def _key_down(self, key: int) -> None:
        if key == NEXT_BANK_KEY:
            self._bank += 1
            self.keys = keys_by_seat(self._board.wiring.seats, self._bank)
        elif key == BIG_KEY:
            self._take_hold(("key", key), 0, "big")
        elif key in KNOCK_KEYS:
            self._take_hold(("key", key), 0, "table")
        spots: tuple[Spot, ...] = ("left", "peek", "right")
        for seat, keys in self.keys.items():
            if key in keys:
                self._take_hold(("key", key), seat, spots[keys.index(key)])

    def _mouse_down(self, button: int, seat: Seat, spot: Spot) -> None:
        if self.secret and spot in ("left", "right", "grip"):
            # All can see the pointer, so it picks only the seat. The mouse button picks the side.
            if spot == "grip" and button in MOUSE_SIDES:
                self._take_hold(("mouse", button), seat, MOUSE_SIDES[button])
        elif button == pygame.BUTTON_LEFT:
            self._take_hold(("mouse", button), seat, spot)

    def _take_hold(self, finger: tuple[str, int], seat: Seat, spot: Spot) -> None:
        if spot == "table":
            self.blows += 1
            self._board.set(0, "knock", True)
            self._board.set(0, "knock", False)
        elif seat == 0 or seat in self._board.wiring.seats:  # pads and phones have no mock pins
            self._held[finger] = seat, spot

    def _closed(self) -> set[tuple[Seat, Control]]:
        held = self._held.values()
        return {(seat, control) for seat, spot in held for control in CONTACTS.get(spot, ())}
