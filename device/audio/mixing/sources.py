"""Decides which files a name or a sentence stands for, and makes clips of them."""

from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from device.audio.children import ChildProcesses
from device.audio.files import Once, own_files, read_own
from device.audio.levels import BED_RMS, EFFECT_PEAK, VOICE_LEEWAY
from device.audio.opus import read_in_steps, read_opus
from device.audio.pacing import time_to_say
from device.audio.pcm import (
    Clip,
    Pcm,
    Unplayable,
    at_voice_level,
    hurried,
    peak,
    rms,
    scaled,
    trimmed,
)
from device.audio.voices.finder import SpeechFinder
from device.settings.values import SoundSettings
from engine.cues import SILENCE, Sentence
from sounds.catalogue import BEDS, EFFECTS
from sounds.kinds import Scatter, clip_path
from sounds.narrator import slug


class ClipRequest(NamedTuple):
    """A clip to load: the `own` file if it is usable, else the shipped clip or the sentence."""

    role: Literal["voice", "effect", "loop", "event"]
    own: Path | None = None
    clip: str | None = None
    sentence: Sentence | None = None
    speed: float = 1.0


class Sources:
    """The loop's thread asks what to want. The loader's threads make it."""

    def __init__(self, settings: SoundSettings, cache: Path, real_time: bool = False) -> None:
        self._children = ChildProcesses()
        self._once = Once()
        self._voice = SpeechFinder(settings, cache, self._children, self._once, real_time)
        self._recordings = self._own = own_files(settings.recordings)
        self._turns: Counter[str] = Counter()

    def use_sounds(self, folder: Path | None) -> None:
        self._own = own_files(folder) | self._recordings

    def sentence(self, sentence: Sentence, speed: float) -> ClipRequest:
        own = self._own.get(slug(sentence.text)) if self._own else None
        return ClipRequest("voice", own, sentence=sentence, speed=speed)

    def is_recorded(self, sentence: Sentence) -> bool:
        return bool(self._own) and slug(sentence.text) in self._own

    def takes(self, name: str) -> list[ClipRequest]:
        own = self._own.get(slug(name))
        if name in EFFECTS:
            return [
                ClipRequest("effect", own, clip)
                for clip in EFFECTS[name].clips[: 1 if own else None]
            ]
        if not own:
            self._once(f"There is no sound called {name!r}: add the file, or mend the name.")
        return [ClipRequest("effect", own)]

    def next_take(self, name: str, speed: float) -> ClipRequest:
        takes = self.takes(name)
        self._turns[name] += 1
        return takes[(self._turns[name] - 1) % len(takes)]._replace(speed=speed)

    def recorded_bed(self, name: str) -> Path | None:
        also = BEDS[name].recorded_as if name in BEDS else None
        return self._own.get(slug(name)) or self._own.get(also or "")

    def bed(self, name: str) -> tuple[dict[ClipRequest, float], tuple[Scatter, ...]]:
        """The bed's loops with their gains, and its scattered events."""
        if own := self.recorded_bed(name):
            return {ClipRequest("loop", own): 1.0}, ()
        if bed := BEDS.get(name):
            return {
                ClipRequest("loop", clip=each.clip): each.gain for each in bed.layers
            }, bed.scatter
        if name != SILENCE:
            self._once(f"There is no ambience called {name!r}: add the file, or mend the name.")
        return {}, ()

    def make_quickly(self, want: ClipRequest) -> Clip | None:
        """The clip, unless it needs a child process. It may still be `growing`."""
        if want.own:
            return None
        if want.sentence and want.speed == 1 and (path := self._voice.shipped(want.sentence)):
            # The first word need not wait for the last to be decoded.
            with suppress(Unplayable):
                steps = read_in_steps(path)
                return Clip(next(steps), rest=steps)
        if want.sentence:
            pcm = self._voice.stored(want.sentence)
            return _finish(want, pcm) if pcm else None
        return self.make(want)

    def make(self, want: ClipRequest) -> Clip:
        """Never fails: what cannot be had is an empty clip, as long as its sentence would be."""
        pcm = self._own_file(want) or self._shipped_clip(want)
        if not pcm and want.sentence:
            pcm = self._voice.stored(want.sentence) or self._voice.render(want.sentence)
        return _finish(want, pcm) if pcm else simulator(want)

    def store(self, want: ClipRequest) -> None:
        """Renders a sentence into the cache, if it will need that."""
        if want.sentence and not want.own and not self._voice.is_stored(want.sentence):
            self._voice.render(want.sentence)

    def close(self) -> None:
        self._children.close()

    def _own_file(self, want: ClipRequest) -> Pcm | None:
        if not want.own:
            return None
        try:
            pcm = read_own(want.own, self._children)
            if want.role == "voice":
                return trimmed(pcm)
        except Unplayable as error:
            # A recording's name is the text of its sentence, which is never logged.
            file = f"A recording in {want.own.parent}" if want.sentence else want.own
            if not self._children.closed:
                self._once(f"{file} is skipped ({error}): run `emberbox doctor`.")
            return None
        gain = EFFECT_PEAK / peak(pcm)
        if want.role == "loop":
            gain = min(gain, BED_RMS / max(rms(pcm), 1e-6))
        return scaled(pcm, gain)

    def _shipped_clip(self, want: ClipRequest) -> Pcm | None:
        if not want.clip:
            return None
        try:
            return read_opus(clip_path(want.clip))
        except Unplayable as error:
            self._once(f"The clip {want.clip!r} is skipped ({error}): install Emberbox again.")
            return None


def simulator(want: ClipRequest) -> Clip:
    clip = Clip(b"")
    if want.sentence:
        clip.seconds = time_to_say(want.sentence) / want.speed
    return clip


def _finish(want: ClipRequest, pcm: Pcm) -> Clip:
    pcm = hurried(pcm, want.speed)
    return Clip(at_voice_level(pcm, VOICE_LEEWAY) if want.role == "voice" else pcm)
