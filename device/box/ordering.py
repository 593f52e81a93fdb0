"""Orders what the host puts out so that the room waits on the card as little as is safe."""

from engine.cues import Prepare
from engine.reports import Began, Ended, Output, Saved, Shelved


def soonest_heard(outputs: list[Output]) -> list[Output]:
    """The next words load while an answer is committed. A new scene's snapshot, which replaying
    that answer would give again, is committed once they have begun."""
    saves = [output for output in outputs if isinstance(output, Saved)]
    if not saves or any(isinstance(output, Began | Ended | Shelved) for output in outputs):
        return outputs
    first = outputs.index(saves[0])
    snapshot = saves[-1] if len(saves) > 1 and not saves[-1].save.answers else None
    later = sorted(outputs[first:], key=lambda o: (not isinstance(o, Prepare), o is snapshot))
    return outputs[:first] + later
