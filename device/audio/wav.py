"""Writes the mix to a WAV file, on simulated time."""

import wave
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import inf
from pathlib import Path
from typing import get_args

from device.audio.loader import ClipSource, InstantLoader
from device.audio.mix import Mix
from device.audio.pcm import WIDTH, Pcm, added, scaled, size_of
from device.audio.speaker import Stem, Track
from device.errors import UserError
from device.settings.values import SoundSettings
from engine.cues import Audible
from engine.events import PlaybackFinished, SpeakerChanged
from sounds.kinds import RATE

TAIL_SECONDS = 1.0
LARGEST_WAV = 2**32 - 2**20


@dataclass
class WavTrack(Track):
    """A clip that is being mixed into the file, and how far it has got."""

    pcm: memoryview
    gain: float
    position: int
    loops: bool

    def set_gain(self, gain: float) -> None:
        self.gain = gain

    def stop(self) -> None:
        self.position = len(self.pcm)

    def take(self, size: int) -> bytes:
        if self.position + size < len(self.pcm):  # The usual case, which needs no copy.
            self.position += size
            return scaled(self.pcm[self.position - size : self.position], self.gain)
        taken = bytearray()
        while len(taken) < size and self.position < len(self.pcm):
            piece = self.pcm[self.position : self.position + size - len(taken)]
            taken += piece
            self.position += len(piece)
            if self.loops:
                self.position %= len(self.pcm)
        return scaled(taken, self.gain).ljust(size, b"\0")


class WavOutput:
    """An `Output` that adds up the tracks of the chosen `stems` and writes them to a file."""

    deadline = inf

    def __init__(self, path: Path, stems: Collection[Stem]) -> None:
        self._path = path
        with _writing(path):
            self._file = path.open("wb")
        self._wav = wave.Wave_write(self._file)
        self._wav.setparams((1, WIDTH, RATE, 0, "NONE", ""))
        self._stems = stems
        self._tracks: list[WavTrack] = []
        self._written = 0

    def is_working(self, now: float) -> bool:
        return True

    def play(self, stem: Stem, pcm: Pcm, gain: float, loops: bool = False) -> WavTrack:
        track = WavTrack(memoryview(pcm), gain, 0, loops)
        if stem in self._stems:
            self._tracks.append(track)
        return track

    def write_until(self, seconds: float) -> None:
        if size_of(seconds) > LARGEST_WAV:
            raise UserError(f"{self._path} would pass a WAV file's 12 hours: record fewer games.")
        while (size := min(size_of(seconds) - self._written, size_of(1))) > 0:
            self._tracks = [track for track in self._tracks if track.position < len(track.pcm)]
            block = bytes(size)
            for track in self._tracks:
                block = added(block, track.take(size))
            with _writing(self._path):
                self._wav.writeframesraw(block)
            self._written += size

    def close(self) -> None:
        with _writing(self._path), self._file:
            self._wav.close()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        remedy = "choose another place for it"
        raise UserError(f"Cannot write {path} ({error.strerror}): {remedy}.") from None


class WavSpeaker:
    """A `Speaker` that records to a WAV file, which starts at the first `now`.

    The same cues always make the same mix, so its `stems` can be recorded one at a time.
    """

    def __init__(
        self,
        path: Path,
        settings: SoundSettings,
        cache: Path,
        stems: Collection[Stem] = get_args(Stem),
    ) -> None:
        source = ClipSource(settings, cache)
        self._output = WavOutput(path, stems)
        self._mix = Mix(self._output, source, InstantLoader(source), seed=1)
        self._events: list[PlaybackFinished | SpeakerChanged] = []
        self._start: float | None = None
        self._now = 0.0

    @property
    def deadline(self) -> float:
        """Only the end of a line needs a poll: `_catch_up` replays the bed's changes later."""
        return self._now if self._events else self._mix.line_deadline

    @property
    def loud_until(self) -> float:
        return self._mix.loud_until

    def perform(self, now: float, cue: Audible) -> None:
        self._catch_up(now)
        self._mix.perform(now, cue)

    def poll(self, now: float) -> list[PlaybackFinished | SpeakerChanged]:
        self._catch_up(now)
        events, self._events = self._events + self._mix.poll(now), []
        return events

    def use_sounds(self, folder: Path | None) -> None:
        self._mix.use_sounds(folder)

    def close(self) -> None:
        try:
            self._catch_up(self._now + TAIL_SECONDS)
        finally:
            self._mix.close()

    def _catch_up(self, now: float) -> None:
        if self._start is None:
            self._start = now
        while (due := self._mix.deadline) < now:
            self._output.write_until(due - self._start)
            self._events += self._mix.poll(due)
        self._output.write_until(now - self._start)
        self._now = now
