"""A child process that renders one sentence as a WAV file, with espeak-ng or with Piper."""

import io
import time
import wave
from pathlib import Path
from typing import Any

from device.audio.children import AudioError, serve
from device.audio.voices.hub import from_hub

WORDS_A_MINUTE = {"plain": 150, "hushed": 135}

# The rest is for Piper.
HUB = "rhasspy/piper-voices"
MODEL = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"

# At a greater length, Piper draws out first words until they are misheard.
LENGTH = {"plain": 1.03, "hushed": 1.2}
# Below the model's own 0.667, so that one take is much like another.
NOISE = 0.33
RHYTHM_NOISE = 0.2
BREATH = 0.45


def render_with_espeak(text: str, manner: str, language: str) -> bytes:
    """Works once a process: a reused pyttsx3 engine can write a bad file, and a second crashes."""
    try:
        import pyttsx3
        from pyttsx3.drivers import _espeak

        engine = pyttsx3.init("espeak")
    except (ImportError, OSError, RuntimeError):
        raise AudioError("espeak-ng cannot be loaded") from None
    outcomes: list[bool] = []
    engine.connect("finished-utterance", lambda name, completed: outcomes.append(completed))
    # Without this, the first `runAndWait` returns before the sentence has been rendered.
    engine.proxy.setBusy(False)
    # pyttsx3 takes only a voice's file name. espeak itself knows the voice for "es-mx" or "zh".
    if language != "en" and _espeak.SetVoiceByProperties(
        _espeak.VOICE(languages=language.encode())
    ):
        raise AudioError("espeak-ng has no such language")
    engine.setProperty("rate", WORDS_A_MINUTE[manner])
    time.sleep(0.05)
    # The driver hands this to `wave.open`, so no disk is needed, full or not.
    wav = io.BytesIO()
    engine.save_to_file(text, wav)
    engine.runAndWait()
    if outcomes != [True]:
        raise AudioError("it did not finish the sentence")
    return wav.getvalue()


def render_with_piper(text: str, manner: str, folder: str) -> bytes:
    """With no `folder`, the model is downloaded once from the hub."""
    try:
        import numpy as np
        from piper import PiperVoice, SynthesisConfig

        voice = PiperVoice.load(_in_folder(Path(folder)) if folder else _from_hub())
    except ImportError:
        raise AudioError("Piper is not installed") from None
    config = SynthesisConfig(
        length_scale=LENGTH[manner], noise_scale=NOISE, noise_w_scale=RHYTHM_NOISE
    )
    samples = np.concatenate([chunk.audio_float_array for chunk in voice.synthesize(text, config)])
    rate = voice.config.sample_rate
    if manner == "hushed":
        samples = _hushed(samples, rate)
    wav = io.BytesIO()
    with wave.open(wav, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes((samples * 29_000 / np.abs(samples).max()).astype("<i2").tobytes())
    return wav.getvalue()


def _hushed(samples: Any, rate: int) -> Any:
    """Mixes in a whisper of the same words, and warms the voice as a close microphone does."""
    import numpy as np

    # Frames too short to hold a pitch, given random phases, keep the words and lose the tone.
    size, hop = 192, 48
    window = np.hanning(size)
    padded = np.pad(samples, size)
    spectra = np.abs(
        np.fft.rfft(np.lib.stride_tricks.sliding_window_view(padded, size)[::hop] * window)
    )
    spectra *= np.clip(np.fft.rfftfreq(size, 1 / rate) / 1500, 0, 1)
    phases = np.exp(2j * np.pi * np.random.default_rng(0).random(spectra.shape))
    whisper = np.zeros_like(padded)
    for index, frame in enumerate(np.fft.irfft(spectra * phases) * window):
        whisper[index * hop : index * hop + size] += frame
    hertz = np.fft.rfftfreq(len(padded), 1 / rate)
    warmth = 1 + 0.3 * np.exp(-(((hertz - 300) / 150) ** 2))
    warm = np.fft.irfft(np.fft.rfft(padded) * warmth, len(padded))
    return warm + whisper * BREATH * warm.std() / whisper.std()


def _in_folder(folder: Path) -> Path:
    models = sorted(folder.glob("*.onnx"), key=lambda path: (path.name not in MODEL, path))
    if not models or not models[0].with_suffix(".onnx.json").is_file():
        raise AudioError(f"{folder} has no .onnx model with its .onnx.json")
    return models[0]


def _from_hub() -> Path:
    from_hub(HUB, f"{MODEL}.json")
    return from_hub(HUB, MODEL)


def render(text: str, manner: str, voice: str, model: str, language: str) -> bytes:
    if voice == "Piper":
        return render_with_piper(text, manner, model)
    return render_with_espeak(text, manner, language)


if __name__ == "__main__":
    serve(render)
