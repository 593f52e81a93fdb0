"""Sentences that were rendered live, kept on disk. Nothing here can stop the box speaking."""

import os
import zlib
from _blake2 import blake2s  # as in hashlib, but with no OpenSSL in memory
from contextlib import suppress
from pathlib import Path

from engine.cues import Sentence

LIMIT_BYTES = 100_000_000


class SpeechCache:
    """Files are zlib streams, whose checksum shows up any that was cut short or spoilt."""

    def __init__(self, folder: Path, limit: int = LIMIT_BYTES) -> None:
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
        unfinished = path.with_suffix(f".{os.getpid()}")
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            unfinished.write_bytes(zlib.compress(wav, 1))
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)
        self._drop_least_used()

    def _path(self, voice: str, sentence: Sentence) -> Path:
        key = repr((voice, sentence.manner, sentence.spoken)).encode()
        return self._folder / f"{blake2s(key, digest_size=12).hexdigest()}.z"

    def _drop_least_used(self) -> None:
        files = [(path.stat(), path) for path in self._folder.iterdir()]
        total = 0
        for stat, path in sorted(files, key=lambda file: -file[0].st_mtime_ns):
            total += stat.st_size
            if total > self._limit:
                path.unlink(missing_ok=True)
