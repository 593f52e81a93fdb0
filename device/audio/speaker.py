"""What the loop asks of anything that makes sound."""

from math import inf
from pathlib import Path
from typing import Literal, Protocol, TypeAlias

from device.audio.pacing import AFTER_LINE, pause_after, time_to_say
from device.audio.pcm import Pcm
from engine.cues import Audible, Cut, Sound, Speech
from engine.events import Finished, SpeakerChanged
from sounds.catalogue import EFFECTS

Stem: TypeAlias = Literal["voice", "effects", "bed", "floor"]


class Track(Protocol):
    """One playing clip. The calls are harmless after it has ended."""

    def set_gain(self, gain: float) -> None: ...

    def stop(self) -> None: ...

    def refill(self, pcm: Pcm) -> None:
        """More of its samples have been decoded. Any thread may call this."""
        return  # Only an output that took a copy has anything to do.


class Output(Protocol):
    @property
    def deadline(self) -> float:
        """When `is_working` should next be asked."""

    def is_working(self, now: float) -> bool:
        """After a False, all tracks have ended."""

    def play(self, stem: Stem, pcm: Pcm, gain: float, loops: bool = False) -> Track:
        """Plays once, or round and round. Gains run from 0 to 1."""

    def close(self) -> None: ...


class SilentSpeaker:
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
        elif isinstance(cue, Cut):
            self.deadline = inf
            if cue.effects:
                self.loud_until = min(self.loud_until, now)

    def poll(self, now: float) -> list[Finished | SpeakerChanged]:
        if now < self.deadline:
            return []
        self.deadline = inf
        return [Finished()]

    def use_sounds(self, folder: Path | None) -> None:
        """A game's own sounds take no time here."""

    def close(self) -> None:
        """There is nothing to let go of."""

    def _play(self, now: float, name: str) -> float:
        effect = EFFECTS.get(name)
        if effect is None:
            return now
        end = now + effect.seconds / self._speed
        if effect.loud:
            self.loud_until = max(self.loud_until, end)
        return end


class Speaker(Protocol):
    """Times are the loop's own seconds. A speaker never reads a clock and never blocks."""

    @property
    def deadline(self) -> float:
        """When `poll` next has work to do; infinity if it has none."""

    @property
    def loud_until(self) -> float:
        """The end of the latest sound loud enough to shake the knock sensor."""

    def perform(self, now: float, cue: Audible) -> None: ...

    def poll(self, now: float) -> list[Finished | SpeakerChanged]: ...

    def use_sounds(self, folder: Path | None) -> None:
        """Names the folder of the running game's own sounds."""

    def close(self) -> None: ...
