"""The sound card, through pygame's mixer. It may be missing at first, and may come and go."""

import logging
import os
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import cycle
from math import inf
from pathlib import Path

from device.audio.pcm import Pcm, blocks, seconds_of
from device.audio.speaker import Stem
from device.drivers.polling import next_beat
from device.drivers.sdl import environment, pygame, start_events
from device.drivers.system.pi import is_slow
from device.storage.fault_log import SafeToLog
from sounds.kinds import RATE

log = logging.getLogger(__name__)

BUFFER_FRAMES = 512
# The mixing thread needs the GIL whenever a sound ends, and on a slow Pi waits longer for it.
SLOW_BUFFER_FRAMES = 2048
CHANNELS = 64
PIECE_SECONDS = 5.0
# The device is checked this often if the loop is awake anyway, and else at each IDLE_CHECK.
CHECK_SECONDS, IDLE_CHECK = 0.25, 1.0
RETRY_SECONDS = 2.0

CARDS = Path("/proc/asound")
LOOK_EVERY = 1.0
# Underruns are logged at these counts as well as on closing, since the plug may be pulled first.
MILESTONES = (1, 10, 100, 1000)


class UnderrunCounter:
    """Logs how often the open sound card ran out of samples, which is heard as a click or a gap.

    SDL recovers silently, but it restarts the stream, and Linux shows when a stream last started.
    Several underruns between two looks count as one. None is seen behind a sound server.
    """

    def __init__(self) -> None:
        self.count = 0
        streams = CARDS.glob("card*/pcm*p/sub*/status")
        ours = (file for file in streams if _read(file).get("owner_pid") == str(os.getpid()))
        self._file = next(ours, None)
        self._started: str | None = None
        self._due = 0.0

    def look(self, now: float) -> None:
        if self._file is None or now < self._due:
            return
        self._due = now + LOOK_EVERY
        status = _read(self._file)
        if status.get("state") != "RUNNING":
            return
        before, self._started = self._started, status["trigger_time"]
        if before not in (None, self._started):
            self.count += 1
            if self.count in MILESTONES:
                self._report()

    def close(self) -> None:
        if self.count and self.count not in MILESTONES:
            self._report()

    def _report(self) -> None:
        log.warning(
            "the sound broke up (underruns so far: %s): stop other programs, and check the power",
            SafeToLog(self.count),
        )


def _read(file: Path) -> dict[str, str]:
    with suppress(OSError):
        rows = (line.partition(":") for line in file.read_text().splitlines())
        return {name.strip(): value.strip() for name, _, value in rows}
    return {}


class MixerTrack:
    """A sound on one of pygame's channels. `channel` is None once it has been given up."""

    def __init__(
        self, channel: pygame.mixer.Channel | None, sound: pygame.mixer.Sound | None, gain: float
    ) -> None:
        self.channel = channel
        # SDL_mixer reads a sound once more after reporting its end. If pygame held the only
        # reference, it would have freed the sound by then, which can crash the process.
        self._sound = sound
        self._gain = gain

    def set_gain(self, gain: float) -> None:
        if self.channel and gain != self._gain:
            self.channel.set_volume(gain)
        self._gain = gain

    def top_up(self) -> None:
        """Only a long loop needs it."""

    def stop(self) -> None:
        if self.channel:
            self.channel.stop()
        self.channel = self._sound = None


class LongLoop(MixerTrack):
    """pygame copies each sound, so a long loop is queued a piece at a time, which leaves no gap."""

    def __init__(self, channel: pygame.mixer.Channel, pcm: Pcm, gain: float) -> None:
        super().__init__(channel, None, gain)
        self._pieces: Iterator[Pcm] = cycle(_even_pieces(pcm))
        self._sounds: deque[pygame.mixer.Sound] = deque(maxlen=3)
        self.top_up()

    def top_up(self) -> None:
        while self.channel and not self.channel.get_queue():
            self._sounds.append(pygame.mixer.Sound(buffer=next(self._pieces)))
            self.channel.queue(self._sounds[-1])

    def stop(self) -> None:
        if self.channel:
            self.channel.set_volume(0)
            self.channel.stop()  # This only starts the piece that was queued.
        super().stop()
        self._pieces = iter(())


