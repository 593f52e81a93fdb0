"""The First Winter's rules and state: rolls, marks, melts and memories."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from engine import Role, Seat

DAYS = 7
ICE, GRAY, WINTER = 2, 4, 7
LEAST_SNAG, LEAST_SUCCESS = 7, 10

GM = Role("gm", least_players=3, ask_if=lambda table: table.knows_game)


def result(total: int) -> Literal["success", "snag", "failure"]:
    if total >= LEAST_SUCCESS:
        return "success"
    return "snag" if total >= LEAST_SNAG else "failure"


@dataclass
class Child:
    """A player's character. Skill, fear and secret are die rolls; the secret is 0 until dealt."""

    seat: Seat
    skill: int
    fear: int
    secret: int = 0
    confessed: bool = False
    memories_given: int = 0
    introduced: bool = True  # False until a player who sat out at the start has come back


@dataclass
class DayRecord:
    """What happened on one day, as the game's record shows it."""

    dice: list[int] = field(default_factory=list)
    bonus: int = 0
    memory: bool = False
    secrets: int = 0
    marks: int = 0

    @property
    def covered(self) -> bool:
        return self.memory or self.secrets > 0


@dataclass
class IslandState:
    children: list[Child] = field(default_factory=list)
    days: list[DayRecord] = field(default_factory=list)
    marks: int = 0
    most_marks: int = 0  # the highest that `marks` has been, so each threshold fires once
    melts: int = 0  # confessions in hand, each of which cancels a future mark
    gray: Seat = 0
    helper: Seat = 0
    dusk: bool = False
    leading: Seat = 0  # today's leader; 0 in older saves, where the day's number decides

    @property
    def today(self) -> DayRecord:
        return self.days[-1]

    @property
    def leader(self) -> Child:
        if self.leading:
            return self.child(self.leading)
        return self.children[(len(self.days) - 1) % len(self.children)]

    @property
    def seats(self) -> list[Seat]:
        return [child.seat for child in self.children]

    @property
    def confessed(self) -> list[Seat]:
        return [child.seat for child in self.children if child.confessed]

    @property
    def silent(self) -> list[Seat]:
        return [child.seat for child in self.children if not child.confessed]

    @property
    def remember_least(self) -> list[Seat]:
        most = max(child.memories_given for child in self.children)
        return [child.seat for child in self.children if 0 < child.memories_given == most]

    @property
    def outcome(self) -> str:
        """The ship comes if more secrets were told than there are marks of winter."""
        if not self.confessed:
            return "nobody-spoke"
        return "ship" if len(self.confessed) > self.marks else "no-ship"

    def child(self, seat: Seat) -> Child:
        return self.children[self.seats.index(seat)]

    def next_round_the_table(self, seat: Seat, present: Sequence[Seat]) -> Seat:
        """The next child whose player is here, or simply the next if none is."""
        place = self.seats.index(seat) + 1
        order = self.seats[place:] + self.seats[:place]
        return next((other for other in order if other in present), order[0])

    def confess(self, seat: Seat) -> bool:
        """Records a confession. True if it melts a mark now, False if it is kept for the next."""
        self.child(seat).confessed = True
        self.today.secrets += 1
        if not self.marks:
            self.melts += 1
            return False
        self.today.marks = self.marks = self.marks - 1
        return True

    def add_mark(self) -> bool:
        """Adds a mark of winter. False if an earlier confession cancels it instead."""
        if self.melts:
            self.melts -= 1
            return False
        self.today.marks = self.marks = self.marks + 1
        self.most_marks = max(self.most_marks, self.marks)
        return True
