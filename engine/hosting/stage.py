"""Tells a run of scenes to the room, puts its questions, and hands back the answers."""

from math import inf
from typing import Any

from engine.cues import Cover, Lights
from engine.events import AnyPress, Chose, Input, Seat
from engine.hosting import prompts
from engine.hosting.absence import Absence
from engine.hosting.asking import Asking
from engine.hosting.performer import Performer
from engine.hosting.reports import Answered, Asked, Saved
from engine.hosting.room import Room
from engine.narration.narrator import Narrator
from engine.narration.say import Say
from engine.scenes.ask import HELD
from engine.scenes.directions import Direction
from engine.scenes.questions import REFUSE, TAP
from engine.scenes.run import Run
from engine.scenes.saves import Checkpoint, Moment
from engine.scenes.votes import THROWN_AWAY, Beat


class Stage:
    """An `unrecorded` stage, such as the stop menu, leaves its questions out of the transcript."""

    def __init__(self, run: Run, room: Room, narrator: Narrator, unrecorded: bool = False) -> None:
        self.run = run
        self.room = room
        self.performer = Performer(room, narrator, self._reach)
        self.absence = Absence(room)
        self.asking: Asking | None = None
        self.notices: dict[object, Say] = {}  # by topic; said before a prompt, never over a story
        self._early_hold: Input | None = None  # made before the question that it breaks in on
        self._emit = room.outputs.append
        self._unrecorded = unrecorded
        self._list_number = 0
        self._screens_at_opening: set[Seat] = set()
        self._played, self._playing_since = run.backstage.moment.elapsed, inf
        self._take_directions()

    @property
    def over(self) -> bool:
        return self.run.ending is not None and not self.performer.busy

    @property
    def away(self) -> set[Seat]:
        return self.absence.away(self.run.backstage)

    @property
    def closes_at(self) -> float:
        """When the open question will close if nothing more is pressed."""
        return self.asking.closes_at(self.away) if self.asking else inf

    @property
    def deadline(self) -> float:
        asking, performer = self.asking, self.performer
        if asking is None:
            return performer.pause_ends
        if performer.busy:
            return min(performer.pause_ends, self.closes_at, asking.warns_at)
        if not asking.running:
            return self.room.echoes.ends(asking.inputs)
        return min(self.closes_at, asking.warns_at, asking.reminds_at(self.run.backstage.seats))

    def advance(self, now: float) -> None:
        listening_since, self._playing_since = now, min(self._playing_since, now)
        while True:
            self.performer.advance(now)
            asking = self.asking
            if asking and now >= self.closes_at:
                # If time runs straight on into the next question, so does a press that spans both.
                listening_since = now if asking.question.secret else asking.opened_at
                self.close(now)
            elif asking and now >= asking.warns_at:
                self.performer.remark("time", [asking.question.warnings[asking.warnings.pop(0)]])
            elif self.performer.busy:
                return
            elif asking is None:
                if not self._open(now, listening_since):
                    return
            elif not asking.running:
                if now < self.room.echoes.ends(asking.inputs):
                    return
                self._announce(asking)
                asking.start_clock(now)
            elif now >= asking.reminds_at(self.run.backstage.seats):
                asking.reminders += 1
                asking.stop_clock(now)
                self.performer.add(prompts.reminder(asking, self.room))
            else:
                return

    def take(self, now: float, press: AnyPress) -> None:
        """Gives the open question a press that it accepts."""
        asking, pressed = self.asking, press.input
        assert asking
        question, at = asking.question, asking.elapsed(now)
        asking.stirred_at = now
        if pressed.seat and pressed.seat not in question.among:
            pressed = Input(pressed.gesture, question.among[0])  # It stands in for that seat.
        if question.press_cuts_speech:
            self.performer.skip()
        if isinstance(press, Chose):
            places = [place for place in press.options if 0 <= place < len(question.choices)]
            self.performer.remark(None, question.choose(pressed.seat, places, at))
        else:
            reply = question.take(pressed, at)
            # A second right changes nothing, so the name that the first one earned is still due.
            self.performer.remark(press.seat if REFUSE not in reply else "refused", reply)
        if question.closed:
            self.room.echoes.note_press(press.input, now)
            self.close(now, by=press.seat)

    def feel(self, now: float, blow_at: float) -> None:
        if (asking := self.asking) and blow_at >= asking.opened_at:
            asking.last_blow_at = asking.stirred_at = now
            self.performer.remark("blow", asking.question.feel(blow_at, asking.elapsed(now)))

    def break_in(self, now: float, held: Input) -> None:
        if self.asking:
            self._emit(TAP)
            self._answer(now, {HELD: held.seat})
        else:
            self._early_hold = self._early_hold or held
            self._emit(TAP if held == self._early_hold else REFUSE)

    def repeat(self, now: float) -> None:
        """First the question again. Then where things stand, and fuller help."""
        if (asking := self.asking) is None:
            self.performer.start_line_again()
            return
        question = asking.question
        if question.on_a_beat:
            self._answer(now, {**question.value, "again": True})
            return
        again: list[Direction] = [*prompts.in_full(question, self.room)]
        if asking.repeats % 2:
            again[:0] = [
                *self.run.recap(still_telling=False),
                prompts.help_with(question, self.room),
            ]
        asking.repeats += 1
        asking.stirred_at = now
        self.performer.skip()
        self.performer.add(again)

    def suspend(self, now: float) -> None:
        self.performer.suspend(now)
        self._played, self._playing_since = self._elapsed(now), inf
        if self.asking:
            self.asking.stop_clock(now)
            self._note_secret(now, self.asking)

    def resume(self, now: float, always_prompt: bool = False) -> None:
        self.performer.restore()
        if asking := self.asking:
            question = asking.question
            asking.opened_at = asking.stirred_at = now
            asks = always_prompt or (question.gestures and not question.quiet)
            if asks and not self.performer.busy:
                self.performer.add(prompts.in_full(question, self.room))

    def close(self, now: float, by: Seat | None = None, skipped: bool = False) -> None:
        """Gives the scene the open question's answer as it stands."""
        assert self.asking
        self.room.echoes.note_close(() if skipped else self.asking.inputs, by, now)
        self._answer(now, self.asking.question.outcome(self.away, skipped), skipped)

    def withdraw(self, now: float) -> None:
        """Ends the open question, if there is one."""
        performer = self.performer
        performer.skip()
        if asking := self.asking:
            self._announce(asking)
            self._note_secret(now, asking)
            if not self._unrecorded:
                self._emit(Answered(asking.question.key))
            if asking.question.secret:
                performer.perform(now, Cover(False))
            if asking.question.seconds is not None and performer.fade_to is not None:
                performer.glow, performer.fade_to = performer.fade_to, None
            self.asking = None

    def replace(self, now: float, run: Run) -> None:
        """Goes on with another run of the same game, and never tells the rest of this one."""
        self.withdraw(now)
        self.performer.clear()
        self.run, self._early_hold = run, None
        self.performer.add([Lights({}), self.room.say("undone")])
        self._take_directions()

    def admit(self, seats: tuple[Seat, ...]) -> None:
        """Opens questions for the whole table to handsets that have only just been connected."""
        backstage, question = self.run.backstage, self.run.question
        if question and tuple(question.among) == backstage.seats:
            question.among = seats
        backstage.seats = seats

    def refit(self, now: float) -> None:
        """Puts a pick again from its start, if a player has moved between a light and a screen."""
        beat, screens = self.asking and self.asking.question, self.room.screens
        if isinstance(beat, Beat) and self._screens_at_opening != screens.intersection(beat.among):
            self._answer(now, {**beat.value, "again": True})

    def allow_for_absence(self) -> None:
        if self.asking:
            self.performer.add(self.absence.allow_for(self.asking, self.run.backstage))

    def _answer(self, now: float, value: Any, skipped: bool = False) -> None:
        away = tuple(sorted(self.away.intersection(self.run.backstage.seats)))
        self.run.answer(value, Moment(round(self._elapsed(now), 1), away, skipped))
        if self.run.save:
            self._emit(Saved(self.run.save))
        self.withdraw(now)
        if value == THROWN_AWAY:
            self.performer.add([self.room.say("thrown-away")])
        self._take_directions()

    def _elapsed(self, now: float) -> float:
        return self._played + max(0.0, now - self._playing_since) * self.room.speed

    def _take_directions(self) -> None:
        self.performer.add(self.run.directions)
        self.run.directions.clear()

    def _open(self, now: float, listening_since: float) -> bool:
        question, room = self.run.question, self.room
        later_beat = isinstance(question, Beat) and question.place > 0
        if self.notices and not later_beat:
            self.performer.add(self.notices.values())
            self.notices = {}
            return True
        if question is None:
            return False
        question.open(self.away, room.screens)
        self._screens_at_opening = room.screens.intersection(question.among)
        self.asking = asking = Asking(question, now, room.speed, next(room.question_numbers))
        self._list_number = asking.list_number = self._list_number if later_beat else asking.number
        if question.quiet:
            asking.opened_at = listening_since
        held, self._early_hold = self._early_hold, None
        if held:
            self._answer(now, {HELD: held.seat})
            return True
        if question.secret:
            self.performer.add([Cover(True)])
        self.performer.add(prompts.prompt(question, room)[question.quiet :])
        self.allow_for_absence()
        return True

    def _announce(self, asking: Asking) -> None:
        if not asking.announced and not self._unrecorded:
            accepts = self.room.roster.on_handsets(asking.inputs)
            self._emit(Asked(asking.question.key, accepts, asking.question.seconds))
        asking.announced = True

    def _note_secret(self, now: float, asking: Asking) -> None:
        if asking.question.secret:
            self.room.echoes.secret_ended_at = now

    def _reach(self, checkpoint: Checkpoint) -> None:
        self.run.reach(checkpoint)
        if self.run.save:
            self._emit(Saved(self.run.save))
