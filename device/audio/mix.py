"""Mixes speech, effects and a bed (the background sound), and keeps their sum from clipping."""

import random
from collections import deque
from dataclasses import dataclass
from math import inf
from pathlib import Path

from device.audio.beds import BedPlayer, BedSchedule
from device.audio.loader import ClipRequest, ClipSource, Loader, LoadPriority
from device.audio.pacing import clips_of
from device.audio.pcm import CEILING, VOICE_RMS, Clip, from_db, scaled, size_of
from device.audio.speaker import Output, Stem, Track
from engine.cues import (
    LOUDEST_VOLUME,
    Ambience,
    Audible,
    Cover,
    PreloadSpeech,
    Sound,
    Speech,
    StopSpeech,
    Volume,
)
from engine.events import PlaybackFinished, SpeakerChanged
from sounds.catalogue import EFFECTS

# Seconds by which the sound card may run behind the main loop's clock.
LAG = 0.05
LOADED_AHEAD = 3
MOST_EFFECTS = 16


@dataclass(eq=False)
class Playback:
    """A sentence or an effect, from its cue to its end. `clip` is None until it has loaded."""

    request: ClipRequest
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
        """The highest level in the part that has yet to be played."""
        if not self.clip:
            return 0.0
        step = int(max(now - self.began - LAG, 0) / Clip.STEP)
        return self.gain * self.clip.peaks[min(step, len(self.clip.peaks) - 1)]


def volume_gain(step: int) -> float:
    return from_db(-2.5 * (LOUDEST_VOLUME - min(max(step, 1), LOUDEST_VOLUME)))


