"""`emberbox doctor`."""

from argparse import Namespace

from device.doctor.checks import examine, print_report
from device.storage.paths import find_paths


def main(args: Namespace) -> int:
    return print_report(examine(find_paths(args.config, args.data)))
