"""A speaker that only keeps time: for bots, and for a terminal with no sound device."""

from math import inf
from pathlib import Path

from device.audio.pacing import AFTER_LINE, pause_after, time_to_say
from engine.cues import Audible, Cut, Sound, Speech
from engine.events import Finished, SpeakerChanged
from sounds.catalogue import EFFECTS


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
