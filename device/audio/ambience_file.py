"""A child process that makes someone's ambience into a file of raw samples, ready to loop.

Ten minutes are 58 MB, so it works on the disk, a piece at a time.
"""

import os
from itertools import accumulate
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from device.audio.children import AudioError, serve
from device.audio.decoder import may_be_padded, pieces
from device.audio.files import LONGEST_AMBIENCE
from device.audio.pcm import BED_RMS, EFFECT_PEAK, FULL_SCALE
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
            file.flush()
            samples = np.memmap(file, np.int16, "r+")
            _level(samples)
            length = _close_the_gap(samples) if may_be_padded(source) else len(samples)
            samples.flush()
            del samples  # Windows cannot shorten a file that is mapped.
            file.truncate(2 * length)
            os.fsync(file.fileno())
    except OSError as error:
        raise AudioError(error.strerror) from None
    return b""


def _measured(samples: Samples) -> NDArray[np.float64]:
    """Two rows: the level of each block, and its peak."""
    found = []
    for start in range(0, len(samples), PIECE):
        piece = samples[start : start + PIECE].astype(float)
        blocks = np.pad(piece, (0, -len(piece) % BLOCK)).reshape(-1, BLOCK)
        found.append([np.sqrt((blocks**2).mean(axis=1)), np.abs(blocks).max(axis=1)])
    return np.concatenate(found, axis=1)


def _level(samples: Samples) -> None:
    """Sets the level by the usual sound. Thunder is turned down as it comes, and a click is cut."""
    levels, peaks = _measured(samples) / FULL_SCALE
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
    for start in range(0, len(samples), PIECE):
        piece = samples[start : start + PIECE]
        each = np.repeat(gains[start // BLOCK : (start + PIECE) // BLOCK], BLOCK)[: len(piece)]
        piece[:] = np.clip(piece * each, -ceiling, ceiling).round()


def _usual_sound(levels: NDArray[np.float64], peaks: NDArray[np.float64]) -> tuple[float, float]:
    """The level and the peak, leaving out the one loudest bang and then the loudest blocks."""
    apart = abs(np.arange(len(levels)) - levels.argmax()) > min(LONGEST_BANG, len(levels) // 4)
    if levels[apart].max(initial=0) > levels.max() / 1000:  # Else the bang is all that there is.
        levels, peaks = levels[apart], peaks[apart]
    outliers = min(max(len(levels) // 100, FEWEST_OUTLIERS), int(np.count_nonzero(levels)) // 2)
    high_level, high_peak = (np.sort(row)[-1 - outliers] for row in (levels, peaks))
    return np.sqrt(np.mean(np.minimum(levels, high_level) ** 2)), high_peak


def _close_the_gap(samples: Samples) -> int:
    """Cuts an encoder's padding from both ends, and joins them. Returns the new length."""
    start, end = _padding(samples[:RATE]), len(samples) - _padding(samples[::-1][:RATE])
    if end - start == len(samples) or end - start < 2 * CROSS_FADE:
        return len(samples)
    turn = np.linspace(0, np.pi / 2, CROSS_FADE)
    tail = samples[end - CROSS_FADE : end]
    tail[:] = tail * np.cos(turn) + samples[start : start + CROSS_FADE] * np.sin(turn)
    kept = samples[start + CROSS_FADE : end]
    for at in range(0, len(kept), PIECE):
        piece = kept[at : at + PIECE]
        samples[at : at + len(piece)] = piece
    return len(kept)


def _padding(samples: Samples) -> int:
    """How many samples at the start are too quiet to belong. A longer quiet is taken as meant."""
    levels = _measured(samples)[0]
    quiet = int(np.argmax(levels >= np.median(levels) / 2))
    return (quiet + 1) * BLOCK if 0 < quiet <= LONGEST_PADDING else 0


if __name__ == "__main__":
    serve(write)
