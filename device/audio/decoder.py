"""A child process that turns anyone's sound file into the mixer's samples.

PyAV takes 24 MB and a tenth of a second to load, so the box's own process never imports it.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, groupby
from pathlib import Path

import av
from av.container import InputContainer

from device.audio.children import AudioError, serve
from device.audio.files import LONGEST_SECONDS
from device.audio.pcm import WIDTH, audioop, rms, size_of
from sounds.kinds import RATE

PIECE_SECONDS = 10
# A playlist under a sound's name must not make FFmpeg open other files or addresses.
ONLY_THIS_FILE = {"protocol_whitelist": "none"}


def decode(path: str) -> bytes:
    return b"".join(pieces(path, LONGEST_SECONDS))


def pieces(path: str, seconds: float) -> Iterator[bytes]:
    """Yields the file's first `seconds` as mono samples, without reading the rest."""
    stereo, left = bytearray(), 2 * size_of(seconds)
    for frame in _resampled(_frames(Path(path))):
        if len(stereo) >= 2 * size_of(PIECE_SECONDS):
            yield _mono(stereo)
            stereo.clear()
        part = memoryview(frame.planes[0])[: min(frame.samples * 2 * WIDTH, left)]
        stereo += part
        if not (left := left - len(part)):
            break
    if not stereo:
        raise AudioError("it holds no sound that can be read")
    yield _mono(stereo)


def may_be_padded(path: str) -> bool:
    """Most lossy encoders add some silence at each end."""
    with _sound_track(Path(path)) as (_, track):
        return track.codec.lossy and track.codec.name != "vorbis"


def length(path: str) -> bytes:
    """The file's seconds, as its header gives them."""
    with _sound_track(Path(path)) as (container, _):
        return str((container.duration or 0) / av.time_base).encode()


@contextmanager
def _sound_track(path: Path) -> Iterator[tuple[InputContainer, av.AudioStream]]:
    try:
        with (
            path.open("rb") as file,
            av.open(file, "r", container_options=ONLY_THIS_FILE, metadata_errors="ignore") as whole,
        ):
            if not whole.streams.audio:
                raise AudioError("it has no sound track")
            yield whole, whole.streams.audio[0]
    except av.FFmpegError:
        raise AudioError(_why_unreadable(path)) from None
    except OSError as error:
        raise AudioError(error.strerror) from None


def _why_unreadable(path: Path) -> str:
    with path.open("rb") as file:
        if file.read(3) == b"ID3":
            return "what follows its ID3 tag is damaged, or is of a format that cannot have one"
    return "it is damaged, or is not a sound file"


def _frames(path: Path) -> Iterator[av.AudioFrame]:
    with _sound_track(path) as (container, track):
        for packet in container.demux(track):
            # As in any player, one bad frame or a cut-off end does not lose the rest.
            with suppress(av.InvalidDataError):
                yield from packet.decode()


def _resampled(frames: Iterator[av.AudioFrame]) -> Iterator[av.AudioFrame]:
    """Uses a new resampler whenever the format changes, as it can in files joined end to end."""
    for _, alike in groupby(frames, lambda f: (f.rate, f.layout.name, f.format.name)):
        resampler = av.AudioResampler("s16", "stereo", RATE)
        for frame in chain(alike, [None]):
            try:
                yield from resampler.resample(frame)
            except av.FFmpegError:
                raise AudioError("it is damaged, or is not a sound file") from None


def _mono(stereo: bytearray) -> bytes:
    """Averages the channels, or takes the left alone if they would cancel each other out."""
    both: bytes = audioop.tomono(stereo, WIDTH, 0.5, 0.5)
    return both if rms(both) >= rms(stereo) / 3 else audioop.tomono(stereo, WIDTH, 1, 0)


if __name__ == "__main__":
    serve(lambda task, path: {"decode": decode, "length": length}[task](path))
