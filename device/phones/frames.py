"""What each phone is shown, and what its presses mean."""

from collections.abc import Mapping
from math import ceil, inf

from msgspec import Raw, json

from device.phones.player_view import PlayerView, is_confirming
from device.phones.relay import requests
from device.phones.relay.wire import Frames
from engine import Input, Seat
from engine.cues import Lights, LightSign, PrivateScreens, Sound, Speech
from engine.events import Blow, ListChoice, Press, SlowTap
from engine.reports import GameBegan, Output, Paused, Resumed
from engine.view import View
from sounds.catalogue import caption


def event_for(
    answer: requests.Press | requests.Choose, seat: Seat, view: View, now: float, stop_began: int
) -> Press | SlowTap | ListChoice | Blow | None:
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
    question, is_a_tap = view.question, gesture in ("left", "right")
    if gesture == "knock" and question and question.kind == "listen":  # It records each blow.
        return Blow(now) if seat in view.playing else None
    if answer.again and (seat in view.answered or not answer.question):
        return None
    if is_a_tap and seat in view.playing and view.choices and question and question.secret:
        return None  # Only the list changes a choice that was made from the list.
    # In a stop, big always resumes, even if the stop menu has moved on to another question.
    resumes = gesture == "big" and 0 < stop_began <= answer.question
    if resumes or answer.question == view.question_number:
        is_slow = answer.slow and is_a_tap
        return SlowTap(pressed, now) if is_slow else Press(pressed, now, phone=seat)
    # These three count even when late. Beginning at -inf, they cannot answer the open question.
    return Press(pressed, -inf, phone=seat) if gesture in ("stop", "repeat", "hold") else None


class FrameBuilder:
    """Keeps the latest captions, lights and secrets, so that each frame is complete."""

    def __init__(self) -> None:
        self._captions = self._before_the_stop = ("", "")
        self._sound = ""
        self._signs: Mapping[Seat, LightSign] = {}
        self._notes: Mapping[Seat, tuple[str, ...]] = {}

    def observe(self, output: Output) -> None:
        match output:
            case Speech(lead_in=sound):
                if output.text != self._captions[1]:
                    self._captions = self._captions[1], output.text
                self._sound = caption(sound) if sound else ""
            case Sound(name) if name != "your-move":  # It may be somebody else's move.
                self._sound = caption(name) or self._sound
            case Paused():
                self._before_the_stop, self._captions = self._captions, ("", "")
            case Resumed():
                self._captions, self._sound = self._before_the_stop, ""
            case GameBegan():
                self._captions = ("", "")
            case Lights(signs):
                self._signs = signs
            case PrivateScreens(notes):
                self._notes = notes

    def frames(self, now: float, view: View) -> Frames:
        question, left = view.question, view.seconds_left(now)
        earlier, latest = ("", "") if question and question.key == "asleep" else self._captions
        public = {
            "earlier": earlier,
            "caption": latest,
            "sound": self._sound,
            "question": view.question_number,
            "asked": view.asked,
            "secret": bool(question and question.secret),
            "choices": view.choices,
            "list": view.list_number,
            "several": bool(question and question.several),
            "company": _company(view),
            "seconds": None if left is None else ceil(left),
            "clock_rate": view.speed if view.timer and view.timer.since is not None else 0,
            "in_game": view.in_game,
            "paused": view.paused,
            "confirming": is_confirming(view),
        }
        phones = (seat for seat, holder in view.holders.items() if holder.kind == "phone")
        private = {seat: Raw(json.encode(self._own(seat, view))) for seat in phones}
        return Frames(Raw(json.encode(public)), private)

    def _own(self, seat: Seat, view: View) -> dict[str, object]:
        holder, player = view.holders[seat], PlayerView(seat, view)
        return {
            "seat": seat,
            "player": holder.seat,
            "name": holder.name or holder.claims,
            "playing": seat in view.playing,
            "standing": player.standing,
            "task": player.task,
            "answered": player.answered,
            "listed": player.listed,
            "open": sorted(player.open),
            "live": sorted(player.live),
            "labels": player.labels,
            "hints": {"big": player.big_hint, "right": player.right_hint},
            "light": self._signs[seat].value if seat in self._signs else "dark",
            "notes": [player.standing] if player.eliminated else self._notes.get(seat, ()),
        }


def _company(view: View) -> list[str] | None:
    """Who is in the gathering that is open, or else between games who is in the next."""
    if view.question and view.question.kind == "gather":
        return [view.called(number) for number in dict.fromkeys(view.answered)]
    return None if view.in_game else [view.called(number) for number in sorted(view.company)]
