"""Hosts one run of scenes, and adds what no scene sees: stop, repeat, skip, undo and mishaps.

The host is always in one of four states.

Playing    `runner` tells the scenes to the room and puts their questions. It goes round three
           steps: telling (the cue queue is busy), listening (a question's clock runs), and
           handing the answer to the scene, which leaves more to tell.
Stopped    Someone squeezed a handset, or a pad dropped out. The game's runner is suspended, and a
           second one, `_stop`, runs the stop menu. Big, or a choice in that menu, leads back to
           playing, and "End the game" makes the host `over`.
Handover   Someone asks for a player's place on another handset. It is a stop whose scenes are those
           of `handover.py`. It leads back to playing, or to the stop menu if the table had stopped.
No speaker The sound device has gone. Whichever runner is in `front` is suspended and presses are
           dropped, until the device is back.

Each event goes to `feed`. `presses.py` decides what a press means in the present state, `_press`
acts on that, and `_advance` then does whatever has become due.
"""

from collections.abc import Sequence
from functools import partial
from math import inf
from types import MappingProxyType

from engine.cues import Glow, Sound
from engine.events import (
    BIG,
    AnyPress,
    Blow,
    ButtonStuck,
    Event,
    HandsetChanged,
    Input,
    ListChoice,
    PlaybackFinished,
    Press,
    Seat,
    SpeakerChanged,
    hand_of,
)
from engine.hosting.handover import agreeing, finding_owners, spares, stranded
from engine.hosting.mood import glow_of
from engine.hosting.presses import PressMeaning, meaning_of
from engine.hosting.question_runner import QuestionRunner
from engine.hosting.room import RoomState
from engine.hosting.roster import Player
from engine.hosting.screens import screen_fields
from engine.hosting.stop_menu import MENU_QUESTIONS, StopMenuState, carrying_out, stopped
from engine.narration.narrator import Narrator
from engine.narration.script import Say
from engine.reports import Paused, Resumed, Saved
from engine.scenes.game import SceneFunction
from engine.scenes.questions import REFUSE, TAP
from engine.scenes.run import GameRun, SceneRun, box_context
from engine.view import View

GLOW_IN_A_STOP = Glow(0.6, "steady")
SOFTLY = 0.7
A_MINUTE = 60.0


