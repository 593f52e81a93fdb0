"""The device's door into the engine: events go in, cues and reports come out, and there is a view.

Outside the checker, the device imports only this module and the authors' door, `engine`.
Whatever is imported here is passed on to the device.
"""

from math import inf
from typing import Any

from engine.cues import (
    LONGEST_BUZZ,
    LOUDEST_VOLUME,
    SILENCE,
    Ambience,
    Audible,
    Cover,
    Cut,
    Glow,
    Lights,
    Prepare,
    Screens,
    Sentence,
    Sign,
    Sound,
    Speech,
    Volume,
)
from engine.events import (
    BIG,
    KNOCK,
    MOST_SEATS,
    REPEAT,
    Blow,
    Chose,
    Event,
    Finished,
    Gesture,
    HandsetChanged,
    HandsetKind,
    PhonesAwake,
    Press,
    SlowTap,
    SpeakerChanged,
    Stuck,
    parse_input,
)
from engine.hosting.cover import Covering
from engine.hosting.host import Host
from engine.hosting.memory import Memory, Person
from engine.hosting.reports import (
    Answered,
    Asked,
    Began,
    Ended,
    Failed,
    Output,
    Paused,
    Remembered,
    Resumed,
    Saved,
    Shelved,
)
from engine.hosting.room import USUAL_VOLUME, Room
from engine.hosting.roster import Handset, Roster
from engine.hosting.view import Holder, View
from engine.lobby.household import Household
from engine.lobby.programme import Act, Closing, Errand, Opening, Programme
from engine.narration.filling import name_clip
from engine.narration.forms import all_clips, all_forms, could_say, open_blanks
from engine.narration.names import LONGEST_NAME, fault_in_name, fault_in_player, sound_alike, tidied
from engine.narration.script import Script, ScriptError, read_script
from engine.scenes.dice import Dice, fair_dice
from engine.scenes.game import Playbook, SceneFunction
from engine.scenes.options import Option
from engine.scenes.questions import QuestionView
from engine.scenes.run import Run
from engine.scenes.saves import Holding, Save, Setup

IDLE_BEFORE_SLEEP = 600.0
LEAST_IDLE = 1.2  # real seconds: enough to wait out a second tap, and press


class Evening:
    """Hosts one act of the programme after another, from `opening` until `closed` is set."""

    def __init__(self, room: Room, programme: Programme, opening: Opening) -> None:
        self.room = room
        self.closed: Closing | None = None
        self.programme = programme
        self._speaker_works = True
        self._stirred_at: float | None = None
        self._needs_feeding = True
        self._covering = Covering()
        self._roster_version = 0
        self._last_save: Save | None = None
        self._view: View | None = None
        self._interjection: Act | None = None
        try:
            self._act = opening(programme)
        except Exception as error:
            room.outputs.append(Failed(error))
            self._act = programme.after_failure(None)
        self.host = Host(self._act.run, room)

    @property
    def deadline(self) -> float:
        if self.closed:
            return inf
        if self._needs_feeding:
            return -inf
        return min(self.host.deadline, self._sleeps_at(), self._covering.deadline)

    @property
    def view(self) -> View:
        self._view = self._view or self.host.view()
        return self._view

    def notify(self, line: str) -> None:
        """Tells the room of a fault in the box, at a moment when that does no harm."""
        self.host.notify(self.room.say(line), topic=line)
        self._needs_feeding = True

    def change_household(self, typed: str, forget: bool = False) -> str | None:
        """Adds typed names to the household's list, or forgets them. Else returns why not."""
        household = self.programme.household
        try:
            household.change(household.read_typed(typed, forget), forget)
        except ValueError as fault:
            return str(fault)
        self._needs_feeding, self._view = True, None
        return None

    def set_volume(self, step: int) -> None:
        """For tonight only."""
        room = self.room
        room.volume = max(1, min(step, room.ceiling))
        room.outputs += (Volume(room.volume, lasting=False), Sound("chime"))
        self._needs_feeding = True

    def interject(self, scene: SceneFunction, state: Any) -> bool:
        """Runs a scene of the device's, then puts the open question again. False if it cannot."""
        stage, act = self.host.stage, self._act
        if self.view.in_game or self.view.paused or not stage.asking or self._interjection:
            return False

        def go_back(_: Run) -> Act:
            stage.admit(self.room.roster.seats)
            return act

        self._interjection = self.programme.own_scene(scene, state)._replace(then=go_back)
        self._needs_feeding = True
        return True

    def feed(self, now: float, event: Event | None = None) -> list[Output]:
        """Takes an event, or just the passing of time, and returns what the device must do."""
        self._needs_feeding, self._view = False, None
        event = self.room.roster.with_seats(event)
        if self._stirred_at is None or isinstance(event, Press | Chose | Blow | HandsetChanged):
            self._stirred_at = now
        if isinstance(event, SpeakerChanged):
            self._speaker_works, self._stirred_at = event.working, now
        elif isinstance(event, PhonesAwake):
            self.room.roster.wake(event.numbers)
        elif isinstance(event, HandsetChanged) and (player := self.room.roster.change(event)):
            self.host.handset_changed(now, player, event)
        try:
            self._host(now, event)
        except Exception as error:
            # A game's own code may fail in any way. Its last save stands, and the evening goes on.
            self._keep_holdings()
            self.room.outputs.append(Failed(error))
            self._begin(now, self.programme.after_failure(self.host.stage.run))
            self._host(now, None)
        self._keep_holdings()
        motors_play = not self.room.roster.buzzing.isdisjoint(self.host.stage.run.backstage.seats)
        outputs = self._covering.cover(now, self.room.outputs, motors_play)
        self.room.outputs.clear()
        return outputs

    def _host(self, now: float, event: Event | None) -> None:
        interjection, self._interjection = self._interjection, None
        if interjection:
            self._begin(now, interjection)
        while not self.closed:
            self.host.feed(now, event)
            event = None
            run = self.host.stage.run
            if self.host.over or (not self.host.paused and self._act.until(run)):
                self._keep_holdings()
                self._begin(now, self._act.then(run))
            elif now >= self._sleeps_at():
                self._begin(now, self.programme.sleep())
            else:
                return

    def _keep_holdings(self) -> None:
        """Every save goes out with who holds what, and every change of that makes a save."""
        room, roster, save = self.room, self.room.roster, self.host.stage.run.save
        changed, self._roster_version = roster.version != self._roster_version, roster.version
        if changed:
            self.programme.household.keep()
        if not (save and roster.in_game):
            return
        for place, output in enumerate(room.outputs):
            if isinstance(output, Saved) and output.save.setup.token == save.setup.token:
                self._last_save = roster.stamp(output.save)
                room.outputs[place] = Saved(self._last_save)
        if changed and (stamped := roster.stamp(save)) != self._last_save:
            self._last_save = stamped
            room.outputs.append(Saved(stamped))
        if changed:
            room.readdress_secrets()

    def _sleeps_at(self) -> float:
        if self._stirred_at is None or not (self._act.sleeps_when_idle and self._speaker_works):
            return inf
        return self._stirred_at + max(IDLE_BEFORE_SLEEP / self.room.speed, LEAST_IDLE)

    def _begin(self, now: float, act: Act | Closing) -> None:
        room, before = self.room, self.host
        before.close(now)
        room.clear_secrets()
        room.show(Cover(False))
        if isinstance(act, str):
            self.closed = act
            return
        self._act, self._stirred_at = act, now
        self.host = Host(act.run, room)
        for topic, notice in before.stage.notices.items():
            self.host.notify(notice, topic)
        if not self._speaker_works:
            self.host.feed(now, SpeakerChanged(False))
