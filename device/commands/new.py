"""`emberbox new`."""

import re
import shlex
import unicodedata
import zlib
from argparse import Namespace
from pathlib import Path

from device.errors import UserError
from device.library.catalogue import open_library
from device.storage.paths import find_paths

TEMPLATES = Path(__file__).parents[1] / "library" / "templates"
PLAYERS_TO_TRY = {"story": 2, "hidden-role": 5}


def main(args: Namespace) -> int:
    file: Path = args.file
    if file.suffix != ".py":
        raise UserError(f"{file}: a game is a Python file: give it a name that ends in .py")
    title = title_for(file.stem)
    paths = find_paths(data=args.data)
    text = (TEMPLATES / f"{args.template.replace('-', '_')}.py").read_text(encoding="utf-8")
    text = text.replace('"template"', f'"{id_for(title)}"').replace("Template", title)
    try:
        if not file.parent.exists():
            file.parent.mkdir(parents=True)
        with file.open("x", encoding="utf-8") as stream:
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


def title_for(stem: str) -> str:
    words = re.findall(r"[^\W_]+(?:'[^\W_]+)*", unicodedata.normalize("NFC", stem))
    return " ".join(word[0].upper() + word[1:] for word in words) or "My Game"


def id_for(title: str) -> str:
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    name = "-".join(plain.replace("'", "").lower().split())
    # A title in another script leaves no letters, but still needs an id of its own.
    if not re.fullmatch(r"[a-z0-9-]+", name):
        return f"game-{zlib.crc32(title.encode()):x}"
    return f"my-{name}" if name in open_library().loaded_games else name
