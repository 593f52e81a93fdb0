"""All that decides a play: the players, the options, the dice and how the bots answer."""

from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple

from device.simulators.bots import Bots, DeadEnd, instead_of_knocking
from engine.events import KNOCK, MOST_SEATS, Input, Seat
from engine.saves import Setup
from engine.scenes.dice import DiceThrow, fair_dice
from engine.scenes.game import Game
from engine.scenes.options import Names, Number, Option, Role, Switch
from engine.scenes.questions import Question

CHANCES_OF_SKIPPING = (0.0, 0.05, 0.3)
MOST_HANDSETS_IN_A_CROWD = 6
# One throw of loaded dice in this many is fair, so that a game which rerolls still ends.
FAIR_THROW_ODDS = 8


class Scenario(NamedTuple):
    setup: Setup
    feels_knocks: bool = True
    away: tuple[Seat, ...] = ()  # seats that never vote or join a group
    chance_of_skipping: float = 0.0
    loaded_high: bool | None = None  # whether dice favour their highest face; None if fair
    # The rest are set only to change one thing in a play that is being repeated.
    random_seed: int = 0  # for Python's `random`, should the game use it
    restart_at: int | None = None  # the number of the scene to resume at, from a save
    all_screens: bool = False
    faces: Mapping[DiceThrow, int] = {}
    exchange: tuple[int, int, int] | None = None  # a shuffle's number, and two positions in it

    def face(self, throw: DiceThrow) -> int:
        if throw in self.faces:
            return self.faces[throw]
        luck = throw._replace(key=f"luck {throw.key}", sides=FAIR_THROW_ODDS)
        if self.loaded_high is None or fair_dice(luck) == 1:
            return fair_dice(throw)
        return throw.sides if self.loaded_high else 1

    def require_answerable(self, question: Question) -> None:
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


def tidy_scenario(
    game: Game, players: int, seed: int, options: Mapping[str, Any] | None = None
) -> Scenario:
    """The same play as `emberbox demo` gives for this seed."""
    return Scenario(_setup(game, seed, tuple(range(1, players + 1)), players, options or {}))


def untidy_scenario(game: Game, players: int, seed: int) -> Scenario:
    """Like a real table: gaps in the seats, any options, and people who do not answer."""
    random = Random(f"company {players} {seed}")
    seats = tuple(random.sample(range(1, min(players + 3, MOST_SEATS) + 1), players))
    options = {option.name: _any_value(option, seats, random) for option in game.options}
    if game.crowd and options[game.crowd.name]:
        seats = tuple(range(1, random.randint(1, MOST_HANDSETS_IN_A_CROWD) + 1))
    return Scenario(
        _setup(game, seed, seats, players, options),
        feels_knocks=random.random() < 0.5,
        away=(random.choice(seats),) if len(seats) > 1 and random.random() < 0.3 else (),
        chance_of_skipping=random.choice(CHANCES_OF_SKIPPING),
    )


def lucky_scenario(game: Game, players: int, seed: int) -> Scenario:
    """Its dice nearly always show their highest face, or their lowest, to reach rare totals."""
    high = Random(f"luck {players} {seed}").random() < 0.5
    return tidy_scenario(game, players, seed)._replace(loaded_high=high)


class ScenarioBots:
    """The usual bots, except that they skip questions and sit out as the scenario says."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._bots = Bots(scenario.setup.seed)
        self._random = Random(f"hands {scenario.setup.seed}")

    def presses(self, question: Question, may_skip: bool) -> list[Input]:
        scenario, random, view = self._scenario, self._random, question.view()
        if scenario.chance_of_skipping == 1:
            return []
        inputs = [pressed for together in self._bots.decide(view) for pressed in together]
        if KNOCK in inputs and not scenario.feels_knocks:
            inputs[-1:] = instead_of_knocking(view)
        if view.kind in ("vote", "gather"):
            inputs = [pressed for pressed in inputs if pressed.seat not in scenario.away]
        if inputs and may_skip and random.random() < scenario.chance_of_skipping:
            return inputs[: random.choice([0, random.randrange(len(inputs))])]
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
