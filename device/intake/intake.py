"""Decides what becomes of each file that the owner has dropped on the card."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from device.intake.checks import check_recordings, game_fault, settings_fault
from device.intake.copies import Copies
from device.intake.dropped import Item, find_items
from device.storage.paths import Paths

UNKNOWN = "it is not settings.toml, a sound file, or a game's NAME.py with its NAME.toml and NAME/"


def take_in(card: Path, paths: Paths) -> list[str]:
    """Returns a line for each thing found. The card itself is only read."""
    copies, dropped, unwanted = Copies(paths), find_items(card), find_items(card / "remove")
    new = []
    for item in dropped:
        with _noting_errors(item):
            if item.key in [each.key for each in unwanted]:
                item.fault = "it is in remove/ as well: delete one of the two"
            if item.kind != "other" and not item.fault and not copies.was_taken(item):
                new.append(item)
    for item in unwanted:
        if item.kind in ("settings", "other"):
            item.fault = "only a game's NAME.py or a recording can be removed"
    unwanted = [item for item in unwanted if item.key not in [each.key for each in dropped]]

    _check(new, unwanted, copies.on_the_box("game"), paths.config)
    for items, act in ((unwanted, copies.remove), (new, copies.take)):
        for item in items:
            with _noting_errors(item):
                if not item.fault:
                    act(item)
    return [
        *(_line(item, "taken in") for item in dropped),
        *(_line(item, "removed") for item in unwanted),
    ]


def _check(new: list[Item], unwanted: list[Item], had: dict[str, Item], config: Path) -> None:
    """Gives a fault to each item that must not be acted on."""
    going = [item for item in unwanted if item.kind == "game"]
    games = {name: game for name, game in had.items() if name not in [g.name for g in going]}
    for item in new:
        if item.kind == "game":
            item.fault = game_fault(item, [g for g in games.values() if g.name != item.name])
            if not item.fault:
                games[item.name] = item
    for item in new:
        if item.kind == "settings":
            item.fault = settings_fault(item.files["settings.toml"], games.values())
            if not item.fault:
                config = item.files["settings.toml"]
    # The box would not start if its settings named an option that a game no longer has.
    fault = settings_fault(config, games.values())
    if fault and not settings_fault(config, had.values()):
        games = had
        for item in (*new, *going):
            if item.kind == "game" and not item.fault:
                item.fault = f"the box's settings would no longer fit: {fault}"
    check_recordings([item for item in new if item.kind == "recording"], games.values(), config)


@contextmanager
def _noting_errors(item: Item) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        item.fault = f"it cannot be copied ({error.strerror}): check the card and its free space"


def _line(item: Item, done: str) -> str:
    if item.fault:
        return " ".join([f"REFUSED   {item.key}:", *item.fault.splitlines()])
    if item.kind == "other":
        return f"ignored   {item.name}: {UNKNOWN}"
    return f"{done:10}{item.key}"
