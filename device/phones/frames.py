"""What each phone is shown, and what its presses mean."""

from collections.abc import Mapping
from math import ceil, inf

from msgspec import Raw, json

from device.phones.relay import requests
from device.phones.relay.wire import Frames
from device.phones.scenes import is_confirming
from engine import Input, Seat
from engine.cues import Lights, LightSign, PrivateScreens, Sound, Speech
from engine.events import ListChoice, Press, SlowTap
from engine.reports import Output
from engine.view import View


def event_for(
    answer: requests.Press | requests.Choose, seat: Seat, view: View, now: float, stop_began: int
) -> Press | SlowTap | ListChoice | None:
    """`stop_began` is the number of the first question of the stop, if there is one."""
    if isinstance(answer, requests.Choose):
        options, several = set(answer.options), view.question and view.question.several
        offered = view.choices and options.issubset(range(len(view.choices)))
        if answer.list == view.list_number and offered and (several or len(options) <= 1):
            return ListChoice(seat, tuple(sorted(options)), now)
        return None
    gesture = answer.gesture
    pressed = Input(gesture, 0 if gesture in ("big", "repeat", "knock") else seat)
    if is_confirming(view):
        return Press(pressed, now, phone=seat) if gesture in ("stop", "repeat") else None
    # In a stop, big always resumes, even if the stop menu has moved on to another question.
    resumes = gesture == "big" and 0 < stop_began <= answer.question
    if resumes or answer.question == view.question_number:
        is_slow = answer.slow and gesture in ("left", "right")
        return SlowTap(pressed, now) if is_slow else Press(pressed, now, phone=seat)
    # These three count even when late. Beginning at -inf, they cannot answer the open question.
    return Press(pressed, -inf, phone=seat) if gesture in ("stop", "repeat", "hold") else None


ON_THE_BOX = ("big", "knock")


class FrameBuilder:
    """Keeps the latest captions, lights and secrets, so that each frame is complete."""

    def __init__(self) -> None:
        self._earlier = self._caption = self._sound = ""
        self._signs: Mapping[Seat, LightSign] = {}
        self._notes: Mapping[Seat, tuple[str, ...]] = {}

    def observe(self, output: Output) -> None:
        match output:
            case Speech(lead_in=sound):
                self._earlier, self._caption, self._sound = self._caption, output.text, sound or ""
            case Sound(name) if name != "tap":
                self._sound = name
            case Lights(signs):
                self._signs = signs
            case PrivateScreens(notes):
                self._notes = notes

    def frames(self, now: float, view: View) -> Frames:
        question, left = view.question, view.seconds_left(now)
        public = {
            "earlier": self._earlier,
            "caption": self._caption,
            "sound": self._sound.replace("-", " "),
            "question": view.question_number,
            "secret": bool(question and question.secret),
            "choices": view.choices,
            "list": view.list_number,
            "several": bool(question and question.several),
            "seconds": None if left is None else ceil(left),
            "clock_rate": view.speed if view.timer and view.timer.since is not None else 0,
            "in_game": view.in_game,
            "paused": view.paused,
            "confirming": is_confirming(view),
        }
        private = {
            seat: {
                "seat": seat,
                "player": holder.seat,
                "name": holder.name or holder.claims,
                "status": "claiming" if holder.claims else holder.status,
                "playing": seat in view.playing,
                "open": _open_to(seat, view),
                "light": self._signs[seat].value if seat in self._signs else "dark",
                "notes": self._notes.get(seat, ()),
            }
            for seat, holder in view.holders.items()
            if holder.kind == "phone"
        }
        encoded = {seat: Raw(json.encode(own)) for seat, own in private.items()}
        return Frames(Raw(json.encode(public)), encoded)


def _open_to(seat: Seat, view: View) -> list[str]:
    """Unlike `view.accepts`, it includes what may be answered while the box is still speaking."""
    asked = view.question and seat in view.question.among
    if not (asked or seat in view.playing or view.holders[seat].status == "sitting-out"):
        return []
    gestures = {pressed.gesture for pressed in view.accepts if pressed.seat in (0, seat)}
    if question := view.question:
        gestures.update(g for g in question.gestures if g in ON_THE_BOX or seat in question.among)
        if seat in question.holders:
            gestures.add("hold")
        if question.kind == "listen":  # It records the rhythm of real blows on the table.
            gestures.discard("knock")
        if question.key == "roll-call":  # A phone cannot vouch for the other handsets.
            gestures.discard("big")
    return sorted(gestures)