class Host:
    def __init__(self, run: SceneRun, room: RoomState) -> None:
        short = bool(run.save and run.save.setup.short)
        narrator = Narrator(room.roster.names, short, places=run.aside_places)
        self.runner = QuestionRunner(run, room, narrator)
        self._given_up = False  # set when the table ends it from the stop menu
        self._room = room
        self._emit = room.outputs.append
        self._stop: QuestionRunner | None = None
        self._stop_number = 0  # stands for the stop menu's list, all through one stop
        self._speaker_lost = False
        self._glow_changes_at = inf

    @property
    def front(self) -> QuestionRunner:
        return self._stop or self.runner

    @property
    def paused(self) -> bool:
        return self._speaker_lost or self._stop is not None

    @property
    def over(self) -> bool:
        return self._given_up or (not self.paused and self.runner.over)

    @property
    def _handing_over(self) -> bool:
        question = self._stop.run.question if self._stop else None
        return bool(question and question.key in ("roll-call", "handover"))

    @property
    def _calling_the_roll(self) -> bool:
        pending = self.front.pending
        return bool(pending and pending.question.key == "roll-call")

    @property
    def _at_the_stop_menu(self) -> bool:
        return self._stop is not None and not self._handing_over

    @property
    def _stop_items(self) -> Sequence[str]:
        """The stop menu for screens, which have all of it from the first moment of a stop."""
        run = self._stop.run if self._stop else None
        if run and run.question and run.question.key in (*MENU_QUESTIONS, run.state.reason):
            return tuple(run.state.listed)
        return ()

    def view(self) -> View:
        room, front, game, roster = self._room, self.front, self.runner, self._room.roster
        pending = front.pending
        listening = bool(
            pending and pending.running and not (self._speaker_lost or front.cue_queue.busy)
        )
        accepts: list[Input] = []
        question = None
        stop_menu = [room.say(f"stop.menu.{item}") for item in self._stop_items]
        onlookers = roster.screens if stop_menu else ()
        if pending:
            question = pending.question.view()
            among, holders = roster.numbers(question.among), roster.numbers(question.holders)
            teller = next(iter(roster.numbers([question.teller])), 0)
            question = question._replace(among=among, holders=holders, teller=teller)
            question = question._replace(talking=roster.numbers(question.talking))
        if pending and listening:
            accepts = [
                *pending.inputs,
                *([BIG] if self._at_the_stop_menu or pending.can_go_on_without else []),
            ]
        return View(
            question=question,
            question_number=pending.number if pending else 0,
            **screen_fields(front, game, stop_menu),
            list_number=self._stop_number if stop_menu else front.list_number if pending else 0,
            accepts=tuple(roster.on_handsets(accepts)),
            listening=listening,
            waits_for_people=listening and front.closes_at == inf,
            timer=game.pending.timer if game.pending else None,
            holders=MappingProxyType(roster.holders),
            playing=frozenset(roster.numbers(set(game.run.context.seats) - roster.away)),
            company=frozenset(roster.numbers(roster.company)),
            household=tuple(room.household),
            buzzing=frozenset(roster.numbers(roster.buzzing)),
            spares=roster.numbers(filter(self._could_take_a_place, onlookers)),
            in_game=isinstance(game.run, GameRun),
            title=game.run.loaded_game.game.title if isinstance(game.run, GameRun) else "",
            paused=self.paused,
            speaker_works=not self._speaker_lost,
            speed=room.speed,
            volume=room.volume,
            ceiling=room.ceiling,
            pace=room.pace,
        )

    @property
    def deadline(self) -> float:
        return inf if self._speaker_lost else min(self.front.deadline, self._glow_changes_at)

    def feed(self, now: float, event: Event | None) -> None:
        if isinstance(event, PlaybackFinished):
            self.front.cue_queue.finish()
        elif isinstance(event, AnyPress) and not self._has_a_say(event):
            self._onlooker_pressed(now, event.input)
            return
        elif isinstance(event, ListChoice) and (items := self._stop_items):
            if event.options and not self._speaker_lost:
                self._begin_stop(now, partial(carrying_out, item=items[event.options[0]]))
        elif isinstance(event, AnyPress):
            meaning = meaning_of(event, now, self.front, stopped=self._at_the_stop_menu)
            pending = self.front.pending
            # Do not advance on an ignored press in a vote: the moment of closing could reveal it.
            comes_back = event.input.seat in self._room.roster.away and isinstance(event, Press)
            ignored = meaning is PressMeaning.NOTHING and not comes_back
            if self._speaker_lost or (ignored and pending and pending.question.secret):
                return
            self._press(now, event, meaning)
        elif isinstance(event, Blow):
            if not self.paused:
                self.runner.feel(now, event.at)
        elif isinstance(event, SpeakerChanged):
            self._speaker_changed(now, event.working)
        elif isinstance(event, ButtonStuck):
            key = "stuck.handset" if event.seat else "stuck.big"
            self.notify(self._room.say(key, who=event.seat or 0), (key, event.seat))
        if not self._speaker_lost:
            self._advance(now)

    def close(self, now: float) -> None:
        """Closes any open question and stop, so that the transcript shows each ending."""
        if self._stop:
            self._stop.withdraw(now)
            self._emit(Resumed())
        self.runner.withdraw(now)

    def notify(self, notice: Say, topic: object) -> None:
        """Queues a notice. In a game it waits for the next question, to interrupt no story."""
        if isinstance(self.runner.run, GameRun):
            self.runner.notices[topic] = notice
        else:
            self.runner.cue_queue.remark(topic, [notice])

    def greet(self, guest: Player) -> None:
        """Not in a game, whose mood it would break, nor when it could be taken for a call."""
        question, in_a_game = self.front.run.question, isinstance(self.runner.run, GameRun)
        if guest.name and not (in_a_game or (question and question.key in ("call", "roll-call"))):
            self.notify(self._room.say("greeting", who=guest.seat), ("greeting", guest))

    def _has_a_say(self, press: AnyPress) -> bool:
        """Whoever is not in the game can only stop it."""
        seat = hand_of(press)
        if not seat or press.input.gesture == "stop":
            return True
        run = self.front.run
        # At a roll call, big vouches for the wires and pads. A slip on a phone must not.
        if press.input == BIG and not press.seat and self._calling_the_roll:
            return False
        return seat in (run.question.among if run.question and self._handing_over else self._seats)

    @property
    def _seats(self) -> tuple[Seat, ...]:
        """Who is asked. If no player can press, anyone may use the stop menu to end the game."""
        roster, seats = self._room.roster, self.runner.run.context.seats
        deserted = self._stop and len(stranded(roster)) == len(seats)
        return seats if roster.in_game and not deserted else roster.seats

    def _onlooker_pressed(self, now: float, pressed: Input) -> None:
        """In a stop, right on a spare handset asks for the place of a player who has none."""
        asks = pressed.gesture == "right" and self._at_the_stop_menu
        if asks and self._could_take_a_place(pressed.seat):
            self._emit(TAP)
            self._room.double_taps.note_press(pressed, now)
            self._begin_stop(now, finding_owners)
            self._advance(now)

    def _could_take_a_place(self, seat: Seat) -> bool:
        roster = self._room.roster
        wanted = any(seat in spares(roster, player) for player in stranded(roster))
        return wanted and self._stop is not None and not (self._speaker_lost or roster.claimants)

    def _advance(self, now: float) -> None:
        if self._room.roster.claimants and not self._handing_over:
            self._begin_stop(now, agreeing)
        if not self._handing_over:
            self.front.admit(self._seats)
        if self._stop:
            self._stop.advance(now)
            if self._stop.over and self._stop.run.ending:
                self._leave_stop(now, self._stop.run.ending.outcome)
        if self._stop:
            glow, self._glow_changes_at = GLOW_IN_A_STOP, inf
        elif self._given_up:
            return
        else:
            self.runner.advance(now)
            glow, self._glow_changes_at = glow_of(self.runner, now)
        self._room.show(glow)

    def _press(self, now: float, press: AnyPress, meaning: PressMeaning) -> None:
        pressed, front, double_taps = press.input, self.front, self._room.double_taps
        roster = self._room.roster
        sitting_out = [p for p in roster.having("sitting-out") if p.seat == pressed.seat]
        # A second tap on "I will sit out" must not undo the first.
        is_a_tap = pressed.gesture in ("left", "right") and not double_taps.ignores(press, now)
        if sitting_out and is_a_tap and not self._handing_over:
            roster.set_status(sitting_out, "in")
            if meaning is not PressMeaning.ANSWER:
                self._emit(TAP)
                self.notify(self._room.say("back-in", who=pressed.seat), ("back-in", pressed.seat))
                return
        match meaning:
            case PressMeaning.ANSWER:
                front.take(now, press)
            case PressMeaning.BREAK_IN:
                front.break_in(now, pressed)
            case PressMeaning.REFUSED:
                self._emit(REFUSE)
            case PressMeaning.CUT_SPEECH:
                self._emit(TAP)
                double_taps.note_press(pressed, now)
                front.cue_queue.cut()
            case PressMeaning.GO_ON_WITHOUT if front.pending:
                self._emit(TAP)
                double_taps.note_press(pressed, now)
                if roster.in_game:
                    roster.set_status([roster[s] for s in front.pending.missing], "sitting-out")
                front.close(now, by=hand_of(press))
            case PressMeaning.PASS:
                self._emit(TAP)
                double_taps.note_press(pressed, now)
                front.pass_on(now)
            case PressMeaning.REPEAT:
                self._emit(TAP)
                front.repeat(now)
            case PressMeaning.STOP:
                if not self._stop:
                    self._begin_stop(now, stopped)
                self.front.run.state.by_a_player = True
            case PressMeaning.RESUME:
                double_taps.note_press(pressed, now)
                self._leave_stop(now, "resume")

    def _begin_stop(self, now: float, scene: SceneFunction, reason: str | None = None) -> None:
        """Pauses the game for one of the box's own scenes, which replaces any that is on."""
        room, runner, before = self._room, self.runner, self._stop
        if before:
            before.suspend(now)
        elif not self._speaker_lost:
            runner.suspend(now)
            self._emit(Paused())
        self._stop_number = self._stop_number if before else next(room.question_numbers)
        context = box_context(room.lines, runner.run.context.seats)
        stop = StopMenuState(room, runner, reason, tell=context.directions.extend)
        if before:
            stop.reason, stop.by_a_player = before.run.state.reason, before.run.state.by_a_player
        narrator = Narrator(room.roster.names, gain=SOFTLY)
        self._stop = QuestionRunner(SceneRun(context, stop, scene), room, narrator, unrecorded=True)

    def _leave_stop(self, now: float, choice: str) -> None:
        assert self._stop
        self._stop.suspend(now)
        self._stop, runner = None, self.runner
        self._emit(Sound("resume"))
        self._emit(Resumed())
        runner.resume(now)
        if choice in ("end", "menu"):
            self._given_up = True
        elif choice == "repeat" and runner.pending:
            runner.repeat(now)
        elif choice == "minute" and runner.pending:
            runner.pending.add_time(A_MINUTE)
        elif choice == "skip" and runner.pending:
            runner.close(now, skipped=True)
        elif choice == "skip":
            runner.cue_queue.skip()
        elif choice == "undo" and isinstance(runner.run, GameRun):
            earlier = runner.run.undone()
            runner.replace(now, earlier)
            self._emit(Saved(earlier.save))
        else:
            runner.restart_pick(now)
        if runner.pending and not runner.away.issuperset(runner.pending.question.awaited()):
            runner.pending.stand_ins = ()
        runner.allow_for_absence()

    def _speaker_changed(self, now: float, working: bool) -> None:
        if working != self._speaker_lost:
            return
        self._speaker_lost = not working
        if not self._stop:
            self._emit(Resumed() if working else Paused())
        if working:
            # The players did not ask for this pause, so repeat even a question that is usually
            # quiet.
            self.front.resume(now, always_prompt=isinstance(self.front.run, GameRun))
            self.front.restart_pick(now)
        else:
            self.front.suspend(now)

    def handset_changed(self, now: float, player: Player, change: HandsetChanged) -> None:
        """Announces that a handset came or went, or pauses. The roster is already up to date."""
        room, runner, topic = self._room, self.runner, ("handset", player)
        if not room.roster.in_game:
            self.runner.admit(room.roster.seats)
        elif player.status not in ("in", "sitting-out"):
            arrived = change.connected and change.kind != "phone"
            if arrived and self._could_take_a_place(player.seat):
                self._begin_stop(now, finding_owners)
        elif change.connected:
            runner.welcome_back(player)
            if self._stop and not self._speaker_lost:
                self._stop.cue_queue.remark(topic, [room.say("handset.back", who=player.seat)])
        elif change.kind in ("wired", "phone"):
            self.notify(room.say("handset.unplugged", who=player.seat), topic)
            if not self.paused:
                runner.allow_for_absence()
        elif self._stop:
            self._stop.cue_queue.remark(topic, [room.say("handset.gone", who=player.seat)])
        else:  # Nobody means a pad to go, so that pauses the game.
            self._begin_stop(now, stopped, "handset.dropped")
