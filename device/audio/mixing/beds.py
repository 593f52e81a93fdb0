"""Decides which bed is due: the one that was asked for or a later stage of it, and its cover."""

from math import inf

from device.audio.mixing.ambience import Backdrop
from device.audio.mixing.sources import Sources
from engine.cues import SILENCE
from sounds.catalogue import BEDS
from sounds.kinds import Bed

COVER_RISES, COVER_EBBS = 0.4, 2.0
STAGE_FADE = 4.0
# What is left of the bed under its cover.
COVERED_GAIN = 0.6

_NOT_SHIPPED = Bed(())


class BedSchedule:
    """A stage's time runs only while the narrator is quiet, as a question's timer does."""

    def __init__(self, backdrop: Backdrop, sources: Sources, speed: float) -> None:
        self._backdrop, self._sources, self._speed = backdrop, sources, speed
        self._asked_for = self._stage = SILENCE
        self._covered = False
        self._keeps_place = self._muted = False
        self._seconds_left = inf
        self._running_since = inf

    @property
    def deadline(self) -> float:
        return self._running_since + self._seconds_left

    def play(self, now: float, name: str, fade: float) -> None:
        self._muted = name == SILENCE and self._keeps_place
        if not self._muted:
            self._keeps_place = False
            if name != self._asked_for:
                self._asked_for = name
                self._enter(name)
        self._show(now, fade)

    def keep_place(self) -> None:
        """The game is being stopped. If its bed comes back after the silence, it carries on."""
        self._keeps_place = True

    def cover(self, now: float, on: bool) -> None:
        self._covered = on
        hushed = self._muted or self._stage == SILENCE
        self._show(now, COVER_RISES if on or hushed else COVER_EBBS)

    def advance(self, now: float, speaking: bool) -> None:
        if now >= self.deadline:
            self._enter(BEDS[self._stage].then or SILENCE)
            self._show(now, STAGE_FADE)
        if speaking or self._muted:
            self._seconds_left -= max(now - self._running_since, 0)
            self._running_since = inf
        else:
            self._running_since = min(self._running_since, now)

    def _enter(self, stage: str) -> None:
        bed = BEDS.get(stage, _NOT_SHIPPED)
        self._stage, self._running_since = stage, inf
        moves_on = bed.then and not self._sources.recorded_bed(stage)
        self._seconds_left = bed.lasts / self._speed if moves_on else inf

    def _show(self, now: float, fade: float) -> None:
        name = SILENCE if self._muted else self._stage
        bed = BEDS.get(name, _NOT_SHIPPED)
        gains, scatter = self._sources.bed(name)
        if self._covered:
            share = 1.0 if bed.masks else COVERED_GAIN
            cover, _ = self._sources.bed(BEDS.get(self._stage, bed).cover)
            gains = {want: gain * share for want, gain in gains.items()} | cover
        self._backdrop.change(now, gains, scatter, fade / self._speed, bed.masks or self._covered)
