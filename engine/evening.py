"""The device's door into the engine: events go in, cues and reports come out, and there is a view.

Outside the checker, the device imports only this module and the authors' door, `engine`.
Whatever is imported here is passed on to the device.
"""

from math import inf
from typing import Any

from engine.cues import (
    Cover,
    Sound,
    Volume,
)
from engine.events import (
    Blow,
    Chose,
    Event,
    HandsetChanged,
    PhonesAwake,
    Press,
    SpeakerChanged,
)
from engine.hosting.host import Host
from engine.hosting.mood import CoverSound
from engine.hosting.room import RoomState
from engine.lobby.planner import Activity, Closing, Opening, Planner
from engine.reports import (
    Failed,
    Output,
    Saved,
)
from engine.saves import Save
from engine.scenes.game import SceneFunction
from engine.scenes.run import SceneRun
from engine.view import View

IDLE_BEFORE_SLEEP = 600.0
LEAST_IDLE = 1.2  # real seconds: enough to wait out a second tap, and press


class Evening:
    """Hosts one act of the programme after another, from `opening` until `closed` is set."""

    def __init__(self, room: RoomState, planner: Planner, opening: Opening) -> None:
        self.room = room
        self.closed: Closing | None = None
        self.planner = planner
        self._speaker_works = True
        self._stirred_at: float | None = None
        self._needs_feeding = True
        self._covering = CoverSound()
        self._roster_version = 0
        self._last_save: Save | None = None
        self._view: View | None = None
        self._interjection: Activity | None = None
        try:
            self._act = opening(planner)
        except Exception as error:
            room.outputs.append(Failed(error))
            self._act = planner.after_failure(None)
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
        household = self.planner.household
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
        runner, act = self.host.runner, self._act
        if self.view.in_game or self.view.paused or not runner.pending or self._interjection:
            return False

        def go_back(_: SceneRun) -> Activity:
            runner.admit(self.room.roster.seats)
            return act

        self._interjection = self.planner.own_scene(scene, state)._replace(then=go_back)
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
            self._begin(now, self.planner.after_failure(self.host.runner.run))
            self._host(now, None)
        self._keep_holdings()
        motors_play = not self.room.roster.buzzing.isdisjoint(self.host.runner.run.context.seats)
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
            run = self.host.runner.run
            if self.host.over or (not self.host.paused and self._act.until(run)):
                self._keep_holdings()
                self._begin(now, self._act.then(run))
            elif now >= self._sleeps_at():
                self._begin(now, self.planner.sleep())
            else:
                return

    def _keep_holdings(self) -> None:
        """Every save goes out with who holds what, and every change of that makes a save."""
        room, roster, save = self.room, self.room.roster, self.host.runner.run.save
        changed, self._roster_version = roster.version != self._roster_version, roster.version
        if changed:
            self.planner.household.keep()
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

    def _begin(self, now: float, act: Activity | Closing) -> None:
        room, before = self.room, self.host
        before.close(now)
        room.clear_secrets()
        room.show(Cover(False))
        if isinstance(act, str):
            self.closed = act
            return
        self._act, self._stirred_at = act, now
        self.host = Host(act.run, room)
        for topic, notice in before.runner.notices.items():
            self.host.notify(notice, topic)
        if not self._speaker_works:
            self.host.feed(now, SpeakerChanged(False))
