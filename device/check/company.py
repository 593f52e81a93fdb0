"""Who sits down to a play, with which options, and how well they behave."""

from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple

from device.simulators.bots import Bots, DeadEnd, instead_of_knocking
from engine.events import KNOCK, MOST_SEATS, Input, Seat
from engine.saves import Setup
from engine.scenes.dice import Dice, DiceThrow, fair_dice
from engine.scenes.game import Game
from engine.scenes.options import Names, Number, Option, Role, Switch
from engine.scenes.questions import Question
from engine.scenes.votes import PickBeat

CHANCES_OF_SKIPPING = (0.0, 0.05, 0.3)
MOST_HANDSETS_IN_A_CROWD = 6
ODDS_OF_LUCK = 8  # One throw in so many is fair, so that rolling until another face comes will end.


class Company(NamedTuple):
    setup: Setup
    feels_knocks: bool = True
    away: Seat = 0  # never votes or joins a group
    chance_of_skipping: float = 0.0
    dice: Dice = fair_dice

    def must_be_able_to_answer(self, question: Question) -> None:
        key, seats = question.key, self.setup.seats
        if strangers := [seat for seat in question.among if seat not in seats]:
            raise DeadEnd(
                f"{key!r} is put to seat {strangers[0]!r}, but the seats are {list(seats)}: "
                "take them from table.seats"
            )
        if question.seconds is not None or question.secret:
            return
        inputs = question.inputs(question.among[:1])
        if not inputs:
            raise DeadEnd(f"nobody can answer {key!r}: ask somebody, or give it `seconds`")
        if inputs == [KNOCK] and not self.feels_knocks:
            raise DeadEnd(f"only a knock answers {key!r}, and some boxes feel none: add a button")


def tidy_company(
    game: Game, players: int, seed: int, options: Mapping[str, Any] | None = None
) -> Company:
    """The table of `emberbox demo`."""
    return Company(_setup(game, seed, tuple(range(1, players + 1)), players, options or {}))


def untidy_company(game: Game, players: int, seed: int) -> Company:
    """As real tables are: seats in any order, any options, and people who do not answer."""
    random = Random(f"company {players} {seed}")
    seats = tuple(random.sample(range(1, min(players + 3, MOST_SEATS) + 1), players))
    options = {option.name: _any_value(option, seats, random) for option in game.options}
    if game.crowd and options[game.crowd.name]:
        seats = tuple(range(1, random.randint(1, MOST_HANDSETS_IN_A_CROWD) + 1))
    return Company(
        _setup(game, seed, seats, players, options),
        feels_knocks=random.random() < 0.5,
        away=random.choice(seats) if len(seats) > 1 and random.random() < 0.3 else 0,
        chance_of_skipping=random.choice(CHANCES_OF_SKIPPING),
    )


def lucky_company(game: Game, players: int, seed: int) -> Company:
    """Its dice nearly always show their highest face, or their lowest, to reach the rare totals."""

    high = Random(f"luck {players} {seed}").random() < 0.5

    def loaded(throw: DiceThrow) -> int:
        if fair_dice(throw._replace(key=f"luck {throw.key}", sides=ODDS_OF_LUCK)) == 1:
            return fair_dice(throw)
        return throw.sides if high else 1

    return tidy_company(game, players, seed)._replace(dice=loaded)


class Hands:
    """The bots, with the company's failings."""

    def __init__(self, company: Company) -> None:
        self._company = company
        self._bots = Bots(company.setup.seed)
        self._random = Random(f"hands {company.setup.seed}")

    def __call__(self, question: Question) -> list[Input]:
        company = self._company
        inputs = [
            pressed for together in self._bots.decide(question.view()) for pressed in together
        ]
        if KNOCK in inputs and not company.feels_knocks:
            inputs[-1:] = instead_of_knocking(question.view())
        if company.away and question.kind in ("vote", "gather"):
            inputs = [pressed for pressed in inputs if pressed.seat != company.away]
        # A pick is skipped as often as any other question, however many beats it has.
        may_skip = inputs and not (isinstance(question, PickBeat) and question.place)
        if may_skip and self._random.random() < company.chance_of_skipping:
            return inputs[: self._random.choice([0, self._random.randrange(len(inputs))])]
        return inputs


def _setup(
    game: Game, seed: int, seats: tuple[Seat, ...], players: int, options: Mapping[str, Any]
) -> Setup:
    settled = game.settle_options(options, seats, players)
    return Setup("check", game.id, seed, seats, players, settled)


def _any_value(option: Option[Any], seats: tuple[Seat, ...], random: Random) -> object:
    match option:
        case Switch():
            return random.random() < 0.5
        case Number(least=least, most=most):
            return random.choice([least, most, option.default, random.randint(least, most)])
        case Role():
            return random.choice([0, random.choice(seats)])
        case Names(least=least):
            return [f"Name {n + 1}" for n in range(random.choice([0, least, least + 3]))]
    return option.default
