"""The table's verbs that need no answer: words, sounds and dice."""

from collections.abc import Mapping
from typing import TypeVar

from engine.cues import SILENCE, Ambience, Glow, Sound
from engine.events import Seat
from engine.narration.say import Blank, Say, saying
from engine.scenes.backstage import Backstage
from engine.scenes.dice import Throw
from engine.scenes.directions import Fade, Pause
from engine.scenes.naming import BedName, LineKey, SoundName
from engine.scenes.options import Option

T = TypeVar("T")


class Telling:
    """These calls return at once. The room hears them in order, before the next question."""

    def __init__(self, backstage: Backstage) -> None:
        self._backstage = backstage
        self._direct = backstage.direct

    @property
    def seats(self) -> tuple[Seat, ...]:
        """The players' seats in the order they joined. Their numbers may have gaps."""
        return self._backstage.seats

    @property
    def present(self) -> tuple[Seat, ...]:
        """The seats, less those that were sitting out or unplugged at the last answer."""
        return tuple(seat for seat in self.seats if seat not in self._backstage.moment.away)

    @property
    def skipped(self) -> bool:
        """Whether the table skipped the last question from the stop menu."""
        return self._backstage.moment.skipped

    @property
    def thrown_away(self) -> bool:
        """Whether this scene's last vote or pick was cut short, so that it has no result."""
        return self._backstage.thrown_away

    @property
    def elapsed(self) -> float:
        """Seconds of play up to the last answer, not counting stops. A replay gets the same."""
        return self._backstage.moment.elapsed

    @property
    def players(self) -> int:
        """How many are playing, which under a game's `crowd` option is not `len(seats)`."""
        return self._backstage.setup.players

    @property
    def feels_knocks(self) -> bool:
        """Whether there is a knock sensor. Let it change the words, never the questions."""
        return self._backstage.feels_knocks

    def option(self, option: Option[T]) -> T:
        return option.checked(self._backstage.setup.options.get(option.name, option.default))

    def say(self, line: LineKey, /, **blanks: Blank) -> None:
        self._direct(self._saying(line, blanks))

    def reveal(self, line: LineKey, /, *, sound: SoundName | None = None, **blanks: Blank) -> None:
        """Says a line that discloses a secret, after `sound` if the sound gives it away too."""
        self._backstage.disclosed = True
        self._direct(self._saying(line, blanks)._replace(reveal=True, lead_in=sound))

    def play(self, sound: SoundName, *, wait: bool = True, gain: float = 1.0) -> None:
        self._direct(Sound(sound, wait, min(max(gain, 0.0), 1.0)))

    def pause(self, seconds: float) -> None:
        """A beat in the telling. For a timer, await `wait`."""
        self._direct(Pause(seconds))

    def ambience(self, bed: BedName | None, *, fade: float = 3.0) -> None:
        self._backstage.ambience = bed or SILENCE
        self._direct(Ambience(bed or SILENCE, fade))

    def glow(self, level: float) -> None:
        """From 0, dark, to 1."""
        self._backstage.glow = min(max(level, 0.0), 1.0)
        self._direct(Glow(self._backstage.glow))

    def fade(self, level: float) -> None:
        """The glow moves to `level` over the next timer, so that the room can see time run out."""
        self._backstage.glow = min(max(level, 0.0), 1.0)
        self._direct(Fade(self._backstage.glow))

    def roll(self, key: str, sides: int = 6, *, secret: bool = False) -> int:
        """From 1 to `sides`. Unless `secret`, it counts as announced, and undo cannot pass it."""
        if sides < 1:
            raise ValueError(f"roll {key!r} needs a die with at least one side")
        backstage = self._backstage
        nth = backstage.throws[key]
        backstage.throws[key] += 1
        backstage.disclosed |= not secret
        seed, scene = backstage.setup.seed, backstage.scene_number
        return backstage.dice(Throw(seed, scene, key, nth, sides, secret))

    def flip(self, key: str, *, secret: bool = False) -> bool:
        """True for heads."""
        return self.roll(key, 2, secret=secret) == 1

    def _saying(self, line: str, blanks: Mapping[str, Blank]) -> Say:
        return saying(self._backstage.script.line(line), blanks)
