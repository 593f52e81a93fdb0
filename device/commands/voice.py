"""`emberbox voice`: renders a game's lines and the household's names in the narrator's voice."""

from argparse import Namespace
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

from rich.console import Console
from rich.progress import track

from device.audio.children import AudioError
from device.audio.voices import rendering
from device.audio.voices.clips import as_said
from device.audio.voices.rendering import Render, Utterance
from device.box.startup import household_names, paths_and_library, read_settings
from device.errors import UserError
from device.library.catalogue import ENGINE
from engine.cues import Sentence
from engine.events import MOST_SEATS
from engine.narration.filling import name_clip
from engine.narration.forms import all_clips, open_blanks
from engine.narration.script import Script
from sounds import narrator


class FolderRenderer:
    """Renders clips into folders, with a progress bar. It loads the model only when needed."""

    def __init__(self, model: Path | None, takes: Path | None = None, threads: int = 0) -> None:
        self._settings = (model, takes, threads)

    @cached_property
    def _render(self) -> Render:
        return rendering.narrator(*self._settings)

    def fill(self, folder: Path, wanted: Mapping[str, Utterance], title: str) -> int:
        """Renders the files that are missing, and returns their number."""
        names = rendering.missing(folder, wanted)
        try:
            for name in track(names, title, console=Console(stderr=True), disable=not names):
                rendering.save(folder / name, self._render(wanted[name]))
        except AudioError as error:
            raise UserError(f"the narrator cannot speak: {error}") from None
        except OSError as error:
            where = error.filename or folder
            raise UserError(
                f"cannot write {where} ({error.strerror}): make room, or allow writing"
            ) from None
        return len(names)


def prune(folder: Path, wanted: Mapping[str, Utterance]) -> int:
    """Deletes the rendered files that are no longer wanted, and returns their number."""
    try:
        unused = rendering.unused(folder, wanted)
        for path in unused:
            path.unlink()
    except OSError as error:
        raise UserError(f"cannot delete {error.filename} ({error.strerror}): allow it") from None
    return len(unused)


SEATS = range(1, MOST_SEATS + 1)


def main(args: Namespace) -> int:
    paths, library = paths_and_library(args)
    loaded_game = library.find(args.game) if args.game else None
    settings = read_settings(paths, library)
    renderer = FolderRenderer(args.model or settings.sound.kokoro_model)
    if loaded_game:
        game = loaded_game.game.id
        file = library.rewordings.get(game, library.files[game])
        if file.is_relative_to(ENGINE):
            remedy = f"give a game's own file, or your wording of it in {game}.toml"
            raise UserError(f"{game} ships with its voice: {remedy}")
        folder = file.with_suffix("") / narrator.FOLDER
        _render_game(renderer, loaded_game.script, folder, is_reworded=library.ships(game))

    names = [as_said(name_clip(n), settings.sound.spellings) for n in household_names(settings)]
    folder = (settings.sound.recordings or paths.recordings) / narrator.FOLDER
    if wanted := _not_shipped(names):
        print(
            f"{folder}: {renderer.fill(folder, wanted, 'Names')} of {len(wanted)} names rendered."
        )
    elif names:
        print("The narrator knows every name in the settings already.")
    elif not loaded_game:
        raise UserError(f"{paths.config} has no names: add some, or give a game's file")
    return 0


def _render_game(renderer: FolderRenderer, script: Script, folder: Path, is_reworded: bool) -> None:
    lines = script.lines.values()
    for language in {line.voice.language for line in lines}:
        if language.partition("-")[0] not in narrator.VOICES:
            raise UserError(
                f"the narrator has no voice for the language {language!r}, only for "
                f"{', '.join(narrator.VOICES)}: leave this game to the live voice, or record it"
            )
    for line in lines:
        if blanks := ", ".join(sorted(open_blanks(line, SEATS))):
            remedy = "list its values under [blanks], or list fewer"
            print(f"Line {line.key!r} keeps the system's voice where it has {blanks}: {remedy}.")
    wanted = _not_shipped(clip for line in lines for clip in all_clips(line, SEATS))
    if is_reworded:
        wanted = {name: wanted[name] for name in rendering.missing(narrator.VOICE, wanted)}
    rendered = renderer.fill(folder, wanted, "Sentences")
    print(f"{folder}: {rendered} of {len(wanted)} clips rendered, {prune(folder, wanted)} deleted.")


def _not_shipped(clips: Iterable[Sentence]) -> dict[str, rendering.Utterance]:
    """Leaves out the names that ship. Shipped sentences stay in: a release may reword them."""
    wanted = rendering.utterances(clips)
    shipped = {path.name for path in narrator.VOICE.glob("name-*")}
    return {name: utterance for name, utterance in wanted.items() if name not in shipped}