class Mix:
    """The `Speaker` that makes sound. A `seed` makes the beds' random variation repeatable."""

    def __init__(
        self,
        output: Output,
        source: ClipSource,
        loader: Loader,
        speed: float = 1,
        seed: int | None = None,
    ) -> None:
        self._output = output
        self._source = source
        self._loader = loader
        self._speed = max(speed, 1.0)
        self._bed_player = BedPlayer(output, loader, random.Random(seed))
        self._beds = BedSchedule(self._bed_player, source, self._speed)
        self._volume = 1.0
        self._working = True
        self._playing: list[Playback] = []
        # Clips that must end before `PlaybackFinished` is sent. The first is also in `_playing`.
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
        beds = min(self._beds.deadline, self._bed_player.deadline)
        return min(self.line_deadline, beds, self._output.deadline)

    @property
    def loud_until(self) -> float:
        return max([self._loud_ended, *(p.ends for p in self._playing if p.loud and p.clip)])

    def perform(self, now: float, cue: Audible) -> None:
        now = max(now, self._now)  # A cue may carry the earlier time of the press that caused it.
        match cue:
            case Speech():
                self._wait_for(now, self._playbacks_of(cue))
            case Sound(wait=True):
                self._wait_for(now, [self._effect(cue.name, cue.gain, waited=True)])
            case Sound():
                effects = [each for each in self._playing if each not in (self._line or ())]
                effect = self._effect(cue.name, cue.gain, waited=False)
                # Restart an effect that is already playing. Many taps at once would force the
                # bed down, and it may be masking the sound of a secret vote.
                same = [each for each in effects if each.request == effect.request]
                self._stop(now, same or effects[: 1 - MOST_EFFECTS])
                self._playing.append(effect)
            case Ambience():
                self._beds.play(now, cue.name, cue.fade)
            case Cover():
                self._beds.cover(now, cue.on)
            case StopSpeech():
                self._drop_line(now)
                if cue.effects:
                    self._stop(now, list(self._playing))
                    self._beds.keep_place()
            case Volume():
                self._volume = volume_gain(cue.step)
            case PreloadSpeech():
                clips = clips_of(cue.sentences, self._source.is_recorded)
                requests = [self._source.sentence(each.sentence, self._speed) for each in clips]
                self._prepare(requests, cue.soon)
        self._update(now)

    def poll(self, now: float) -> list[PlaybackFinished | SpeakerChanged]:
        events: list[PlaybackFinished | SpeakerChanged] = []
        if self._output.is_working(now) != self._working:
            self._working = not self._working
            events.append(SpeakerChanged(self._working))
            if self._working:
                self._start_floor()
                self._bed_player.start_again()
            else:
                self._drop_line(now)
                self._stop(now, list(self._playing))
        if self._line and now >= self.line_deadline:
            self._line.popleft()
            if self._line:
                self._begin(self._line)
        if self._line is not None and not self._line:
            self._line = None
            events.append(PlaybackFinished())
        self._update(now)
        return events

    def use_sounds(self, folder: Path | None) -> None:
        self._source.use_sounds(folder)

    def close(self) -> None:
        self._loader.close()
        self._output.close()

    def _effect(self, name: str, gain: float, waited: bool) -> Playback:
        loud = name in EFFECTS and EFFECTS[name].loud
        request = self._source.next_take(name, self._speed if waited or loud else 1.0)
        return Playback(request, min(max(gain, 0.0), 1.0), loud)

    def _playbacks_of(self, speech: Speech) -> list[Playback]:
        gain = min(max(speech.gain, 0.0), 1.0)
        playbacks = [self._effect(speech.lead_in, gain, waited=True)] if speech.lead_in else []
        for clip in clips_of(speech.sentences, self._source.is_recorded):
            request = self._source.sentence(clip.sentence, self._speed)
            playbacks.append(Playback(request, gain * clip.gain, pause=clip.pause / self._speed))
        return playbacks

    def _wait_for(self, now: float, playbacks: list[Playback]) -> None:
        self._drop_line(now)
        self._line = deque(playbacks)
        if playbacks:
            self._begin(self._line)

    def _begin(self, line: deque[Playback]) -> None:
        self._playing.append(line[0])
        self._prepare([each.request for each in line], soon=True)

    def _prepare(self, requests: list[ClipRequest], soon: bool) -> None:
        for index, request in enumerate(requests):
            priority = LoadPriority.NEXT if index < LOADED_AHEAD else LoadPriority.SOON
            self._loader.prepare(request, priority if soon else LoadPriority.TONIGHT)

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
                each.clip, each.began = self._loader.get(each.request), now
        voice = next((each for each in self._line or () if each.request.role == "voice"), None)
        self._beds.advance(now, speaking=voice is not None)
        self._bed_player.advance(now)
        self._bed_player.duck(now, VOICE_RMS * voice.gain if voice else None)
        self._set_gains(now)

    def _set_gains(self, now: float) -> None:
        """Turns the bed and effects down so that the sum stays under CEILING, but not the voice."""
        voices = [each for each in self._playing if each.request.role == "voice"]
        effects = [each for each in self._playing if each.request.role != "voice"]
        room = CEILING - max((each.peak(now) for each in voices), default=0.0)
        asked = self._bed_player.peak(now) + sum(each.peak(now) for each in effects)
        share = room / max(asked, room)
        self._bed_player.set_gains(now, share, self._volume)
        for each in effects:
            each.share = min(each.share, share)  # Never up again: a swelling tail sounds wrong.
        # Turn playing tracks down before starting new ones, or the sum could clip for a moment.
        for each in sorted(self._playing, key=lambda each: each.track is None):
            gain = each.gain * each.share * self._volume
            if each.track:
                each.track.set_gain(gain)
            elif each.clip:
                stem: Stem = "voice" if each in voices else "effects"
                each.track = self._output.play(stem, each.clip.pcm, gain)

    def _start_floor(self) -> None:
        """Plays a constant hiss at -71 dBFS, since some loudspeakers go to sleep in silence."""
        hiss = scaled(random.Random(0).randbytes(size_of(0.5)), from_db(-66))
        self._output.play("floor", hiss, 1.0, loops=True)
