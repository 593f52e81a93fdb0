"""The awaitable that carries a question out of a scene, and its typed answer back in."""

from collections.abc import Awaitable, Callable, Collection, Generator, Iterable, Mapping, Sequence
from math import inf
from typing import Any, Generic, NamedTuple, TypeVar

from engine.cues import Sound
from engine.events import HANDSET_GESTURES, Gesture, Input, Seat
from engine.narration.script import Say
from engine.scenes.directions import Direction

T = TypeVar("T")

HELD = "held"  # A saved answer of {"held": SEAT} means that this seat interrupted.
TAP = Sound("tap")
REFUSE = Sound("refuse")
HIGHEST_NOTE = 12


def _inputs(
    gestures: Sequence[Gesture], among: Sequence[Seat], holders: Sequence[Seat]
) -> list[Input]:
    on_handsets = [gesture for gesture in gestures if gesture in HANDSET_GESTURES]
    return [
        *(Input(gesture, seat) for seat in among for gesture in on_handsets),
        *(Input("hold", seat) for seat in holders),
        *(Input(gesture) for gesture in gestures if gesture not in on_handsets),
    ]


class QuestionView(NamedTuple):
    """The public facts of a question, for screens and bots. It holds no answers."""

    key: str
    kind: str
    secret: bool
    gestures: Sequence[Gesture]
    among: Sequence[Seat]
    holders: Sequence[Seat]
    offered: Sequence[object]
    seconds: float | None
    on_a_beat: bool
    several: bool  # whether a player may pick more than one option
    teller: Seat = 0  # who has been asked for a story
    may_pass: bool = False  # whether the teller's left passes it to someone else
    asked_to_end: int = 0  # how many have asked to end a talk, from a lap or a phone
    needed_to_end: int = 0  # how many that takes, or 0 if this is no talk
    talking: Sequence[Seat] = ()  # whose asking counts

    def inputs(self) -> list[Input]:
        return _inputs(self.gestures, self.among, ())


