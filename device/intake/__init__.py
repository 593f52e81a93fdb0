"""Installs the settings, games and recordings that the owner has put in a folder, as on the card.

Each is first tried with the box's own readers, and refused if the box could not use it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from device.audio.files import LARGEST_MB
from device.intake.copies import InstalledFiles
from device.intake.items import SOUNDS, UNKNOWN, CardItem, find_items
from device.intake.trials import Trials
from device.library.sheets import SAVE_AGAIN, is_an_unreadable_sheet
from device.storage.paths import Paths

REFUSED = "REFUSED"
LARGEST_TRIED_MB = 30  # for the settings and a game's own files, which are copied to be tried
REMOVED_BEFORE = "that was earlier, and the box has a newer one: delete the old one from remove/"


def take_in(card: Path, paths: Paths, settings_to: Path | None = None) -> list[str]:
    """Installs new files, removes those in `remove/`, and returns the lines of a report."""
    installed = InstalledFiles(paths, settings_to)
    unwanted = find_items(card / "remove")
    dropped = find_items(card, installed.games().keys() - {item.name for item in unwanted})
    going = _still_to_remove(unwanted, dropped, installed)
    with TemporaryDirectory() as scratch:
        trials = Trials(Path(scratch), installed)

        new = _with_news([item for item in dropped if item.kind not in SOUNDS], installed)
        leaving = [item for item in going if item.kind not in SOUNDS]
        trials.check_games_and_settings(new, leaving)
        _carry_out(new, leaving, installed)

        # Sounds come last: the games decide which will play, and the settings where they go.
        installed.use_recordings_folder(trials.settings_in_force().sound.recordings)
        new = _with_news([item for item in dropped if item.kind in SOUNDS], installed)
        trials.check_recordings(new)
        _carry_out(new, [item for item in going if item.kind in SOUNDS], installed)
    installed.notes.save()
    return [
        *(line for item in dropped for line in _report(item, "taken in")),
        *(line for item in unwanted for line in _report(item, "removed")),
    ]


def _still_to_remove(
    unwanted: list[CardItem], dropped: list[CardItem], installed: InstalledFiles
) -> list[CardItem]:
    going = installed.notes.not_yet_removed(unwanted)
    twins = {item.key: item for item in dropped}
    for item in list(unwanted):
        if item not in going:
            if item.key in twins or installed.on_the_box(item):
                item.remarks.append(f"note      {REMOVED_BEFORE}")
        elif item.kind in ("settings", "other"):
            item.fault = "only a deck, a game's NAME.py or a recording can be removed"
        elif twin := twins.get(item.key):
            twin.fault = "it is in remove/ as well: delete one of the two"
            unwanted.remove(item)
    return [item for item in going if item in unwanted and not item.fault]


def _with_news(items: list[CardItem], installed: InstalledFiles) -> list[CardItem]:
    """Finds each item's new files, and returns the items that have any."""
    for item in items:
        with _noting_errors(item):
            _leave_out_huge_files(item)
            if item.files and not item.fault:
                item.new = installed.new_files(item)
    return [item for item in items if item.new]


def _leave_out_huge_files(item: CardItem) -> None:
    for name, file in list(item.files.items()):
        largest = LARGEST_MB if item.kind in SOUNDS or "/" in name else LARGEST_TRIED_MB
        if file.stat().st_size <= largest * 1_000_000:
            continue
        fault = f"it is larger than {largest} MB: make it smaller, or delete it"
        if "/" in name:
            del item.files[name]
            item.remarks.append(f"{REFUSED:10}{name}: {fault}")
        else:
            item.fault = f"{name}: {fault}"


def _carry_out(new: list[CardItem], leaving: list[CardItem], installed: InstalledFiles) -> None:
    for items, act in ((leaving, installed.remove), (new, installed.install)):
        for item in items:
            with _noting_errors(item):
                if not item.fault and (kept := act(item)):
                    item.remarks.append(f"kept      what the box had before, in {kept}")


@contextmanager
def _noting_errors(item: CardItem) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = ": ".join(str(part) for part in (error.filename, error.strerror) if part)
        item.fault = f"it cannot be copied ({cause}): check the folder and its free space"


def _report(item: CardItem, done: str) -> list[str]:
    if item.fault:
        return [" ".join([f"{REFUSED:10}{item.key}:", *item.fault.splitlines()]), *item.remarks]
    if item.kind == "other":
        why = SAVE_AGAIN if is_an_unreadable_sheet(item.name) else UNKNOWN
        return [f"ignored   {item.name}: {why}"]
    return [f"{done:10}{item.key}", *item.remarks]
