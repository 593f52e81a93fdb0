"""The one place where a box is put together, whether it is real or simulated."""

import os
from collections.abc import Mapping, Sequence
from itertools import count

from device.box.hardware import Hardware
from device.box.lights import Lighting
from device.box.loop import Loop, LoopPart
from device.box.pairing import pair_a_pad
from device.box.panel import Dozing
from device.box.saving import Autosave, starting_volume
from device.box.selftest import SelfTestState, hands_off
from device.drivers.pads.pair_pad import pairing_address
from device.library.alarm import Alarm
from device.library.catalogue import box_lines
from device.sensing.gestures import USUAL_RING, Gestures
from device.settings.values import Settings
from device.storage.store import Store
from engine.evening import Evening
from engine.saves import HouseholdMemory
from engine.scenes.dice import Dice, fair_dice
from engine.scenes.game import LoadedGame
from engine.startup import BoxDescription, Opening, RunTask


class Box:
    """With no `store` nothing is saved. With a `seed`, games get it, `seed + 1` and so on."""

    def __init__(
        self,
        hardware: Hardware,
        settings: Settings,
        games: Mapping[str, LoadedGame],
        *,
        store: Store | None = None,
        parts: Sequence[LoopPart] = (),
        speed: float = 1.0,
        seed: int | None = None,
        dice: Dice = fair_dice,
        memory: HouseholdMemory | None = None,
    ) -> None:
        self.clock, self.inbox, self.panel, self.speaker = hardware
        self.settings, self.store, self.speed = settings, store, speed
        self._seeds = None if seed is None else count(seed)
        wiring, ring = settings.wiring, store.preference("ring") if store else None
        self.gestures = Gestures(
            wiring.knock_sensor == "piezo", ring if isinstance(ring, float) else USUAL_RING
        )
        description = BoxDescription(
            box_lines(),
            wiring.seats,
            wiring.motors,
            self.panel.connected,
            feels_knocks=wiring.knock is not None,
            has_big_button=wiring.big is not None,
            volume=starting_volume(store, settings),
            ceiling=settings.ceiling,
            speed=speed,
            names=settings.names,
            options=settings.options,
            pace=settings.pace,
        )
        memory = store.memory() if store else memory or HouseholdMemory()
        self.evening = evening = Evening(description, games, memory, self._new_game, dice)
        evening.add_task("test", lambda: (hands_off, self._self_test()))
        self._can_pair = bool(self.panel.gamepads and pairing_address())
        if self._can_pair:
            evening.add_task("pair", lambda: (pair_a_pad, (evening, speed)))
        self.lighting = Lighting(self.panel, evening, speed)
        # Saving comes first, so that nothing is heard before the answer behind it is committed.
        saving = [Autosave(store, settings, evening)] if store else []
        parts = [*saving, self.lighting, Dozing(self.panel, evening), self.panel, *parts]
        self.loop = Loop(self.clock, self.inbox, self.gestures, evening, self.speaker, parts)

    def open(self, opening: Opening, expects_phones: bool = False) -> None:
        """With no handset at all, nobody could ask the menu to pair a pad, so that comes first."""
        if self._can_pair and not (self.evening.roster.present or expects_phones):
            opening = RunTask("pair", then=opening)
        with Alarm():
            self.evening.open(opening)

    def _new_game(self) -> tuple[str, int]:
        seed = next(self._seeds) if self._seeds else int.from_bytes(os.urandom(7))
        return os.urandom(8).hex(), seed

    def _self_test(self) -> SelfTestState:
        return SelfTestState(
            self.evening, self.panel, self.gestures, self.store, self.clock, self.speed
        )
