"""The table that a scene is handed, and the questions that it can put."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from copy import copy
from functools import partial
from math import inf
from typing import Any, Literal, TypeVar, get_args

from engine.cues import Sound
from engine.events import Gesture, Input, Seat, parse_input
from engine.narration.script import Blank, Say, saying
from engine.scenes.directions import Direction, LightsOnlyMarker
from engine.scenes.questions import (
    Ask,
    ChoiceQuestion,
    GatherQuestion,
    Held,
    Question,
    RhythmQuestion,
    TalkQuestion,
    TimerQuestion,
    VolunteerQuestion,
    YesNoQuestion,
)
from engine.scenes.verbs import InstantVerbs, say_name
from engine.scenes.votes import THROWN_AWAY, Poll, SecretPick, Vote

T = TypeVar("T")
Choice = TypeVar("Choice", bound=int | str)
Seats = Iterable[Seat] | None
# Maps a timer's seconds left to a line to say then, or to a sound if there is no such line.
Warnings = Mapping[Any, str] | None


class Table(InstantVerbs):
    """Await one question at a time. Its `key` names it in saves, and is the line that asks it.

    `among` limits who may answer. A `quiet` question says its line only if someone asks to hear it.
    """

    def go_on(
        self, key: str, /, *, knock: bool = False, quiet: bool = False, **blanks: Blank
    ) -> Ask[None]:
        """Waits, however long it takes, for the big button, or with `knock` for knocks too."""
        gestures: list[Gesture] = ["big", "knock"] if knock else ["big"]
        question = Question(key, self._saying(key, blanks), gestures, (), quiet=quiet)
        question.kind, question.value = "go-on", "big"
        return self._ask(question, lambda _: None)

    def story(
        self, key: str, /, *, among: Seats = None, knock: bool = False, **blanks: Blank
    ) -> Ask[None]:
        """A `go_on` that is put to whoever has been asked least, in the blank `who`.

        Their left passes it to the next. The blank `other` is another player, unless it is given.
        """
        tellers, prompt = self._put_to_one(key, among, blanks)
        question = Question(key, prompt, ["big", "knock"] if knock else ["big"], ())
        question.kind, question.value, question.tellers = "go-on", "big", tellers
        return self._ask(question, lambda _: None)

    def timed_story(
        self, key: str, /, seconds: float, *, among: Seats = None, **blanks: Blank
    ) -> Ask[bool]:
        """A `story` that ends as a `talk` of its teller alone does. A pass restarts the clock."""
        tellers, prompt = self._put_to_one(key, among, blanks)
        question = TalkQuestion(key, prompt, ["knock", "big"], self.seats, seconds)
        question.tellers = question.talkers = tellers
        return self._ask(question, bool)

    def least_asked(self, among: Seats = None) -> Seat:
        """Whoever has been asked for a story least often. It counts as asking them."""
        seat = self._least_asked_first(among)[0]
        self._context.asked[seat] += 1
        return seat

    def wait(
        self,
        key: str,
        /,
        seconds: float,
        *,
        bump: str | None = None,
        warnings: Warnings = None,
        quiet: bool = False,
        **blanks: Blank,
    ) -> Ask[None]:
        """A timer that starts when its line ends. A blow on the table plays the sound `bump`."""
        cues = self._warnings(warnings, seconds, blanks)
        question = TimerQuestion(key, self._saying(key, blanks), seconds, quiet, bump)
        question.warnings = cues
        return self._ask(question, lambda _: None)

    def talk(
        self,
        key: str,
        /,
        seconds: float,
        among: Seats = None,
        warnings: Warnings = None,
        *,
        knock: bool = True,
        quiet: bool = False,
        then: float = 0,
        **blanks: Blank,
    ) -> Ask[bool]:
        """A timed talk. True if it was ended early, and False if time ran out or it was skipped.

        Big on the box or a `knock` ends it. From laps and phones it takes over half of `among`.
        If it goes on in a second talk, `then` is that one's seconds, so that they show one clock.
        """
        gestures: list[Gesture] = ["knock", "big"] if knock else ["big"]
        cues, prompt = self._warnings(warnings, seconds, blanks), self._saying(key, blanks)
        question = TalkQuestion(key, prompt, gestures, self.seats, seconds, quiet)
        question.warnings, question.talkers = cues, self._among(among)
        question.seconds_to_follow = then
        return self._ask(question, bool)

    def press(
        self,
        key: str,
        /,
        *gestures: Gesture,
        among: Seats = None,
        seconds: float | None = None,
        warnings: Warnings = None,
        quiet: bool = False,
        **blanks: Blank,
    ) -> Ask[Input | None]:
        """The first of these gestures to be made. None if time ran out, or it was skipped."""
        if unknown := [g for g in gestures if g not in get_args(Gesture)]:
            raise ValueError(f"{unknown[0]!r} is not a gesture: use right, left, hold, big, knock")
        cues, prompt = self._warnings(warnings, seconds, blanks), self._saying(key, blanks)
        question = Question(key, prompt, gestures, self._among(among), seconds, quiet)
        question.warnings = cues
        return self._ask(question, lambda value: None if value is None else parse_input(value))

    def yes_no(
        self,
        key: str,
        /,
        *,
        among: Seats = None,
        default: bool = False,
        quiet: bool = False,
        **blanks: Blank,
    ) -> Ask[bool]:
        """Right is yes. `default` stands if the table goes on without an answer: make it safe."""
        question = YesNoQuestion(key, self._saying(key, blanks), self._among(among), default)
        question.quiet = quiet
        return self._ask(question, bool)

    def choose(
        self, key: str, /, options: Sequence[Choice], *, among: Seats = None, **blanks: Blank
    ) -> Ask[Choice]:
        """One of the options, each read by line `KEY.OPTION`, or else by line `KEY.option`."""
        if not options:
            raise ValueError(f"question {key!r} has nothing to choose from")
        if len(options) == 1:
            return Ask(None, lambda _: options[0])
        said = {option: self._option_line(key, option, blanks) for option in options}
        question = ChoiceQuestion(key, self._saying(key, blanks), self._among(among), said)
        return self._ask(question, lambda value: options[options.index(value)])

    def gather(
        self,
        key: str,
        /,
        *,
        among: Seats = None,
        most: int | None = None,
        grave: bool = False,
        knock: bool = False,
        **blanks: Blank,
    ) -> Ask[list[Seat]]:
        """Whoever presses right (holds it, if `grave`) before big or a `knock`; perhaps nobody.

        A seat listed twice in `among` can join twice. Lines `KEY.joined` and `KEY.full` are said
        if the game has them, with the seat in the blank `who`.
        """

        def remark(name: str, seat: Seat) -> list[Say]:
            line = self._context.script.find(f"{key}.{name}")
            return [saying(line, {**blanks, "who": seat})] if line else []

        gestures: list[Gesture] = ["hold" if grave else "right", "left", "big"]
        if knock:
            gestures.append("knock")
        prompt, limit = self._saying(key, blanks), inf if most is None else most
        return self._ask(
            GatherQuestion(key, prompt, gestures, self._among(among), limit, remark), list
        )

    def volunteers(
        self, key: str, /, seconds: float, *, among: Seats = None, **blanks: Blank
    ) -> Ask[list[Seat]]:
        """The first seat to press right in time, then any that press within a second of it."""
        question = VolunteerQuestion(key, self._saying(key, blanks), self._among(among), seconds)
        return self._ask(question, lambda seats: list(seats or ()))

    def vote(self, key: str, /, *, among: Seats = None, **blanks: Blank) -> Ask[dict[Seat, bool]]:
        """A secret vote, True for right. A seat that did not vote is left out."""
        return self._ask_all(Vote(key, self._saying(key, blanks), self._among(among)))

    async def poll(self, key: str, /, *, among: Seats = None, **blanks: Blank) -> dict[Seat, bool]:
        """An open vote. Lines `KEY.yes` and `KEY.no` then say who voted so, by the blank `who`."""
        votes = await self._ask_all(Poll(key, self._saying(key, blanks), self._among(among)))
        self._context.disclosed = True
        for side, name in ((True, f"{key}.yes"), (False, f"{key}.no")):
            who = [seat for seat, vote in votes.items() if vote == side]
            if who and self._context.script.find(name):
                self.say(name, **{**blanks, "who": who})
        return votes

    async def pick(
        self, key: str, /, options: Sequence[Choice], *, among: Seats = None, **blanks: Blank
    ) -> dict[Seat, Choice]:
        """A secret choice. The options are read in turn, and a seat's last right is its pick."""
        said = [self._option_line(key, option, blanks) for option in options]
        picks = await self._pick(key, options, SecretPick(said, self._among(among), False), blanks)
        return {seat: mine[0] for seat, mine in picks.items() if mine}

    async def pick_several(
        self, key: str, /, options: Sequence[Choice], *, among: Seats = None, **blanks: Blank
    ) -> dict[Seat, list[Choice]]:
        """As `pick`, but each seat gets a list of every option that it pressed right for."""
        said = [self._option_line(key, option, blanks) for option in options]
        return await self._pick(key, options, SecretPick(said, self._among(among), True), blanks)

    async def point(
        self, key: str, /, at: Sequence[Seat], *, among: Seats = None, **blanks: Blank
    ) -> dict[Seat, Seat]:
        """A `pick` of one player, by name. A seat that points at nobody is left out.

        Line `KEY.how` follows the question, unless everyone has the list on a screen.
        """
        pick = SecretPick([say_name(seat) for seat in at], self._among(among), False)
        picks = await self._pick(key, at, pick, blanks, how=f"{key}.how")
        return {seat: mine[0] for seat, mine in picks.items() if mine}

    async def only(
        self, group: Iterable[Seat], question: Awaitable[dict[Seat, T]]
    ) -> dict[Seat, T]:
        """Awaits a vote or a pick, and keeps only `group`'s answers. The others are decoys."""
        members = set(group)
        return {seat: answer for seat, answer in (await question).items() if seat in members}

    def listen(self, key: str, /, *, among: Seats = None, **blanks: Blank) -> Ask[list[float]]:
        """Records knocking, as the seconds before each blow. A pause or a right press ends it."""
        question = RhythmQuestion(key, self._saying(key, blanks), self._among(among))
        return self._ask(question, lambda gaps: [0.0, *gaps[1:]] if gaps else [])

    def _ask_all(self, vote: Vote) -> Ask[dict[Seat, bool]]:
        def read(cast: dict[str, bool]) -> dict[Seat, bool]:
            self._context.thrown_away = cast == THROWN_AWAY
            return {seat: cast[str(seat)] for seat in vote.among if str(seat) in cast}

        return self._ask(vote, read)

    async def _pick(
        self,
        key: str,
        options: Sequence[Choice],
        pick: SecretPick,
        blanks: Mapping[str, Blank],
        how: str = "",
    ) -> dict[Seat, list[Choice]]:
        def wording(form: Literal["usual", "full"]) -> list[Direction]:
            question = self._saying(key, blanks)._replace(form=form)
            if not self._context.script.find(how):
                return [question]
            explanation = self._saying(how, blanks)._replace(form=form)
            return [question, LightsOnlyMarker(True), explanation, LightsOnlyMarker(False)]

        def put(directions: list[Direction]) -> None:
            for direction in directions:
                self._direct(direction)

        keys, ask = [f"{key}.{option}" for option in options], partial(self._ask, read=_as_it_is)
        pick.wording = wording("full")
        put(wording("usual"))
        while await pick.once_through(keys, ask, lambda: self.skipped):
            put(pick.wording)
        self._context.thrown_away = pick.thrown_away
        answered = (seat for seat in pick.voters if seat in pick.places and not pick.thrown_away)
        return {seat: [options[place] for place in pick.places[seat]] for seat in answered}

    def _warnings(
        self, warnings: Warnings, seconds: float | None, blanks: Mapping[str, Blank]
    ) -> dict[float, Say | Sound]:
        if not isinstance(warnings, Mapping | None):
            raise TypeError('warnings must be like {30: "chime"}: if it is a blank, rename it')
        find = self._context.script.find
        return {
            left: self._saying(name, blanks) if find(name) else Sound(name)
            for left, name in sorted((warnings or {}).items(), reverse=True)
            if 0 < left < (seconds or 0)
        }

    def _ask(self, question: Question, read: Callable[[Any], T]) -> Ask[T]:
        """Every question passes through here, and gets the game's `Interruption` if it may."""
        if not question.quiet:
            question.prompt = self._context.with_variant(question.prompt)
        # A hold cannot interrupt where it is an answer, or where it would reveal a vote.
        takes_holds = question.secret or "hold" in question.gestures
        open_to_holds = self._context.break_in and not takes_holds
        return Ask(question, read, self._put_until_answered if open_to_holds else None)

    async def _put_until_answered(self, question: Question) -> Any:
        context, ask = self._context, Ask(question, _as_it_is)
        # Ask again from a shallow copy: its clock restarts, but it shares the answers so far.
        unasked, break_in = copy(question), context.break_in
        assert break_in
        while isinstance(answer := await ask.or_hold(break_in.among()), Held):
            context.break_in = None
            await break_in.run(answer.seat)
            context.break_in = break_in
            ask = self._ask(copy(unasked), _as_it_is)
        return answer

    def _put_to_one(
        self, key: str, among: Seats, blanks: Mapping[str, Blank]
    ) -> tuple[list[Seat], Say]:
        """A story's tellers in turn, and its line for the first, who counts as asked."""
        tellers = self._least_asked_first(among)
        self._context.asked[tellers[0]] += 1
        others = [seat for seat in self._least_asked_first(None) if seat != tellers[0]] or tellers
        return tellers, self._saying(key, {"other": others[-1], **blanks, "who": tellers[0]})

    def _least_asked_first(self, among: Seats) -> list[Seat]:
        """Those who are away are left out. Each play of a game starts one further round."""
        seats = list(dict.fromkeys(self._among(among))) or list(self.seats)
        seats = [seat for seat in seats if seat in self.present] or seats
        start = self._context.setup.plays % len(seats)
        return sorted(seats[start:] + seats[:start], key=self._context.asked.__getitem__)

    def _among(self, among: Seats) -> tuple[Seat, ...]:
        return self.seats if among is None else tuple(among)

    def _option_line(self, key: str, option: int | str, blanks: Mapping[str, Blank]) -> Say:
        script = self._context.script
        line = script.find(f"{key}.{option}") or script.line(f"{key}.option")
        return saying(line, {**blanks, "option": option})


def _as_it_is(value: Any) -> Any:
    return value
