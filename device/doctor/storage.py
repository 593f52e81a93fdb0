"""Checks the saves and the room for them, without altering or moving any."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from device.doctor import Finding
from device.storage.database import DatabaseDamaged, open_checked
from device.storage.fault_log import past_faults
from device.storage.salvage import awaiting_salvage, files_set_aside
from device.storage.store import Store

MOST_SHOWN = 10
LENGTH_OF_THE_TIME = len("2000-01-01 00:00 ")


def check_log(file: Path) -> Iterator[Finding]:
    """Notes only, since a fault that has been mended stays in the log."""
    lines = past_faults(file)
    if not lines:
        yield Finding("ok", "no fault, and no underrun of the sound, has been logged")
        return
    # Each once, at its latest time, so that a frequent fault hides no rare one.
    latest: dict[str, str] = {}
    for line in reversed(lines):
        latest.setdefault(line[LENGTH_OF_THE_TIME:], line)
    yield Finding("note", f"the latest faults in {file}:")
    for line in reversed(list(latest.values())[:MOST_SHOWN]):
        yield Finding("note", line)


MB = 1_000_000
LEAST_FREE = 20 * MB


def check_storage(saves: Path) -> Iterator[Finding]:
    yield _room(saves)
    try:
        if saves.exists():
            yield _contents(saves)
    except OSError as error:
        remedy = "check who owns it, the card, and the room in /tmp"
        yield Finding("FAULT", f"cannot examine {saves} ({error.strerror}): {remedy}")
    for aside in files_set_aside(saves):
        advice = "it may hold secrets, so delete it if no game is missing"
        yield Finding("note", f"{aside} was set aside as damaged: {advice}")
    for waiting in saves.parent.glob(awaiting_salvage(saves).name):
        yield Finding("note", f"{waiting} is damaged: the box reads it back once it can save")


def _room(saves: Path) -> Finding:
    try:
        folder = next(folder for folder in saves.parents if folder.exists())
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            file.write(b"x")
            os.fsync(file.fileno())
        if saves.exists():
            saves.open("r+b").close()
        free = shutil.disk_usage(folder).free
    except OSError as error:
        remedy = "check who owns it, and that the card is neither full nor read-only"
        return Finding("FAULT", f"cannot save in {saves.parent} ({error.strerror}): {remedy}")
    if free < LEAST_FREE:
        return Finding("FAULT", f"only {free // MB} MB are free in {folder}: delete something")
    return Finding("ok", f"{saves.parent} can be written, and has {free // MB:,} MB free")


def _contents(saves: Path) -> Finding:
    # Opening the store mends it and sets damage aside, so a copy is opened.
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copyfile(saves, Path(scratch, saves.name)))
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{saves}-journal", f"{copy}-journal")
        with closing(Store(copy)) as store:
            wholly_spoilt, unfinished = store.spoilt, store.unfinished()
        if not store.unwritable:
            try:
                open_checked(copy, patience=0, whole=True).close()
            except DatabaseDamaged:
                # A start checks only the recent games, so it would not meet this damage.
                remedy = f"stop the box, rename it to {awaiting_salvage(saves).name}, and start it"
                return Finding("FAULT", f"{saves} is damaged among its older games: {remedy}")
    if store.unwritable:
        return Finding("FAULT", store.unwritable.replace(str(copy), str(saves)))
    if store.spoilt:
        what = saves if wholly_spoilt else f"a game in {saves}"
        remedy = "put back a copy, or start the box, which sets it aside"
        return Finding("FAULT", f"{what} is damaged: {remedy}")
    return Finding("ok", f"the saves are sound; unfinished games: {len(unfinished)}")
