"""`make voice`: renders the shipped clips that are missing, and deletes the unused."""

import argparse
import sys
from pathlib import Path

from platformdirs import user_cache_path

from device.audio.voices.clips import file_name
from device.audio.voices.rendering import Utterance, utterances
from device.commands.voice import SEATS, FolderRenderer, prune
from device.errors import UserError
from device.library.catalogue import box_lines, open_library
from engine.narration.filling import name_clip
from engine.narration.forms import all_clips
from sounds import narrator


def shipped_parts() -> dict[str, dict[str, Utterance]]:
    """The files of the names, of the box's own lines and of each game."""
    names = {
        file_name(name_clip(name)): Utterance(f"{phonemes or name}.", "plain")
        for name, phonemes in narrator.common_names().items()
    }
    games = {id: loaded_game.script for id, loaded_game in open_library().loaded_games.items()}
    return {"names": names} | {
        part: utterances(clip for line in script.lines.values() for clip in all_clips(line, SEATS))
        for part, script in ({"box": box_lines()} | games).items()
    }


def shipped_files() -> dict[str, Utterance]:
    return {name: each for files in shipped_parts().values() for name, each in files.items()}


def main() -> None:
    parts = shipped_parts()
    parser = argparse.ArgumentParser(prog="make voice", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts, help="these parts")
    parser.add_argument("--model", type=Path, metavar="FOLDER", help="instead of the hub's")
    parser.add_argument("--threads", type=int, default=0, metavar="N", help="instead of every core")
    args = parser.parse_args()
    renderer = FolderRenderer(args.model, user_cache_path("emberbox") / "takes", args.threads)
    try:
        rendered = sum(renderer.fill(narrator.VOICE, parts[part], part) for part in args.only)
        deleted = prune(narrator.VOICE, shipped_files())
    except UserError as error:
        sys.exit(f"make voice: {error}")
    except KeyboardInterrupt:
        sys.exit("Stopped. Run `make voice` again to go on from here.")
    megabytes = sum(path.stat().st_size for path in narrator.VOICE.iterdir()) / 1e6
    print(f"Rendered {rendered} and deleted {deleted}. The voice is {megabytes:.1f} MB.")


if __name__ == "__main__":
    main()
