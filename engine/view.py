"""All that a window, a terminal, a bot or a light may know of the evening. It holds no secret."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from engine.cues import Pace
from engine.events import HandsetKind, Input, Seat
from engine.scenes.questions import QuestionView

# "in" and "sitting-out" are of the game that is on, and "waiting" is for the one after it.
# Between games, "in" means in the next.
Status: TypeAlias = Literal["in", "sitting-out", "waiting", "out"]


class HandsetHolder(NamedTuple):
    """The player who holds a handset."""

    seat: Seat
    name: str
    status: Status
    kind: HandsetKind
    awake: bool
    claims: str  # the name of the player whose place they are asking for, or ""


class RosterView(NamedTuple):
    """The players, by seat, for the device's own scenes. In those, a seat is a handset's number."""

    seats: tuple[Seat, ...]
    present: tuple[Seat, ...]  # those whose handsets are connected
    phones: frozenset[Seat]
    buzzing: frozenset[Seat]  # their private signal is a vibration
    mute: frozenset[Seat]  # they have no private signal at all


class PhoneVerdict(NamedTuple):
    """What the engine makes of a phone that greets the box."""

    refusal: str = ""  # a word that the page explains
    name: str = ""  # what it is to be called, unless it is at the table already
    number: int = 0  # its handset's, if it has one
    replaces: bool = False  # whether it asks for a player's place, and so needs no free one


class Timer(NamedTuple):
    """A countdown. It had `left` seconds at the time `since`, which is None while it is paused."""

    seconds: float
    left: float
    since: float | None


class View(NamedTuple):
    """A snapshot of the evening, in which players go by their handsets' numbers.

    During a stop, `question` is the stop menu's, while `timer` is still the game's.
    """

    question: QuestionView | None
    question_number: int  # new each time that a question is put; 0 if none is open
    # The next six are for screens.
    asked: str  # the question in words
    answers: tuple[str, ...]  # what its line calls right and left, if anything
    answered: tuple[Seat, ...]  # whose answer has been taken, but never what it was
    eliminated: tuple[Seat, ...]  # those whom the game has declared dead or out
    eliminated_words: tuple[str, ...]  # the sentences that it has for them
    choices: tuple[str, ...]  # the question's list, or in a stop the whole stop menu
    list_number: int  # as `question_number`, but the same for all the beats of a pick
    accepts: tuple[Input, ...]  # what would be taken as an answer; empty while the box speaks
    listening: bool  # the question has been put, and the box is silent
    waits_for_people: bool  # nothing more will happen until somebody presses
    timer: Timer | None
    holders: Mapping[int, HandsetHolder]  # of every handset, even one that is unplugged
    playing: frozenset[Seat]  # those who may answer: between games, every handset
    company: frozenset[Seat]  # those who have joined, and are not away
    household: tuple[str, ...]  # the names that are called at joining
    buzzing: frozenset[Seat]  # their private signal is a vibration
    spares: tuple[Seat, ...]  # onlookers whose right would ask for a stranded player's place
    in_game: bool
    title: str  # of the game that is on
    paused: bool
    speaker_works: bool
    speed: float
    volume: int
    ceiling: int
    pace: Pace

    @property
    def seats(self) -> tuple[int, ...]:
        return tuple(self.holders)

    @property
    def names(self) -> dict[int, str]:
        return {number: holder.name for number, holder in self.holders.items() if holder.name}

    @property
    def in_a_talk(self) -> bool:
        return bool(self.question and self.question.needed_to_end)

    @property
    def may_pass(self) -> Seat:
        """Who could now pass a story on with left, or 0. `accepts` has only answers."""
        question = self.question
        return question.teller if question and question.may_pass and self.listening else 0

    @property
    def asking_to_end(self) -> str:
        """How many have asked to end the talk, in words. Empty until someone has."""
        talk = self.question
        if not (talk and talk.asked_to_end):
            return ""
        return f"{talk.asked_to_end} of the {talk.needed_to_end} needed to end the talk"

    def called(self, number: int) -> str:
        return self.holders[number].name or f"Player {self.holders[number].seat}"

    def seconds_left(self, now: float) -> float | None:
        if self.timer is None:
            return None
        _, left, since = self.timer
        return max(0.0, left - (0.0 if since is None else (now - since) * self.speed))