class Question:
    """Closes on the first input that it accepts, or with None when its time is up."""

    kind = "press"
    secret = False
    everyone_answers = False  # a vote, which stays open for an answer from each seat
    press_cuts_speech = False  # whether an accepted press also stops the line being spoken
    on_a_beat = several = False
    keeps_its_time = False  # whether its seconds are a rule's, which no pace may change
    tellers: Sequence[Seat] = ()  # for a story: who is asked, and then those it may be passed to
    asked_to_end = needed_to_end = 0
    talking: Sequence[Seat] = ()
    seconds_to_follow = 0.0  # the next question's time, if a screen's clock is to include it
    offered: Sequence[object] = ()
    choices: Sequence[Say] = ()  # the list that a screen shows
    box_line: str | None = None  # the key of a built-in line to say instead of `prompt`
    # For this many seconds after the previous question, a press may be a late answer to that one.
    late_for = 3.0

    def __init__(
        self,
        key: str,
        prompt: Say,
        gestures: Sequence[Gesture],
        among: Sequence[Seat],
        seconds: float | None = None,
        quiet: bool = False,
    ) -> None:
        self.key = key
        self.prompt = prompt
        self.gestures = gestures
        self.among = among
        self.seconds = seconds
        self.quiet = quiet
        self.holders: Sequence[Seat] = ()  # who may interrupt by holding right
        self.warnings: dict[float, Say | Sound] = {}  # keyed by the seconds left on the timer
        self.closed = False
        # The answer so far, as plain data for the save. A skipped question answers with it.
        self.value: Any = None

    @property
    def shape(self) -> str:
        """Saved with each answer. A replay uses the answer only if the shape still matches."""
        parts = (self.gestures, self.among, [*self.offered, *self.warnings], self.holders)
        return "/".join([self.kind, *(",".join(map(str, part)) for part in parts)])

    @property
    def teller(self) -> Seat:
        return self.tellers[0] if self.tellers else 0

    @property
    def may_pass(self) -> bool:
        return len(self.tellers) > 1

    @property
    def invites_a_move(self) -> bool:
        """Whether the "your move" sound follows it. That would get in the way of a rhythm."""
        return self.seconds is None and not (self.quiet or self.on_a_beat or self.kind == "listen")

    @property
    def may_be_a_story(self) -> bool:
        """Whether people may be telling something until big, which the box must not talk over."""
        return "big" in self.gestures and self.kind != "gather"

    def view(self) -> QuestionView:
        view = QuestionView(*(getattr(self, field) for field in QuestionView._fields))
        return view._replace(holders=()) if self.secret else view

    def inputs(self, among: Sequence[Seat]) -> list[Input]:
        # A secret question takes no holds: only right can be held, so a hold would show the vote.
        return _inputs(self.gestures, among, () if self.secret else self.holders)

    def wording(self) -> list[Say]:
        """What is said to put the question, or to put it again."""
        return [self.prompt]

    def open(self, away: Collection[Seat], screens: Collection[Seat]) -> None:
        """Called as it opens, with who is away and who has a screen. Scenes are not told."""
        if self.may_pass and self.teller in away:
            self.pass_on(away)

    def pass_on(self, away: Collection[Seat]) -> None:
        """Puts a story to the next teller who is here. The scene never learns of it."""
        passer, tellers = self.teller, self.tellers
        step = next((place for place, seat in enumerate(tellers) if place and seat not in away), 0)
        self.tellers, blanks = [*tellers[step:], *tellers[:step]], dict(self.prompt.blanks)
        if blanks["other"] == self.teller:
            blanks["other"] = passer
        self.prompt = self.prompt._replace(blanks=blanks | {"who": self.teller})

    def prompted(self, seconds: float, speed: float) -> None:
        """Called once the prompt has been spoken, with the seconds that it took."""

    def outcome(self, away: Collection[Seat], skipped: bool) -> Any:
        """The answer if it closes now."""
        return self.value

    def choose(self, seat: Seat, places: Sequence[int], at: float) -> list[Direction]:
        """Takes an answer from a screen, as indexes into `choices`."""
        return []

    def take(self, pressed: Input, at: float) -> list[Direction]:
        """Takes an accepted input, and returns the sounds or words that acknowledge it."""
        self.value, self.closed = str(pressed), True
        return [TAP]

    def feel(self, blow_at: float, at: float) -> list[Direction]:
        """Takes a single blow on the table. `blow_at` is in real seconds, to keep a rhythm."""
        return []

    def due(self, away: Collection[Seat]) -> float:
        """The time at which it closes by itself, or infinity."""
        return inf if self.seconds is None else self.seconds

    def awaited(self) -> Sequence[Seat]:
        """The seats that it is waiting for. Empty if a timer or the big button can close it."""
        return () if self.seconds is not None or "big" in self.gestures else self.among

    def is_blocked_by(self, away: set[Seat]) -> bool:
        """Whether every seat that it waits for is away, so that others must answer for them."""
        return bool(self.awaited()) and away.issuperset(self.awaited())

    def patience(self, seats: Sequence[Seat]) -> float:
        """Seconds before a reminder. A question for the whole table never gets one."""
        return 60.0 if 0 < len(self.awaited()) < len(seats) else inf

    def answered(self) -> Iterable[Seat]:
        """The seats whose answers it holds while it stays open."""
        return ()

    def has_vote_from(self, seat: Seat) -> bool:
        return False

    def earliest_close(self, last_blow_at: float) -> float:
        """The real time before which it stays open, however fast the game is run."""
        return -inf


