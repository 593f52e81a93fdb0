"""Bots play every game each evening on one box, which is never restarted. Usage: evenings.py N

Time is simulated. The store, the loader's threads, the mix and pygame's mixer are the real ones.
"""

import gc
import sys
import threading
from pathlib import Path

import psutil

from device.audio.loader import ClipSource, ThreadedLoader
from device.audio.mix import Mix
from device.box.startup import checked_players
from device.drivers.sdl import pygame
from device.drivers.sound.mixer import MixerOutput
from device.library.catalogue import open_library
from device.settings.values import Settings, reference_wiring
from device.simulators.bots import Bots
from device.simulators.simulation import Simulation
from device.storage.store import Store

SEATS = 12


class PatientLoader(ThreadedLoader):
    """Simulated time stands still while a clip is loaded."""

    def __init__(self, sources):
        self._loaded = threading.Semaphore(0)
        super().__init__(sources, self._loaded.release)

    def get(self, want):
        while not (clip := super().get(want)):
            self._loaded.acquire()
        return clip


class LineByLine(Mix):
    """Fades move on only when a line does, since their small steps would take most of the run."""

    deadline = Mix.line_deadline


class HurriedOutput(MixerOutput):
    """Only loops are left playing: the rest would fill the channels, in the time that they take."""

    def play(self, stem, pcm, gain, loops=False):
        track = super().play(stem, pcm, gain, loops)
        if not loops:
            track.stop()
        return track


class Bedtime(Exception):
    pass


class Sittings(Simulation):
    def __init__(self):
        settings, self._loaded_games = (
            Settings(reference_wiring(SEATS)),
            open_library().loaded_games,
        )
        self._to_play, self._bedtime = [], False
        sources = ClipSource(settings.sound, Path("cache"))
        speaker = LineByLine(HurriedOutput(None), sources, PatientLoader(sources))
        store = Store(Path("saves.sqlite"))
        super().__init__(self._loaded_games, settings, None, 0, (), speaker, store=store)

    def open(self, _):
        planner = self.evening._planner
        planner.open = lambda _: self._next_game(planner)
        super().open(None)

    def step(self, *until):
        if self._bedtime:
            self._bedtime = False
            raise Bedtime
        return super().step(*until)

    def _next_game(self, planner):
        if not self._to_play:
            self._to_play, self._bedtime = list(self._loaded_games.values()), self.now > 0
        game = self._to_play.pop(0).game
        players = checked_players(game, None)
        act = planner._game(game.id, tuple(range(1, players + 1)), players)

        def then(run):
            act.then(run)
            return self._next_game(planner)

        return act._replace(then=then)


box = Sittings()
assert pygame.mixer.get_init()
with Path("evenings").open("w", buffering=1) as report:
    for evening in range(int(sys.argv[1])):
        try:
            Bots(evening).play(box)
            sys.exit("a game failed")
        except Bedtime:
            gc.collect()
            print(psutil.Process().memory_info().rss, len(gc.get_objects()), file=report)
