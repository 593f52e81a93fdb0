"""Players that know no game, and answer at random from what each question accepts."""

from collections import Counter
from random import Random

from device.simulators.simulation import Simulation
from engine import Input, Seat
from engine.events import BIG, KNOCK
from engine.scenes.questions import QuestionView

# Drawn for each pick: the share of bots that pick nothing, and the share that all pick the same.
ABSTAINING = (0.0, 0.0, 0.1, 0.1, 0.3, 0.9)
AGREEING = (0.0, 0.3, 0.6, 0.95)

# The chance of a yes, drawn once for each question. The extremes reach a game's rarer endings.
LEANINGS = (0.03, 0.25, 0.5, 0.5, 0.75, 0.97)
CHANCE_OF_A_HOLD = 0.06
MOST_QUESTIONS = 5000
LARGEST_GROUP = 8
# To escape a loop, a question asked over PATIENCE times gets a new leaning now and then.
PATIENCE, REDRAW_EVERY = 100, 10


class PickStrategy:
    """Answers a pick, in which options are read out one a beat and a player's last right counts.

    Pressing right on beat n with chance 1/n makes all options equally likely (reservoir sampling).
    """

    def __init__(self, random: Random) -> None:
        self._random = random
        self._heard: list[str] = []
        self._abstaining: list[Seat] = []
        self._agreeing: list[Seat] = []

    def beat(self, question: QuestionView) -> list[Input]:
        if self._begins_a_list(question.key):
            self._heard = []
            self._abstaining = self._some(question, ABSTAINING)
            self._agreeing = self._some(question, AGREEING)
        self._heard.append(question.key)
        favourite = self._takes_this_one()

        def right(seat: Seat) -> bool:
            mine = favourite if seat in self._agreeing else self._takes_this_one()
            return mine and seat not in self._abstaining

        return [Input("right" if right(seat) else "left", seat) for seat in question.among]

    def end(self) -> None:
        self._heard = []

    def _begins_a_list(self, key: str) -> bool:
        """The beats of one pick have different keys, which are alike up to their last dot."""
        stems = {each.rpartition(".")[0] for each in (key, *self._heard[:1])}
        return not self._heard or key in self._heard or len(stems) > 1

    def _takes_this_one(self) -> bool:
        return self._random.randrange(len(self._heard)) == 0

    def _some(self, question: QuestionView, shares: tuple[float, ...]) -> list[Seat]:
        share = self._random.choice(shares)
        return [seat for seat in question.among if self._random.random() < share]


class DeadEnd(Exception):
    """The game waits for something that nobody can give it, or never ends."""


class Bots:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self._leanings: dict[str, float] = {}
        self._asked: Counter[str] = Counter()
        self._picking = PickStrategy(self._random)

    def play(self, simulation: Simulation) -> None:
        """Plays until the evening closes."""
        evening, answered, questions = simulation.evening, 0, 0
        while not evening.closed:
            view = evening.view
            if view.question and view.question_number != answered and view.listening:
                answered, questions = view.question_number, questions + 1
                if questions > MOST_QUESTIONS:
                    raise DeadEnd(f"there is no ending after {MOST_QUESTIONS} questions")
                self._answer(simulation, view.question)
            elif not simulation.step():
                key = view.question.key if view.question else ""
                raise DeadEnd(f"nothing that the table can do answers the question {key!r}")

    def decide(self, question: QuestionView) -> list[list[Input]]:
        """What to press, in order. Inputs in one inner list are made at the same moment."""
        random, among = self._random, question.among
        self._asked[question.key] += 1
        restless = self._asked[question.key] > PATIENCE
        if restless and self._asked[question.key] % REDRAW_EVERY == 0:
            del self._leanings[question.key]
        leaning = self._leanings.setdefault(question.key, random.choice(LEANINGS))
        if question.holders and random.random() < CHANCE_OF_A_HOLD:
            return [[Input("hold", random.choice(question.holders))]]
        if question.on_a_beat and not question.several:
            return [self._picking.beat(question)]
        self._picking.end()
        if question.kind == "vote":
            return [[Input("right" if random.random() < leaning else "left", s) for s in among]]
        if question.kind == "gather":
            joining = question.gestures[0]
            members = [seat for seat in among if random.random() < leaning]
            random.shuffle(members)
            closing = random.choice([i for i in (BIG, KNOCK) if i.gesture in question.gestures])
            members = members if restless else members[:LARGEST_GROUP]
            return [*([Input(joining, seat)] for seat in members), [closing]]
        inputs = question.inputs()
        if not inputs or (question.seconds is not None and random.random() > leaning):
            return []
        if question.kind == "yes-no":
            return [[Input("right" if random.random() < leaning else "left", random.choice(among))]]
        if question.kind == "choose":
            seat, steps = random.choice(among), random.randrange(len(question.offered))
            return [*([[Input("left", seat)]] * steps), [Input("right", seat)]]
        return [[random.choice(inputs)]]

    def _answer(self, simulation: Simulation, question: QuestionView) -> None:
        evening, wiring = simulation.evening, simulation.board.wiring
        number = evening.view.question_number
        # Wait before answering, as knocks are ignored just after the box's own sounds.
        simulation.pass_time(0.1 if question.on_a_beat else min(1.0, (question.seconds or 2.0) / 2))
        for together in self.decide(question):
            while evening.view.question_number == number and not evening.view.accepts:
                if not simulation.step():
                    break
            if evening.view.question_number != number:
                return
            if together == [KNOCK]:
                simulation.pass_time(max(0.0, simulation.speaker.loud_until + 0.5 - simulation.now))
                if wiring.knock is None:
                    together = instead_of_knocking(question)
            if together:
                simulation.make(*together)


def instead_of_knocking(question: QuestionView) -> list[Input]:
    """Returns the press that replaces a knock on a box with no sensor, if there is one."""
    others = [i for i in question.inputs() if i != KNOCK]
    return others[-1:]