class TalkQuestion(Question):
    """A timed talk. Nobody sees who presses in a lap or on a phone, so that takes a majority."""

    keeps_its_time = True
    talkers: Sequence[Seat] = ()
    asking: frozenset[Seat] = frozenset()

    def open(self, away: Collection[Seat], screens: Collection[Seat]) -> None:
        super().open(away, screens)
        self._count(away)

    def pass_on(self, away: Collection[Seat]) -> None:
        super().pass_on(away)
        self.asking = frozenset()
        self._count(away)

    def ask_to_end(self, seat: Seat, away: Collection[Seat]) -> list[Direction]:
        self.asking |= {seat}
        self._count(away)
        return [TAP]

    def answered(self) -> Iterable[Seat]:
        return self.asking

    def due(self, away: Collection[Seat]) -> float:
        self._count(away)  # Someone's leaving may make a majority of those who have asked.
        return -inf if self.closed else super().due(away)

    def _count(self, away: Collection[Seat]) -> None:
        talkers = [self.teller] if self.teller else self.talkers
        talking = set(talkers).difference(away) or set(self.among).difference(away)
        self.talking = sorted(talking)
        self.asked_to_end, self.needed_to_end = len(talking & self.asking), len(talking) // 2 + 1
        if self.asked_to_end >= self.needed_to_end:
            self.value, self.closed = "big", True


class TimerQuestion(Question):
    kind = "wait"
    keeps_its_time = True
    SECONDS_BETWEEN_BUMPS = 8

    def __init__(self, key: str, prompt: Say, seconds: float, quiet: bool, bump: str | None):
        super().__init__(key, prompt, (), (), seconds, quiet)
        self._bump = bump
        self._bumped_at = -inf

    def feel(self, blow_at: float, at: float) -> list[Direction]:
        if not self._bump or at - self._bumped_at < self.SECONDS_BETWEEN_BUMPS:
            return []
        self._bumped_at = at
        return [Sound(self._bump)]


class YesNoQuestion(Question):
    kind = "yes-no"

    def __init__(self, key: str, prompt: Say, among: Sequence[Seat], default: bool) -> None:
        super().__init__(key, prompt, ("right", "left"), among)
        self.value = default

    def take(self, pressed: Input, at: float) -> list[Direction]:
        self.value, self.closed = pressed.gesture == "right", True
        return [TAP]


class ChoiceQuestion(Question):
    kind = "choose"
    press_cuts_speech = True

    def __init__(
        self, key: str, prompt: Say, among: Sequence[Seat], options: Mapping[Any, Say]
    ) -> None:
        super().__init__(key, prompt, ("right", "left"), among)
        self._options = options
        self.offered, self.choices = list(options), list(options.values())
        self.value = self.offered[0]

    def wording(self) -> list[Say]:
        return [self.prompt, self._options[self.value]]

    def choose(self, seat: Seat, places: Sequence[int], at: float) -> list[Direction]:
        if not places:
            return [REFUSE]
        self.value, self.closed = self.offered[places[0]], True
        return [TAP]

    def take(self, pressed: Input, at: float) -> list[Direction]:
        if pressed.gesture == "right":
            self.closed = True
            return [TAP]
        self.value = self.offered[(self.offered.index(self.value) + 1) % len(self.offered)]
        return [TAP, self._options[self.value]]


class GatherQuestion(Question):
    kind = "gather"

    def __init__(
        self,
        key: str,
        prompt: Say,
        gestures: Sequence[Gesture],
        among: Sequence[Seat],
        most: float,
        remark: Callable[[str, Seat], list[Say]],
    ) -> None:
        super().__init__(key, prompt, gestures, list(dict.fromkeys(among)))
        self.offered = [*among, f"most {most}"]
        self._most = most
        self._remark = remark
        self.value = []

    def take(self, pressed: Input, at: float) -> list[Direction]:
        members, seat = self.value, pressed.seat
        if not seat:
            self.closed = True
            return [TAP]
        if pressed.gesture == "left":
            if seat not in members:
                return [REFUSE]
            members.remove(seat)
            return [Sound("withdraw")]
        if members.count(seat) >= max(1, self.offered.count(seat)):
            return [REFUSE]
        if len(members) >= self._most:
            return [REFUSE, *self._remark("full", seat)]
        members.append(seat)
        return [Sound(self.note(len(members))), *self._remark("joined", seat)]

    def answered(self) -> Iterable[Seat]:
        return list(self.value)

    @staticmethod
    def note(members: int) -> str:
        return f"note-{(members - 1) % HIGHEST_NOTE + 1}"


