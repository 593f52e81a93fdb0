"""The table's verbs that deal secrets and tell them, by private light and by screen."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

from engine.cues import Lights, Sign
from engine.events import Seat
from engine.narration.say import Blank, Say, saying
from engine.narration.script import read_script
from engine.scenes.directions import ForLights, PrivateNote
from engine.scenes.naming import LineKey
from engine.scenes.telling import Telling

T = TypeVar("T")

TIME_TO_READ_A_LIGHT = 0.8
_NAME = read_script({"name": "{who:player}."}).line("name")


def calling(seat: Seat) -> Say:
    return saying(_NAME, {"who": seat})


class Secrecy(Telling):
    """A screen keeps a line until it is told another whose key is the same up to the first dot."""

    def shuffle(self, key: str, items: Iterable[T]) -> list[T]:
        """A new list, in a secret order."""
        rest = list(items)
        return [rest.pop(self.roll(key, n, secret=True) - 1) for n in range(len(rest), 0, -1)]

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
        self._direct(Lights({s: Sign.STEADY if on else Sign.BLINKING for s, on in steady.items()}))

    def tell(self, seat: Seat, line: LineKey, /, *, light: bool | None, **blanks: Blank) -> None:
        """Words for one seat's screen. Its `light` holds steady or blinks, as in a whisper.

        It adds to the whisper or `tell` just before it. With none, all other seats blink, so that
        a lit face gives nothing away. A `light` of None is for words that a light need not tell.
        """
        directions, lights = self._context.directions, None
        if directions and isinstance(last := directions[-1], Lights) and last.signs:
            lights = {seat: sign is Sign.STEADY for seat, sign in last.signs.items()}
            directions.pop()
        self._note(line, {seat: self._saying(line, blanks)})
        if light is not None:
            lights = (lights or dict.fromkeys(self.seats, False)) | {seat: light}
        if lights:
            self.whisper(lights)

    def whisper_one_of(self, lines: Sequence[LineKey], each: Mapping[Seat, str | None]) -> None:
        """Reads all the lines aloud. A seat's light blinks, but holds steady during its own."""
        said = {line: self._saying(line, {}) for line in lines}
        words = {seat: said.get(own or "") for seat, own in each.items()}
        readings = [(said[line], {s: own == line for s, own in each.items()}) for line in lines]
        self._read_out(lines[0] if lines else "", words, readings)

    def whisper_who(
        self,
        line: LineKey,
        each: Mapping[Seat, Sequence[Seat]],
        *,
        among: Iterable[Seat] | None = None,
    ) -> None:
        """Calls the players `among`. A seat's light holds steady during those on its own list.

        A screen shows `line` with that list in the blank `who`, unless the list is empty.
        """
        called = self.seats if among is None else tuple(among)
        lists = {seat: each.get(seat, ()) for seat in (*called, *each)}
        words = {s: self._saying(line, {"who": own}) if own else None for s, own in lists.items()}
        readings = [(calling(one), {s: one in own for s, own in lists.items()}) for one in called]
        self._read_out(line, words, readings)

    @contextmanager
    def for_lights(self) -> Iterator[None]:
        """Where everyone has a screen, the lines, pauses and lights inside are left out."""
        self._direct(ForLights(True))
        yield
        self._direct(ForLights(False))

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
