"""The question that is open: who may answer it, its timer, and when a reminder is due."""

from collections.abc import Sequence
from math import inf

from engine.events import Input, Seat
from engine.scenes.questions import Question
from engine.view import Timer

# In real seconds, so that `--speed` still leaves a person time to press.
LEAST_PATIENCE = 3.0
HESITATION = 8.0
SECOND_THOUGHTS = 3.0


class OpenQuestion:
    """A `stretch` of 2 runs its clock at half speed, so that all its times are twice as long."""

    def __init__(
        self, question: Question, now: float, speed: float, number: int, stretch: float = 1.0
    ) -> None:
        self.number = number
        self.question = question
        self.opened_at = now
        self.warnings = list(question.warnings)
        self.announced = False
        self.stand_ins: Sequence[Seat] = ()  # who may answer in place of absent players
        self.reminders = 0
        self.repeats = 0
        self.stirred_at = now
        self.last_blow_at = -inf
        self.touched = False  # whether anyone has begun to answer
        self.owes_full_form = False  # set while the table has heard only the short one
        self.invited_at = -inf  # when the "your move" sound was played
        self.seconds = None if question.seconds is None else question.seconds * stretch
        self._stretch = stretch
        self._speed = speed / stretch
        self._elapsed = 0.0
        self._running_since: float | None = None

    @property
    def running(self) -> bool:
        return self._running_since is not None

    @property
    def inputs(self) -> list[Input]:
        return self.question.inputs(self.stand_ins or self.question.among)

    @property
    def can_go_on_without(self) -> bool:
        return self.reminders >= 2

    @property
    def missing(self) -> Sequence[Seat]:
        """Whom the table would go on without. If a whole group is silent, it is only talking."""
        awaited, among = self.question.awaited(), self.question.among
        return () if len(awaited) == len(among) > 1 else awaited

    @property
    def timer(self) -> Timer | None:
        if self.seconds is None or not self.announced:
            return None
        more = self.question.seconds_to_follow
        return Timer(self.seconds + more, self._left(self._elapsed) + more, self._running_since)

    def seconds_left(self, now: float) -> float:
        return self._left(self.elapsed(now))

    def _left(self, elapsed: float) -> float:
        return ((self.question.seconds or 0.0) - elapsed) * self._stretch

    def add_time(self, seconds: float) -> None:
        """Lengthens a stopped timer. Warnings that now lie ahead are given again."""
        self.seconds = (self.seconds or 0.0) + seconds
        self._elapsed -= seconds / self._stretch
        self.warnings = [w for w in self.question.warnings if w < self._left(self._elapsed)]

    def allow_second_thoughts(self) -> None:
        """Sets back a stopped vote's clock, as the taps that stopped it may have cast a vote."""
        if self.question.everyone_answers:
            self._elapsed = max(0.0, self._elapsed - SECOND_THOUGHTS)

    def rewind(self) -> None:
        """Stops the clock at its start. It runs again once the question has been put again."""
        self._elapsed, self._running_since = 0.0, None
        self.seconds = self.question.seconds and self.question.seconds * self._stretch

    def accepts(self, pressed: Input) -> bool:
        question, seat = self.question, pressed.seat
        if pressed.gesture in question.gestures:
            return not seat or seat in question.among or seat in self.stand_ins
        return pressed.gesture == "hold" and seat in question.holders

    def start_clock(self, now: float) -> None:
        self.question.prompted((now - self.opened_at) * self._speed, self._speed)
        self._running_since = self.stirred_at = now

    def stop_clock(self, now: float) -> None:
        self._elapsed, self._running_since = self.elapsed(now), None

    def elapsed(self, now: float) -> float:
        since = self._running_since
        return self._elapsed + (0.0 if since is None else (now - since) * self._speed)

    def closes_at(self, away: set[Seat]) -> float:
        if self._running_since is None:
            return inf
        closes = self._running_since + (self.question.due(away) - self._elapsed) / self._speed
        return max(closes, self.question.earliest_close(self.last_blow_at))

    @property
    def warns_at(self) -> float:
        if self._running_since is None or not self.warnings or not self.question.seconds:
            return inf
        wait = self.question.seconds - self.warnings[0] / self._stretch - self._elapsed
        return self._running_since + wait / self._speed

    @property
    def explains_at(self) -> float:
        """When a table that has only heard the short form counts as hesitating."""
        if self.touched or not self.owes_full_form:
            return inf
        return self.stirred_at + max(HESITATION / self._speed, LEAST_PATIENCE)

    def reminds_at(self, seats: Sequence[Seat]) -> float:
        """When to remind the table. Only a vote, or a question for particular players, gets one."""
        if self._running_since is None or self.can_go_on_without or self.stand_ins:
            return inf
        patience = self.question.patience(seats)
        return self.stirred_at + max(patience / self._speed, LEAST_PATIENCE)
