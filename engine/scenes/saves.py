"""A game in progress, as plain data. These names and fields are the stored format."""

from typing import Any

from msgspec import Struct

from engine.cues import SILENCE
from engine.events import HandsetKind, Seat

USUAL_GLOW = 0.5


class Moment(Struct, frozen=True, array_like=True):
    """What a scene may know of the room at an answer. It is saved, so that a replay agrees."""

    elapsed: float = 0.0
    away: tuple[Seat, ...] = ()
    skipped: bool = False


START = Moment()


class Setup(Struct, frozen=True):
    """What is settled before a game begins. `token` tells one playing from another."""

    token: str
    game: str
    seed: int
    seats: tuple[Seat, ...]
    players: int
    options: dict[str, Any]
    short: bool = False
    names: dict[Seat, str] | None = None


class Checkpoint(Struct, frozen=True):
    """The start of a scene: its name, how many came before it, and the state as JSON."""

    scene: str
    number: int
    state: str
    ambience: str = SILENCE
    glow: float = USUAL_GLOW
    moment: Moment = START


class Answer(Struct, frozen=True, array_like=True):
    """`shape` says what the question offered. A `value` of None is time running out."""

    key: str
    shape: str
    value: Any
    moment: Moment = START


class Holding(Struct, frozen=True):
    """The handset that a player held. `token` is what a phone or a pad proves itself by."""

    seat: Seat
    handset: int
    kind: HandsetKind = "wired"
    token: str = ""


class Save(Struct, frozen=True):
    setup: Setup
    checkpoint: Checkpoint
    answers: tuple[Answer, ...] = ()
    final: int = 0  # so many of the answers cannot be undone, as a secret has been shown since
    holdings: tuple[Holding, ...] = ()  # a player who had no handset is left out
