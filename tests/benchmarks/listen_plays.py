"""What there is to listen to: the cues of bots' plays, and the mix that they make."""

from contextlib import closing, suppress
from pathlib import Path
from typing import get_args

from msgspec.structs import replace

from device.audio.speaker import Stem
from device.audio.wav import WavSpeaker
from device.box.loop import LoopPart
from device.library.catalogue import open_library
from device.settings.values import Settings, SoundSettings, reference_wiring
from device.simulators.bots import Bots
from device.simulators.simulation import Simulation
from engine.cues import LOUDEST_VOLUME, Audible, Volume
from engine.reports import GameBegan
from engine.startup import NewGame, Welcome

BUILD = Path(__file__).parents[2] / "build" / "listen"
PLAYBOOKS = open_library().loaded_games
LOBBY = "lobby"
PLACES = (LOBBY, *PLAYBOOKS)
LARGEST_TABLE = 8


class LeftTheLobby(Exception):
    pass


class Recorder(LoopPart):
    def __init__(self, place):
        self.cues = []
        self._place = place

    def observe(self, now, output):
        if isinstance(output, GameBegan) and self._place == LOBBY:
            raise LeftTheLobby
        if isinstance(output, Audible) and not isinstance(output, Volume):
            self.cues.append((now, output))


def play(place, seed, speaker=None):
    """The timed cues of one game by bots, or of the lobby up to the start of a game."""
    fewest, most = (2, LARGEST_TABLE) if place == LOBBY else PLAYBOOKS[place].game.players
    sizes = range(fewest, min(most, LARGEST_TABLE) + 1)
    players = sizes[seed % len(sizes)]
    settings = replace(Settings(), wiring=reference_wiring(players))

    opening = Welcome() if place == LOBBY else NewGame(place, players, settings.wiring.seats)
    recorder = Recorder(place)
    simulation = Simulation(PLAYBOOKS, settings, opening, seed, [recorder], speaker)
    with closing(simulation), suppress(LeftTheLobby):
        Bots(seed).play(simulation)
    return recorder.cues


def wav_speaker(path, voice="narrator", stems=None):
    return WavSpeaker(path, SoundSettings(voice=voice), BUILD, stems or get_args(Stem))


def perform(cues, speaker):
    """Plays the cues at the top volume, to the end of the last line, and gives that time."""
    with closing(speaker):
        speaker.perform(0.0, Volume(LOUDEST_VOLUME))
        for now, cue in cues:
            speaker.poll(now)
            speaker.perform(now, cue)
        while speaker.deadline < float("inf"):
            now = speaker.deadline
            speaker.poll(now)
    return now
