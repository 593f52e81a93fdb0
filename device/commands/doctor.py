"""`emberbox doctor`. The Table page runs this module as a child process, for a guest's report."""

from argparse import Namespace
from pathlib import Path

from device.audio.children import serve
from device.doctor.checks import examine, print_report
from device.storage.paths import Paths, find_paths

HELD_BY_THE_BOX = ("pins", "expanders", "gamepads", "speaker")
# What a guest is told of a check that passes, and of one that finds a fault.
FOR_A_GUEST = {
    "settings": ("The settings are in order.", "The settings have a mistake in them."),
    "games": ("Every game is ready.", "A game that was added cannot be played."),
    "voice": ("The box can speak.", "The box has trouble with its voice."),
    "sounds": ("", "A recording that was added will not be played."),
    "storage": ("Games are being saved.", "Games may not be saved."),
    "power": ("The power is steady.", "The power is too weak. Try another supply."),
}


def main(args: Namespace) -> int:
    return print_report(examine(find_paths(args.config, args.data)))


def report_for_table_page(config: str, named: str, data: str, *household: str) -> bytes:
    paths = Paths(Path(config), bool(named), Path(data))
    findings = list(examine(paths, household, **dict.fromkeys(HELD_BY_THE_BOX, ())))
    kinds = {(check, kind) for check, (kind, _) in findings}
    faulty = {check for check, kind in kinds if kind == "FAULT"}
    lines = ["Something needs mending." if faulty else "The box is ready to play."]
    for check, (passed, failed) in FOR_A_GUEST.items():
        lines.append(failed if check in faulty else passed * ((check, "ok") in kinds))
    if "names" in faulty:
        lines.append("A name in the settings cannot be used.")
    for check, (kind, text) in findings:
        if (check, kind) == ("names", "note"):  # The remedy, after the colon, is for the owner.
            lines.append(text.rpartition(": ")[0].replace("the narrator", "The narrator") + ".")
    lines.append("To try the buttons, the lights and the speaker, choose the test in the menu.")
    if faulty:
        lines.append(
            "The box's owner can find the cause with the command \u201cemberbox doctor\u201d."
        )
    return "\n".join(filter(None, lines)).encode(errors="replace")


if __name__ == "__main__":
    serve(report_for_table_page)
