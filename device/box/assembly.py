"""The one place where a box is put together, whether it is real or simulated."""

import os
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from device.box.hardware import Hardware
from device.box.lights import Lighting
from device.box.loop import Loop, LoopPart
from device.box.pairing import pair_a_pad, pairing_first
from device.box.premises import PhoneService
from device.box.saving import Autosave, starting_volume
from device.drivers.pads.pair_request import pairing_address
from device.library.alarm import Alarm
from device.library.catalogue import box_lines
from device.sensing.gestures import USUAL_RING, Gestures
from device.settings.values import Settings
from device.storage.store import Store
from engine.evening import Evening
from engine.hosting.room import RoomState
from engine.hosting.roster import Handset, Roster
from engine.lobby.household import Household
from engine.lobby.planner import MenuTask, Opening, Planner
from engine.saves import Memory
from engine.scenes.dice import Dice, fair_dice
from engine.scenes.game import LoadedGame


class Box:
    """With no `store` nothing is saved. With a `seed`, games get it, `seed + 1` and so on."""

    def __init__(
        self,
        hardware: Hardware,
        settings: Settings,
        loaded_games: Mapping[str, LoadedGame],
        opening: Opening,
        *,
        store: Store | None = None,
        parts: Sequence[LoopPart] = (),
        phones: PhoneService | None = None,
        speed: float = 1.0,
        seed: int | None = None,
        dice: Dice = fair_dice,
    ) -> None:
        self.clock, self.inbox, self.panel, self.speaker = hardware
        self.settings = settings
        self._store = store
        self._seeds = None if seed is None else count(seed)
        self.learnt: dict[str, object] = {}
        ring = store.preference("ring") if store else None
        self.gestures = Gestures(
            settings.wiring.knock_sensor == "piezo", ring if isinstance(ring, float) else USUAL_RING
        )
        memory = store.memory() if store else Memory()
        room = _describe(settings, speed, memory)
        if store:
            room.volume = starting_volume(store, settings)
        for change in self.panel.connected:
            room.roster.change(change)
        room.awaits_phones = bool(phones and phones.phones)
        tasks: dict[str, MenuTask] = {"test": self._self_test}
        if self.panel.gamepads and pairing_address():
            tasks["pair"] = lambda room: (pair_a_pad, room)
            if not (room.roster.present or room.awaits_phones):
                opening = pairing_first(opening)
        if phones:
            tasks["phones"] = phones.task
        household = Household(room, settings.names, memory)
        planner = Planner(
            room, loaded_games, settings.options, self._new_game, tasks, household, dice
        )
        with Alarm():
            self.evening = Evening(room, planner, opening)
        saving = [Autosave(store, settings, self.evening)] if store else []
        self.lighting = Lighting(self.panel, self.evening)
        # Saving comes first, so that nothing is heard before the answer behind it is committed.
        parts = [*saving, self.lighting, self.panel, *parts]
        self.loop = Loop(self.clock, self.inbox, self.gestures, self.evening, self.speaker, parts)
        if phones:
            phones.attach(self.evening, self.loop)

    def _new_game(self) -> tuple[str, int]:
        seed = next(self._seeds) if self._seeds else int.from_bytes(os.urandom(7))
        return os.urandom(8).hex(), seed

    def _self_test(self, room: RoomState) -> tuple[Any, Any]:
        from device.box.selftest import hands_off
        from device.box.selftest.bench import Bench

        wired = self.panel.wiring, self.panel.header, self.panel.expanders
        return hands_off, Bench(room, *wired, self.gestures, self._learn, self.clock)

    def _learn(self, name: str, value: object) -> None:
        self.learnt[name] = value
        if self._store:
            self._store.set_preference(name, value)


def _describe(settings: Settings, speed: float, memory: Memory) -> RoomState:
    wiring = settings.wiring
    wires = [Handset(seat, buzzes=seat in wiring.motors) for seat in wiring.seats]
    return RoomState(
        box_lines(),
        Roster(wires, memory.phones),
        speed,
        volume=min(settings.volume, settings.ceiling),
        ceiling=settings.ceiling,
        feels_knocks=wiring.knock is not None,
        has_big_button=wiring.big is not None,
    )
