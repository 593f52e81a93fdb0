"""Finds a sentence: among the narrator's files, in the cache, or by rendering it."""

import io
import os
import wave
import zlib
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from hashlib import blake2s
from pathlib import Path

from device.audio.children import AudioError, ChildProcesses
from device.audio.files import WarnOnce, read_opus
from device.audio.pcm import WIDTH, Pcm, peak, resampled, trimmed
from device.audio.voices.clips import as_said, file_name, has_words, text_to_say
from device.audio.voices.rendering import NameRenderer
from device.files import drop_least_used, write_atomically
from device.settings.values import SoundSettings
from engine.cues import ENGLISH, Sentence
from sounds import narrator

CACHE_BYTES = 100_000_000
# Bytes. No sentence of the narrator's is this large, and a larger file could fill the memory.
LARGEST_CLIP = 300_000
TRIES = 2
# A voice that keeps failing is skipped for some sentences, or each would wait for it to time out.
FAILURES_BEFORE_REST = 2
SENTENCES_OF_REST = 20


@dataclass(frozen=True)
class LiveVoice:
    """A text-to-speech engine for sentences that the narrator has no file of."""

    name: str
    module: str
    timeout: float
    remedy: str
    model: str = ""

    @property
    def key(self) -> str:
        return f"{self.name} {self.model}"

    def render(self, sentence: Sentence, children: ChildProcesses, patience: float = 1) -> bytes:
        """Returns a WAV file's bytes, unchecked. `patience` multiplies the timeout."""
        text = text_to_say(sentence.spoken, sentence.language)
        timeout = self.timeout * (1 + len(text) / 300) * patience
        arguments = [text, sentence.manner, self.name, self.model, sentence.language]
        return children.run(self.module, arguments, timeout)

    def fault(self, error: AudioError) -> str:
        return f"The {self.name} voice does not work ({error}): {self.remedy}."


def live_voices(settings: SoundSettings, language: str = ENGLISH) -> list[LiveVoice]:
    """The live voices that the settings allow, best first."""
    if language != ENGLISH:
        remedy = "check the game's `language` against `espeak-ng --voices`"
        return [LiveVoice(f"system's {language!r}", "device.audio.voices.tts", 8, remedy)]
    system = LiveVoice("system", "device.audio.voices.tts", 8, "install espeak-ng")
    if settings.voice != "piper":
        return [system]
    remedy = "install Emberbox's `piper` extra, and check `piper_model` in the settings"
    model = str(settings.piper_model or "")
    return [LiveVoice("Piper", "device.audio.voices.tts", 30, remedy, model), system]


def samples_of(wav: bytes) -> Pcm:
    """A rendered WAV's samples, at the mixer's rate. Refuses a damaged or silent one."""
    try:
        with wave.open(io.BytesIO(wav)) as file:
            channels, width, rate, frames = file.getparams()[:4]
            pcm = file.readframes(frames)
    except (wave.Error, EOFError, RuntimeError):
        raise AudioError("it wrote no WAV file") from None
    if (channels, width) != (1, WIDTH) or not rate or len(pcm) != frames * WIDTH:
        raise AudioError("it wrote a damaged file")
    if peak(pcm) < 0.01:
        raise AudioError("it wrote only silence")
    return trimmed(resampled(pcm, rate))


class SpeechCache:
    """Keeps live voices' sentences on disk. Files use zlib, whose checksum reveals damage."""

    def __init__(self, folder: Path, limit: int = CACHE_BYTES) -> None:
        self._folder = folder / "speech"
        self._limit = limit

    def read(self, voice: str, sentence: Sentence) -> bytes | None:
        path = self._path(voice, sentence)
        try:
            wav = zlib.decompress(path.read_bytes())
        except (OSError, zlib.error):
            return None
        with suppress(OSError):
            path.touch()
        return wav

    def holds(self, voice: str, sentence: Sentence) -> bool:
        return os.access(self._path(voice, sentence), os.R_OK)

    def write(self, voice: str, sentence: Sentence, wav: bytes) -> None:
        """Raises OSError if the disk is full or read-only."""
        path = self._path(voice, sentence)
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(path, zlib.compress(wav, 1))
        drop_least_used(self._folder, self._limit)

    def _path(self, voice: str, sentence: Sentence) -> Path:
        text = text_to_say(sentence.spoken, sentence.language)
        key = repr((voice, sentence.manner, text)).encode()
        return self._folder / f"{blake2s(key, digest_size=12).hexdigest()}.z"


