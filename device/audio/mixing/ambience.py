"""The bed: layers that fade in and out, single events scattered over them, and ducking."""

from math import inf
from random import Random

from device.audio.levels import BED_UNDER_VOICE, DUCK, MASK_UNDER_VOICE
from device.audio.mixing.layers import SlicedLoop
from device.audio.mixing.loader import Loader, Need
from device.audio.mixing.sources import ClipRequest
from device.audio.mixing.strands import Glide, Strand, loudness_of
from device.audio.output import Output
from sounds.kinds import Scatter

TICK = 0.025
# Each step of a slow fade is under a decibel, and more would only wake the loop.
GLIDE_STEPS = 32
DUCK_SECONDS = 0.15
RECOVER_SECONDS = 2.0
MOST_EVENTS = 6


class Backdrop:
    def __init__(self, output: Output, loader: Loader, random: Random) -> None:
        self.deadline = inf
        self._output = output
        self._loader = loader
        # Its own chance, so that nothing heard here can depend on a game's secrets.
        self._random = random
        self._gains: dict[ClipRequest, float] = {}
        self._fade = 0.0
        self._masks = False
        self._loops: dict[ClipRequest, Strand] = {}
        self._given_up: set[ClipRequest] = set()
        self._events: list[Strand] = []
        self._scatter: dict[Scatter, tuple[float, ClipRequest]] = {}
        self._duck = Glide(1.0, 1.0)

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
                rising = Glide(0.0, gain, now, self._fade)
                self._loops[want] = Strand(track, clip.peaks[0], clip.loudness, rising)
        for layer in self._sliced():
            layer.swells = not self._masks
            layer.advance(now)
        for scatter, (due, want) in self._scatter.items():
            if now >= due and (clip := self._loader.get(want)):
                self._scatter[scatter] = self._plan(now, scatter, want.clip)
                gain = scatter.gain * self._random.uniform(0.55, 1.0)
                if len(self._events) < MOST_EVENTS:
                    track = self._output.play("bed", clip.pcm, 0.0)
                    steady, ends = Glide(gain, gain), now + clip.seconds + 2 * TICK
                    self._events.append(Strand(track, clip.peaks[0], clip.loudness, steady, ends))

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
            self._duck = Glide(start, target, now, seconds)

    def peak(self, now: float) -> float:
        """The most that the bed can add to the mix."""
        return self._duck.at(now) * sum(s.peak * s.crest * s.gain.at(now) for s in self._strands())

    def set_gains(self, now: float, share: float, volume: float) -> None:
        """A `share` under 1 drops the bed at once to make room. It glides back afterwards."""
        duck = self._duck.at(now) * share
        if share < 1 and (duck < self._duck.end or self._duck.is_over(now)):
            self._duck = Glide(duck, self._duck.end, now, RECOVER_SECONDS)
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

    def _strands(self) -> list[Strand]:
        return [*self._loops.values(), *self._events]

    def _plan(self, after: float, scatter: Scatter, last: str | None) -> tuple[float, ClipRequest]:
        """Irregular, but with no two at once, no long gap, and no take twice running."""
        others = [clip for clip in scatter.clips if clip != last] or scatter.clips
        want = ClipRequest("event", clip=self._random.choice(others))
        self._loader.prepare(want, Need.NEXT)
        gap = scatter.every * self._random.triangular(0.4, 2.0, 0.6)
        return after + (gap if last else gap / 2), want
