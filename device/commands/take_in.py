"""`emberbox take-in`. On a Pi, systemd/card.sh runs it on the card's folder."""

from argparse import Namespace

from device.errors import UserError
from device.intake import REFUSED, take_in
from device.storage.paths import find_paths


def main(args: Namespace) -> int:
    if not args.folder.is_dir():
        raise UserError(f"{args.folder}: there is no such folder: name the one with your files")
    try:
        lines = take_in(args.folder, find_paths(args.config, args.data), args.settings_to)
    except OSError as error:
        raise UserError(f"{error.filename}: {error.strerror}: check who may use it") from None
    print("\n".join(lines) or "There are no files of yours in this folder.")
    return int(any(line.startswith(REFUSED) for line in lines))
