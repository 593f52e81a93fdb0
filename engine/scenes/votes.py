"""The questions that everyone answers: votes, and secret picks, which are one vote per option."""

from collections.abc import Callable, Collection, Iterable, Sequence
from math import inf
from typing import Any

from engine.events import Input, Seat
from engine.narration.script import Say
from engine.scenes.directions import Direction
from engine.scenes.questions import TAP, Ask, Question

# With fewer voters than this, announcing the totals would reveal how each one voted.
FEWEST_TO_HIDE_AMONG = 3
SECONDS_TO_ASK_AGAIN = 2.0
# Stands for the answer to a secret question that was cut short, so that no vote is saved.
THROWN_AWAY = {"thrown-away": True}


class Vote(Question):
    """A secret vote. `value` maps each seat's number, as text, to whether it pressed right."""

    kind = "vote"
    secret = everyone_answers = True
    shortest = 6.0  # the fewest seconds that it stays open
    SECONDS_TO_CHANGE = 1.5
    QUICK_SECOND_TAP = 0.9

    def __init__(self, key: str, prompt: Say, among: Sequence[Seat]) -> None:
        super().__init__(key, prompt, ("right", "left"), among)
        self.value = {}
        self._last_first_press = 0.0
        self._first_press: dict[Seat, float] = {}  # of those who have pressed only once
        self._excused: set[Seat] = set()  # those who have been away since it opened

    def open(self, away: Collection[Seat], screens: Collection[Seat]) -> None:
        self._excused = set(away)

    def take(self, pressed: Input, at: float) -> list[Direction]:
        self._cast(pressed.seat, pressed.gesture == "right", at)
        return [TAP]

    def awaited(self) -> Sequence[Seat]:
        return self._silent(())

    def is_blocked_by(self, away: set[Seat]) -> bool:
        """Nobody votes for someone else. The vote closes without those who are away."""
        return False

    def patience(self, seats: Sequence[Seat]) -> float:
        return 20.0

    def answered(self) -> Iterable[Seat]:
        return map(int, self.value)

    def has_vote_from(self, seat: Seat) -> bool:
        return seat not in self.awaited()

    def due(self, away: Collection[Seat]) -> float:
        self._excused.intersection_update(away)
        if len(self.value) + len(away) < len(self.among) or self._silent(away):
            return inf
        return max(self.shortest, self._last_first_press + self.SECONDS_TO_CHANGE)

    def outcome(self, away: Collection[Seat], skipped: bool) -> Any:
        """The votes. An unfinished secret vote is thrown away if skipped, or if too few voted."""
        missing = self._silent(self._excused.intersection(away))
        too_few = len(self.value) < FEWEST_TO_HIDE_AMONG
        return THROWN_AWAY if self.secret and missing and (skipped or too_few) else self.value

    def _cast(self, seat: Seat, vote: object, at: float) -> None:
        if str(seat) not in self.value:
            self._first_press[seat] = self._last_first_press = at
        elif at - self._first_press.pop(seat, -inf) < self.QUICK_SECOND_TAP:
            # Two taps may begin a stop with one finger, which must come before the vote closes.
            self._last_first_press = at
        self.value[str(seat)] = vote

    def _silent(self, away: Collection[Seat]) -> list[Seat]:
        return [seat for seat in self.among if str(seat) not in self.value and seat not in away]


class Poll(Vote):
    secret = False
    shortest = 0.0


