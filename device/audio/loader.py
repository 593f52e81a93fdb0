"""Decides which file a sound's name or a sentence stands for, and loads it into memory."""

import logging
import threading
from collections import Counter
from collections.abc import Callable
from enum import IntEnum
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from cachetools import LRUCache

from device.audio.children import AudioError, ChildProcesses
from device.audio.files import (
    LONGEST_AMBIENCE,
    LONGEST_SECONDS,
    WarnOnce,
    own_files,
    read_ambience,
    read_opus,
    read_own,
)
from device.audio.pacing import time_to_say
from device.audio.pcm import (
    EFFECT_PEAK,
    VOICE_LEEWAY,
    Clip,
    Pcm,
    at_voice_level,
    hurried,
    peak,
    scaled,
    seconds_of,
    trimmed,
)
from device.audio.voices.finder import SpeechFinder
from device.settings.values import SoundSettings
from engine.cues import SILENCE, Sentence
from sounds.catalogue import BEDS, EFFECTS
from sounds.kinds import Scatter, clip_path
from sounds.narrator import slug

log = logging.getLogger(__name__)


class ClipRequest(NamedTuple):
    """A clip to load: the `own` file if it is usable, else the shipped clip or the sentence."""

    role: Literal["voice", "effect", "loop", "event"]
    own: Path | None = None
    clip: str | None = None
    sentence: Sentence | None = None
    speed: float = 1.0


class ClipSource:
    """Turns names and sentences into `ClipRequest`s, and those into clips, which may be slow."""

    def __init__(self, settings: SoundSettings, cache: Path, real_time: bool = False) -> None:
        self._cache = cache
        self._children = ChildProcesses()
        self._warn_once = WarnOnce()
        self._voice = SpeechFinder(settings, cache, self._children, self._warn_once, real_time)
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
        """The versions of an effect, which are played in turn. A recording replaces them all."""
        own = self._own.get(slug(name))
        if name in EFFECTS:
            clips = EFFECTS[name].clips[: 1 if own else None]
            return [ClipRequest("effect", own, clip) for clip in clips]
        if not own:
            self._warn_once(f"There is no sound called {name!r}: add the file, or mend the name.")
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
            gains = {ClipRequest("loop", clip=layer.clip): layer.gain for layer in bed.layers}
            return gains, bed.scatter
        if name != SILENCE:
            self._warn_once(
                f"There is no ambience called {name!r}: add the file, or mend the name."
            )
        return {}, ()

    def make_quickly(self, request: ClipRequest) -> Clip | None:
        """The clip, or None if making it would need a child process."""
        if request.own:
            return None
        if request.sentence:
            pcm = self._voice.stored(request.sentence)
            return _finish(request, pcm) if pcm else None
        return self.make(request)

    def make(self, request: ClipRequest) -> Clip:
        """Loads or renders the clip. If that fails, it returns a silent one."""
        if clip := self._own_file(request):
            return clip
        pcm = self._shipped_clip(request)
        if not pcm and request.sentence:
            pcm = self._voice.stored(request.sentence) or self._voice.render(request.sentence)
        return _finish(request, pcm) if pcm else silent_clip(request)

    def store(self, request: ClipRequest) -> None:
        """Renders a sentence into the disk cache, unless there is a file of it already."""
        if request.sentence and not request.own and not self._voice.is_stored(request.sentence):
            self._voice.render(request.sentence)

    def close(self) -> None:
        self._children.close()

    def _own_file(self, request: ClipRequest) -> Clip | None:
        if not request.own:
            return None
        # Leave out a sentence's file name: it spells the sentence, which may be secret.
        file = f"A recording in {request.own.parent}" if request.sentence else request.own
        try:
            if request.role == "loop":
                pcm, levels = read_ambience(request.own, self._cache, self._children)
            else:
                pcm = read_own(request.own, self._children)
        except AudioError as error:
            if not self._children.closed:
                self._warn_once(f"{file} is skipped ({error}): run `emberbox doctor`.")
            return None
        most = LONGEST_AMBIENCE if request.role == "loop" else LONGEST_SECONDS
        if seconds_of(pcm) > most - 1:  # Joining a loop's ends takes a little off.
            self._warn_once(f"{file} is played for only {most // 60} minutes: shorten it.")
        if request.role == "loop":
            return Clip(pcm, levels)
        pcm = trimmed(pcm) if request.role == "voice" else scaled(pcm, EFFECT_PEAK / peak(pcm))
        return _finish(request, pcm)

    def _shipped_clip(self, request: ClipRequest) -> Pcm | None:
        if not request.clip:
            return None
        try:
            return read_opus(clip_path(request.clip))
        except AudioError as error:
            self._warn_once(
                f"The clip {request.clip!r} is skipped ({error}): install Emberbox again."
            )
            return None


def silent_clip(request: ClipRequest) -> Clip:
    """Has no samples, but lasts as long as the sentence would, so the game keeps its pace."""
    clip = Clip(b"")
    if request.sentence:
        clip.seconds = time_to_say(request.sentence) / request.speed
    return clip


def _finish(request: ClipRequest, pcm: Pcm) -> Clip:
    pcm = hurried(pcm, request.speed)
    return Clip(at_voice_level(pcm, VOICE_LEEWAY) if request.role == "voice" else pcm)


class LoadPriority(IntEnum):
    """How soon a clip will be played. NOW and NEXT load it; the others only render it to disk."""

    NOW = 0
    NEXT = 1
    SOON = 2
    TONIGHT = 3


