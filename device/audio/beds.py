"""Beds, the background sound: which one is due, and playing it under the voice.

A bed is made of looped layers and of single events scattered over them, such as an owl's call.
It may move on to a later stage by itself. A cover is extra sound that masks the players' noises.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from math import hypot, inf, pi, sin, sqrt
from random import Random

from device.audio.loader import ClipRequest, ClipSource, Loader, LoadPriority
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

TICK = 0.025
# Steps in a slow fade. Each is under a decibel, so more would only wake the main loop.
RAMP_STEPS = 32
DUCK_SECONDS = 0.15
RECOVER_SECONDS = 2.0
MOST_EVENTS = 6

COVER_RISES, COVER_EBBS = 0.4, 2.0
STAGE_FADE = 4.0
# The gain of a bed while its cover plays over it.
COVERED_GAIN = 0.6

_NOT_SHIPPED = Bed(())

_FADE_STEPS = 100
_RISE = [sin(pi / 2 * (step + 0.5) / _FADE_STEPS) for step in range(_FADE_STEPS)]


class SlicedLoop(Track):
    """Plays a loop as random slices, cross-faded, so that it is not heard to repeat.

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
        """The factor by which two overlapping slices can peak above the loop itself."""
        return sqrt(2) * max((swell for _, swell in self._playing), default=1.0)

    def advance(self, now: float) -> None:
        if now < self.due:
            return
        seconds = self._random.uniform(*SLICE_SECONDS)
        self._swell_db += self._random.uniform(-SWELL_DB, SWELL_DB) / 2
        self._swell_db = min(max(self._swell_db, -SWELL_DB), SWELL_DB)
        swell = from_db(self._swell_db) if self.swells else 1.0
        # It starts silent, since the mix must first check that it will not clip.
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
        """A slice from a random place in the loop, avoiding the stretch that was played last."""
        size, whole = size_of(seconds), len(self._pcm)
        unheard = max(whole - size - size_of(SLICE_SECONDS[1] + OVERLAP), WIDTH)
        start = (self._position + self._random.randrange(0, unheard, WIDTH)) % whole
        self._position = start + size
        return b"".join(
            [self._pcm[start : start + size], self._pcm[: max(start + size - whole, 0)]]
        )


def _faded(pcm: bytes, rises: bool) -> bytes:
    """Fades the end out and, if it `rises`, the start in, with equal-power curves."""
    view, edge, step = memoryview(pcm), size_of(OVERLAP), OVERLAP / _FADE_STEPS
    head = map(scaled, blocks(view[:edge], step), _RISE) if rises else [view[:edge]]
    tail = map(scaled, blocks(view[-edge:], step), reversed(_RISE))
    return b"".join([*head, view[edge:-edge], *tail])


@dataclass
class GainRamp:
    """A gain that moves from `start` to `end`, evenly in power so that a cross-fade has no dip."""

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
    """One layer or event of a bed that is playing, with its levels."""

    track: Track
    peak: float
    loudness: float
    gain: GainRamp
    ends: float = inf

    @property
    def crest(self) -> float:
        return self.track.crest if isinstance(self.track, SlicedLoop) else 1.0


def loudness_of(now: float, bed_tracks: Iterable[BedTrack]) -> float:
    return max(hypot(*(s.loudness * max(s.gain.at(now), s.gain.end) for s in bed_tracks)), 1e-6)


