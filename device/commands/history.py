"""`emberbox history`."""

import json
from argparse import Namespace
from itertools import chain

from device.box.startup import paths_and_library
from device.storage.history import iter_history, tell
from device.storage.paths import find_paths


def main(args: Namespace) -> int:
    games = iter_history(find_paths(args.config, args.data).saves)
    if args.json:
        for past in games:
            if past.record:
                print(json.dumps(past.record))
    elif first := next(games, None):
        _, library = paths_and_library(args)
        for past in chain([first], games):
            print(tell(past, library.loaded_games))
    else:
        print("No games have been played yet.")
    return 0
