"""The one mix: a line at a time, effects and a bed, together under the ceiling."""

import random
from collections import deque
from dataclasses import dataclass
from math import inf
from pathlib import Path
from struct import pack

from device.audio.beds import BedPlayer, BedSchedule
from device.audio.loader import ClipRequest, ClipSource, Loader, Priority
from device.audio.pacing import clips_of
from device.audio.pcm import CEILING, VOICE_RMS, Clip, from_db
from device.audio.speaker import Output, Stem, Track
from engine.cues import (
    LOUDEST_VOLUME,
    Ambience,
    Audible,
    Cover,
    Cut,
    Prepare,
    Sound,
    Speech,
    Volume,
)
from engine.events import Finished, SpeakerChanged
from sounds.catalogue import EFFECTS

# A sound card runs a little behind the loop.
LAG = 0.05


@dataclass(eq=False)
class Playback:
    """A sentence or an effect, from its cue to its end."""

    want: ClipRequest
    gain: float
    loud: bool = False
    pause: float = 0.0
    clip: Clip | None = None
    began: float = 0.0
    track: Track | None = None
    share: float = 1.0

    @property
    def ends(self) -> float:
        return self.began + self.clip.seconds if self.clip else inf

    def peak(self, now: float) -> float:
        """The most that it can still add to the mix."""
        if not self.clip:
            return 0.0
        step = int(max(now - self.began - LAG, 0) / Clip.STEP)
        peaks = self.clip.peaks  # The loader's thread may be about to replace them.
        return self.gain * peaks[min(step, len(peaks) - 1)]

    def start(self, output: Output, clip: Clip, gain: float) -> None:
        growing = clip.growing
        stem: Stem = "voice" if self.want.role == "voice" else "effects"
        self.track = output.play(stem, clip.pcm, gain)
        if growing:
            clip.on_growth = self.track.refill
            self.track.refill(clip.pcm)  # It may have grown since it was copied.


LOADED_AHEAD = 3
MOST_EFFECTS = 16


def volume_gain(step: int) -> float:
    return from_db(-2.5 * (LOUDEST_VOLUME - min(max(step, 1), LOUDEST_VOLUME)))


