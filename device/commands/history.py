"""`emberbox history`."""

import json
from argparse import Namespace
from itertools import chain

from device.commands.common import places_and_library
from device.storage.history import iter_history
from device.storage.places import find_places
from device.storage.telling import tell


def main(args: Namespace) -> int:
    games = iter_history(find_places(args.config, args.data).saves)
    if args.json:
        for past in games:
            if past.record:
                print(json.dumps(past.record))
    elif first := next(games, None):
        _, library = places_and_library(args)
        for past in chain([first], games):
            print(tell(past, library.playbooks))
    else:
        print("No games have been played yet.")
    return 0
