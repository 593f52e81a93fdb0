"""The table's verbs that need no answer: words, sounds and dice."""

from collections.abc import Mapping
from typing import TypeVar

from engine.cues import SILENCE, Ambience, Glow, Sound
from engine.events import Seat
from engine.narration.say import Blank, Say, saying
from engine.scenes.context import SceneContext
from engine.scenes.dice import DiceThrow
from engine.scenes.directions import Fade, Pause
from engine.scenes.naming import BedName, LineKey, SoundName
from engine.scenes.options import Option

T = TypeVar("T")


class Telling:
    """These calls return at once. The room hears them in order, before the next question."""

    def __init__(self, context: SceneContext) -> None:
        self._context = context
        self._direct = context.direct

    @property
    def seats(self) -> tuple[Seat, ...]:
        """The players' seats in the order they joined. Their numbers may have gaps."""
        return self._context.seats

    @property
    def present(self) -> tuple[Seat, ...]:
        """The seats, less those that were sitting out or unplugged at the last answer."""
        return tuple(seat for seat in self.seats if seat not in self._context.moment.away)

    @property
    def skipped(self) -> bool:
        """Whether the table skipped the last question from the stop menu."""
        return self._context.moment.skipped

    @property
    def thrown_away(self) -> bool:
        """Whether this scene's last vote or pick was cut short, so that it has no result."""
        return self._context.thrown_away

    @property
    def elapsed(self) -> float:
        """Seconds of play up to the last answer, not counting stops. A replay gets the same."""
        return self._context.moment.elapsed

    @property
    def players(self) -> int:
        """How many are playing, which under a game's `crowd` option is not `len(seats)`."""
        return self._context.setup.players

    @property
    def feels_knocks(self) -> bool:
        """Whether there is a knock sensor. Let it change the words, never the questions."""
        return self._context.feels_knocks

    def option(self, option: Option[T]) -> T:
        return option.checked(self._context.setup.options.get(option.name, option.default))

    def say(self, line: LineKey, /, **blanks: Blank) -> None:
        self._direct(self._saying(line, blanks))

    def reveal(self, line: LineKey, /, *, sound: SoundName | None = None, **blanks: Blank) -> None:
        """Says a line that discloses a secret, after `sound` if the sound gives it away too."""
        self._context.disclosed = True
        self._direct(self._saying(line, blanks)._replace(reveal=True, lead_in=sound))

    def play(self, sound: SoundName, *, wait: bool = True, gain: float = 1.0) -> None:
        self._direct(Sound(sound, wait, min(max(gain, 0.0), 1.0)))

    def pause(self, seconds: float) -> None:
        """A beat in the telling. For a timer, await `wait`."""
        self._direct(Pause(seconds))

    def ambience(self, bed: BedName | None, *, fade: float = 3.0) -> None:
        self._context.ambience = bed or SILENCE
        self._direct(Ambience(bed or SILENCE, fade))

    def glow(self, level: float) -> None:
        """From 0, dark, to 1."""
        self._context.glow = min(max(level, 0.0), 1.0)
        self._direct(Glow(self._context.glow))

    def fade(self, level: float) -> None:
        """The glow moves to `level` over the next timer, so that the room can see time run out."""
        self._context.glow = min(max(level, 0.0), 1.0)
        self._direct(Fade(self._context.glow))

    def roll(self, key: str, sides: int = 6, *, secret: bool = False) -> int:
        """From 1 to `sides`. Unless `secret`, it counts as announced, and undo cannot pass it."""
        if sides < 1:
            raise ValueError(f"roll {key!r} needs a die with at least one side")
        context = self._context
        nth = context.throws[key]
        context.throws[key] += 1
        context.disclosed |= not secret
        seed, scene = context.setup.seed, context.scene_number
        return context.dice(DiceThrow(seed, scene, key, nth, sides, secret))

    def flip(self, key: str, *, secret: bool = False) -> bool:
        """True for heads."""
        return self.roll(key, 2, secret=secret) == 1

    def _saying(self, line: str, blanks: Mapping[str, Blank]) -> Say:
        return saying(self._context.script.line(line), blanks)
