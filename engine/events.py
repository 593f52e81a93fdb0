"""What the device tells the engine, and the one notation for inputs, such as `3r` and `big`."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias, cast

Seat: TypeAlias = int
Gesture: TypeAlias = Literal["right", "left", "hold", "stop", "big", "repeat", "knock"]
HandsetKind: TypeAlias = Literal["wired", "pad", "quiz", "phone"]

MOST_SEATS = 32
HANDSET_GESTURES: tuple[Gesture, ...] = ("right", "left", "hold", "stop")
_LETTERS = {"right": "r", "left": "l"}
_WORDS = {"r": "right", "l": "left"}


class Input(NamedTuple):
    """A gesture, and the seat that made it: 0 for those made on the box or the table."""

    gesture: Gesture
    seat: Seat = 0

    def __str__(self) -> str:
        return f"{self.seat or ''}{_LETTERS.get(self.gesture, self.gesture)}"


BIG = Input("big")
REPEAT = Input("repeat")
KNOCK = Input("knock")


def parse_input(text: str) -> Input:
    found = re.fullmatch(r"([1-9][0-9]?)(r|l|hold|stop)|(big|repeat|knock)", text)
    if not found:
        raise ValueError(f"{text!r} is not an input: use 1r, 1l, 1hold, 1stop, big, repeat, knock")
    gesture = found[2] or found[3]
    return Input(cast(Gesture, _WORDS.get(gesture, gesture)), int(found[1] or 0))


@dataclass(frozen=True, slots=True)
class Press:
    """A finished gesture. `began` lets the host drop one that started before the open question."""

    input: Input
    began: float
    by: Seat = 0  # the handset whose left button was held, if that stands for big
    phone: Seat = 0  # the phone that sent it, which has its own big button and knock

    @property
    def seat(self) -> Seat:
        return self.input.seat or self.by


@dataclass(frozen=True, slots=True)
class SlowTap:
    """The release of a button that was down long enough to be a hold. Only a vote counts it."""

    input: Input
    began: float

    @property
    def seat(self) -> Seat:
        return self.input.seat


@dataclass(frozen=True, slots=True)
class ListChoice:
    """An answer tapped in a phone's list. `options` are indexes into the view's `choices`."""

    seat: Seat
    options: tuple[int, ...]
    began: float

    @property
    def input(self) -> Input:
        return Input("right", self.seat)


@dataclass(frozen=True, slots=True)
class Blow:
    """One blow on the table. Two or more in a run also make a `Press` of `KNOCK`."""

    at: float


@dataclass(frozen=True, slots=True)
class PlaybackFinished:
    """The line or sound that was being waited for is over."""


@dataclass(frozen=True, slots=True)
class SpeakerChanged:
    working: bool


@dataclass(frozen=True, slots=True)
class HandsetChanged:
    """A handset came or went. A phone goes only by leaving the table, and not by sleeping."""

    number: int
    connected: bool
    kind: HandsetKind = "wired"
    can_signal: bool = True
    token: str = ""  # what proves that it is the same phone or pad as before, if anything does
    name: str = ""  # the one that a phone's owner gave


@dataclass(frozen=True, slots=True)
class PhonesAwake:
    numbers: frozenset[int]


@dataclass(frozen=True, slots=True)
class ButtonStuck:
    """A button is stuck down: on that seat's handset, or the big one if `seat` is None."""

    seat: Seat | None


AnyPress: TypeAlias = Press | SlowTap | ListChoice
Event: TypeAlias = (
    AnyPress | Blow | PlaybackFinished | SpeakerChanged | HandsetChanged | PhonesAwake | ButtonStuck
)


def hand_of(press: AnyPress) -> Seat:
    """Whose handset or phone it came from, or 0 if it was made on the box or the table."""
    return press.seat or (press.phone if isinstance(press, Press) else 0)
