"""The one pin map, shared by the drivers, the drawings and the build guide. Numbers are BCM."""

from typing import NamedTuple


class HeaderSeat(NamedTuple):
    """The GPIO pins of a handset that is wired straight to the Pi's header."""

    left: int
    right: int
    light: int


class ChipSeat(NamedTuple):
    """The pins of a handset on an MCP23017 expander, as bit numbers: GPA0 is 0 and GPB0 is 8."""

    left: int
    right: int
    plugged: int
    light: int


BIG = 17
KNOCK = 27
GLOW = 12

STARTER_SEATS = (
    HeaderSeat(left=4, right=5, light=22),
    HeaderSeat(left=6, right=7, light=23),
    HeaderSeat(left=8, right=9, light=24),
    HeaderSeat(left=10, right=11, light=25),
    HeaderSeat(left=13, right=16, light=26),
)

# GPA7 and GPB7 carry lights because as inputs they can corrupt the bus.
CHIP_SEATS = (
    ChipSeat(left=0, right=8, plugged=4, light=7),
    ChipSeat(left=1, right=9, plugged=5, light=13),
    ChipSeat(left=2, right=10, plugged=6, light=14),
    ChipSeat(left=3, right=11, plugged=12, light=15),
)
FIRST_CHIP_ADDRESS = 0x20
MOST_CHIPS = 8

HEADER_PINS = range(28)
RESERVED = {
    **dict.fromkeys((0, 1), "the board's ID memory"),
    **dict.fromkeys((2, 3), "the I2C bus"),
    **dict.fromkeys((14, 15), "the serial port"),
    **dict.fromkeys((18, 19, 20, 21), "the amplifier"),
}
HIGH_AT_BOOT = frozenset((*range(9), 14))