class BedPlayer:
    """Fades a bed's layers in and out, scatters its events, and ducks it under the voice."""

    def __init__(self, output: Output, loader: Loader, random: Random) -> None:
        self.deadline = inf
        self._output = output
        self._loader = loader
        # Not the game's dice, so that nothing heard here can depend on a game's secrets.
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
        for request, loop in self._loops.items():
            gain = gains.get(request, 0.0)
            # A fade towards the same gain is left alone, unless silence is now wanted sooner.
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
        """Restarts the bed after the sound device has come back."""
        self._loops.clear()
        self._events.clear()
        self._fade = min(self._fade, 1.0)

    def advance(self, now: float) -> None:
        """Starts and stops tracks that are due. A new one is silent until `set_gains`."""
        for request, loop in list(self._loops.items()):
            if request not in self._gains and loop.gain.is_over(now):
                self._loops.pop(request).track.stop()
        self._events = [event for event in self._events if now < event.ends]
        # Collect and drop loops that loaded after the bed changed, or the loader would keep them.
        self._given_up = {request for request in self._given_up if not self._loader.get(request)}
        for request, gain in self._gains.items():
            if request not in self._loops and (clip := self._loader.get(request)):
                # Somebody's own bed may be music, so it is played as it was recorded.
                track = (
                    self._output.play("bed", clip.pcm, 0.0, loops=True)
                    if request.own or not clip.pcm
                    else SlicedLoop(self._output, clip.pcm, self._random, now)
                )
                rising = GainRamp(0.0, gain, now, self._fade)
                self._loops[request] = BedTrack(track, clip.peaks[0], clip.loudness, rising)
        for layer in self._sliced():
            layer.swells = not self._masks
            layer.advance(now)
        for scatter, (due, request) in self._scatter.items():
            if now >= due and (clip := self._loader.get(request)):
                self._scatter[scatter] = self._plan(now, scatter, request.clip)
                gain = scatter.gain * self._random.uniform(0.55, 1.0)
                if len(self._events) < MOST_EVENTS:
                    track = self._output.play("bed", clip.pcm, 0.0)
                    steady, ends = GainRamp(gain, gain), now + clip.seconds + 2 * TICK
                    self._events.append(BedTrack(track, clip.peaks[0], clip.loudness, steady, ends))

    def duck(self, now: float, voice_rms: float | None) -> None:
        """Turns the bed down under a voice of that level, or back up if there is no voice."""
        target = at_once = 1.0
        if voice_rms is not None:
            # Drop part of the way at once, so that the first syllable is not drowned.
            at_once = min(1.0, voice_rms * MASK_UNDER_VOICE / loudness_of(now, self._bed_tracks()))
            # Count only the loops, or each event would make them dip and swell.
            clear = voice_rms * BED_UNDER_VOICE / loudness_of(now, self._loops.values())
            target = at_once if self._masks else min(at_once, DUCK, clear)
        if target != self._duck.end:
            start = min(self._duck.at(now), at_once)
            seconds = DUCK_SECONDS if target < start else RECOVER_SECONDS
            self._duck = GainRamp(start, target, now, seconds)

    def peak(self, now: float) -> float:
        """The most that the bed can add to the mix."""
        return self._duck.at(now) * sum(
            s.peak * s.crest * s.gain.at(now) for s in self._bed_tracks()
        )

    def set_gains(self, now: float, share: float, volume: float) -> None:
        """Applies the gains. A `share` under 1 turns the bed down at once; it recovers slowly."""
        duck = self._duck.at(now) * share
        if share < 1 and (duck < self._duck.end or self._duck.is_over(now)):
            self._duck = GainRamp(duck, self._duck.end, now, RECOVER_SECONDS)
        bed_tracks = self._bed_tracks()
        for bed_track in bed_tracks:
            bed_track.track.set_gain(min(bed_track.gain.at(now) * duck, 1.0) * volume)
        ramps = [self._duck, *(bed_track.gain for bed_track in bed_tracks)] if bed_tracks else []
        times = [due for due, _ in self._scatter.values()] + [e.ends for e in self._events]
        times += [layer.due for layer in self._sliced()]
        times += [now + max(TICK, g.seconds / RAMP_STEPS) for g in ramps if not g.is_over(now)]
        self.deadline = min((time for time in times if time > now), default=inf)

    def _sliced(self) -> list[SlicedLoop]:
        return [s.track for s in self._loops.values() if isinstance(s.track, SlicedLoop)]

    def _bed_tracks(self) -> list[BedTrack]:
        return [*self._loops.values(), *self._events]

    def _plan(self, after: float, scatter: Scatter, last: str | None) -> tuple[float, ClipRequest]:
        """Picks the next event's time, after a random gap, and a clip other than the last."""
        others = [clip for clip in scatter.clips if clip != last] or scatter.clips
        request = ClipRequest("event", clip=self._random.choice(others))
        self._loader.prepare(request, LoadPriority.NEXT)
        gap = scatter.every * self._random.triangular(0.4, 2.0, 0.6)
        return after + (gap if last else gap / 2), request


class BedSchedule:
    """Tells the player which bed, stage and cover are due.

    A stage's time runs only while the narrator is quiet, as a question's timer does.
    """

    def __init__(self, player: BedPlayer, source: ClipSource, speed: float) -> None:
        self._bed_player, self._source, self._speed = player, source, speed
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
        self._apply(now, fade)

    def keep_place(self) -> None:
        """Makes the next silence a pause: if the same bed follows, it resumes at its stage."""
        self._keeps_place = True

    def cover(self, now: float, on: bool) -> None:
        self._covered = on
        hushed = self._muted or self._stage == SILENCE
        self._apply(now, COVER_RISES if on or hushed else COVER_EBBS)

    def advance(self, now: float, speaking: bool) -> None:
        if now >= self.deadline:
            self._enter(BEDS[self._stage].then or SILENCE)
            self._apply(now, STAGE_FADE)
        if speaking or self._muted:
            self._seconds_left -= max(now - self._running_since, 0)
            self._running_since = inf
        else:
            self._running_since = min(self._running_since, now)

    def _enter(self, stage: str) -> None:
        bed = BEDS.get(stage, _NOT_SHIPPED)
        self._stage, self._running_since = stage, inf
        moves_on = bed.then and not self._source.recorded_bed(stage)
        self._seconds_left = bed.lasts / self._speed if moves_on else inf

    def _apply(self, now: float, fade: float) -> None:
        name = SILENCE if self._muted else self._stage
        bed = BEDS.get(name, _NOT_SHIPPED)
        gains, scatter = self._source.bed(name)
        if self._covered:
            share = 1.0 if bed.masks else COVERED_GAIN
            cover, _ = self._source.bed(BEDS.get(self._stage, bed).cover)
            gains = {request: gain * share for request, gain in gains.items()} | cover
        self._bed_player.change(now, gains, scatter, fade / self._speed, bed.masks or self._covered)