class PickBeat(Vote):
    """A short timed vote on one option of a pick. A screen sends its whole pick, as indexes.

    If all have screens, the first beat is an untimed vote on the whole list, and its value gets the
    flag `whole`. `missed` means that someone did not press, and `again` that the list restarts.
    """

    on_a_beat = True
    late_for = 0.3
    SECONDS = 1.5
    LEAST_AFTER_THE_WORD = 0.4
    # In real seconds, so that a game run with `--speed` still leaves time to press.
    LEAST_WAIT, FOR_THE_NEXT_HAND = 1.0, 0.3

    def __init__(self, key: str, pick: "SecretPick", place: int) -> None:
        super().__init__(key, pick.choices[place], pick.voters)
        self.place, self.pick = place, pick
        self._is_last = place == len(pick.choices) - 1
        self.choices, self.several = pick.choices, pick.several
        self._window, self._speed = self.SECONDS, 1.0

    def open(self, away: Collection[Seat], screens: Collection[Seat]) -> None:
        super().open(away, screens)
        voters = self._silent(away)
        self.pick.screens = set(screens)
        self.pick.expected.update(voters)
        if self.place == 0 and voters and self.pick.screens.issuperset(voters):
            self.on_a_beat, self.box_line, self.shortest = False, "pick.on-screens", 0.0

    def prompted(self, seconds: float, speed: float) -> None:
        self._window, self._speed = max(self.LEAST_AFTER_THE_WORD, self.SECONDS - seconds), speed

    def choose(self, seat: Seat, places: Sequence[int], at: float) -> list[Direction]:
        self._cast(seat, list(places), at)
        return [TAP]

    def answered(self) -> Iterable[Seat]:
        return self.pick.heard_from.union(super().answered())

    def awaited(self) -> Sequence[Seat]:
        if not self.on_a_beat:
            return super().awaited()
        # Players with screens read the list at their own pace, so the last beat waits for them.
        reading = self.pick.screens if self._is_last else ()
        return [seat for seat in self._silent(self.pick.heard_from) if seat in reading]

    def due(self, away: Collection[Seat]) -> float:
        if not self.on_a_beat:
            return super().due(away)
        if any(seat not in away for seat in self.awaited()):
            return inf
        if not self._silent(away):
            return self._window
        wait = min(self._window * self._speed, self.LEAST_WAIT) * self._speed
        next_hand = self._last_first_press + self.FOR_THE_NEXT_HAND * self._speed
        return max(self._window, wait, next_hand)

    def outcome(self, away: Collection[Seat], skipped: bool) -> Any:
        if skipped:
            return THROWN_AWAY
        if not self.on_a_beat:
            cast = super().outcome(away, skipped)
            return cast if cast == THROWN_AWAY else {**cast, "whole": True}
        if self._is_last and self.pick.is_cut_short(away, map(int, self.value)):
            return THROWN_AWAY
        missed = self._silent({*away, *self.pick.screens})
        return {**self.value, "missed": True} if missed else self.value


class RepeatPickOffer(Question):
    """The offer to hear a pick's list again, after someone has missed a beat."""

    box_line = "pick.again"
    press_cuts_speech = True

    def __init__(self, key: str, pick: "SecretPick") -> None:
        super().__init__(key, pick.choices[-1], ["big"], (), SECONDS_TO_ASK_AGAIN)
        self.pick = pick

    def answered(self) -> Iterable[Seat]:
        return self.pick.heard_from

    def outcome(self, away: Collection[Seat], skipped: bool) -> Any:
        return self.value or (THROWN_AWAY if skipped or self.pick.is_cut_short(away, ()) else None)


class SecretPick:
    """Asks a beat for each option, and keeps each seat's choices as indexes into the list.

    What the room hears depends only on who pressed and when, never on which button.
    """

    def __init__(self, choices: Sequence[Say], voters: Sequence[Seat], several: bool) -> None:
        self.choices, self.voters, self.several = choices, voters, several
        self.heard_from: set[Seat] = set()
        self.places: dict[Seat, list[int]] = {}
        self.thrown_away = False
        self.wording: list[Direction] = []  # the question, which is said before the first beat
        # Who was present, and who had a screen, as the beats opened. Both are empty in a replay.
        self.expected: set[Seat] = set()
        self.screens: set[Seat] = set()

    def is_cut_short(self, away: Collection[Seat], just_heard: Iterable[Seat]) -> bool:
        """Whether someone has left before the end of the list, and too few others have voted."""
        heard = self.heard_from.union(just_heard)
        unfinished = self.expected.intersection(away) - (heard & self.screens)
        return bool(unfinished) and len(heard - unfinished) < FEWEST_TO_HIDE_AMONG

    async def once_through(
        self, keys: Sequence[str], ask: Callable[[Question], Ask[Any]], skipped: Callable[[], bool]
    ) -> bool:
        """Asks each option once. Returns True if the table wants to hear the list again."""
        missed = False
        for place, key in enumerate(keys):
            cast = await ask(PickBeat(key, self, place))
            if skipped() or cast == THROWN_AWAY:
                self.thrown_away = True
                return False
            for seat in self.voters:
                if str(seat) in cast:
                    self._count(seat, place, cast[str(seat)])
            if "again" in cast or "whole" in cast:
                return "again" in cast
            missed |= "missed" in cast
        if not missed:
            return False
        answer = await ask(RepeatPickOffer(f"{keys[-1]}.again", self))
        self.thrown_away = skipped() or answer == THROWN_AWAY
        return bool(answer) and not self.thrown_away

    def _count(self, seat: Seat, place: int, vote: bool | list[int]) -> None:
        self.heard_from.add(seat)
        others = [other for other in self.places.get(seat, ()) if other != place]
        if isinstance(vote, list):
            self.places[seat] = sorted(set(vote if self.several else vote[:1]))
        elif vote:
            self.places[seat] = sorted([*others, place]) if self.several else [place]
        else:
            self.places[seat] = others


def pick_of(question: Question | None) -> SecretPick | None:
    """The pick that this question is a part of, if any."""
    return question.pick if isinstance(question, PickBeat | RepeatPickOffer) else None
