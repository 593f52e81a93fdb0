"""Renders the narrator's voice with the Kokoro model, and masters each take into an Opus file.

The model takes 600 MB, so the box loads it only in a child process.
"""

import hashlib
import io
import logging
import re
import tempfile
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

import av
import numpy as np
from numpy.typing import NDArray

from device.audio.children import AudioError
from device.audio.pcm import FULL_SCALE, at_voice_level
from device.audio.voices.hub import from_hub
from device.files import write_atomically
from engine.cues import ENGLISH
from sounds.kinds import RATE
from sounds.narrator import voice_for

Samples: TypeAlias = NDArray[np.float64]

HUB = "onnx-community/Kokoro-82M-v1.0-ONNX"
MODEL = "onnx/model.onnx"
TAKE_RATE = 24_000
# At a lower speed, the model begins sentences with a stray vowel.
SPEED = {"plain": 1.0, "hushed": 0.9}
STRESS_MARK = "\u02c8"
# Given only a word or two, the model adds sounds: "six" comes out as "uh-six-uh". So fewer phonemes
# than this are said after a run-up, which is then cut off.
SHORT = 26
RUN_UP = "Now it is your turn..."
# Between these seconds of a take at full speed lies the pause after the run-up.
PAUSE_WITHIN = (1.25, 1.6)
# espeak puts these around a borrowed word, and the model would read them out.
LANGUAGE_SWITCH = re.compile(r"\((en|es|fr|hi|it|pt)[a-z-]*\)")


class Kokoro:
    """The Kokoro text-to-speech model, from `folder` or else downloaded once from the hub.

    Raw takes are cached in `takes`, if given, so that a change to the mastering needs no second
    render. With 0 `threads`, it uses every core.
    """

    def __init__(self, folder: Path | None, takes: Path | None = None, threads: int = 0) -> None:
        from kokoro_onnx.tokenizer import Tokenizer

        self._folder, self._takes, self._threads = folder, takes, threads
        self._tokenizer = Tokenizer()
        # It warns whenever words run together or a number becomes several, which does no harm.
        logging.getLogger("phonemizer").propagate = False

    def say(self, text: str, manner: str, language: str = ENGLISH) -> Samples:
        """Renders one take. English text that has a stress mark is read as phonemes."""
        espeak_language, voice = voice_for(language)
        style = f"voices/{voice}.bin"
        if language != ENGLISH:
            phonemes = self._tokenizer.phonemize(text, espeak_language)
            # With no pause before it, a first consonant is cut short: "jugador" becomes "cugador".
            return self._take(". " + LANGUAGE_SWITCH.sub("", phonemes), manner, style)
        phonemes = enunciated(text if STRESS_MARK in text else self._tokenizer.phonemize(text))
        if len(phonemes) >= SHORT:
            return self._take(phonemes, manner, style)
        take = self._take(f"{self._tokenizer.phonemize(RUN_UP)} {phonemes}", manner, style)
        return after_the_run_up(take, SPEED[manner])

    def _take(self, phonemes: str, manner: str, style: str) -> Samples:
        key = hashlib.blake2s(f"{HUB} {style} {SPEED[manner]} {phonemes}".encode(), digest_size=12)
        kept = self._takes and self._takes / f"{key.hexdigest()}.npy"
        if kept and kept.exists():
            take = np.load(kept)
        else:
            take = self._render(phonemes, SPEED[manner], self._find(style))
            if kept:
                _keep(take, kept)
        return np.asarray(take, np.float64)

    def _render(self, phonemes: str, speed: float, style: Path) -> NDArray[np.float16]:
        try:
            voice = np.fromfile(style, np.float32).reshape(510, 1, 256)
        except ValueError:
            raise AudioError(f"{style} is damaged: fetch it again") from None
        samples, _ = self._model.create(phonemes, voice, speed, is_phonemes=True, trim=False)
        return np.asarray(samples, np.float16)

    @cached_property
    def _model(self) -> Any:
        import kokoro_onnx
        import onnxruntime

        model = self._find(MODEL)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = self._threads
        try:
            session = onnxruntime.InferenceSession(str(model), options)
        except Exception:  # onnxruntime's errors share no narrower class.
            raise AudioError(f"{model} is damaged: fetch it again") from None
        with tempfile.TemporaryDirectory() as scratch:
            # kokoro-onnx wants an archive of voices, though each take is given its own.
            np.savez(voices := Path(scratch, "voices.npz"))
            kokoro = kokoro_onnx.Kokoro.from_session(session, str(voices))
            kokoro.voices.close()
        return kokoro

    def _find(self, file: str) -> Path:
        if self._folder:
            for path in (self._folder / file, self._folder / Path(file).name):
                if path.is_file():
                    return path
            raise AudioError(f"{self._folder} has no {file}: copy it there from {HUB}")
        return from_hub(HUB, file)