class Mix:
    """A `Speaker`, over any output. Without a `seed` for its beds, no two evenings sound alike."""

    def __init__(
        self,
        output: Output,
        sources: ClipSource,
        loader: Loader,
        speed: float = 1,
        seed: int | None = None,
    ) -> None:
        self._output = output
        self._sources = sources
        self._loader = loader
        self._speed = max(speed, 1.0)
        self._backdrop = BedPlayer(output, loader, random.Random(seed))
        self._beds = BedSchedule(self._backdrop, sources, self._speed)
        self._volume = 1.0
        self._working = True
        self._playing: list[Playback] = []
        # What is being waited for, if anything. Its first is also in `_playing`.
        self._line: deque[Playback] | None = None
        self._loud_ended = -inf
        self._now = 0.0
        self._start_floor()

    @property
    def line_deadline(self) -> float:
        if self._line is None:
            return inf
        return self._line[0].ends + self._line[0].pause if self._line else self._now

    @property
    def deadline(self) -> float:
        beds = min(self._beds.deadline, self._backdrop.deadline)
        return min(self.line_deadline, beds, self._output.deadline)

    @property
    def loud_until(self) -> float:
        return max([self._loud_ended, *(p.ends for p in self._playing if p.loud and p.clip)])

    def perform(self, now: float, cue: Audible) -> None:
        now = max(now, self._now)  # A cue may be stamped with the time of the press behind it.
        match cue:
            case Speech():
                self._wait_for(now, self._playbacks_of(cue))
            case Sound(wait=True):
                self._wait_for(now, [self._effect(cue.name, cue.gain, waited=True)])
            case Sound():
                effects = [each for each in self._playing if each not in (self._line or ())]
                effect = self._effect(cue.name, cue.gain, waited=False)
                # Piled up, a whole table's taps would crowd out the cover that hides their vote.
                same = [each for each in effects if each.want == effect.want]
                self._stop(now, same or effects[: 1 - MOST_EFFECTS])
                self._playing.append(effect)
            case Ambience():
                self._beds.play(now, cue.name, cue.fade)
            case Cover():
                self._beds.cover(now, cue.on)
            case Cut():
                self._drop_line(now)
                if cue.effects:
                    self._stop(now, list(self._playing))
                    self._beds.keep_place()
            case Volume():
                self._volume = volume_gain(cue.step)
            case Prepare():
                clips = clips_of(cue.sentences, self._sources.is_recorded)
                wants = [self._sources.sentence(each.sentence, self._speed) for each in clips]
                self._prepare(wants, cue.soon)
        self._update(now)

    def poll(self, now: float) -> list[Finished | SpeakerChanged]:
        events: list[Finished | SpeakerChanged] = []
        if self._output.is_working(now) != self._working:
            self._working = not self._working
            events.append(SpeakerChanged(self._working))
            if self._working:
                self._start_floor()
                self._backdrop.start_again()
            else:
                self._drop_line(now)
                self._stop(now, list(self._playing))
        if self._line and now >= self.line_deadline:
            self._line.popleft()
            if self._line:
                self._begin(self._line)
        if self._line is not None and not self._line:
            self._line = None
            events.append(Finished())
        self._update(now)
        return events

    def use_sounds(self, folder: Path | None) -> None:
        self._sources.use_sounds(folder)

    def close(self) -> None:
        self._loader.close()
        self._output.close()

    def _effect(self, name: str, gain: float, waited: bool) -> Playback:
        loud = name in EFFECTS and EFFECTS[name].loud
        want = self._sources.next_take(name, self._speed if waited or loud else 1.0)
        return Playback(want, min(max(gain, 0.0), 1.0), loud)

    def _playbacks_of(self, speech: Speech) -> list[Playback]:
        gain = min(max(speech.gain, 0.0), 1.0)
        playbacks = [self._effect(speech.lead_in, gain, waited=True)] if speech.lead_in else []
        for clip in clips_of(speech.sentences, self._sources.is_recorded):
            want = self._sources.sentence(clip.sentence, self._speed)
            playbacks.append(Playback(want, gain * clip.gain, pause=clip.pause / self._speed))
        return playbacks

    def _wait_for(self, now: float, playbacks: list[Playback]) -> None:
        self._drop_line(now)
        self._line = deque(playbacks)
        if playbacks:
            self._begin(self._line)

    def _begin(self, line: deque[Playback]) -> None:
        self._playing.append(line[0])
        self._prepare([each.want for each in line], soon=True)

    def _prepare(self, wants: list[ClipRequest], soon: bool) -> None:
        for index, want in enumerate(wants):
            need = Priority.NEXT if index < LOADED_AHEAD else Priority.SOON
            self._loader.prepare(want, need if soon else Priority.TONIGHT)

    def _drop_line(self, now: float) -> None:
        self._stop(now, [each for each in self._playing if each in (self._line or ())])
        self._line = None

    def _stop(self, now: float, playbacks: list[Playback]) -> None:
        for each in playbacks:
            self._playing.remove(each)
            if each.track:
                each.track.stop()
            if each.loud:
                self._loud_ended = max(self._loud_ended, min(each.ends, now))

    def _update(self, now: float) -> None:
        self._now = now
        self._stop(now, [each for each in self._playing if now >= each.ends + LAG])
        for each in self._playing:
            if not each.clip:
                each.clip, each.began = self._loader.get(each.want), now
        voice = next((each for each in self._line or () if each.want.role == "voice"), None)
        self._beds.advance(now, speaking=voice is not None)
        self._backdrop.advance(now)
        self._backdrop.duck(now, VOICE_RMS * voice.gain if voice else None)
        self._set_gains(now)

    def _set_gains(self, now: float) -> None:
        """The voice keeps its level. The rest share what room its peaks leave under the ceiling."""
        voices = [each for each in self._playing if each.want.role == "voice"]
        effects = [each for each in self._playing if each.want.role != "voice"]
        room = CEILING - max((each.peak(now) for each in voices), default=0.0)
        asked = self._backdrop.peak(now) + sum(each.peak(now) for each in effects)
        share = room / max(asked, room)
        self._backdrop.set_gains(now, share, self._volume)
        for each in effects:
            each.share = min(each.share, share)  # A tail that swelled again would sound wrong.
        # Whatever is playing makes room before anything new starts.
        for each in sorted(self._playing, key=lambda each: each.track is None):
            gain = each.gain * each.share * self._volume
            if each.track:
                each.track.set_gain(gain)
            elif each.clip:
                each.start(self._output, each.clip, gain)

    def _start_floor(self) -> None:
        """A hiss at -71 dBFS, whatever the volume: a speaker that hears silence goes to sleep."""
        hiss = random.Random(0).choices(range(-16, 17), k=24_000)
        self._output.play("floor", pack(f"{len(hiss)}h", *hiss), 1.0, loops=True)
