"""A child process that makes someone's ambience into a file of raw samples, ready to loop.

Ten minutes are 58 MB, so it works on the disk, a piece at a time.
"""

import os
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path
from typing import BinaryIO, TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from device.audio.children import AudioError, serve
from device.audio.decoder import may_be_padded, pieces
from device.audio.files import LEVELS, LONGEST_AMBIENCE
from device.audio.pcm import BED_RMS, EFFECT_PEAK, FULL_SCALE, WIDTH, Clip
from sounds.kinds import RATE

Samples: TypeAlias = NDArray[np.int16]

BLOCK = RATE // 200
PIECE = 1000 * BLOCK
# The loudest hundredth of the blocks, and at least this many, do not count towards the level.
FEWEST_OUTLIERS = 6
LONGEST_BANG = 200  # blocks
LONGEST_PADDING = 60  # blocks
CROSS_FADE = 2 * BLOCK


def write(source: str, target: str) -> bytes:
    try:
        with Path(target).open("w+b") as file:
            file.writelines(pieces(source, LONGEST_AMBIENCE))
            length = file.tell() // WIDTH
            _level(file, length)
            if may_be_padded(source):
                length = _close_the_gap(file, length)
            clips = (Clip(piece.tobytes()) for _, piece in _read_pieces(file, 0, length))
            levels = np.max([(clip.loudness, clip.peaks[0]) for clip in clips], axis=0)
            file.seek(length * WIDTH)
            file.write(LEVELS.pack(*levels))
            file.truncate()
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise AudioError(error.strerror) from None
    return b""


def _read(file: BinaryIO, start: int, end: int) -> Samples:
    file.seek(start * WIDTH)
    return np.frombuffer(file.read((end - start) * WIDTH), np.int16)


def _read_pieces(file: BinaryIO, start: int, end: int) -> Iterator[tuple[int, Samples]]:
    for at in range(start, end, PIECE):
        yield at, _read(file, at, min(at + PIECE, end))


def _write(file: BinaryIO, start: int, samples: NDArray[np.number]) -> None:
    file.seek(start * WIDTH)
    file.write(samples.astype(np.int16).tobytes())


def _measured(parts: Iterable[Samples]) -> NDArray[np.float64]:
    """Two rows: the level of each block, and its peak."""
    found = []
    for piece in parts:
        blocks = np.pad(piece.astype(float), (0, -len(piece) % BLOCK)).reshape(-1, BLOCK)
        found.append([np.sqrt((blocks**2).mean(axis=1)), np.abs(blocks).max(axis=1)])
    return np.concatenate(found, axis=1)


def _level(file: BinaryIO, length: int) -> None:
    """Sets the level by the usual sound. Thunder is turned down as it comes, and a click is cut."""
    levels, peaks = _measured(piece for _, piece in _read_pieces(file, 0, length)) / FULL_SCALE
    if not peaks.any():
        raise AudioError("it is silent")
    usual, high_peak = _usual_sound(levels, peaks)
    gain = min(BED_RMS / usual, EFFECT_PEAK / high_peak)
    lasting = np.median(sliding_window_view(np.pad(peaks, 3), 7), axis=1).clip(high_peak)
    gains = np.minimum(gain, EFFECT_PEAK / lasting).tolist()
    # Each block's gain stays within 4% of its neighbours', since a larger step would click.
    for _ in ("forwards", "backwards"):
        gains = list(accumulate(gains, lambda last, own: min(own, last * 1.04)))[::-1]
    ceiling = FULL_SCALE * min(EFFECT_PEAK, 2 * gain * lasting.max())
    for start, piece in _read_pieces(file, 0, length):
        each = np.repeat(gains[start // BLOCK : (start + PIECE) // BLOCK], BLOCK)[: len(piece)]
        _write(file, start, np.clip(piece * each, -ceiling, ceiling).round())


def _usual_sound(levels: NDArray[np.float64], peaks: NDArray[np.float64]) -> tuple[float, float]:
    """The level and the peak, leaving out the one loudest bang and then the loudest blocks."""
    apart = abs(np.arange(len(levels)) - levels.argmax()) > min(LONGEST_BANG, len(levels) // 4)
    if levels[apart].max(initial=0) > levels.max() / 1000:  # Else the bang is all that there is.
        levels, peaks = levels[apart], peaks[apart]
    outliers = min(max(len(levels) // 100, FEWEST_OUTLIERS), int(np.count_nonzero(levels)) // 2)
    high_level, high_peak = (np.sort(row)[-1 - outliers] for row in (levels, peaks))
    return np.sqrt(np.mean(np.minimum(levels, high_level) ** 2)), high_peak


def _close_the_gap(file: BinaryIO, length: int) -> int:
    """Cuts an encoder's padding from both ends, and joins them. Returns the new length."""
    start = _padding(_read(file, 0, RATE))
    end = length - _padding(_read(file, max(length - RATE, 0), length)[::-1])
    if end - start == length or end - start < 2 * CROSS_FADE:
        return length
    turn = np.linspace(0, np.pi / 2, CROSS_FADE)
    first = start + CROSS_FADE
    head, tail = _read(file, start, first), _read(file, end - CROSS_FADE, end)
    _write(file, end - CROSS_FADE, tail * np.cos(turn) + head * np.sin(turn))
    for at, piece in _read_pieces(file, first, end):
        _write(file, at - first, piece)
    return end - first


def _padding(samples: Samples) -> int:
    """How many samples at the start are too quiet to belong. A longer quiet is taken as meant."""
    levels = _measured([samples])[0]
    quiet = int(np.argmax(levels >= np.median(levels) / 2))
    return (quiet + 1) * BLOCK if 0 < quiet <= LONGEST_PADDING else 0


if __name__ == "__main__":
    serve(write)
