"""`emberbox run`."""

import logging
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import cache, partial
from pathlib import Path

from msgspec.structs import replace

from device.box.assembly import Box
from device.box.hardware import WiringFault, open_hardware
from device.box.lights import BAD_SETTINGS_BLINKS, NO_PINS_BLINKS
from device.box.loop import LoopPart
from device.box.resuming import GameFileRecorder, latest_save, unfinished_games
from device.box.service import ServiceMonitor, stopping_on_signals
from device.box.startup import (
    checked_players,
    first_seats,
    paths_and_library,
    read_settings,
    usual_table,
)
from device.box.transcript import Transcript, TranscriptFile
from device.drivers.system.systemd import power_off
from device.errors import MISTAKE, UserError, print_error
from device.library.catalogue import Library
from device.phones.part import Phones
from device.settings.values import Settings, Wiring
from device.simulators.opening import attach_simulator, open_simulator
from device.storage.database import only_box_in
from device.storage.fault_log import keeping_faults, note_failed_start
from device.storage.paths import Paths, find_paths
from device.storage.store import Store
from engine.cues import Volume
from engine.startup import AnnounceFailure, NewGame, Opening, ResumeGame, RunTask, Welcome

log = logging.getLogger(__name__)


def main(args: Namespace) -> int:
    args.table = args.table or usual_table()
    paths = find_paths(args.config, args.data)
    with stopping_on_signals(None), only_box_in(paths.data), keeping_faults(paths.faults):
        return run(args)


def run(args: Namespace) -> int:
    table = args.table
    if args.players is not None and not args.game:
        raise UserError("--players goes with --game: name a game too, or leave it out")
    if args.new and not args.game:
        raise UserError("--new goes with --game: name a game too, or leave it out")
    if args.seats is not None and table == "box":
        raise UserError("--seats is for a window or a terminal: a box's seats are in its settings")
    paths, library = paths_and_library(args)
    game = library.find(args.game).game if args.game else None
    players = checked_players(game, args.players) if game else 0
    with ExitStack() as stack:
        open_store = cache(lambda: stack.enter_context(closing(Store(paths.saves))))
        # Load the save's game before the settings, which may hold options for that game.
        save = latest_save(open_store(), library, paths) if args.resume else None
        try:
            settings = read_settings(paths, library)
        except UserError as error:
            return report_failed_start(error, "fault.settings", Settings(), args, paths, library)

        store = open_store()
        unfinished = unfinished_games(store, library)
        if game and not args.new:
            save = next((old for old, _ in unfinished[::-1] if old.setup.game == game.id), None)
        board = None
        if table != "box":
            held = [h.handset for h in save.holdings if h.kind != "phone"] if save else []
            needed = max([players, *held])
            board = open_simulator(table, settings, args.seats, needed)
            settings = replace(settings, wiring=board.wiring)
        try:
            mock_pins = (board.factory, board.bus) if board else None
            hardware = stack.enter_context(open_hardware(settings, paths, args.speed, mock_pins))
        except WiringFault as error:
            return report_failed_start(error, "fault.wiring", settings, args, paths, library)
        games = library.loaded_games
        box = Box(hardware, settings, games, store=store, speed=args.speed, seed=args.seed)
        phones = stack.enter_context(closing(Phones(box, library, paths, table == "terminal")))
        offered = [save for save, shelved in unfinished if not shelved]
        going_on = [save] if save else [] if game else offered
        phones_are_open = not args.self_test and phones.start(args.phones, going_on)
        opening: Opening = Welcome([save for save, _ in unfinished], offered)
        if game:
            waits = phones_are_open and players > len(hardware.panel.seats)
            seats = () if waits else first_seats(game, players, hardware.panel.seats)
            opening = NewGame(game.id, players, seats, save)
        elif save:
            opening = ResumeGame(save)
        elif args.self_test:
            opening = RunTask("test")
        elif table == "box" and phones_are_open:  # A box has no screen to show the address on.
            opening = RunTask("phones", then=opening)
        box.open(opening, phones_are_open)
        if game and args.game != game.id:  # It was named by a file.
            box.loop.parts.append(GameFileRecorder(store, Path(args.game).absolute()))
        if library.faults != library.wording_faults:
            box.evening.notify("fault.broken-game")
        if library.wording_faults:
            box.evening.notify("fault.wording")
        simulator = partial(attach_simulator, table, board, phones.listener) if board else None
        host(box, library, args, simulator)
        closed = box.evening.closed
    if closed == "off" and not power_off() and table == "box":
        log.warning("only the service may switch the Pi off: use `sudo poweroff`")
    return 1 if closed == "failed" else 0


def host(
    box: Box, library: Library, args: Namespace, simulator: Callable[[Box], LoopPart] | None = None
) -> None:
    """Runs the box on the real clock, until its evening closes or a signal stops it."""
    loop, monitor = box.loop, ServiceMonitor(library, box.speaker)
    with ExitStack() as stack:
        loop.parts.append(monitor)
        if args.transcript:
            file = stack.enter_context(closing(TranscriptFile(args.transcript)))
            loop.parts.append(Transcript(file.write, args.speed))
        if simulator:
            loop.parts.append(simulator(box))
        box.speaker.perform(box.clock(), Volume(box.evening.view.volume))
        monitor.watchdog.ready()
        with stopping_on_signals(loop.stop):
            loop.run()
        monitor.watchdog.stopping()


def report_failed_start(
    error: UserError,
    line: str,
    settings: Settings,
    args: Namespace,
    paths: Paths,
    library: Library,
) -> int:
    """Reports a failed start. A real box has no screen, so it says so aloud and blinks its glow."""
    print_error(error)
    note_failed_start(error)
    if args.table != "box":
        return MISTAKE
    for glow in (settings.wiring.glow, None):
        bare = replace(settings, wiring=Wiring((), 0, None, None, glow), gamepads=False)
        with (
            suppress(WiringFault),
            open_hardware(bare, paths, args.speed, waits_for_sound=False) as hardware,
        ):
            box = Box(hardware, bare, {}, speed=args.speed)
            box.open(AnnounceFailure(line))
            bad_settings = line == "fault.settings"
            box.lighting.fault_blinks = BAD_SETTINGS_BLINKS if bad_settings else NO_PINS_BLINKS
            host(box, library, args)
            break
    return MISTAKE