class Loader(Protocol):
    """Gets clips into memory for the mix."""

    def get(self, request: ClipRequest) -> Clip | None:
        """The clip, or None while it is loading. The main loop is woken when it is ready."""

    def prepare(self, request: ClipRequest, priority: LoadPriority) -> None: ...

    def close(self) -> None: ...


class RecentClips(LRUCache[ClipRequest, Clip]):
    """A cache of the clips used last, up to a total length in seconds."""

    def put(self, request: ClipRequest, clip: Clip) -> None:
        # An empty clip means that loading failed, and should be tried again next time.
        if clip.pcm and clip.seconds <= self.maxsize:
            self[request] = clip

    @staticmethod
    def getsizeof(value: Clip) -> float:
        return value.seconds


class InstantLoader:
    """Loads each clip when it is asked for, blocking. It is for simulated time."""

    def __init__(self, source: ClipSource) -> None:
        self._source = source
        self._recent = RecentClips(1000)

    def get(self, request: ClipRequest) -> Clip:
        clip = self._recent.get(request) or self._source.make(request)
        self._recent.put(request, clip)
        return clip

    def prepare(self, request: ClipRequest, priority: LoadPriority) -> None:
        """Does nothing: loading takes no simulated time, so there is no need to start early."""

    def close(self) -> None:
        self._source.close()


class ThreadedLoader:
    """Loads clips in the background, on three threads that each have a queue (a "lane").

    The "quick" lane reads small files, so that they never wait behind the large ones in "beds",
    or behind the child processes in "slow".
    """

    UNCLAIMED = 12

    def __init__(self, source: ClipSource, wake: Callable[[], None]) -> None:
        self._source = source
        self._wake = wake
        self._kept: dict[ClipRequest, Clip | None] = {}
        self._recent = RecentClips(20)
        # Clips that `get` is waiting for. The cache might evict them before they are collected.
        self._unclaimed: dict[ClipRequest, Clip] = {}
        self._priorities: dict[ClipRequest, LoadPriority] = {}
        self._lanes: dict[str, dict[ClipRequest, None]] = {"quick": {}, "beds": {}, "slow": {}}
        self._changed = threading.Condition()
        self._closed = False
        for lane in self._lanes:
            threading.Thread(target=self._work, args=(lane,), name=lane, daemon=True).start()

    def keep(self, request: ClipRequest, at_once: bool) -> None:
        """Keeps a small sound in memory permanently, so that it starts without delay."""
        self._kept[request] = self._source.make(request) if at_once else None
        self.prepare(request, LoadPriority.NEXT)

    def get(self, request: ClipRequest) -> Clip | None:
        with self._changed:
            if clip := self._kept.get(request) or self._recent.get(request):
                return clip
            clip = self._unclaimed.pop(request, None)
            if clip is None:
                self.prepare(request, LoadPriority.NOW)
            elif request.role != "loop":  # Loops are large, and the bed holds them while it plays.
                self._recent.put(request, clip)
            return clip

    def prepare(self, request: ClipRequest, priority: LoadPriority) -> None:
        with self._changed:
            if self._kept.get(request) or request in self._unclaimed or self._recent.get(request):
                return
            before = self._priorities.get(request)
            if before is None:
                of_a_bed = request.role in ("loop", "event")
                lane = "beds" if of_a_bed else "quick" if priority <= LoadPriority.NEXT else "slow"
                self._lanes[lane][request] = None
            elif before > LoadPriority.NEXT >= priority and request in self._lanes["slow"]:
                self._lanes["quick"][request] = self._lanes["slow"].pop(request)
            self._priorities[request] = priority if before is None else min(priority, before)
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self._source.close()

    def _work(self, lane: str) -> None:
        while self._do_next(lane):
            pass

    def _do_next(self, lane: str) -> bool:
        """Waits for the lane's most urgent request and serves it. Returns False once closed."""
        waiting = self._lanes[lane]
        with self._changed:
            self._changed.wait_for(lambda: waiting or self._closed)
            if self._closed:
                return False
            request = min(waiting, key=self._priorities.__getitem__)
            del waiting[request]
            priority = self._priorities[request]
        clip = self._make(lane, request, priority)
        with self._changed:
            latest = self._priorities.pop(request)
            if clip:
                self._store(request, clip, latest)
            elif latest <= LoadPriority.NEXT:
                # Either it needs a child process, or it became urgent while being rendered.
                self._priorities[request] = latest
                self._lanes["slow" if lane == "quick" else "quick"][request] = None
                self._changed.notify_all()
            awaited = clip and latest == LoadPriority.NOW and not self._closed
        if awaited:
            self._wake()
        return True

    def _make(self, lane: str, request: ClipRequest, priority: LoadPriority) -> Clip | None:
        try:
            if priority > LoadPriority.NEXT:
                self._source.store(request)
                return None
            make = self._source.make_quickly if lane == "quick" else self._source.make
            return make(request)
        except Exception:
            # If this thread died, the game would wait for ever.
            log.exception("A sound could not be loaded.")
            return silent_clip(request)

    def _store(self, request: ClipRequest, clip: Clip, priority: LoadPriority) -> None:
        if request in self._kept:
            self._kept[request] = clip
        elif priority == LoadPriority.NOW:
            self._unclaimed[request] = clip
            if len(self._unclaimed) > self.UNCLAIMED:
                del self._unclaimed[next(iter(self._unclaimed))]
        else:
            self._recent.put(request, clip)
