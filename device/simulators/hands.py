"""How a hand makes each input: which contacts close, and for how long."""

from functools import cache
from typing import NamedTuple

from device.sensing.buttons import GRAVE_HOLD, SHORT_HOLD, SQUEEZE
from device.sensing.edges import Control
from device.settings.values import Wiring
from engine import Input, Seat

TAP = 0.05
SPARE = 0.1
BLOW, BETWEEN_BLOWS = 0.005, 0.2


class Move(NamedTuple):
    """These contacts close or open, and then `then` seconds pass."""

    contacts: tuple[tuple[Seat, Control], ...]
    closed: bool
    then: float


@cache
def moves(pressed: Input, wiring: Wiring) -> tuple[Move, ...]:
    gesture, seat = pressed
    match gesture:
        case "knock":
            sensor: tuple[tuple[Seat, Control], ...] = ((0, "knock"),)
            return (Move(sensor, True, BLOW), Move(sensor, False, BETWEEN_BLOWS)) * 3
        case "big" if wiring.big is None:
            return _press(SHORT_HOLD + SPARE, (1, "left"))
        case "big" | "left" | "right":
            return _press(TAP, (seat, gesture))
        case "repeat":
            return _press(SHORT_HOLD + SPARE, (0, "big"))
        case "hold":
            return _press(GRAVE_HOLD + SPARE, (seat, "right"))
        case "stop":
            return _press(SQUEEZE + SPARE, (seat, "left"), (seat, "right"))


def _press(seconds: float, *contacts: tuple[Seat, Control]) -> tuple[Move, ...]:
    return Move(contacts, True, seconds), Move(contacts, False, TAP)
