"""Decides which bed is due: the one that was asked for or a later stage of it, and its cover."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import hypot, inf, pi, sin, sqrt
from random import Random

from device.audio.loader import ClipRequest, ClipSource, Loader, Priority
from device.audio.pcm import (
    BED_UNDER_VOICE,
    DUCK,
    MASK_UNDER_VOICE,
    WIDTH,
    Pcm,
    blocks,
    from_db,
    scaled,
    size_of,
)
from device.audio.speaker import Output, Track
from engine.cues import SILENCE
from sounds.catalogue import BEDS
from sounds.kinds import Bed, Scatter

SLICE_SECONDS = (1.2, 2.6)
OVERLAP = 0.8
SWELL_DB = 2.5

_FADE_STEPS = 100
_RISE = [sin(pi / 2 * (step + 0.5) / _FADE_STEPS) for step in range(_FADE_STEPS)]


class SlicedLoop(Track):
    """Slices from random places in the loop, each cross-faded into the next.

    If it `swells`, its level also wanders from slice to slice, as wind and fire do.
    """

    def __init__(self, output: Output, pcm: Pcm, random: Random, now: float) -> None:
        self.due = now
        self.swells = True
        self._output, self._pcm, self._random = output, memoryview(pcm), random
        self._playing: list[tuple[Track, float]] = []
        self._swell_db = 0.0
        self._position = 0

    @property
    def crest(self) -> float:
        """How far two overlapping slices can peak above the loop itself."""
        return sqrt(2) * max((swell for _, swell in self._playing), default=1.0)

    def advance(self, now: float) -> None:
        if now < self.due:
            return
        seconds = self._random.uniform(*SLICE_SECONDS)
        self._swell_db += self._random.uniform(-SWELL_DB, SWELL_DB) / 2
        self._swell_db = min(max(self._swell_db, -SWELL_DB), SWELL_DB)
        swell = from_db(self._swell_db) if self.swells else 1.0
        # It is silent until `set_gain`, since the mix may have to make room for it.
        pcm = _faded(self._cut(seconds + OVERLAP), rises=bool(self._playing))
        track = self._output.play("bed", pcm, 0.0)
        self._playing = [*self._playing[-1:], (track, swell)]
        self.due = now + seconds

    def set_gain(self, gain: float) -> None:
        for track, swell in self._playing:
            track.set_gain(min(gain * swell, 1.0))

    def stop(self) -> None:
        for track, _ in self._playing:
            track.stop()

    def _cut(self, seconds: float) -> bytes:
        """From anywhere but the stretch that has just been heard."""
        size, whole = size_of(seconds), len(self._pcm)
        unheard = max(whole - size - size_of(SLICE_SECONDS[1] + OVERLAP), WIDTH)
        start = (self._position + self._random.randrange(0, unheard, WIDTH)) % whole
        self._position = start + size
        return b"".join(
            [self._pcm[start : start + size], self._pcm[: max(start + size - whole, 0)]]
        )


def _faded(pcm: bytes, rises: bool) -> bytes:
    """Evenly in power. The first slice does not rise, as the bed has a fade of its own."""
    view, edge, step = memoryview(pcm), size_of(OVERLAP), OVERLAP / _FADE_STEPS
    head = map(scaled, blocks(view[:edge], step), _RISE) if rises else [view[:edge]]
    tail = map(scaled, blocks(view[-edge:], step), reversed(_RISE))
    return b"".join([*head, view[edge:-edge], *tail])


@dataclass
class GainRamp:
    """A gain on its way. It moves evenly in power, so that a cross-fade has no dip."""

    start: float
    end: float
    began: float = 0.0
    seconds: float = 0.0

    def is_over(self, now: float) -> bool:
        return self.start == self.end or now >= self.began + self.seconds

    def at(self, now: float) -> float:
        if self.is_over(now):
            return self.end
        part = max(now - self.began, 0) / self.seconds
        eased = part * part * (3 - 2 * part)
        return float((self.start**2 * (1 - eased) + self.end**2 * eased) ** 0.5)

    def towards(self, now: float, end: float, seconds: float) -> "GainRamp":
        return GainRamp(self.at(now), end, now, seconds)


@dataclass
class BedTrack:
    """A loop or an event that is playing."""

    track: Track
    peak: float
    loudness: float
    gain: GainRamp
    ends: float = inf

    @property
    def crest(self) -> float:
        return self.track.crest if isinstance(self.track, SlicedLoop) else 1.0


def loudness_of(now: float, strands: Iterable[BedTrack]) -> float:
    return max(hypot(*(s.loudness * max(s.gain.at(now), s.gain.end) for s in strands)), 1e-6)


TICK = 0.025
# Each step of a slow fade is under a decibel, and more would only wake the loop.
GLIDE_STEPS = 32
DUCK_SECONDS = 0.15
RECOVER_SECONDS = 2.0
MOST_EVENTS = 6


class BedPlayer:
    def __init__(self, output: Output, loader: Loader, random: Random) -> None:
        self.deadline = inf
        self._output = output
        self._loader = loader
        # Its own chance, so that nothing heard here can depend on a game's secrets.
        self._random = random
        self._gains: dict[ClipRequest, float] = {}
        self._fade = 0.0
        self._masks = False
        self._loops: dict[ClipRequest, BedTrack] = {}
        self._given_up: set[ClipRequest] = set()
        self._events: list[BedTrack] = []
        self._scatter: dict[Scatter, tuple[float, ClipRequest]] = {}
        self._duck = GainRamp(1.0, 1.0)

    def change(
        self,
        now: float,
        gains: dict[ClipRequest, float],
        scatter: tuple[Scatter, ...],
        fade: float,
        masks: bool,
    ) -> None:
        for want, loop in self._loops.items():
            gain = gains.get(want, 0.0)
            # A fade that is already bound for the right place keeps its own pace, if quicker.
            sooner = now + fade < loop.gain.began + loop.gain.seconds
            if gain != loop.gain.end or (sooner and not gains):
                loop.gain = loop.gain.towards(now, gain, fade)
        if not gains:
            for event in self._events:
                event.gain = event.gain.towards(now, 0.0, fade)
        self._given_up |= self._gains.keys() - self._loops.keys()
        self._given_up -= gains.keys()
        self._gains, self._fade, self._masks = dict(gains), fade, masks
        self._scatter = {
            each: self._scatter.get(each) or self._plan(now + fade / 2, each, None)
            for each in scatter
        }

    def start_again(self) -> None:
        """For when the output has lost its tracks."""
        self._loops.clear()
        self._events.clear()
        self._fade = min(self._fade, 1.0)

    def advance(self, now: float) -> None:
        """Starts and ends strands. A new one is silent until `set_gains`."""
        for want, loop in list(self._loops.items()):
            if want not in self._gains and loop.gain.is_over(now):
                self._loops.pop(want).track.stop()
        self._events = [event for event in self._events if now < event.ends]
        # A loop that arrives too late is fetched and dropped, or the loader would go on holding it.
        self._given_up = {want for want in self._given_up if not self._loader.get(want)}
        for want, gain in self._gains.items():
            if want not in self._loops and (clip := self._loader.get(want)):
                # Somebody's own bed may be music, so it is played as it was recorded.
                track = (
                    self._output.play("bed", clip.pcm, 0.0, loops=True)
                    if want.own or not clip.pcm
                    else SlicedLoop(self._output, clip.pcm, self._random, now)
                )
                rising = GainRamp(0.0, gain, now, self._fade)
                self._loops[want] = BedTrack(track, clip.peaks[0], clip.loudness, rising)
        for layer in self._sliced():
            layer.swells = not self._masks
            layer.advance(now)
        for scatter, (due, want) in self._scatter.items():
            if now >= due and (clip := self._loader.get(want)):
                self._scatter[scatter] = self._plan(now, scatter, want.clip)
                gain = scatter.gain * self._random.uniform(0.55, 1.0)
                if len(self._events) < MOST_EVENTS:
                    track = self._output.play("bed", clip.pcm, 0.0)
                    steady, ends = GainRamp(gain, gain), now + clip.seconds + 2 * TICK
                    self._events.append(BedTrack(track, clip.peaks[0], clip.loudness, steady, ends))

    def duck(self, now: float, voice_rms: float | None) -> None:
        """Makes way for a voice of that level, or comes back if there is none."""
        target = at_once = 1.0
        if voice_rms is not None:
            # Part of the way at once, or the first syllable would meet the whole bed.
            at_once = min(1.0, voice_rms * MASK_UNDER_VOICE / loudness_of(now, self._strands()))
            # Events are left out here, or each would push the layers down and let them go.
            clear = voice_rms * BED_UNDER_VOICE / loudness_of(now, self._loops.values())
            target = at_once if self._masks else min(at_once, DUCK, clear)
        if target != self._duck.end:
            start = min(self._duck.at(now), at_once)
            seconds = DUCK_SECONDS if target < start else RECOVER_SECONDS
            self._duck = GainRamp(start, target, now, seconds)

    def peak(self, now: float) -> float:
        """The most that the bed can add to the mix."""
        return self._duck.at(now) * sum(s.peak * s.crest * s.gain.at(now) for s in self._strands())

    def set_gains(self, now: float, share: float, volume: float) -> None:
        """A `share` under 1 drops the bed at once to make room. It glides back afterwards."""
        duck = self._duck.at(now) * share
        if share < 1 and (duck < self._duck.end or self._duck.is_over(now)):
            self._duck = GainRamp(duck, self._duck.end, now, RECOVER_SECONDS)
        strands = self._strands()
        for strand in strands:
            strand.track.set_gain(min(strand.gain.at(now) * duck, 1.0) * volume)
        glides = [self._duck, *(strand.gain for strand in strands)] if strands else []
        times = [due for due, _ in self._scatter.values()] + [e.ends for e in self._events]
        times += [layer.due for layer in self._sliced()]
        times += [now + max(TICK, g.seconds / GLIDE_STEPS) for g in glides if not g.is_over(now)]
        self.deadline = min((time for time in times if time > now), default=inf)

    def _sliced(self) -> list[SlicedLoop]:
        return [s.track for s in self._loops.values() if isinstance(s.track, SlicedLoop)]

    def _strands(self) -> list[BedTrack]:
        return [*self._loops.values(), *self._events]

    def _plan(self, after: float, scatter: Scatter, last: str | None) -> tuple[float, ClipRequest]:
        """Irregular, but with no two at once, no long gap, and no take twice running."""
        others = [clip for clip in scatter.clips if clip != last] or scatter.clips
        want = ClipRequest("event", clip=self._random.choice(others))
        self._loader.prepare(want, Priority.NEXT)
        gap = scatter.every * self._random.triangular(0.4, 2.0, 0.6)
        return after + (gap if last else gap / 2), want


COVER_RISES, COVER_EBBS = 0.4, 2.0
STAGE_FADE = 4.0
# What is left of the bed under its cover.
COVERED_GAIN = 0.6

_NOT_SHIPPED = Bed(())


class BedSchedule:
    """A stage's time runs only while the narrator is quiet, as a question's timer does."""

    def __init__(self, backdrop: BedPlayer, sources: ClipSource, speed: float) -> None:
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
