"""Finds a sentence: among the narrator's files, in the cache, or by rendering it."""

from contextlib import suppress
from pathlib import Path

from device.audio.children import ChildProcesses
from device.audio.files import Once
from device.audio.opus import read_opus
from device.audio.pcm import Pcm, Unplayable
from device.audio.voices.cache import SpeechCache
from device.audio.voices.clips import as_said, file_name, has_words
from device.audio.voices.live import LiveVoice, live_voices, samples_of
from device.audio.voices.new_names import NewNames
from device.settings.values import SoundSettings
from engine.cues import Sentence
from sounds import narrator

# More than the longest sentence takes. A larger file is not ours, and could fill the memory.
LARGEST_CLIP = 300_000
TRIES = 2
# A voice that keeps failing sits out some sentences, or each would wait for its timeouts.
FAILURES_BEFORE_REST = 2
SENTENCES_OF_REST = 20


def clip_folders(settings: SoundSettings, cache: Path) -> list[Path]:
    """Where the narrator's files may be, with those that ship first."""
    if settings.voice == "system":
        return []
    homes = (*settings.game_folders, settings.recordings, cache)
    return [narrator.VOICE, *(home / narrator.FOLDER for home in homes if home)]


class SpeechFinder:
    """In `real_time`, it never waits for the narrator to learn a name."""

    def __init__(
        self,
        settings: SoundSettings,
        cache: Path,
        children: ChildProcesses,
        once: Once,
        real_time: bool = False,
    ) -> None:
        self._folders = clip_folders(settings, cache)
        self._spellings = settings.spellings
        self._new_names = NewNames(
            cache / narrator.FOLDER, settings.kokoro_model, children, once, background=real_time
        )
        self._live = live_voices(settings)
        self._cache = SpeechCache(cache)
        self._children = children
        self._once = once
        self._failures = dict.fromkeys(self._live, 0)

    def shipped(self, sentence: Sentence) -> Path | None:
        """The narrator's own file of it, which is at the voice's level already."""
        clip = as_said(sentence, self._spellings)
        name = file_name(clip)
        paths = [folder / name for folder in self._folders]
        if clip.is_name and paths and not any(map(_is_there, paths)):
            self._new_names.ask(clip)
        return next(filter(_is_there, paths), None)

    def is_stored(self, sentence: Sentence) -> bool:
        clip = as_said(sentence, self._spellings)
        return bool(self.shipped(sentence)) or self._cache.holds(self._live[0].key, clip)

    def stored(self, sentence: Sentence) -> Pcm | None:
        """The sentence, if it can be had without a live voice."""
        if path := self.shipped(sentence):
            try:
                return read_opus(path)
            except Unplayable as error:
                ours = path.parent == narrator.VOICE
                remedy = "install Emberbox again" if ours else f"delete {path.parent}"
                self._once(f"A file of the narrator is unusable ({error}): {remedy}.")
        return self._cached(self._live[0], as_said(sentence, self._spellings))

    def render(self, sentence: Sentence) -> Pcm | None:
        """The sentence from the best live voice that works, if any does."""
        clip = as_said(sentence, self._spellings)
        for voice in self._live if has_words(clip) else ():
            if pcm := self._cached(voice, clip) or self._rendered(voice, clip):
                return pcm
        return None

    def _cached(self, voice: LiveVoice, sentence: Sentence) -> Pcm | None:
        if wav := self._cache.read(voice.key, sentence):
            with suppress(Unplayable):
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
            except Unplayable as error:
                if not tries_left and not missed and not self._children.closed:
                    self._once(voice.fault(error))
                continue
            self._failures[voice] = 0
            try:
                self._cache.write(voice.key, sentence, wav)
            except OSError as error:
                self._once(f"Speech cannot be cached ({error.strerror}): run `emberbox doctor`.")
            return pcm
        return None


def _is_there(path: Path) -> bool:
    try:
        return path.stat().st_size <= LARGEST_CLIP
    except OSError:
        return False
