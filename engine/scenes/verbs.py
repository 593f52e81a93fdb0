"""The table's verbs that need no answer: words, sounds, dice and secrets."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

from engine.cues import SILENCE, Ambience, Glow, Lights, LightSign, Sound
from engine.events import Seat
from engine.narration.script import Blank, Say, read_script, saying
from engine.scenes.context import SceneContext
from engine.scenes.dice import DiceThrow
from engine.scenes.directions import GlowFade, LightsOnlyMarker, Pause, PrivateNote
from engine.scenes.options import Option

T = TypeVar("T")

TIME_TO_READ_A_LIGHT = 0.8
_NAME = read_script({"name": "{who:player}."}).line("name")


def say_name(seat: Seat) -> Say:
    return saying(_NAME, {"who": seat})


class InstantVerbs:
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
        """Whether there is a knock sensor. Ask the same questions either way, or saves break."""
        return self._context.feels_knocks

    def option(self, option: Option[T]) -> T:
        return option.checked(self._context.setup.options.get(option.name, option.default))

    def say(self, line: str, /, **blanks: Blank) -> None:
        self._direct(self._saying(line, blanks))

    def reveal(self, line: str, /, *, sound: str | None = None, **blanks: Blank) -> None:
        """Says a line that makes a secret public. Pass as `sound` any effect that tells it too."""
        self._context.disclosed = True
        self._direct(self._saying(line, blanks)._replace(reveal=True, lead_in=sound))

    def play(self, sound: str, *, wait: bool = True, gain: float = 1.0) -> None:
        self._direct(Sound(sound, wait, min(max(gain, 0.0), 1.0)))

    def pause(self, seconds: float) -> None:
        """A short silence between lines. For a timer, await `wait`."""
        self._direct(Pause(seconds))

    def ambience(self, bed: str | None, *, fade: float = 3.0) -> None:
        self._context.ambience = bed or SILENCE
        self._direct(Ambience(bed or SILENCE, fade))

    def glow(self, level: float) -> None:
        """Sets the brightness of the box's lamp, from 0 (dark) to 1."""
        self._context.glow = min(max(level, 0.0), 1.0)
        self._direct(Glow(self._context.glow))

    def fade(self, level: float) -> None:
        """The glow moves to `level` over the next timer, so that the room can see time run out."""
        self._context.glow = min(max(level, 0.0), 1.0)
        self._direct(GlowFade(self._context.glow))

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

    def shuffle(self, key: str, items: Iterable[T]) -> list[T]:
        """Returns the items in a new random order, which counts as a secret."""
        rest = list(items)
        return [rest.pop(self.roll(key, n, secret=True) - 1) for n in range(len(rest), 0, -1)]

    def draw(self, key: str, cards: Sequence[str]) -> str:
        """One at random, but none again until all have been drawn, from game to game too.

        It is no secret, yet undo can pass it, since the same card then comes again.
        """
        context = self._context
        places = {} if context.places is None else context.places
        # A card's place is the last round of the pack in which it was drawn.
        rounds = {card: places.get(f"{key}:{card}", 0) for card in cards}
        current = max(rounds.values()) + (len(set(rounds.values())) == 1)
        fresh = [card for card in cards if rounds[card] < current]
        disclosed = context.disclosed
        card = fresh[self.roll(key, len(fresh)) - 1]
        context.disclosed, places[f"{key}:{card}"] = disclosed, current
        return card

    def deal(
        self, key: str, cards: Iterable[T], *, among: Iterable[Seat] | None = None
    ) -> dict[Seat, T]:
        """One card to each seat, in secret. Spare cards stay unseen."""
        seats, deck = self.seats if among is None else tuple(among), self.shuffle(key, cards)
        if len(deck) < len(seats):
            raise ValueError(f"deal {key!r} has {len(deck)} cards for {len(seats)} seats")
        return dict(zip(seats, deck, strict=False))

    def whisper(self, steady: Mapping[Seat, bool]) -> None:
        """Lights these seats, steady or blinking, until the next whisper or the scene's end."""
        self._context.disclosed |= bool(steady)
        self._context.lit = bool(steady)
        self._direct(
            Lights({s: LightSign.STEADY if on else LightSign.BLINKING for s, on in steady.items()})
        )

    def tell(self, seat: Seat, line: str, /, *, light: bool | None, **blanks: Blank) -> None:
        """Words for one seat's screen. Its `light` holds steady or blinks, as in a whisper.

        Other lights stay as a whisper or `tell` just before set them. Otherwise they all blink, so
        that being lit gives nothing away. A `light` of None changes no light. The words stay on
        the screen until the seat is told another line whose key is the same up to the first dot.
        """
        directions, lights = self._context.directions, None
        if directions and isinstance(last := directions[-1], Lights) and last.signs:
            lights = {seat: sign is LightSign.STEADY for seat, sign in last.signs.items()}
            directions.pop()
        self._note(line, {seat: self._saying(line, blanks)})
        if light is not None:
            lights = (lights or dict.fromkeys(self.seats, False)) | {seat: light}
        if lights:
            self.whisper(lights)

    def whisper_one_of(self, lines: Sequence[str], each: Mapping[Seat, str | None]) -> None:
        """Reads all the lines aloud. A seat's light is steady during its line, or else blinks."""
        said = {line: self._saying(line, {}) for line in lines}
        words = {seat: said.get(own or "") for seat, own in each.items()}
        readings = [(said[line], {s: own == line for s, own in each.items()}) for line in lines]
        self._read_out(lines[0] if lines else "", words, readings)

    def whisper_who(
        self,
        line: str,
        each: Mapping[Seat, Sequence[Seat]],
        *,
        among: Iterable[Seat] | None = None,
    ) -> None:
        """Says each name `among`. A seat's light is steady during the names on its own list.

        A screen shows `line` with that list in the blank `who`, unless the list is empty.
        """
        called = self.seats if among is None else tuple(among)
        lists = {seat: each.get(seat, ()) for seat in (*called, *each)}
        words = {s: self._saying(line, {"who": own}) if own else None for s, own in lists.items()}
        readings = [(say_name(one), {s: one in own for s, own in lists.items()}) for one in called]
        self._read_out(line, words, readings)

    @contextmanager
    def for_lights(self) -> Iterator[None]:
        """Where everyone has a screen, the lines, pauses and lights inside are left out."""
        self._direct(LightsOnlyMarker(True))
        yield
        self._direct(LightsOnlyMarker(False))

    def _read_out(
        self,
        line: str,
        words: Mapping[Seat, Say | None],
        readings: Iterable[tuple[Say, Mapping[Seat, bool]]],
    ) -> None:
        with self.for_lights():
            self._note(line, words)
            for say, steady in readings:
                self.whisper(steady)
                self._direct(say._replace(protected=True))
                self.pause(TIME_TO_READ_A_LIGHT)
            self.whisper({})

    def _note(self, line: str, each: Mapping[Seat, Say | None]) -> None:
        self._context.disclosed |= bool(each)
        self._direct(PrivateNote(line.partition(".")[0], each))
