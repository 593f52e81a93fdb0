"""The rules of Werewolf, and all that the box keeps of a game."""

from collections import Counter
from dataclasses import dataclass, field

from engine import Seat

WOLF, SEER, HEALER, VILLAGER = "wolf", "seer", "healer", "villager"
FEWEST_FOR_A_HEALER = 7

# Maps each seat to the seat that it pointed at, or to None if it pointed at nobody.
Pointing = dict[Seat, Seat | None]


@dataclass
class Round:
    night: Pointing
    hunted: Seat | None = None
    died: Seat | None = None
    day: Pointing = field(default_factory=dict)
    banished: Seat | None = None


@dataclass
class VillageState:
    roles: dict[Seat, str] = field(default_factory=dict)  # in seat order
    rounds: list[Round] = field(default_factory=list)

    @property
    def dead(self) -> list[Seat]:
        return sorted(seat for r in self.rounds for seat in (r.died, r.banished) if seat)

    @property
    def living(self) -> list[Seat]:
        dead = self.dead
        return [seat for seat in self.roles if seat not in dead]

    @property
    def winner(self) -> str | None:
        wolves = sum(self.roles[seat] == WOLF for seat in self.living)
        if not wolves:
            return "village"
        return "wolves" if wolves >= len(self.living) - wolves else None

    def who_is(self, role: str) -> list[Seat]:
        return [seat for seat, own in self.roles.items() if own == role]

    def chosen_by(self, role: str, pointing: Pointing) -> list[Seat]:
        return [at for seat, at in pointing.items() if at and self.roles[seat] == role]

    def settle_night(self, pointing: Pointing, lot: list[Seat]) -> Round:
        """Records who dies tonight. `lot`, the living in random order, breaks the wolves' ties."""
        night = Round(pointing)
        prey = [seat for seat in self.chosen_by(WOLF, pointing) if self.roles[seat] != WOLF]
        if prey and self.rounds:  # On the first night nobody dies.
            night.hunted = max(lot, key=prey.count)
            if night.hunted not in self.chosen_by(HEALER, pointing):
                night.died = night.hunted
        self.rounds.append(night)
        return night


def most_wolves(players: int) -> int:
    """With half the village or more, the wolves would have won at the deal."""
    return (players - 1) // 2


def cast(players: int, wolves: int = 0) -> list[str]:
    usual = 1 if players <= 6 else 2 if players <= 11 else 3 if players <= 15 else 4
    wolves = min(wolves or usual, most_wolves(players))
    roles = [WOLF] * wolves + [SEER] + [HEALER] * (players >= FEWEST_FOR_A_HEALER)
    return roles + [VILLAGER] * (players - len(roles))


def banished_by(votes: Pointing) -> Seat | None:
    """The player with the most votes. None if there is a tie, or if "nobody" has the most."""
    (first, most), *others = Counter(votes.values()).most_common() or [(None, 0)]
    return first if all(count < most for _, count in others) else None
