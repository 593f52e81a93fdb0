"""The voices that can say anything. Each renders one sentence in a process of its own."""

import io
import wave
from dataclasses import dataclass

from device.audio.children import ChildProcesses
from device.audio.pcm import WIDTH, Pcm, Unplayable, audioop, peak, trimmed
from device.audio.voices.text import plain_text
from device.settings.values import SoundSettings
from engine.cues import Sentence
from sounds.kinds import RATE


@dataclass(frozen=True)
class LiveVoice:
    name: str
    module: str
    timeout: float
    remedy: str
    model: str = ""

    @property
    def key(self) -> str:
        return f"{self.name} {self.model}"

    def render(self, sentence: Sentence, children: ChildProcesses, patience: float = 1) -> bytes:
        """A WAV file's bytes, still to be checked by `samples_of`."""
        text = plain_text(sentence.spoken)
        timeout = self.timeout * (1 + len(text) / 300) * patience
        return children.run(self.module, [text, sentence.manner, self.model], timeout)

    def fault(self, error: Unplayable) -> str:
        return f"The {self.name} voice does not work ({error}): {self.remedy}."


def live_voices(settings: SoundSettings) -> list[LiveVoice]:
    """In the order in which to try them."""
    system = LiveVoice("system", "device.audio.voices.system", 8, "install espeak-ng")
    if settings.voice != "piper":
        return [system]
    remedy = "install Emberbox's `piper` extra, and check `piper_model` in the settings"
    model = str(settings.piper_model or "")
    return [LiveVoice("Piper", "device.audio.voices.piper", 30, remedy, model), system]


def samples_of(wav: bytes) -> Pcm:
    """A render's samples at the mixer's rate, if it is whole and can be heard."""
    try:
        with wave.open(io.BytesIO(wav)) as file:
            channels, width, rate, frames = file.getparams()[:4]
            pcm = file.readframes(frames)
    except (wave.Error, EOFError, RuntimeError):
        raise Unplayable("it wrote no WAV file") from None
    if (channels, width) != (1, WIDTH) or not rate or len(pcm) != frames * WIDTH:
        raise Unplayable("it wrote a damaged file")
    if peak(pcm) < 0.01:
        raise Unplayable("it wrote only silence")
    return trimmed(audioop.ratecv(pcm, WIDTH, 1, rate, RATE, None)[0])
