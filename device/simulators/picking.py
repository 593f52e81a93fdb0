"""How bots answer the beats of a pick, so that their choices are spread over the whole list."""

from random import Random

from engine import Input, Seat
from engine.scenes.questions import QuestionView

# For each pick, the share of the table that picks nothing, and the share that is of one mind.
ABSTAINING = (0.0, 0.0, 0.1, 0.1, 0.3, 0.9)
AGREEING = (0.0, 0.3, 0.6, 0.95)


class Picking:
    """The last right counts, so a chance of 1/n on beat n is fair (reservoir sampling)."""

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
        stems = {each.rpartition(".")[0] for each in (key, *self._heard[:1])}
        return not self._heard or key in self._heard or len(stems) > 1

    def _takes_this_one(self) -> bool:
        return self._random.randrange(len(self._heard)) == 0

    def _some(self, question: QuestionView, shares: tuple[float, ...]) -> list[Seat]:
        share = self._random.choice(shares)
        return [seat for seat in question.among if self._random.random() < share]
