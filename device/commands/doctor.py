"""`emberbox doctor`. The Table page runs this module as a child process, for a shorter report."""

from argparse import Namespace
from pathlib import Path

from device.audio.children import serve
from device.doctor.checks import examine, print_report
from device.storage.paths import Paths, find_paths

HELD_BY_THE_BOX = ("pins", "expanders", "gamepads", "speaker")
VERDICTS = {"ok": "", "note": "Note, ", "FAULT": "FAULT, "}


def main(args: Namespace) -> int:
    return print_report(examine(find_paths(args.config, args.data)))


def report_for_table_page(config: str, named: str, data: str) -> bytes:
    paths = Paths(Path(config), bool(named), Path(data))
    findings = list(examine(paths, **dict.fromkeys(HELD_BY_THE_BOX, ())))
    faults = sum(finding.kind == "FAULT" for _, finding in findings)
    lines = [
        f"{faults} to mend." if faults else "Nothing to mend.",
        *(f"{VERDICTS[kind]}{check}: {' '.join(text.split())}" for check, (kind, text) in findings),
        "The buttons, lights and speaker are in use. The self-test, in the menu, tries those.",
    ]
    return "\n".join(lines).encode(errors="replace")


if __name__ == "__main__":
    serve(report_for_table_page)
