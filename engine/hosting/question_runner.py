"""Tells a run of scenes to the room, puts its questions, and hands back the answers."""

from math import inf
from typing import Any

from engine.cues import Cover, Lights, Sound
from engine.events import AnyPress, Input, ListChoice, Seat, hand_of
from engine.hosting import prompts
from engine.hosting.cue_queue import CueQueue
from engine.hosting.open_question import OpenQuestion
from engine.hosting.room import RoomState
from engine.hosting.roster import Player
from engine.narration.narrator import Narrator
from engine.narration.script import Say
from engine.reports import Answered, Asked, Saved
from engine.saves import AnswerContext, Checkpoint
from engine.scenes.questions import HELD, REFUSE, TAP, Question, TalkQuestion
from engine.scenes.run import GameRun, SceneRun
from engine.scenes.votes import THROWN_AWAY, PickBeat

YOUR_MOVE = Sound("your-move")


class QuestionRunner:
    """With `unrecorded`, as for the stop menu, its questions are left out of the transcript."""

    def __init__(
        self, run: SceneRun, room: RoomState, narrator: Narrator, unrecorded: bool = False
    ) -> None:
        self.run = run
        self.room = room
        self.cue_queue = CueQueue(room, narrator, self._reach)
        self.pending: OpenQuestion | None = None
        self.list_number = 0  # the open question's number, but the same for all beats of a pick
        self.notices: dict[object, Say] = {}  # by topic; said just before the next question
        self.eliminated: frozenset[Seat] = frozenset()  # as far as the room has been told
        self._early_hold: Input | None = None  # a hold made while the question was still to come
        self._explained: set[str] = set()  # the questions whose help was given for an absence
        self._emit = room.outputs.append
        self._unrecorded = unrecorded
        self._played, self._playing_since = run.context.moment.elapsed, inf
        self._take_directions()

    @property
    def over(self) -> bool:
        return self.run.ending is not None and not self.cue_queue.busy

    @property
    def away(self) -> set[Seat]:
        """If everyone is away, all are waited for. Else each vote would close at once, empty."""
        away = self.room.roster.away
        return set() if away.issuperset(self.run.context.seats) else away

    @property
    def closes_at(self) -> float:
        """When the open question will close if nothing more is pressed."""
        return self.pending.closes_at(self.away) if self.pending else inf

    @property
    def deadline(self) -> float:
        pending, cue_queue = self.pending, self.cue_queue
        if pending is None:
            return cue_queue.pause_ends
        if cue_queue.busy:
            return min(cue_queue.pause_ends, self.closes_at, pending.warns_at)
        if not pending.running:
            return self.room.double_taps.ends(pending.inputs)
        reminds_at = pending.reminds_at(self.run.context.seats)
        return min(self.closes_at, pending.warns_at, pending.explains_at, reminds_at)

    def advance(self, now: float) -> None:
        listening_since, self._playing_since = now, min(self._playing_since, now)
        while True:
            self.cue_queue.advance(now)
            pending = self.pending
            if pending and now >= self.closes_at:
                # After a timeout, a press that began under this question may answer a quiet next
                # one.
                listening_since = now if pending.question.secret else pending.opened_at
                self.close(now)
            elif pending and now >= pending.warns_at:
                self.cue_queue.remark("time", [pending.question.warnings[pending.warnings.pop(0)]])
            elif self.cue_queue.busy:
                return
            elif pending is None:
                if not self._open(now, listening_since):
                    return
            elif not pending.running:
                if now < self.room.double_taps.ends(pending.inputs):
                    return
                self._invite(now, pending)
                self._announce(pending)
                pending.start_clock(now)
            elif now >= pending.explains_at:
                pending.owes_full_form = False
                self.cue_queue.add(prompts.in_full(pending.question, self.room))
            elif now >= pending.reminds_at(self.run.context.seats):
                pending.reminders += 1
                pending.stop_clock(now)
                self.cue_queue.add(prompts.reminder(pending, self.room))
            else:
                return

    def take(self, now: float, press: AnyPress) -> None:
        """Gives the open question a press that it accepts."""
        pending, pressed = self.pending, press.input
        assert pending
        question, at = pending.question, pending.elapsed(now)
        pending.stirred_at, pending.touched = now, True
        if pressed.seat and pressed.seat not in question.among:
            pressed = Input(pressed.gesture, question.among[0])  # for an absent player
        if question.press_cuts_speech:
            self.cue_queue.skip()
        if isinstance(press, ListChoice):
            places = [place for place in press.options if 0 <= place < len(question.choices)]
            self.cue_queue.remark(None, question.choose(pressed.seat, places, at))
        elif isinstance(question, TalkQuestion) and hand_of(press):
            self.cue_queue.remark(None, question.ask_to_end(hand_of(press), self.away))
        else:
            reply = question.take(pressed, at)
            # A refusal has its own topic, so that a double tap does not cancel the reply to the
            # first.
            self.cue_queue.remark(press.seat if REFUSE not in reply else "refused", reply)
        if question.closed:
            self.room.double_taps.note_press(press.input, now)
            self.close(now, by=hand_of(press))

    def feel(self, now: float, blow_at: float) -> None:
        if (pending := self.pending) and blow_at >= pending.opened_at:
            pending.last_blow_at = pending.stirred_at = now
            self.cue_queue.remark("blow", pending.question.feel(blow_at, pending.elapsed(now)))

    def break_in(self, now: float, held: Input) -> None:
        if self.pending:
            self._emit(TAP)
            self._answer(now, {HELD: held.seat})
        else:
            self._early_hold = self._early_hold or held
            self._emit(TAP if held == self._early_hold else REFUSE)

    def repeat(self, now: float) -> None:
        """Says the question again, or the line that is being spoken."""
        if (pending := self.pending) is None:
            self.cue_queue.start_line_again()
            return
        question = pending.question
        if question.on_a_beat:
            self._answer(now, {**question.value, "again": True})
            return
        again = prompts.asked_again(pending, self.run, self.room)
        pending.repeats += 1
        pending.stirred_at, pending.owes_full_form = now, False
        self.cue_queue.skip()
        self.cue_queue.add(again)

    def pass_on(self, now: float) -> None:
        """Puts a story to the next player, with no remark."""
        pending = self.pending
        assert pending
        pending.question.pass_on(self.away)
        pending.rewind()
        pending.stirred_at = now
        self.cue_queue.skip()
        self.cue_queue.add(pending.question.wording())

    def suspend(self, now: float) -> None:
        self.cue_queue.suspend(now)
        self._played, self._playing_since = self._elapsed(now), inf
        if self.pending:
            self.pending.stop_clock(now)
            self._note_secret(now, self.pending)

    def resume(self, now: float, always_prompt: bool = False) -> None:
        self.cue_queue.restore()
        if pending := self.pending:
            question = pending.question
            pending.opened_at = pending.stirred_at = now
            pending.allow_second_thoughts()
            if question.may_pass and question.teller in self.away:
                self.pass_on(now)
            asks = always_prompt or (question.gestures and not question.quiet)
            if asks and not self.cue_queue.busy:
                pending.owes_full_form = False
                self.cue_queue.add(prompts.in_full(question, self.room))

    def close(self, now: float, by: Seat | None = None, skipped: bool = False) -> None:
        """Gives the scene the open question's answer as it stands."""
        assert self.pending
        question = self.pending.question
        self.room.double_taps.note_close(() if skipped else self.pending.inputs, by, now)
        self._answer(now, question.outcome(self.away, skipped), skipped)
        goes_on = question.seconds_to_follow and not (question.closed or skipped)
        match question, self.run.question:
            case TalkQuestion(asking=asking), TalkQuestion() as second_part if goes_on:
                second_part.asking = asking

    def withdraw(self, now: float) -> None:
        """Takes down the open question, if there is one, without giving the scene an answer."""
        cue_queue = self.cue_queue
        cue_queue.skip()
        if pending := self.pending:
            self._announce(pending)
            self._note_secret(now, pending)
            if not self._unrecorded:
                self._emit(Answered(pending.question.key))
            if pending.question.secret:
                cue_queue.perform(now, Cover(False))
            if pending.question.seconds is not None and cue_queue.fade_to is not None:
                cue_queue.glow, cue_queue.fade_to = cue_queue.fade_to, None
            self.pending = None

    def replace(self, now: float, run: SceneRun) -> None:
        """For undo: switches to an earlier run of the game, and drops what this one had to say."""
        self.withdraw(now)
        self.cue_queue.clear()
        self.run, self._early_hold = run, None
        self.cue_queue.add([Lights({}), self.room.say("undone")])
        self._take_directions()

    def admit(self, seats: tuple[Seat, ...]) -> None:
        """Opens questions for the whole table to handsets that have only just been connected."""
        context, question = self.run.context, self.run.question
        if question and tuple(question.among) == context.seats:
            question.among = seats
        context.seats = seats

    def restart_pick(self, now: float) -> None:
        """After a break, a name from the middle of a spoken list would mean nothing by itself."""
        beat = self.pending.question if self.pending else None
        # A list on screens can stay, unless a voter has moved to a handset that has none.
        if isinstance(beat, PickBeat) and (
            beat.on_a_beat or set(beat.among) - self.away - self.room.screens
        ):
            self._answer(now, {**beat.value, "again": True})

    def allow_for_absence(self) -> None:
        """Tells the table how to go on, if the open question is for someone who is away."""
        pending, away = self.pending, self.away
        if not pending or pending.stand_ins or away.isdisjoint(pending.question.among):
            return
        question = pending.question
        if question.is_blocked_by(away):
            pending.stand_ins = self.run.context.seats
            self.cue_queue.add([self.room.say("anyone")])
        elif "big" in question.gestures and not (question.quiet or question.key in self._explained):
            self._explained.add(question.key)
            self.cue_queue.add([question.prompt._replace(form="help")])

    def welcome_back(self, player: Player) -> None:
        """They have a handset that works again, so they are waited for as if they had not gone."""
        self.notices.pop(("handset", player), None)
        if self.pending and player.seat in self.pending.question.awaited():
            self.pending.stand_ins, self.pending.reminders = (), 0

    def _answer(self, now: float, value: Any, skipped: bool = False) -> None:
        away = tuple(sorted(self.away.intersection(self.run.context.seats)))
        self.run.answer(value, AnswerContext(round(self._elapsed(now), 1), away, skipped))
        if self.run.save:
            self._emit(Saved(self.run.save))
        self.withdraw(now)
        if value == THROWN_AWAY:
            self.cue_queue.add([self.room.say("thrown-away")])
        self._take_directions()

    def _elapsed(self, now: float) -> float:
        return self._played + max(0.0, now - self._playing_since) * self.room.speed

    def _take_directions(self) -> None:
        self.cue_queue.add(self.run.directions)
        self.run.directions.clear()

    def _open(self, now: float, listening_since: float) -> bool:
        question, room = self.run.question, self.room
        later_beat = isinstance(question, PickBeat) and question.place > 0
        if self.notices and not later_beat:
            self.cue_queue.add(self.notices.values())
            self.notices = {}
            return True
        if question is None:
            return False
        question.open(self.away, room.screens)
        self.eliminated = self.run.eliminated()
        # A wait with the lights on is time to read them, and no rule's.
        reading = question.kind == "wait" and self.cue_queue.lit
        stretch = 1.0 if question.keeps_its_time and not reading else room.stretch
        self.pending = pending = OpenQuestion(
            question, now, room.speed, next(room.question_numbers), stretch
        )
        if not later_beat:
            self.list_number = pending.number
        if question.quiet:
            pending.opened_at = listening_since
        held, self._early_hold = self._early_hold, None
        if held:
            self._answer(now, {HELD: held.seat})
            return True
        if question.secret:
            self.cue_queue.add([Cover(True)])
        wording = prompts.prompt(question, room)
        if self._invites(question) and not question.may_be_a_story:
            pending.owes_full_form = self.cue_queue.is_brief(wording[0])
        self.cue_queue.add(wording[question.quiet :])
        self.allow_for_absence()
        return True

    def _invites(self, question: Question) -> bool:
        return isinstance(self.run, GameRun) and question.invites_a_move

    def _invite(self, now: float, pending: OpenQuestion) -> None:
        if self._invites(pending.question) and not (pending.announced or pending.touched):
            pending.invited_at = now
            self._emit(YOUR_MOVE)

    def _announce(self, pending: OpenQuestion) -> None:
        if not pending.announced and not self._unrecorded:
            accepts = self.room.roster.on_handsets(pending.inputs)
            self._emit(Asked(pending.question.key, accepts, pending.seconds))
        pending.announced = True

    def _note_secret(self, now: float, pending: OpenQuestion) -> None:
        if pending.question.secret:
            self.room.double_taps.secret_ended_at = now

    def _reach(self, checkpoint: Checkpoint) -> None:
        self.run.reach(checkpoint)
        if self.run.save:
            self._emit(Saved(self.run.save))
