"""The interfaces on either side of the mix, and a silent speaker for bots and tests."""

from math import inf
from pathlib import Path
from typing import Literal, Protocol, TypeAlias

from device.audio.pacing import AFTER_LINE, pause_after, time_to_say
from device.audio.pcm import Pcm
from engine.cues import Audible, Sound, Speech, StopSpeech
from engine.events import PlaybackFinished, SpeakerChanged
from sounds.catalogue import EFFECTS

# The parts of the mix. The "floor" is a faint hiss that keeps the loudspeaker awake.
Stem: TypeAlias = Literal["voice", "effects", "bed", "floor"]


class Speaker(Protocol):
    """Plays the engine's cues. It never blocks, and knows the time only from `now`."""

    @property
    def deadline(self) -> float:
        """When `poll` next has work to do; infinity if it has none."""

    @property
    def loud_until(self) -> float:
        """The end of the latest sound loud enough to shake the knock sensor."""

    def perform(self, now: float, cue: Audible) -> None: ...

    def poll(self, now: float) -> list[PlaybackFinished | SpeakerChanged]: ...

    def use_sounds(self, folder: Path | None) -> None:
        """Names the folder of the running game's own sounds."""

    def close(self) -> None: ...


class Track(Protocol):
    """One playing clip. The calls are harmless after it has ended."""

    def set_gain(self, gain: float) -> None: ...

    def stop(self) -> None: ...


class Output(Protocol):
    """Where the mix plays its samples: the sound card, or a WAV file."""

    @property
    def deadline(self) -> float:
        """When `is_working` should next be asked."""

    def is_working(self, now: float) -> bool:
        """Whether sound can be played. Once it says False, every track has been stopped."""

    def play(self, stem: Stem, pcm: Pcm, gain: float, loops: bool = False) -> Track:
        """Starts playing at once. Gains run from 0 to 1."""

    def close(self) -> None: ...


class SilentSpeaker:
    """Makes no sound, but reports each line finished after about as long as it takes to say."""

    def __init__(self, speed: float = 1.0) -> None:
        self.deadline = inf
        self.loud_until = -inf
        self._speed = speed

    def perform(self, now: float, cue: Audible) -> None:
        if isinstance(cue, Speech):
            start = self._play(now, cue.lead_in) if cue.lead_in else now
            words = sum(map(time_to_say, cue.sentences))
            pauses = sum(map(pause_after, cue.sentences[:-1])) + AFTER_LINE
            self.deadline = start + (words + pauses) / self._speed
        elif isinstance(cue, Sound):
            end = self._play(now, cue.name)
            if cue.wait:
                self.deadline = end
        elif isinstance(cue, StopSpeech):
            self.deadline = inf
            if cue.effects:
                self.loud_until = min(self.loud_until, now)

    def poll(self, now: float) -> list[PlaybackFinished | SpeakerChanged]:
        if now < self.deadline:
            return []
        self.deadline = inf
        return [PlaybackFinished()]

    def use_sounds(self, folder: Path | None) -> None:
        """Ignores the folder, so a game's own sounds count as having no length."""

    def close(self) -> None:
        """Does nothing, since no device is open."""

    def _play(self, now: float, name: str) -> float:
        effect = EFFECTS.get(name)
        if effect is None:
            return now
        end = now + effect.seconds / self._speed
        if effect.loud:
            self.loud_until = max(self.loud_until, end)
        return end