def clip_folders(settings: SoundSettings, cache: Path) -> list[Path]:
    """Where the narrator's files may be, with those that ship first."""
    if settings.voice == "system":
        return []
    homes = (*settings.game_folders, settings.recordings, cache)
    return [narrator.VOICE, *(home / narrator.FOLDER for home in homes if home)]


class SpeechFinder:
    """Gets a sentence's samples. In `real_time`, new names are rendered in the background."""

    def __init__(
        self,
        settings: SoundSettings,
        cache: Path,
        children: ChildProcesses,
        warn_once: WarnOnce,
        real_time: bool = False,
    ) -> None:
        self._folders = clip_folders(settings, cache)
        self._spellings = settings.spellings
        self._name_renderer = NameRenderer(
            cache / narrator.FOLDER,
            settings.kokoro_model,
            children,
            warn_once,
            background=real_time,
        )
        self._live = partial(live_voices, settings)
        self._cache = SpeechCache(cache)
        self._children = children
        self._warn_once = warn_once
        self._failures = Counter[LiveVoice]()

    def narrator_file(self, sentence: Sentence) -> Path | None:
        """The narrator's file of the sentence, if any. A missing name is queued for rendering."""
        clip = as_said(sentence, self._spellings)
        name = file_name(clip)
        paths = [folder / name for folder in self._folders]
        if clip.is_name and clip.language == ENGLISH and paths and not any(map(_is_usable, paths)):
            self._name_renderer.ask(clip)
        return next(filter(_is_usable, paths), None)

    def is_stored(self, sentence: Sentence) -> bool:
        clip = as_said(sentence, self._spellings)
        best = self._live(clip.language)[0]
        return bool(self.narrator_file(sentence)) or self._cache.holds(best.key, clip)

    def stored(self, sentence: Sentence) -> Pcm | None:
        """The sentence from the narrator's files or the cache, without running a live voice."""
        if path := self.narrator_file(sentence):
            try:
                return read_opus(path)
            except AudioError as error:
                ours = path.parent == narrator.VOICE
                remedy = "install Emberbox again" if ours else f"delete {path.parent}"
                self._warn_once(f"A file of the narrator is unusable ({error}): {remedy}.")
        return self._cached(self._live(sentence.language)[0], as_said(sentence, self._spellings))

    def render(self, sentence: Sentence) -> Pcm | None:
        """The sentence from the best live voice that works, if any does."""
        clip = as_said(sentence, self._spellings)
        for voice in self._live(clip.language) if has_words(clip) else ():
            if pcm := self._cached(voice, clip) or self._rendered(voice, clip):
                return pcm
        # A bad accent is better than silence.
        return (
            None if clip.language == ENGLISH else self.render(sentence._replace(language=ENGLISH))
        )

    def _cached(self, voice: LiveVoice, sentence: Sentence) -> Pcm | None:
        if wav := self._cache.read(voice.key, sentence):
            with suppress(AudioError):
                return samples_of(wav)
        return None

    def _rendered(self, voice: LiveVoice, sentence: Sentence) -> Pcm | None:
        missed = self._failures[voice]
        self._failures[voice] += 1
        if missed >= FAILURES_BEFORE_REST and missed % SENTENCES_OF_REST:
            return None
        for tries_left in reversed(range(TRIES)):
            try:
                wav = voice.render(sentence, self._children)
                pcm = samples_of(wav)
            except AudioError as error:
                if not tries_left and not missed and not self._children.closed:
                    self._warn_once(voice.fault(error))
                continue
            self._failures[voice] = 0
            try:
                self._cache.write(voice.key, sentence, wav)
            except OSError as error:
                self._warn_once(
                    f"Speech cannot be cached ({error.strerror}): run `emberbox doctor`."
                )
            return pcm
        return None


def _is_usable(path: Path) -> bool:
    try:
        return path.stat().st_size <= LARGEST_CLIP
    except OSError:
        return False
