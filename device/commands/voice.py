"""`emberbox voice`."""

from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from device.audio.voices import rendering
from device.audio.voices.clips import as_said
from device.audio.voices.studio import Studio, prune
from device.box.startup import household_names, paths_and_library, read_settings
from device.errors import UserError
from device.library.catalogue import ENGINE
from engine.cues import Sentence
from engine.events import MOST_SEATS
from engine.narration.filling import name_clip
from engine.narration.forms import all_clips, open_blanks
from engine.narration.script import Script
from sounds import narrator

SEATS = range(1, MOST_SEATS + 1)


def main(args: Namespace) -> int:
    paths, library = paths_and_library(args)
    loaded_game = library.find(args.game) if args.game else None
    settings = read_settings(paths, library)
    studio = Studio(args.model or settings.sound.kokoro_model)
    if loaded_game:
        file = library.files[loaded_game.game.id]
        if file.is_relative_to(ENGINE):
            raise UserError(f"{loaded_game.game.id} ships with its voice: give a game's own file")
        _render_game(studio, loaded_game.script, file.with_suffix("") / narrator.FOLDER)

    names = [as_said(name_clip(n), settings.sound.spellings) for n in household_names(settings)]
    folder = (settings.sound.recordings or paths.recordings) / narrator.FOLDER
    if wanted := _not_shipped(names):
        print(f"{folder}: {studio.fill(folder, wanted, 'Names')} of {len(wanted)} names rendered.")
    elif names:
        print("The narrator knows every name in the settings already.")
    elif not loaded_game:
        raise UserError(f"{paths.config} has no names: add some, or give a game's file")
    return 0


def _render_game(studio: Studio, script: Script, folder: Path) -> None:
    lines = script.lines.values()
    for line in lines:
        if blanks := ", ".join(sorted(open_blanks(line, SEATS))):
            remedy = "list its values under [blanks], or list fewer"
            print(f"Line {line.key!r} keeps the system's voice where it has {blanks}: {remedy}.")
    wanted = _not_shipped(clip for line in lines for clip in all_clips(line, SEATS))
    rendered = studio.fill(folder, wanted, "Sentences")
    print(f"{folder}: {rendered} of {len(wanted)} clips rendered, {prune(folder, wanted)} deleted.")


def _not_shipped(clips: Iterable[Sentence]) -> dict[str, rendering.Utterance]:
    """A sentence is rendered even if it ships today, as a later release may reword ours."""
    wanted = rendering.utterances(clips)
    shipped = {path.name for path in narrator.VOICE.glob("name-*")}
    return {name: utterance for name, utterance in wanted.items() if name not in shipped}
