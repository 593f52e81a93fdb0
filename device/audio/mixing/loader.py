"""Gets clips into memory: at once on simulated time, else on threads of its own."""

import ctypes
import logging
import sys
import threading
from collections.abc import Callable
from enum import IntEnum
from typing import Protocol

from cachetools import LRUCache

from device.audio.mixing.sources import ClipRequest, Sources, simulator
from device.audio.pcm import Clip, Unplayable

log = logging.getLogger(__name__)

M_MMAP_THRESHOLD, LARGE_BYTES = -3, 64 * 1024


class Need(IntEnum):
    NOW = 0
    NEXT = 1  # Load it, after what is needed now.
    SOON = 2  # Only have it rendered.
    TONIGHT = 3


class Loader(Protocol):
    def get(self, want: ClipRequest) -> Clip | None:
        """The clip if it is ready. If not, ask again after the next wake."""

    def prepare(self, want: ClipRequest, need: Need) -> None: ...

    def close(self) -> None: ...


class Recent(LRUCache[ClipRequest, Clip]):
    """The clips used last, up to a total length in seconds."""

    def put(self, want: ClipRequest, clip: Clip) -> None:
        # An empty clip stands for a failure, which is not worth remembering.
        if clip.pcm and clip.seconds <= self.maxsize:
            self[want] = clip

    @staticmethod
    def getsizeof(value: Clip) -> float:
        return value.seconds


class InstantLoader:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._recent = Recent(1000)

    def get(self, want: ClipRequest) -> Clip:
        clip = self._recent.get(want) or self._sources.make(want)
        self._recent.put(want, clip)
        return clip

    def prepare(self, want: ClipRequest, need: Need) -> None:
        """Simulated time stands still for a load, so nothing is gained by starting early."""

    def close(self) -> None:
        self._sources.close()


class ThreadedLoader:
    """Three lanes, so that a stored sentence never waits for a bed or for a child process."""

    UNCLAIMED = 12

    def __init__(self, sources: Sources, wake: Callable[[], None]) -> None:
        _hand_back_large_blocks()
        self._sources = sources
        self._wake = wake
        self._kept: dict[ClipRequest, Clip | None] = {}
        self._recent = Recent(20)
        # What was asked for waits here whatever its size, so that it cannot be lost unheard.
        self._unclaimed: dict[ClipRequest, Clip] = {}
        self._needs: dict[ClipRequest, Need] = {}
        self._lanes: dict[str, dict[ClipRequest, None]] = {"quick": {}, "beds": {}, "slow": {}}
        self._changed = threading.Condition()
        self._closed = False
        for lane in self._lanes:
            threading.Thread(target=self._work, args=(lane,), name=lane, daemon=True).start()

    def keep(self, want: ClipRequest, at_once: bool) -> None:
        """Holds a small sound in memory for good."""
        self._kept[want] = self._sources.make(want) if at_once else None
        self.prepare(want, Need.NEXT)

    def get(self, want: ClipRequest) -> Clip | None:
        with self._changed:
            if clip := self._kept.get(want) or self._recent.get(want):
                return clip
            clip = self._unclaimed.pop(want, None)
            if clip is None:
                self.prepare(want, Need.NOW)
            elif want.role != "loop":  # Loops are large, and the bed holds them while it plays.
                self._recent.put(want, clip)
            return clip

    def prepare(self, want: ClipRequest, need: Need) -> None:
        with self._changed:
            if self._kept.get(want) or want in self._unclaimed or self._recent.get(want):
                return
            if want not in self._needs:
                of_a_bed = want.role in ("loop", "event")
                lane = "beds" if of_a_bed else "quick" if need <= Need.NEXT else "slow"
                self._lanes[lane][want] = None
            elif self._needs[want] > Need.NEXT >= need and want in self._lanes["slow"]:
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
            elif latest <= Need.NEXT:
                self._needs[want] = latest
                self._lanes["slow" if lane == "quick" else "quick"][want] = None
                self._changed.notify_all()
            awaited = clip and latest == Need.NOW and not self._closed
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

    def _make(self, lane: str, want: ClipRequest, need: Need) -> Clip | None:
        try:
            if need > Need.NEXT:
                self._sources.store(want)
                return None
            return self._sources.make_quickly(want) if lane == "quick" else self._sources.make(want)
        except Exception:
            # If this thread died, the game would wait for ever.
            log.exception("A sound could not be loaded.")
            return simulator(want)

    def _shelve(self, want: ClipRequest, clip: Clip, need: Need) -> None:
        if want in self._kept:
            self._kept[want] = clip
        elif need == Need.NOW:
            self._unclaimed[want] = clip
            if len(self._unclaimed) > self.UNCLAIMED:
                del self._unclaimed[next(iter(self._unclaimed))]
        else:
            self._recent.put(want, clip)


def _hand_back_large_blocks() -> None:
    """Once glibc has seen a large block freed, it keeps the room of old clips for itself."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(M_MMAP_THRESHOLD, LARGE_BYTES)
