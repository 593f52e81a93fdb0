"""Checks that the narrator's files, the live voices and their cache all work."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from device.audio.children import AudioError, ChildProcesses
from device.audio.files import read_opus
from device.audio.voices.finder import live_voices, samples_of
from device.settings.values import SoundSettings
from engine.cues import Sentence
from sounds import narrator


def voice_faults(settings: SoundSettings, cache: Path) -> list[str]:
    """Tries every source of speech for real. Each fault is one line, with its remedy."""
    faults = _narrator_faults() if settings.voice != "system" else []
    with closing(ChildProcesses()) as children:
        for voice in live_voices(settings):
            try:
                samples_of(voice.render(Sentence("Ready.", "Ready."), children, patience=10))
            except AudioError as error:
                faults.append(voice.fault(error))
    return faults + _cache_faults(cache)


def language_faults(settings: SoundSettings, languages: Iterable[str]) -> Iterator[str]:
    with closing(ChildProcesses()) as children:
        for language in languages:
            voice = live_voices(settings, language)[0]
            try:
                voice.render(Sentence("1.", "1.", language=language), children, patience=10)
            except AudioError as error:
                yield voice.fault(error)


def _narrator_faults() -> list[str]:
    path = min(narrator.VOICE.glob("*.opus"), default=None)
    if path is None:
        return ["The narrator's files are missing: install Emberbox again, or run `make voice`."]
    try:
        read_opus(path)
    except AudioError as error:
        return [f"The narrator's files cannot be played ({error}): install Emberbox again."]
    return []


def _cache_faults(cache: Path) -> list[str]:
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=cache) as file:
            file.write(bytes(200_000))
    except OSError as error:
        return [f"Cannot keep speech in {cache} ({error.strerror}): make room, or allow writing."]
    return []
