"""What is stored, as plain data: a game in progress, and what the box remembers of people.

The names and the order of these fields are part of the stored format.
"""

from typing import Any

from msgspec import Struct, field

from engine.cues import SILENCE
from engine.events import HandsetKind, Seat


class Person(Struct, frozen=True):
    """Someone who has given a name."""

    name: str
    listed: bool = False  # whether it was typed into the household's list, which the box calls
    played_last: bool = False
    knows: tuple[str, ...] = ()  # the ids of the games that they have played, and "_buttons"


class GameMemory(Struct, frozen=True):
    """What the box keeps of one game from play to play."""

    plays: int = 0
    outcome: str = ""  # of the last play that was finished
    places: dict[str, int] = field(default_factory=dict)  # the next variant of each line


class HouseholdMemory(Struct, frozen=True):
    people: tuple[Person, ...] = ()
    # Of people with no name, the box knows only how many have learnt each subject.
    unnamed: dict[str, int] = field(default_factory=dict)
    phones: dict[str, str] = field(default_factory=dict)  # each owner's name, by the phone's token
    games: dict[str, GameMemory] = field(default_factory=dict)


USUAL_GLOW = 0.5


class AnswerContext(Struct, frozen=True, array_like=True):
    """The state of the room when an answer was given. It is saved, so a replay sees the same."""

    elapsed: float = 0.0
    away: tuple[Seat, ...] = ()
    skipped: bool = False


START = AnswerContext()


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
    plays: int = 0  # how many times the box had played this game before


class Checkpoint(Struct, frozen=True):
    """The start of a scene: its name, how many came before it, and the state as JSON."""

    scene: str
    number: int
    state: str
    ambience: str = SILENCE
    glow: float = USUAL_GLOW
    moment: AnswerContext = START
    places: dict[str, int] = field(default_factory=dict)  # the next variant of each line
    asked: dict[Seat, int] = field(default_factory=dict)  # how often each has been asked by name


class Answer(Struct, frozen=True, array_like=True):
    """One saved answer. A `value` of None means that time ran out.

    `shape` sums up what the question offered, so that a replay can tell if it has since changed.
    """

    key: str
    shape: str
    value: Any
    moment: AnswerContext = START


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
    own_game: bool = False  # whether an owner's game made it, as that may share a shipped id
