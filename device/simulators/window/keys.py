"""Which keys work which handset. A key is known by its place, which no layout changes."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from device.drivers.sdl import loaded_sdl, pygame
from engine import Seat

BIG_KEY = pygame.KSCAN_SPACE
KNOCK_KEYS = (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER)
NEXT_BANK_KEY = pygame.KSCAN_TAB

Labels: TypeAlias = tuple[str, ...]


class Keys(NamedTuple):
    """The scancodes of three neighbours, laid out as the handset is."""

    left: int
    peek: int
    right: int


# As printed on a US keyboard. The first few are far apart, to leave room for elbows.
_ROWS = ("QWE", "IOP", "ZXC", "BNM", "RTY", "ASD", "JKL", "FGH", "123", "456", "789", "←↑→")
_ARROWS = {"←": "LEFT", "↑": "UP", "→": "RIGHT"}
SCANCODES: dict[str, int] = {
    label: getattr(pygame, f"KSCAN_{_ARROWS.get(label, label)}") for label in "".join(_ROWS)
}
BANK = tuple(Keys(*(SCANCODES[label] for label in row)) for row in _ROWS)
_US_LABELS = {scancode: label for label, scancode in SCANCODES.items()}


def keys_by_seat(seats: Sequence[Seat], bank: int) -> dict[Seat, Keys]:
    """A keyboard has room for one bank of seats at a time."""
    banks = [seats[first : first + len(BANK)] for first in range(0, len(seats), len(BANK))]
    return dict(zip(banks[bank % len(banks)], BANK, strict=False)) if banks else {}


def printed_on(scancode: int) -> str:
    """By the layout in use. Digits are printed on every keyboard, whatever those keys type."""
    usual, code = _US_LABELS[scancode], loaded_sdl().SDL_GetKeyFromScancode(scancode)
    # Keys that type nothing, as arrows and accents, have no code or one beyond Unicode.
    if usual.isdigit() or not 0x20 < code <= 0x10FFFF:
        return usual
    return chr(code).upper()
