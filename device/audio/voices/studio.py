"""Brings a folder of clips into step with the text, with a progress bar."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from rich.console import Console
from rich.progress import track

from device.audio.children import Unplayable
from device.audio.voices import rendering
from device.audio.voices.rendering import Render, Utterance
from device.errors import UserError


class Studio:
    """The model is loaded only if something has to be rendered."""

    def __init__(self, model: Path | None, takes: Path | None = None, threads: int = 0) -> None:
        self._settings = (model, takes, threads)

    @cached_property
    def _render(self) -> Render:
        return rendering.narrator(*self._settings)

    def fill(self, folder: Path, wanted: Mapping[str, Utterance], title: str) -> int:
        """Renders what is missing, and gives how much that was."""
        names = rendering.missing(folder, wanted)
        try:
            for name in track(names, title, console=Console(stderr=True), disable=not names):
                rendering.save(folder / name, self._render(wanted[name]))
        except Unplayable as error:
            raise UserError(f"the narrator cannot speak: {error}") from None
        except OSError as error:
            where = error.filename or folder
            raise UserError(
                f"cannot write {where} ({error.strerror}): make room, or allow writing"
            ) from None
        return len(names)


def prune(folder: Path, wanted: Mapping[str, Utterance]) -> int:
    try:
        unused = rendering.unused(folder, wanted)
        for path in unused:
            path.unlink()
    except OSError as error:
        raise UserError(f"cannot delete {error.filename} ({error.strerror}): allow it") from None
    return len(unused)
