"""Commits what the host says to keep, before the room hears what follows from it."""

import logging
from math import inf

from device.box.loop import LoopPart
from device.settings.values import Settings
from device.storage.store import Store
from engine.cues import PreloadSpeech, Volume
from engine.evening import Evening
from engine.reports import GameEnded, GamePutAway, MemoryChanged, Output, Saved
from engine.saves import Save

log = logging.getLogger(__name__)

RETRY_SECONDS = 1.0


def starting_volume(store: Store | None, settings: Settings) -> int:
    """The volume that the table last chose, unless the settings' volume has been changed since."""
    match store and store.preference("volume"):
        case {"step": int(step), "setting": settings.volume}:
            return max(1, min(step, settings.ceiling))
    return min(settings.volume, settings.ceiling)


class Autosave(LoopPart):
    def __init__(self, store: Store, settings: Settings, evening: Evening) -> None:
        self._store, self._settings, self._evening = store, settings, evening
        self._unwritten: Save | None = None
        self._failing = False
        self.deadline = -inf  # The store may have found a fault as it opened.

    def observe(self, now: float, output: Output) -> None:
        # Hold a save back until something is to be heard, so that several in a row cost one commit.
        if isinstance(output, Saved):
            self._unwritten = output.save
        elif not isinstance(output, PreloadSpeech):
            self._write_save()
        if isinstance(output, GameEnded):
            self._store.finish(output.setup, output.record)
        elif isinstance(output, GamePutAway):
            self._store.shelve(output.token)
        elif isinstance(output, MemoryChanged):
            self._store.remember(output.memory)
        elif isinstance(output, Volume) and output.lasting:
            self._store.set_preference(
                "volume", {"step": output.step, "setting": self._settings.volume}
            )

    def poll(self, now: float) -> None:
        self._write_save()
        if self._failing and now >= self.deadline:
            self._store.flush()
        self._tell_of_faults()
        if not self._failing:
            self.deadline = inf
        elif not now < self.deadline < inf:
            self.deadline = now + RETRY_SECONDS

    def _write_save(self) -> None:
        save, self._unwritten = self._unwritten, None
        if save:
            self._store.save(save)

    def _tell_of_faults(self) -> None:
        store = self._store
        if store.spoilt:
            log.warning(store.spoilt)
            self._evening.notify("fault.saves-spoilt")
            store.spoilt = None
        if store.unwritable and not self._failing:
            log.warning(store.unwritable)
            self._evening.notify("fault.cannot-save")
        self._failing = store.unwritable is not None
        self._evening.set_unsaved(frozenset(store.unsaved))
