"""How long a play would take at a table, and how much of that is the box's."""

from typing import NamedTuple

from device.audio.speaker import SilentSpeaker
from device.check.heard import Put
from device.check.trial import Trial
from engine.cues import Sound
from engine.narration.narrator import Narrator
from engine.narration.script import Say
from engine.scenes.directions import Pause

# What people take cannot be known, so these are assumed.
SECONDS_OF_TALK = 30  # wherever the box waits for the big button
SECONDS_TO_PRESS = 3


class Pace(NamedTuple):
    presses: float  # a player
    minutes: float  # of narration
    share: float  # the narration's, in percent of the narration and the table's own time
    longest_wait: float  # seconds from an answer to the end of the next prompt


def pace_of(trial: Trial) -> Pace:
    loaded_game, setup = trial.sitting.loaded_game, trial.sitting.company.setup
    narrator = Narrator({})

    def seconds_of(happening: object) -> float:
        """As `emberbox demo` times it."""
        speaker = SilentSpeaker()
        if isinstance(happening, Say) and (speech := narrator.speech(happening)).sentences:
            speaker.perform(0.0, speech)
        elif isinstance(happening, Sound) and happening.wait:
            speaker.perform(0.0, happening)
        else:
            return happening.seconds if isinstance(happening, Pause) else 0.0
        return speaker.deadline

    narration = seconds_of(Say(loaded_game.script.line(loaded_game.about(setup.options)), {}))
    theirs, longest_wait = 0.0, 0.0
    for passage in (passage for passage in trial.passages if not passage.aside):
        told = passage.happenings
        put = next((happening for happening in told if isinstance(happening, Put)), None)
        timed = [(h, seconds_of(h)) for h in told[: told.index(put) - put.quiet if put else None]]
        narration += sum(seconds for happening, seconds in timed if isinstance(happening, Say))
        longest_wait = max(longest_wait, sum(seconds for _, seconds in timed))
        if put:
            theirs += put.seconds or (SECONDS_OF_TALK if "big" in put.shape else SECONDS_TO_PRESS)
    presses = sum(map(len, trial.answers)) / setup.players
    return Pace(presses, narration / 60, 100 * narration / (narration + theirs or 1), longest_wait)
