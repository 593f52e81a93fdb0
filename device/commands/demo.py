"""`emberbox demo`."""

import json
import random
from argparse import Namespace
from contextlib import ExitStack, closing

from msgspec.structs import replace

from device.audio.speaker import SilentSpeaker, Speaker
from device.box.loop import LoopPart
from device.box.startup import checked_players, paths_and_library, read_settings
from device.box.transcript import Entry, Transcript, TranscriptFile, caption, describe_open
from device.errors import UserError
from device.library.game_files import describe_error
from device.settings.values import reference_wiring
from device.simulators.bots import Bots, DeadEnd
from device.simulators.private_view import PrivateView
from device.simulators.simulation import Simulation
from engine.reports import GameEnded, MemoryChanged, Output, SceneFailed
from engine.saves import HouseholdMemory
from engine.startup import NewGame


class DemoResults(LoopPart):
    def __init__(self, print_records: bool) -> None:
        self._print_records = print_records
        self.error: Exception | None = None
        self.memory = HouseholdMemory()

    def observe(self, now: float, output: Output) -> None:
        if isinstance(output, GameEnded) and self._print_records:
            print(json.dumps(output.record))
        elif isinstance(output, MemoryChanged):
            self.memory = output.memory
        elif isinstance(output, SceneFailed):
            self.error = output.error


def main(args: Namespace) -> int:
    paths, library = paths_and_library(args)
    game = library.find(args.game).game
    players = checked_players(game, args.players)
    settings = replace(read_settings(paths, library), wiring=reference_wiring(players))
    first_seed = random.randrange(1_000_000) if args.seed is None else args.seed

    opening = NewGame(game.id, players, settings.wiring.seats)
    with ExitStack() as stack:
        results = DemoResults(print_records=args.json)
        parts: list[LoopPart] = [results] if args.json else [results, Transcript(print_entry)]
        if args.secrets:
            parts.append(PrivateView(print_at))
        if args.transcript:
            parts.append(
                Transcript(stack.enter_context(closing(TranscriptFile(args.transcript))).write)
            )
        speaker: Speaker = SilentSpeaker()
        if args.wav:
            from device.audio.wav import WavSpeaker

            speaker = WavSpeaker(args.wav, settings.sound, paths.cache)
        stack.callback(speaker.close)
        speaker.use_sounds(library.sounds_folder(game.id))

        now = 0.0
        for seed in range(first_seed, first_seed + args.games):
            if not args.json:
                print(f"{game.title}, {players} playing, --seed {seed}")
            simulation = Simulation(
                library.loaded_games,
                settings,
                opening,
                seed,
                parts,
                speaker,
                now=now,
                memory=results.memory,
            )
            advice = f"run `emberbox check {args.game} --players {players} --seed {seed}`"
            try:
                with closing(simulation):
                    Bots(seed).play(simulation)
            except DeadEnd as error:
                raise UserError(f"{game.id}: {error}: {advice}") from None
            if results.error:
                raise UserError(
                    f"{describe_error(results.error, library.files[game.id])}: {advice}"
                )
            now, opening = simulation.now, opening._replace(knows_game=True)
    return 0


def print_entry(entry: Entry) -> None:
    text = caption(entry)
    if entry["event"] == "ask":
        text = f"    [{describe_open(entry['accepts'], entry.get('seconds'))}]"
    if text:
        print_at(entry["t"], text)


def print_at(time: float, text: str) -> None:
    minutes, seconds = divmod(int(time), 60)
    print(f"{minutes:3}:{seconds:02}  {text}")
