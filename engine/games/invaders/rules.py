"""The rules of The Invaders: what signs do to cards, who wins, and the game's state."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from engine import Seat

from .pairing import Pair

LINES = (1, 2, 3)  # from the top of the card

Effect = Literal["check", "strike", "add-x", "erase-x"]


@dataclass
class CardLine:
    number: int
    checks: int = 0
    x: bool = False


@dataclass
class Card:
    """Holds only the lines that are not struck out. A player with none is out."""

    lines: list[CardLine] = field(default_factory=lambda: [CardLine(number) for number in LINES])

    def line(self, number: int | None) -> CardLine | None:
        return next((line for line in self.lines if line.number == number), None)

    @property
    def checks(self) -> int:
        return sum(line.checks for line in self.lines)

    @property
    def xs(self) -> int:
        return sum(line.x for line in self.lines)

    @property
    def out(self) -> bool:
        return not self.lines

    @property
    def invader(self) -> bool:
        return self.xs > 0

    @property
    def transformed(self) -> bool:
        return self.invader and self.xs == len(self.lines)


class PlayersAccountOfTalk(NamedTuple):
    pointed: bool = False
    line: int | None = None  # which line of their own card was talked about


class CardTotals(NamedTuple):
    humans: int
    invaders: int
    checks: int
    xs: int

    @property
    def side_gone(self) -> bool:
        return not (self.humans and self.invaders)

    @property
    def verdict(self) -> str:
        """Who wins. A side with no players left loses by these sums too, with no special case."""
        if self.invaders >= 2 * self.humans:
            return "invaders"
        return "humans" if self.checks >= 2 * self.xs else "stalemate"


def count(cards: Iterable[Card]) -> CardTotals:
    left = [card for card in cards if not card.out]
    invaders = sum(card.invader for card in left)
    checks, xs = sum(card.checks for card in left), sum(card.xs for card in left)
    return CardTotals(len(left) - invaders, invaders, checks, xs)


def effect_on(
    card: Card, points: bool, partner: Card, partner_points: bool, quick_draw: bool
) -> Effect | None:
    if card.transformed:
        return None
    if partner.invader:
        shot_cures = points and not card.invader and partner.xs == 1 and not partner.transformed
        return "add-x" if partner_points and not (quick_draw and shot_cures) else None
    if card.invader:
        return "erase-x" if points and partner_points else None
    if points:
        return "strike"
    return None if partner_points else "check"


def meet(
    cards: tuple[Card, Card],
    reports: tuple[PlayersAccountOfTalk, PlayersAccountOfTalk],
    quick_draw: bool = False,
) -> None:
    """Applies one talk to both cards. Neither mark affects the other."""
    effects = [
        effect_on(cards[me], reports[me].pointed, cards[you], reports[you].pointed, quick_draw)
        for me, you in ((0, 1), (1, 0))
    ]
    for card, effect, report in zip(cards, effects, reports, strict=True):
        _mark(card, effect, report.line)


def _mark(card: Card, effect: Effect | None, came_up: int | None) -> None:
    checked = [line for line in card.lines if line.checks]
    if effect == "check" and (line := card.line(came_up)):
        line.checks += 1
    elif effect == "strike" and checked:
        card.lines.remove(min(checked, key=lambda line: (line.checks, line.number)))
    elif effect == "strike":
        card.lines.clear()
    elif effect == "add-x":
        [line for line in card.lines if not line.x][-1].x = True
    elif effect == "erase-x":
        next(line for line in card.lines if line.x).x = False


@dataclass
class TalkRecord:
    seats: Pair
    pointed: list[bool]
    lines: list[int | None]


@dataclass
class Infection:
    round: int
    carrier: Seat
    victim: Seat


@dataclass
class TownState:
    # Public. If players keep their own cards, a player is the number that they counted off.
    playing: list[int] = field(default_factory=list)
    pairings: list[list[Pair]] = field(default_factory=list)
    marking: bool = False  # whether players are now marking their own cards
    just_out: bool = False  # whether the last round put anyone out
    # Secret until the end. These stay empty if players keep their own cards.
    first: Seat = 0
    cards: dict[Seat, Card] = field(default_factory=dict)
    rounds: list[list[TalkRecord]] = field(default_factory=list)
    spread: list[Infection] = field(default_factory=list)  # each player's first infection, in order

    @property
    def round(self) -> int:
        return len(self.pairings)

    @property
    def starters(self) -> list[int]:
        """Everyone who began the game. If players keep their own cards, `playing` never shrinks."""
        return sorted(self.cards or self.playing)

    @property
    def eliminated(self) -> list[int]:
        """Those who the room has been told are out."""
        return [player for player in self.starters if player not in self.playing]

    @property
    def talkers(self) -> list[int]:
        return sorted(player for pair in self.pairings[-1] for player in pair)

    @property
    def ever_infected(self) -> list[Seat]:
        return [self.first, *(infection.victim for infection in self.spread)]

    def deal(self, first: Seat) -> None:
        self.first = first
        self.cards = {seat: Card() for seat in self.playing}
        self.cards[first].lines[-1].x = True

    def settle(
        self, pointed: Mapping[Seat, bool], lines: Mapping[Seat, int], quick_draw: bool
    ) -> None:
        """Marks the cards for a round. A missing report counts as no pointing and no line."""
        self.rounds.append([])
        for a, b in self.pairings[-1]:
            ours, theirs = (
                PlayersAccountOfTalk(pointed.get(seat, False), lines.get(seat)) for seat in (a, b)
            )
            meet((self.cards[a], self.cards[b]), (ours, theirs), quick_draw)
            self.rounds[-1].append(
                TalkRecord((a, b), [ours.pointed, theirs.pointed], [ours.line, theirs.line])
            )
            for carrier, victim in ((a, b), (b, a)):
                if self.cards[victim].invader and victim not in self.ever_infected:
                    self.spread.append(Infection(self.round, carrier, victim))
