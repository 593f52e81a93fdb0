"""`emberbox trace`: counts the presses or knocks in recordings of a pin."""

from argparse import Namespace
from pathlib import Path

from device.errors import MISTAKE, UserError, print_error
from device.sensing.traces import count_knocks, count_presses, read_trace


def main(args: Namespace) -> int:
    count = count_presses if args.kind == "button" else count_knocks
    status = 0
    for file in args.files:
        try:
            print(file, count(read_trace(Path(file))))
        except UserError as error:
            print_error(error)
            status = MISTAKE
    return status
