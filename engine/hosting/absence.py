"""Who is away from a game, and how the table goes on without them."""

from engine.events import Seat
from engine.hosting.asking import Asking
from engine.hosting.room import Room
from engine.narration.say import Say
from engine.scenes.backstage import Backstage


class Absence:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._explained: set[str] = set()

    def away(self, backstage: Backstage) -> set[Seat]:
        away = self._room.roster.away
        # With everyone away, votes would race on with nobody there.
        return set() if away and away.issuperset(backstage.seats) else away

    def allow_for(self, asking: Asking, backstage: Backstage) -> list[Say]:
        """What shows the table the way on, if the open question is for someone who is away."""
        question, away = asking.question, self.away(backstage)
        if asking.stand_ins or question.kind == "vote" or away.isdisjoint(question.among):
            return []
        if question.awaited() and away.issuperset(question.awaited()):
            asking.stand_ins = backstage.seats
            return [self._room.say("anyone")]
        if "big" in question.gestures and not (question.quiet or question.key in self._explained):
            self._explained.add(question.key)
            return [question.prompt._replace(form="help")]
        return []
