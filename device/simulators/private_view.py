"""For `demo --secrets`: what each seat's light and screen tell it, as lines to read."""

from collections.abc import Callable, Iterator

from device.box.loop import LoopPart
from engine import Seat
from engine.cues import Lights, PrivateScreens
from engine.reports import Output


class PrivateView(LoopPart):
    def __init__(self, show: Callable[[float, str], None]) -> None:
        self._show = show
        self._began: float | None = None
        self._notes: dict[Seat, tuple[str, ...]] = {}

    def observe(self, now: float, output: Output) -> None:
        if self._began is None:
            self._began = now
        for line in self._lines(output):
            self._show(now - self._began, f"    * {line}")

    def _lines(self, output: Output) -> Iterator[str]:
        if isinstance(output, Lights):
            signs = _grouped([(sign.name.lower(), seat) for seat, sign in output.signs.items()])
            said = "; ".join(f"{sign} {signs[sign]}" for sign in sorted(signs, reverse=True))
            yield f"lights: {said or 'dark'}"
        elif isinstance(output, PrivateScreens):
            before, self._notes = self._notes, output.notes
            news = [
                (text, seat)
                for seat, texts in output.notes.items()
                for text in texts
                if text not in before.get(seat, ())
            ]
            yield from (f"screen of {seats}: {text}" for text, seats in _grouped(news).items())


def _grouped(told: list[tuple[str, Seat]]) -> dict[str, str]:
    return {
        what: " ".join(str(seat) for each, seat in sorted(told) if each == what) for what, _ in told
    }
