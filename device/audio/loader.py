"""Gets clips into memory: at once on simulated time, else on threads of its own."""

import ctypes
import logging
import sys
import threading
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from cachetools import LRUCache

from device.audio.children import ChildProcesses
from device.audio.files import WarnOnce, own_files, read_own
from device.audio.opus import read_in_steps, read_opus
from device.audio.pacing import time_to_say
from device.audio.pcm import (
    BED_RMS,
    EFFECT_PEAK,
    VOICE_LEEWAY,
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


class ClipSource:
    """The loop's thread asks what to want. The loader's threads make it."""

    def __init__(self, settings: SoundSettings, cache: Path, real_time: bool = False) -> None:
        self._children = ChildProcesses()
        self._once = WarnOnce()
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


log = logging.getLogger(__name__)

M_MMAP_THRESHOLD, LARGE_BYTES = -3, 64 * 1024


class Priority(IntEnum):
    NOW = 0
    NEXT = 1  # Load it, after what is needed now.
    SOON = 2  # Only have it rendered.
    TONIGHT = 3


class Loader(Protocol):
    def get(self, want: ClipRequest) -> Clip | None:
        """The clip if it is ready. If not, ask again after the next wake."""

    def prepare(self, want: ClipRequest, need: Priority) -> None: ...

    def close(self) -> None: ...


class RecentClips(LRUCache[ClipRequest, Clip]):
    """The clips used last, up to a total length in seconds."""

    def put(self, want: ClipRequest, clip: Clip) -> None:
        # An empty clip stands for a failure, which is not worth remembering.
        if clip.pcm and clip.seconds <= self.maxsize:
            self[want] = clip

    @staticmethod
    def getsizeof(value: Clip) -> float:
        return value.seconds


class InstantLoader:
    def __init__(self, sources: ClipSource) -> None:
        self._sources = sources
        self._recent = RecentClips(1000)

    def get(self, want: ClipRequest) -> Clip:
        clip = self._recent.get(want) or self._sources.make(want)
        self._recent.put(want, clip)
        return clip

    def prepare(self, want: ClipRequest, need: Priority) -> None:
        """Simulated time stands still for a load, so nothing is gained by starting early."""

    def close(self) -> None:
        self._sources.close()


class ThreadedLoader:
    """Three lanes, so that a stored sentence never waits for a bed or for a child process."""

    UNCLAIMED = 12

    def __init__(self, sources: ClipSource, wake: Callable[[], None]) -> None:
        _hand_back_large_blocks()
        self._sources = sources
        self._wake = wake
        self._kept: dict[ClipRequest, Clip | None] = {}
        self._recent = RecentClips(20)
        # What was asked for waits here whatever its size, so that it cannot be lost unheard.
        self._unclaimed: dict[ClipRequest, Clip] = {}
        self._needs: dict[ClipRequest, Priority] = {}
        self._lanes: dict[str, dict[ClipRequest, None]] = {"quick": {}, "beds": {}, "slow": {}}
        self._changed = threading.Condition()
        self._closed = False
        for lane in self._lanes:
            threading.Thread(target=self._work, args=(lane,), name=lane, daemon=True).start()

    def keep(self, want: ClipRequest, at_once: bool) -> None:
        """Holds a small sound in memory for good."""
        self._kept[want] = self._sources.make(want) if at_once else None
        self.prepare(want, Priority.NEXT)

    def get(self, want: ClipRequest) -> Clip | None:
        with self._changed:
            if clip := self._kept.get(want) or self._recent.get(want):
                return clip
            clip = self._unclaimed.pop(want, None)
            if clip is None:
                self.prepare(want, Priority.NOW)
            elif want.role != "loop":  # Loops are large, and the bed holds them while it plays.
                self._recent.put(want, clip)
            return clip

    def prepare(self, want: ClipRequest, need: Priority) -> None:
        with self._changed:
            if self._kept.get(want) or want in self._unclaimed or self._recent.get(want):
                return
            if want not in self._needs:
                of_a_bed = want.role in ("loop", "event")
                lane = "beds" if of_a_bed else "quick" if need <= Priority.NEXT else "slow"
                self._lanes[lane][want] = None
            elif self._needs[want] > Priority.NEXT >= need and want in self._lanes["slow"]:
                self._lanes["quick"][want] = self._lanes["slow"].pop(want)
            self._needs[want] = min(need, self._needs.get(want, need))
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self._sources.close()

    def _work(self, lane: str) -> None:
        while self._do_next(lane):
            pass

    def _do_next(self, lane: str) -> bool:
        waiting = self._lanes[lane]
        with self._changed:
            self._changed.wait_for(lambda: waiting or self._closed)
            if self._closed:
                return False
            want = min(waiting, key=self._needs.__getitem__)
            del waiting[want]
            need = self._needs[want]
        clip = self._make(lane, want, need)
        with self._changed:
            latest = self._needs.pop(want)
            if clip:
                self._shelve(want, clip, latest)
            elif latest <= Priority.NEXT:
                self._needs[want] = latest
                self._lanes["slow" if lane == "quick" else "quick"][want] = None
                self._changed.notify_all()
            awaited = clip and latest == Priority.NOW and not self._closed
        if awaited:
            self._wake()
        if clip and clip.growing:
            self._finish(clip)
        return True

    def _finish(self, clip: Clip) -> None:
        try:
            clip.decode_the_rest()
        except Unplayable as error:
            log.warning("A file of the narrator is cut short (%s): install Emberbox again.", error)
        self._wake()  # The mix makes room for its peaks.

    def _make(self, lane: str, want: ClipRequest, need: Priority) -> Clip | None:
        try:
            if need > Priority.NEXT:
                self._sources.store(want)
                return None
            return self._sources.make_quickly(want) if lane == "quick" else self._sources.make(want)
        except Exception:
            # If this thread died, the game would wait for ever.
            log.exception("A sound could not be loaded.")
            return simulator(want)

    def _shelve(self, want: ClipRequest, clip: Clip, need: Priority) -> None:
        if want in self._kept:
            self._kept[want] = clip
        elif need == Priority.NOW:
            self._unclaimed[want] = clip
            if len(self._unclaimed) > self.UNCLAIMED:
                del self._unclaimed[next(iter(self._unclaimed))]
        else:
            self._recent.put(want, clip)


def _hand_back_large_blocks() -> None:
    """Once glibc has seen a large block freed, it keeps the room of old clips for itself."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(M_MMAP_THRESHOLD, LARGE_BYTES)