def enunciated(phonemes: str) -> str:
    """Puts the T back in words like "button", where the model swallows espeak's glottal stop."""
    return re.sub("\u0294\u02cc?n", "t\u0259n", phonemes)


def after_the_run_up(take: Samples, speed: float) -> Samples:
    """Cuts off the run-up at the quietest tenth of a second, as the model gives no word times."""
    first, last = (round(seconds / speed * TAKE_RATE) for seconds in PAUSE_WITHIN)
    tenth = TAKE_RATE // 10
    power = np.convolve(take[first:last] ** 2, np.ones(tenth), "valid")
    return take[first + int(power.argmin()) + tenth // 2 :]


def _keep(take: NDArray[np.float16], path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    data = io.BytesIO()
    np.save(data, take)
    write_atomically(path, data.getvalue())


BITS_A_SECOND = 34_000
# "lowdelay" keeps Opus off its telephone codec, which sounds less natural. A take ends at 12 kHz.
ENCODER = {"application": "lowdelay", "cutoff": "12000"}
# Hertz, and the gain there in dB. Rumble costs bits and headroom, and small speakers lack it.
# The hushed voice gets more bass and less treble, as if it were close to the ear.
TONE: dict[str, dict[int, float]] = {
    "plain": {30: -30, 80: 0},
    "hushed": {30: -30, 80: 0, 220: 2.5, 450: 2, 1000: 0, 3000: -2, 6000: -1},
}
# An S is turned down by half of what it stands above this, in dB from the sentence's level.
SIBILANT_THRESHOLD = -6.0
SIBILANT_BAND = {3500: -60.0, 5000: 0.0}
DEEPEST_CUT = 6.0


def mastered(take: Samples, manner: str, artist: str) -> bytes:
    """An Opus file at the voice's level. The same take always gives the same bytes."""
    samples = de_essed(_equalised(np.pad(take, TAKE_RATE // 10), TONE[manner]))
    samples = _trimmed(samples)
    size = len(samples) * RATE // TAKE_RATE
    samples = np.fft.irfft(np.fft.rfft(samples), size)
    pcm = (samples * (FULL_SCALE - 1) / max(np.abs(samples).max(), 1e-4)).astype(np.int16)
    return _encoded(bytes(at_voice_level(pcm.tobytes())), artist)


def de_essed(samples: Samples) -> Samples:
    hiss = _equalised(samples, SIBILANT_BAND)
    power = _smoothed(samples**2)
    level = np.mean(power[power >= power.max() / 1000])
    over = 10 * np.log10((_smoothed(hiss**2) + 1e-12) / (level + 1e-12)) - SIBILANT_THRESHOLD
    cut = _smoothed(np.clip(over / 2, 0, DEEPEST_CUT))
    return samples - hiss * (1 - 10 ** (-cut / 20))


def _trimmed(samples: Samples) -> Samples:
    """Cuts the silence from both ends, with a low threshold to spare a faint last consonant."""
    block = TAKE_RATE // 100
    levels = samples[: len(samples) // block * block].reshape(-1, block).std(axis=1)
    heard = np.flatnonzero(levels >= levels.max() / 300)
    return samples[max(heard[0] - 3, 0) * block : (heard[-1] + 10) * block]


def _equalised(samples: Samples, curve: dict[int, float]) -> Samples:
    size = 1 << len(samples).bit_length()
    hertz = np.fft.rfftfreq(size, 1 / TAKE_RATE)
    decibels = np.interp(hertz, list(curve), list(curve.values()))
    return np.fft.irfft(np.fft.rfft(samples, size) * 10 ** (decibels / 20))[: len(samples)]


def _smoothed(values: Samples) -> Samples:
    window = np.hanning(TAKE_RATE // 50)
    return np.convolve(values, window / window.sum(), "same")


def _encoded(pcm: bytes, artist: str) -> bytes:
    frame = av.AudioFrame.from_ndarray(np.frombuffer(pcm, np.int16)[None], "s16", "mono")
    frame.sample_rate, frame.pts = RATE, 0
    opus = io.BytesIO()
    with av.open(opus, "w", "ogg", container_options={"fflags": "+bitexact"}) as file:
        stream = file.add_stream(
            "libopus", RATE, layout="mono", bit_rate=BITS_A_SECOND, options=ENCODER
        )
        stream.metadata["artist"] = artist
        file.mux([*stream.encode(frame), *stream.encode(None)])
    return opus.getvalue()
