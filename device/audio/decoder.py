"""A child process that turns anyone's sound file into the mixer's samples.

PyAV takes 24 MB and a tenth of a second to load, so the box's own process never imports it.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, groupby
from pathlib import Path

import av

from device.audio.children import AudioError, serve
from device.audio.pcm import WIDTH, audioop, rms, size_of
from sounds.kinds import RATE

LONGEST_SECONDS = 120
# A playlist under a sound's name must not make FFmpeg open other files or addresses.
ONLY_THIS_FILE = {"protocol_whitelist": "none"}


def decode(path: str) -> bytes:
    """Returns the file's first LONGEST_SECONDS as mono samples, without reading the rest."""
    stereo, most = bytearray(), 2 * size_of(LONGEST_SECONDS)
    try:
        for frame in _resampled(_frames(Path(path))):
            stereo += memoryview(frame.planes[0])[: frame.samples * 2 * WIDTH]
            if len(stereo) >= most:
                break
    except av.FFmpegError:
        raise AudioError(_why_unreadable(Path(path))) from None
    except OSError as error:
        raise AudioError(error.strerror) from None
    if not stereo:
        raise AudioError("it holds no sound that can be read")
    del stereo[most:]
    return _mono(stereo)


def _why_unreadable(path: Path) -> str:
    with path.open("rb") as file:
        if file.read(3) == b"ID3":
            return "what follows its ID3 tag is damaged, or is of a format that cannot have one"
    return "it is damaged, or is not a sound file"


def _frames(path: Path) -> Iterator[av.AudioFrame]:
    with (
        path.open("rb") as file,
        av.open(file, "r", container_options=ONLY_THIS_FILE, metadata_errors="ignore") as container,
    ):
        if not container.streams.audio:
            raise AudioError("it has no sound track")
        for packet in container.demux(container.streams.audio[0]):
            # As in any player, one bad frame or a cut-off end does not lose the rest.
            with suppress(av.InvalidDataError):
                yield from packet.decode()


def _resampled(frames: Iterator[av.AudioFrame]) -> Iterator[av.AudioFrame]:
    """Uses a new resampler whenever the format changes, as it can in files joined end to end."""
    for _, alike in groupby(frames, lambda f: (f.rate, f.layout.name, f.format.name)):
        resampler = av.AudioResampler("s16", "stereo", RATE)
        for frame in chain(alike, [None]):
            yield from resampler.resample(frame)


def _mono(stereo: bytearray) -> bytes:
    """Averages the channels, or takes the left alone if they would cancel each other out."""
    both: bytes = audioop.tomono(stereo, WIDTH, 0.5, 0.5)
    return both if rms(both) >= rms(stereo) / 3 else audioop.tomono(stereo, WIDTH, 1, 0)


if __name__ == "__main__":
    serve(decode)
