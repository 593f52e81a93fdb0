"""Runs every check, in order."""

from collections.abc import Iterator
from contextlib import closing

from device.box.sound import voice_faults
from device.box.startup import read_settings
from device.doctor import Finding, hardware
from device.doctor.recordings import check_names, check_recordings
from device.doctor.storage import check_log, check_storage
from device.drivers.sound.mixer import MixerOutput
from device.errors import UserError
from device.library.catalogue import Library, open_library
from device.settings.values import Settings
from device.storage.paths import Paths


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


def examine(paths: Paths, **instead: Iterator[Finding]) -> Iterator[tuple[str, Finding]]:
    """A check that is named in `instead` is not run."""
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
        "games": check_games(library),
        "pins": hardware.check_pins(settings.wiring),
        "expanders": hardware.check_expanders(settings.wiring),
        "gamepads": hardware.check_gamepads(settings),
        "speaker": check_speaker(settings),
        "voice": check_voice(settings, paths),
        "names": check_names(settings, paths),
        "sounds": check_recordings(library, settings),
        "storage": check_storage(paths.saves),
        "log": check_log(paths.faults),
        # Last, so that it follows the work of rendering speech.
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


def check_games(library: Library) -> Iterator[Finding]:
    yield Finding("ok", ", ".join(library.loaded_games))
    yield from (Finding("FAULT", fault) for fault in library.faults)


def check_speaker(settings: Settings) -> Iterator[Finding]:
    with closing(MixerOutput(settings.sound.device)) as output:
        fault = output.fault
    device = settings.sound.device or "the usual sound device"
    yield Finding("FAULT", fault) if fault else Finding("ok", f"{device} opens")


def check_voice(settings: Settings, paths: Paths) -> Iterator[Finding]:
    faults = [Finding("FAULT", fault) for fault in voice_faults(settings.sound, paths.cache)]
    yield from faults or [Finding("ok", f'"{settings.sound.voice}" can speak')]
