"""How fast the box runs on simulated time."""

import subprocess
import tempfile
import time
import wave
from contextlib import closing
from pathlib import Path

import numpy as np

from device.box.startup import checked_players
from device.library.catalogue import open_library
from device.settings.values import Settings, reference_wiring
from device.simulators.bots import Bots
from device.simulators.simulation import Simulation
from engine.startup import NewGame
from tests.benchmarks.rig import BUILD, Row, ms
from tests.support.processes import EMBERBOX

GAMES = 40


def wav():
    """The whole command, from its start to its exit."""
    speeds = {}
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        path, settings = Path(folder, "mix.wav"), Path(folder, "settings.toml")
        settings.touch()
        for game in open_library().loaded_games:
            command = [EMBERBOX, "demo", game, "--seed", "1", "--wav", path]
            command += ["--data", folder, "--config", settings]
            began = time.monotonic()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            took = time.monotonic() - began
            with wave.open(str(path)) as file:
                speeds[game] = file.getnframes() / file.getframerate() / took
    slowest = min(speeds, key=speeds.get)
    ours = f"{speeds[slowest]:.0f} times real time ({slowest})"
    yield Row("demo --wav, the slowest game", ours, "", "100 times", speeds[slowest] >= 100)


def games():
    loaded_games = open_library().loaded_games
    for game, _ in loaded_games.values():
        players = checked_players(game, None)
        mean = np.mean([bot_game(loaded_games, game.id, players, seed) for seed in range(GAMES)])
        yield Row(
            f"A bot game of {game.id}, {players} playing", ms(mean), "", "50 ms", mean <= 0.05
        )


def check():
    for game in open_library().loaded_games:
        with tempfile.TemporaryDirectory(dir=BUILD) as folder:
            began = time.monotonic()
            subprocess.run(
                [EMBERBOX, "check", game, "--data", folder], check=True, capture_output=True
            )
            took = time.monotonic() - began
        yield Row(f"emberbox check {game}", f"{took:.1f} s", "", "10 s", took <= 10)


def bot_game(loaded_games, game, players, seed):
    wiring = reference_wiring(players)

    opening = NewGame(game, players, wiring.seats)

    began = time.perf_counter()
    with closing(Simulation(loaded_games, Settings(wiring), opening, seed)) as simulation:
        Bots(seed).play(simulation)
    took = time.perf_counter() - began
    if simulation.evening.closed != "done":
        raise RuntimeError(f"{game} failed with {players} players and the seed {seed}")
    return took