class MixerOutput:
    """Plays on the sound card, and reopens it if it is unplugged. `fault` says what is wrong."""

    def __init__(self, device: str | None) -> None:
        start_events()
        self._device = device
        self._tracks: dict[int, MixerTrack] = {}
        self._due = -inf
        self._told = False
        self._underruns: UnderrunCounter | None = None
        self.fault = self._open()

    @property
    def deadline(self) -> float:
        due = max(self._due, 0.0)
        return due if self.fault else next_beat(due, IDLE_CHECK)

    def is_working(self, now: float) -> bool:
        if now >= self._due:
            if self.fault is None and self._has_vanished():
                self.close()
                self.fault = "The speaker has gone: plug it in again."
            elif self.fault and self._told:
                self.fault = self._open()
            self._top_up()
            if self._underruns:
                self._underruns.look(now)
            if bool(self.fault) != self._told:
                log.warning(self.fault or "The speaker is working.")
                self._told = bool(self.fault)
            self._due = now + (RETRY_SECONDS if self.fault else CHECK_SECONDS)
        return self.fault is None

    def play(self, stem: Stem, pcm: Pcm, gain: float, loops: bool = False) -> MixerTrack:
        self._top_up()  # After a long stall, a loop's channel would look free.
        free = (n for n in range(CHANNELS) if not pygame.mixer.Channel(n).get_busy())
        number = next(free, None) if pcm and self.fault is None else None
        if number is None:
            return MixerTrack(None, None, gain)
        if number in self._tracks:
            self._tracks[number].channel = None
        channel = pygame.mixer.Channel(number)
        channel.set_volume(gain)
        if loops and seconds_of(pcm) >= 2 * PIECE_SECONDS:
            self._tracks[number] = LongLoop(channel, pcm, gain)
        else:
            sound = pygame.mixer.Sound(buffer=pcm)
            channel.play(sound, loops=-1 if loops else 0)
            self._tracks[number] = MixerTrack(channel, sound, gain)
        return self._tracks[number]

    def close(self) -> None:
        while self._tracks:
            self._tracks.popitem()[1].stop()
        pygame.mixer.quit()
        if self._underruns:
            self._underruns.close()
        self._underruns = None

    def _top_up(self) -> None:
        for track in self._tracks.values():
            track.top_up()

    def _open(self) -> str | None:
        """Opens the sound device. Returns a message for the user if that fails."""
        start_events()
        try:
            with _no_stderr():
                _start_mixer(self._device)
        except pygame.error as error:
            what = f"The sound device {self._device!r}" if self._device else "The sound device"
            return (
                f"{what} cannot be opened ({error}): plug in a speaker,"
                " or name one from `aplay -L` in the settings."
            )
        pygame.mixer.set_num_channels(CHANNELS)
        self._underruns = UnderrunCounter()
        self._has_vanished()  # Discards removal events that concern an earlier device.
        return None

    def _has_vanished(self) -> bool:
        if not pygame.display.get_init():  # The window may have closed the queue.
            start_events()
        events = pygame.event.get((pygame.AUDIODEVICEADDED, pygame.AUDIODEVICEREMOVED))
        # SDL reports every card that is removed, but `which` is 0 unless it is the open one.
        gone = (event for event in events if event.type == pygame.AUDIODEVICEREMOVED)
        return any(event.which and not event.iscapture for event in gone)


def _even_pieces(pcm: Pcm) -> list[memoryview]:
    """A short last piece could run out before the next was queued."""
    count = seconds_of(pcm) // PIECE_SECONDS
    return blocks(pcm, seconds_of(pcm) / count + 1 / RATE)


def _start_mixer(device: str | None) -> None:
    frames = SLOW_BUFFER_FRAMES if is_slow() else BUFFER_FRAMES
    if device and os.environ.get("SDL_AUDIODRIVER", "alsa") == "alsa":
        # SDL lists cards by description. It takes ALSA's own names only from this variable.
        with suppress(pygame.error), environment(SDL_AUDIODRIVER="alsa", AUDIODEV=device):
            pygame.mixer.init(RATE, -16, 1, frames, allowedchanges=0)
            return
    pygame.mixer.init(RATE, -16, 1, frames, devicename=device, allowedchanges=0)


@contextmanager
def _no_stderr() -> Iterator[None]:
    """Silences stderr, where ALSA prints a screenful each time that it finds no card."""
    saved, null = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(null, 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
        os.close(null)
