"""`emberbox new`."""

import shlex
from argparse import Namespace
from pathlib import Path

from device.errors import UserError
from device.library.catalogue import open_library
from device.library.game_files import id_for, title_for
from device.storage.paths import find_paths

TEMPLATES = Path(__file__).parents[1] / "library" / "templates"
PLAYERS_TO_TRY = {"story": 2, "hidden-role": 5}


def main(args: Namespace) -> int:
    file: Path = args.file
    is_a_deck = file.suffix.lower() == ".csv"
    if file.suffix != ".py" and not is_a_deck:
        raise UserError(f"{file}: give it a name that ends in .csv for a deck, or .py for Python")
    if is_a_deck and args.template != "story":
        raise UserError(f"{file}: the template {args.template} is Python: end the name in .py")
    title = title_for(file.stem)
    paths = find_paths(data=args.data)
    name = id_for(title)
    if name in open_library().loaded_games:
        if is_a_deck:
            raise UserError(f"{file}: a game that ships has this name: choose another")
        name = f"my-{name}"
    template = "deck.csv" if is_a_deck else f"{args.template.replace('-', '_')}.py"
    text = (TEMPLATES / template).read_text(encoding="utf-8")
    text = text.replace('"template"', f'"{name}"').replace("Template", title)
    try:
        if not file.parent.exists():
            file.parent.mkdir(parents=True)
        # Excel takes a CSV file for UTF-8 only if it has a byte order mark.
        with file.open("x", encoding="utf-8-sig" if is_a_deck else "utf-8") as stream:
            stream.write(text)
    except FileExistsError:
        raise UserError(f"{file}: it is there already: choose another name") from None
    except OSError as error:
        raise UserError(f"{file}: {error.strerror}: choose another place or name") from None

    path = shlex.quote(f"./{file}" if str(file).startswith("-") else str(file))
    data = f" --data {shlex.quote(str(paths.data))}" if args.data else ""
    secrets = " --secrets" if args.template == "hidden-role" else ""
    players = PLAYERS_TO_TRY[args.template]
    print(f"Wrote {file}, a small game to make your own. Next:")
    print(f"  Read a play by bots:  emberbox demo {path}{secrets}{data}")
    print(f"  Play it yourself:     emberbox run --game {path} --players {players}{data}")
    print(f"  Find its faults:      emberbox check {path}{data}")
    print(f"To put it in the menu, copy it into the games folder, {paths.games}")
    if file.name.startswith(("_", ".")):
        print(f"Rename it first: the menu passes over a file that begins with {file.name[0]!r}.")
    return 0
