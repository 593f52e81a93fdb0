"""Turns a phone's press into the engine's event, unless it comes too late to be meant."""

from math import inf

from device.phones.relay import requests
from device.phones.scenes import is_confirming
from engine import Input, Seat
from engine.events import Chose, Press, SlowTap
from engine.view import View


def event_for(
    answer: requests.Press | requests.Choose, seat: Seat, view: View, now: float, stop_began: int
) -> Press | SlowTap | Chose | None:
    """`stop_began` is the number of the first question of the stop, if there is one."""
    if isinstance(answer, requests.Choose):
        options, several = set(answer.options), view.question and view.question.several
        offered = view.choices and options.issubset(range(len(view.choices)))
        if answer.list == view.list_number and offered and (several or len(options) <= 1):
            return Chose(seat, tuple(sorted(options)), now)
        return None
    gesture = answer.gesture
    pressed = Input(gesture, 0 if gesture in ("big", "repeat", "knock") else seat)
    if is_confirming(view):
        return Press(pressed, now, phone=seat) if gesture in ("stop", "repeat") else None
    # Big means the same all through a stop, whose own questions time out.
    resumes = gesture == "big" and 0 < stop_began <= answer.question
    if resumes or answer.question == view.question_number:
        is_slow = answer.slow and gesture in ("left", "right")
        return SlowTap(pressed, now) if is_slow else Press(pressed, now, phone=seat)
    # These need no question. As it began before this one, it cannot be taken for its answer.
    return Press(pressed, -inf, phone=seat) if gesture in ("stop", "repeat", "hold") else None
