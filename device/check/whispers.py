"""The faults in how one play tells its secrets, by light and by screen."""

import re
from collections.abc import Iterator
from itertools import pairwise

from device.check.faults import Fault
from device.check.heard import Passage, Put
from device.check.screens import unheard_with_screens
from device.check.trial import Trial
from device.library.tracer import Place
from engine.cues import Lights, Sound
from engine.events import Seat
from engine.narration.script import Say
from engine.scenes.directions import Pause, PrivateNote

TIME_TO_SEE_A_SIGN = 0.4  # one blink
_ACT = "(vote|press|choose|answer)"
PROMISES_SECRECY = re.compile(rf"(?i)\b({_ACT} (in secret|secretly)|secretly {_ACT}|secret vote)")


def whisper_faults(trial: Trial) -> Iterator[Fault]:
    told = [passage for passage in trial.passages if not passage.aside]
    for passage in [*told, *trial.sitting.asides.values()]:
        yield from _unseen_whispers(passage)
        yield from unheard_with_screens(passage)
    for scene, aside in pairwise(trial.passages):
        if aside.aside:
            yield from _told_otherwise(scene, aside)
    for say, place in trial.open_prompts:
        parts = (part for sentences in say.line.text for one in sentences for part in one.parts)
        if any(PROMISES_SECRECY.search(words) for words, _, _ in parts):
            text = f"line {say.line.key!r} promises secrecy, but the room learns each answer"
            yield Fault("open secret", place, f"{text}: use `vote`")


def _told_otherwise(scene: Passage, aside: Passage) -> Iterator[Fault]:
    """Straight after a whisper, `secrets` gives a seat the line that another seat was given."""
    if not (told := _lines_on_screens(scene)):
        return
    given = {key for key, _ in told.values()}
    for (topic, seat), (key, place) in _lines_on_screens(aside).items():
        before = told.get((topic, seat), (key,))[0]
        if key != before and key in given:
            text = f"`secrets` tells seat {seat} {key!r}, which was just told {before!r}"
            yield Fault("unfaithful aside", place, f"{text}: tell both with one function")
            return


def _lines_on_screens(passage: Passage) -> dict[tuple[str, Seat], tuple[str, Place]]:
    return {
        (note.topic, seat): (say.line.key, place)
        for note, place in zip(passage.happenings, passage.places, strict=True)
        if isinstance(note, PrivateNote)
        for seat, say in note.each.items()
        if say
    }


def _unseen_whispers(passage: Passage) -> Iterator[Fault]:
    shown, seen_for = None, 0.0
    for happening, place in zip(passage.happenings, passage.places, strict=True):
        if isinstance(happening, Lights) and not (shown and shown[0] == happening):
            if shown and seen_for < TIME_TO_SEE_A_SIGN:
                then = "the next whisper replaces it" if happening.signs else "the lights go out"
                text = f"{then} before anyone can see it: say a line, or pause, after it"
                yield Fault("unseen whisper", shown[1], text)
            shown, seen_for = (happening, place) if happening.signs else None, 0.0
        elif isinstance(happening, Pause):
            seen_for += happening.seconds
        elif isinstance(happening, Say | Put) or (isinstance(happening, Sound) and happening.wait):
            shown = None