class VolunteerQuestion(Question):
    kind = "volunteers"
    press_cuts_speech = True
    SECONDS_TO_FOLLOW = 1.0

    def __init__(self, key: str, prompt: Say, among: Sequence[Seat], seconds: float) -> None:
        super().__init__(key, prompt, ("right",), among, seconds)
        self._closes_at = seconds

    def inputs(self, among: Sequence[Seat]) -> list[Input]:
        return super().inputs([seat for seat in among if seat not in (self.value or ())])

    def take(self, pressed: Input, at: float) -> list[Direction]:
        if self.value is None:
            self.value, self._closes_at = [], at + self.SECONDS_TO_FOLLOW
        if pressed.seat in self.value:
            return []
        self.value.append(pressed.seat)
        self.closed = len(self.value) == len(self.among)
        return [TAP]

    def answered(self) -> Iterable[Seat]:
        return self.value or ()

    def due(self, away: Collection[Seat]) -> float:
        return self._closes_at


class RhythmQuestion(Question):
    kind = "listen"
    LEAST_BLOWS = 3
    MOST_BLOWS = 12
    LONGEST_GAP = 2.0
    STILLNESS = 6.0
    LEAST_REAL_STILLNESS = 0.7

    def __init__(self, key: str, prompt: Say, among: Sequence[Seat]) -> None:
        super().__init__(key, prompt, ("right", "knock"), among)
        self.value = []
        self._last_blow_at = inf
        self._still_from = inf

    def take(self, pressed: Input, at: float) -> list[Direction]:
        # A knock gesture is ignored here, because `feel` has already recorded each of its blows.
        self.closed = pressed.gesture == "right"
        return [TAP] if self.closed else []

    def feel(self, blow_at: float, at: float) -> list[Direction]:
        gap = min(max(0.0, blow_at - self._last_blow_at), self.LONGEST_GAP)
        self.value = [*self.value, round(gap, 2)][-self.MOST_BLOWS :]
        self._last_blow_at, self._still_from = blow_at, at
        return []

    def due(self, away: Collection[Seat]) -> float:
        return self._still_from + self.STILLNESS if len(self.value) >= self.LEAST_BLOWS else inf

    def earliest_close(self, last_blow_at: float) -> float:
        return last_blow_at + self.LEAST_REAL_STILLNESS


class Held(NamedTuple):
    """The answer when a seat broke in on a question by holding right."""

    seat: Seat


class Ask(Generic[T]):
    """What a scene awaits to get a question's answer. With no question, it answers at once."""

    def __init__(
        self,
        question: Question | None,
        read: Callable[[Any], T],
        put: Callable[[Question], Awaitable[Any]] | None = None,
    ) -> None:
        self._question = question
        self._read = read
        self._put = put  # if given, it asks the question and handles the game's `Interruption`

    def __await__(self) -> Generator[Question, Any, T]:
        if self._question and self._put:
            return self._read((yield from self._put(self._question).__await__()))
        return self._read((yield self._question) if self._question else None)

    def or_hold(self, among: Iterable[Seat]) -> "Ask[T | Held]":
        """Lets these seats break in. A hold made while the box was still narrating counts too.

        Once a secret question is open nobody can break in, since any press is then a vote.
        """
        if self._question:
            self._question.holders = tuple(among)

        def read(value: Any) -> T | Held:
            if isinstance(value, dict) and HELD in value:
                return Held(value[HELD])
            return self._read(value)

        return Ask(self._question, read)
