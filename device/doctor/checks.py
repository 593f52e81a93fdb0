"""Runs the checks of `emberbox doctor` in order, and prints their findings."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from device.box.startup import read_settings
from device.doctor import Finding, hardware
from device.doctor.recordings import check_names, check_recordings
from device.doctor.voices import language_faults, voice_faults
from device.drivers.sound.mixer import MixerOutput
from device.errors import UserError
from device.library.catalogue import Library, open_library
from device.settings.values import Settings
from device.storage.database import DatabaseDamaged, open_checked
from device.storage.fault_log import past_faults
from device.storage.paths import Paths
from device.storage.salvage import awaiting_salvage, files_set_aside
from device.storage.store import Store
from engine.cues import ENGLISH

MOST_SHOWN = 10
LENGTH_OF_THE_TIME = len("2000-01-01 00:00 ")
MB = 1_000_000
LEAST_FREE = 20 * MB


def print_report(findings: Iterator[tuple[str, Finding]]) -> int:
    faults = 0
    for check, (kind, text) in findings:
        print(f"{kind:6}{check:10}", *text.splitlines(), flush=True)
        faults += kind == "FAULT"
    if faults:
        print(f"\n{faults} to mend. There is more help in docs/troubleshooting.md.")
    else:
        print("\nNothing to mend.")
    return int(faults > 0)


def examine(
    paths: Paths, typed_names: Iterable[str] = (), /, **instead: Iterable[Finding]
) -> Iterator[tuple[str, Finding]]:
    """Yields each check's name and findings. `instead` replaces checks, by name, with findings."""
    try:
        library = open_library(paths.games)
    except Exception as error:
        library = Library(faults=[_fault(error).text])
    try:
        settings = read_settings(paths, library)
        found = "is sound" if paths.config.exists() else "is absent, so the usual ones hold"
        missed = paths.config_is_expected and not paths.config.exists()
        yield "settings", Finding("note" if missed else "ok", f"{paths.config} {found}")
    except Exception as error:
        settings = Settings()
        yield "settings", _fault(error)
        yield "settings", Finding("note", "the other checks assume the usual settings")
    checks = {
        "games": check_games(library, settings),
        "pins": hardware.check_pins(settings.wiring),
        "expanders": hardware.check_expanders(settings.wiring),
        "gamepads": hardware.check_gamepads(settings),
        "speaker": check_speaker(settings),
        "voice": check_voice(settings, paths),
        "names": check_names(settings, paths, typed_names),
        "sounds": check_recordings(library, settings),
        "storage": check_storage(paths.saves),
        "log": check_log(paths.faults),
        # Last, because a weak supply shows best just after the load of rendering speech.
        "power": hardware.check_power(),
    }
    for check, findings in (checks | instead).items():
        try:
            yield from ((check, finding) for finding in findings)
        except Exception as error:
            yield check, _fault(error)


def _fault(error: Exception) -> Finding:
    if isinstance(error, UserError | OSError):
        return Finding("FAULT", str(error))
    cause = f"{type(error).__name__}: {error}"
    return Finding("FAULT", f"the check broke off ({cause}): restart, or install Emberbox again")


def check_games(library: Library, settings: Settings) -> Iterator[Finding]:
    yield Finding("ok", ", ".join(library.loaded_games))
    yield from (Finding("FAULT", fault) for fault in library.faults)
    yield from (Finding("note", each) for game in library.files for each in library.omissions(game))
    for game, file in library.rewordings.items():
        yield Finding("ok", f"{game} is reworded by {file}")
    lines = (line for each in library.loaded_games.values() for line in each.script.lines.values())
    languages = sorted({line.voice.language for line in lines} - {ENGLISH})
    yield from (Finding("FAULT", fault) for fault in language_faults(settings.sound, languages))


def check_speaker(settings: Settings) -> Iterator[Finding]:
    with closing(MixerOutput(settings.sound.device)) as output:
        fault = output.fault
    device = settings.sound.device or "the usual sound device"
    yield Finding("FAULT", fault) if fault else Finding("ok", f"{device} opens")


def check_voice(settings: Settings, paths: Paths) -> Iterator[Finding]:
    faults = [Finding("FAULT", fault) for fault in voice_faults(settings.sound, paths.cache)]
    yield from faults or [Finding("ok", f'"{settings.sound.voice}" can speak')]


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
    # Check a copy, because opening a `Store` migrates its file and renames a damaged one.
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
                # The box checks only recent games as it starts, so it would not notice this.
                remedy = f"stop the box, rename it to {awaiting_salvage(saves).name}, and start it"
                return Finding("FAULT", f"{saves} is damaged among its older games: {remedy}")
    if store.unwritable:
        return Finding("FAULT", store.unwritable.replace(str(copy), str(saves)))
    if store.spoilt:
        what = saves if wholly_spoilt else f"a game in {saves}"
        remedy = "put back a copy, or start the box, which sets it aside"
        return Finding("FAULT", f"{what} is damaged: {remedy}")
    return Finding("ok", f"the saves are sound; unfinished games: {len(unfinished)}")


def check_log(file: Path) -> Iterator[Finding]:
    """Shows the latest logged faults, as notes, since they may have been mended by now."""
    lines = past_faults(file)
    if not lines:
        yield Finding("ok", "no fault, and no underrun of the sound, has been logged")
        return
    # Show only the latest of each message, so that a frequent fault hides no rare one.
    latest: dict[str, str] = {}
    for line in reversed(lines):
        latest.setdefault(line[LENGTH_OF_THE_TIME:], line)
    yield Finding("note", f"the latest faults in {file}:")
    for line in reversed(list(latest.values())[:MOST_SHOWN]):
        yield Finding("note", line)
