"""The device's one door into the engine: events go in, and cues, reports and a view come out.

All that it hands out is frozen. The device changes the evening only through its methods.
"""

from collections.abc import Callable, Mapping
from math import inf
from types import MappingProxyType
from typing import Any

from engine.cues import Cover, Pace, Sound, Volume
from engine.events import (
    Blow,
    Event,
    HandsetChanged,
    ListChoice,
    PhonesAwake,
    Press,
    SpeakerChanged,
)
from engine.hosting.host import Host
from engine.hosting.mood import CoverSound
from engine.hosting.room import RoomState
from engine.hosting.roster import Handset, Roster
from engine.lobby.household import Household
from engine.lobby.planner import Activity, ActivityPlanner
from engine.lobby.state import LobbyState
from engine.reports import Output, Saved, SceneFailed
from engine.saves import HouseholdMemory, Save
from engine.scenes.dice import Dice
from engine.scenes.game import LoadedGame, SceneFunction
from engine.scenes.table import Table
from engine.startup import BoxDescription, Closing, MenuTask, Opening
from engine.view import PhoneVerdict, RosterView, View

IDLE_BEFORE_SLEEP = 600.0
LEAST_IDLE = 1.2  # real seconds at any speed, so that a person has time to press before it sleeps


class Evening:
    """Hosts one activity after another, from `open` until `closed` is set.

    `new_game` gives the token and the seed of each game that begins.
    """

    def __init__(
        self,
        box: BoxDescription,
        games: Mapping[str, LoadedGame],
        memory: HouseholdMemory,
        new_game: Callable[[], tuple[str, int]],
        dice: Dice,
    ) -> None:
        self.closed: Closing | None = None
        self.feels_knocks = box.feels_knocks
        wires = [Handset(number, buzzes=number in box.motors) for number in box.wired]
        roster = Roster(wires, memory.phones)
        for change in box.connected:
            roster.change(change)
        self._room = room = RoomState(box, roster)
        self._household = Household(room, box.names, memory)
        self._lobby = LobbyState(room, games, box.options, self._household)
        self._planner = ActivityPlanner(self._lobby, new_game, dice)
        self._speaker_works = True
        self._last_press_at: float | None = None
        self._needs_feeding = True
        self._cover = CoverSound()
        self._roster_version = 0
        self._last_save: Save | None = None
        self._view: View | None = None
        self._interjection: Activity | None = None

    def add_task(self, name: str, task: MenuTask) -> None:
        """The menu offers it by the box's line `menu._NAME`."""
        self._lobby.tasks[name] = task

    def open(self, opening: Opening) -> None:
        try:
            self._activity = self._planner.open(opening)
        except Exception as error:
            self._room.outputs.append(SceneFailed(error))
            self._activity = self._planner.after_failure(None)
        self._host = Host(self._activity.run, self._room)

    @property
    def deadline(self) -> float:
        """When `feed` must next be called, even if nothing happens."""
        if self.closed:
            return inf
        if self._needs_feeding:
            return -inf
        return min(self._host.deadline, self._sleeps_at(), self._cover.deadline)

    @property
    def view(self) -> View:
        self._view = self._view or self._host.view()
        return self._view

    @property
    def asleep(self) -> bool:
        view = self.view
        return not view.in_game and view.question is not None and view.question.key == "asleep"

    @property
    def roster(self) -> RosterView:
        """Unlike `view`, this can be read while a scene is running."""
        roster = self._room.roster
        kinds = map(frozenset, (roster.screens, roster.buzzing, roster.mute))
        return RosterView(roster.seats, tuple(roster.present), *kinds)

    def feed(self, now: float, event: Event | None = None) -> list[Output]:
        """Takes an event, or just the passing of time, and returns what the device must do."""
        room, roster = self._room, self._room.roster
        event, guest = roster.with_seats(event), None
        if self._last_press_at is None or isinstance(
            event, Press | ListChoice | Blow | HandsetChanged
        ):
            self._last_press_at = now
        if isinstance(event, SpeakerChanged):
            self._speaker_works, self._last_press_at = event.working, now
        elif isinstance(event, PhonesAwake):
            roster.wake(event.numbers)
        elif isinstance(event, HandsetChanged):
            is_new = event.kind == "phone" and event.connected
            is_new = is_new and event.token not in roster.known_phones
            if player := roster.change(event):
                self._host.handset_changed(now, player, event)
                guest = player if is_new else None
        try:
            self._advance(now, event)
            if guest:  # Only now, since their coming may have begun an activity.
                self._host.greet(guest)
                self._advance(now, None)
        except Exception as error:
            # A game's own code may fail in any way. Its last save stands, and the evening goes on.
            self._keep_holdings()
            room.outputs.append(SceneFailed(error))
            self._begin(now, self._planner.after_failure(self._host.runner.run))
            self._advance(now, None)
        self._keep_holdings()
        motors_play = not roster.buzzing.isdisjoint(self._host.runner.run.context.seats)
        outputs = self._cover.cover(now, room.outputs, motors_play)
        room.outputs.clear()
        self._needs_feeding, self._view = False, None
        return outputs

    def notify(self, line: str) -> None:
        """Tells the room of a fault in the box, at a moment when that does no harm."""
        self._host.notify(self._room.say(line), topic=line)
        self._changed()

    def interject(self, scene: SceneFunction, state: Any) -> bool:
        """Runs a scene of the device's, then puts the open question again. False if it cannot."""
        view, interrupted = self.view, self._activity
        if view.in_game or view.paused or not view.question or self._interjection:
            return False
        self._interjection = self._planner.own_scene(scene, state, then=lambda _: interrupted)
        self._changed()
        return True

    def read_names(self, typed: str, forget: bool) -> tuple[str, ...]:
        """The names that `change_household` would take. Raises ValueError if it would refuse."""
        return tuple(self._household.read_typed(typed, forget))

    def change_household(self, typed: str, forget: bool = False) -> str | None:
        """Adds typed names to the household's list, or forgets them. Else returns why not."""
        try:
            self._household.change(self.read_names(typed, forget), forget)
        except ValueError as fault:
            return str(fault)
        self._changed()
        return None

    def options(self, game: str) -> Mapping[str, Any]:
        """The game's options that are set, and so are not asked about."""
        return MappingProxyType(self._lobby.preset.get(game, {}))

    def set_option(self, game: str, name: str, value: Any) -> None:
        """For tonight only. None unsets it."""
        self._lobby.set_option(game, name, value)

    def set_volume(self, step: int) -> None:
        """For tonight only, as is any later change from the stop menu."""
        room = self._room
        room.volume, room.volume_lasts = max(1, min(step, room.ceiling)), False
        room.outputs += (Volume(room.volume, lasting=False), Sound("chime"))
        self._changed()

    def set_pace(self, pace: Pace) -> None:
        """For tonight only, from the next question on."""
        self._room.pace = pace
        self._changed()

    def set_unsaved(self, what: frozenset[str]) -> None:
        """What the card has not taken, which the box names before it switches off."""
        self._room.unsaved = what

    def expect_phones(self, tell_address: Callable[[Table], None]) -> None:
        self._room.tell_address = tell_address

    def dismiss_phones(self) -> None:
        self._room.tell_address = None
        self._room.roster.forget_phones()
        self._changed()

    def greet_phone(self, token: str, name: str | None) -> PhoneVerdict:
        """Changes nothing. To seat the phone, feed a `HandsetChanged`."""
        return self._room.roster.greet(token, name)

    def _changed(self) -> None:
        self._needs_feeding, self._view = True, None

    def _advance(self, now: float, event: Event | None) -> None:
        interjection, self._interjection = self._interjection, None
        if interjection:
            self._begin(now, interjection)
        while not self.closed:
            host, activity = self._host, self._activity
            host.feed(now, event)
            event = None
            if host.over or (not host.paused and activity.until(host.runner.run)):
                self._keep_holdings()
                self._begin(now, activity.then(host.runner.run))
            elif now >= self._sleeps_at():
                self._begin(now, self._planner.sleep())
            else:
                return

    def _keep_holdings(self) -> None:
        """Every save goes out with who holds what, and every change of that makes a save."""
        room, roster, save = self._room, self._room.roster, self._host.runner.run.save
        changed, self._roster_version = roster.version != self._roster_version, roster.version
        if changed:
            self._household.keep()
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
        may_sleep = self._activity.sleeps_when_idle and self._speaker_works
        if self._last_press_at is None or not may_sleep:
            return inf
        return self._last_press_at + max(IDLE_BEFORE_SLEEP / self._room.speed, LEAST_IDLE)

    def _begin(self, now: float, activity: Activity | Closing) -> None:
        room, before = self._room, self._host
        before.close(now)
        room.clear_secrets()
        room.show(Cover(False))
        if isinstance(activity, str):
            self.closed = activity
            return
        self._activity, self._last_press_at = activity, now
        self._host = Host(activity.run, room)
        for topic, notice in before.runner.notices.items():
            self._host.notify(notice, topic)
        if not self._speaker_works:
            self._host.feed(now, SpeakerChanged(False))
