"""The narrator's timing: how long sentences and pauses last, in seconds at normal speed."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from device.audio.pcm import from_db
from engine.cues import Sentence

AFTER_LINE = 0.3

# Seconds for each clip and for each word in it, fitted to the lengths of the narrator's files.
_CLIP = {"plain": 0.35, "hushed": 0.3}
_WORD = {"plain": 0.225, "hushed": 0.25}
_PAUSE = {"plain": 0.45, "hushed": 0.7}
_GAIN = {"plain": 1.0, "hushed": from_db(-3)}
# The pause between two clips of one sentence, when the first ends in punctuation.
_AT_A_COMMA = 0.12


class PacedClip(NamedTuple):
    """A clip to speak, with its gain and the pause that follows it."""

    sentence: Sentence
    pause: float
    gain: float


def time_to_say(sentence: Sentence) -> float:
    """Estimates the sentence's length in seconds, for when there is no sound to measure."""
    words = sentence.spoken.count(" ") + 1
    return _CLIP[sentence.manner] * len(sentence.clips) + _WORD[sentence.manner] * words


def pause_after(sentence: Sentence) -> float:
    """The pause before the next sentence of the same line."""
    return _PAUSE[sentence.manner] if sentence.pause is None else sentence.pause


def clips_of(
    sentences: Sequence[Sentence], is_recorded: Callable[[Sentence], bool]
) -> Iterator[PacedClip]:
    """A line's clips in order. A sentence that somebody has recorded whole stays whole."""
    for number, sentence in enumerate(sentences, 1):
        *first, last = (sentence,) if is_recorded(sentence) else sentence.clips
        gain = _GAIN[sentence.manner]
        for clip in first:
            yield PacedClip(clip, 0.0 if clip.text[-1].isalnum() else _AT_A_COMMA, gain)
        pause = AFTER_LINE if number == len(sentences) else pause_after(sentence)
        yield PacedClip(last, pause, gain)
