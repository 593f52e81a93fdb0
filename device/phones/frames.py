"""What each phone is shown, and what its presses mean."""

from collections import Counter
from collections.abc import Mapping
from math import ceil, inf

from msgspec import Raw, json

from device.phones.player_view import PlayerView, box_question, is_confirming
from device.phones.relay import requests
from device.phones.relay.wire import Frames
from engine import Input, Seat
from engine.cues import Lights, LightSign, PrivateScreens, Sound, Speech
from engine.events import Blow, ListChoice, Press, SlowTap
from engine.reports import GameBegan, Output, Paused, Resumed
from engine.view import View
from sounds.catalogue import caption

CAPTIONS_KEPT = 3  # of lines and sounds together


def event_for(
    answer: requests.Press | requests.Choose, seat: Seat, view: View, now: float
) -> Press | SlowTap | ListChoice | Blow | None:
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
    # Big resumes even if the stop menu has moved on. Its list is numbered before its questions.
    is_at_the_stop_menu = view.paused and view.choices and view.list_number < answer.question
    resumes = gesture == "big" and is_at_the_stop_menu
    if resumes or answer.question == view.question_number:
        is_slow = answer.slow and is_a_tap
        return SlowTap(pressed, now) if is_slow else Press(pressed, now, phone=seat)
    # These three count even when late. Beginning at -inf, they cannot answer the open question.
    return Press(pressed, -inf, phone=seat) if gesture in ("stop", "repeat", "hold") else None


class FrameBuilder:
    """Keeps the latest captions, lights and secrets, so that each frame is complete."""

    def __init__(self) -> None:
        self._captions: list[str] = []
        self._before_the_stop: list[str] = []
        self._signs: Mapping[Seat, LightSign] = {}
        self._notes: Mapping[Seat, tuple[str, ...]] = {}

    def observe(self, output: Output) -> None:
        match output:
            case Speech(lead_in=sound):
                self._add_sound(sound)
                # On one's own screen, "You are a wolf" would else be taken for one's own secret.
                is_a_reading = output.protected and bool(self._signs)
                self._add_caption("For those with lights: " * is_a_reading + output.text)
            case Sound(name) if name != "your-move":  # It may be somebody else's move.
                self._add_sound(name)
            case Paused():
                self._before_the_stop, self._captions = self._captions, []
            case Resumed():
                self._captions = self._before_the_stop
            case GameBegan():
                self._captions = []
            case Lights(signs):
                self._signs = signs
            case PrivateScreens(notes):
                self._notes = notes

    def _add_sound(self, name: str | None) -> None:
        if name and caption(name):
            self._add_caption(f"({caption(name)})")

    def _add_caption(self, text: str) -> None:
        if text and [text] != self._captions[-1:]:
            self._captions = [*self._captions, text][-CAPTIONS_KEPT:]

    def frames(self, now: float, view: View) -> Frames:
        question, left = view.question, view.seconds_left(now)
        public = {
            "captions": [] if box_question(view) == "asleep" else self._captions,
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
        }
        phones = (seat for seat, holder in view.holders.items() if holder.kind == "phone")
        private = {seat: Raw(json.encode(self._own(seat, view))) for seat in phones}
        return Frames(Raw(json.encode(public)), private)

    def _own(self, seat: Seat, view: View) -> dict[str, object]:
        holder, player = view.holders[seat], PlayerView(seat, view)
        notes = [player.eliminated_standing] if player.eliminated else self._notes.get(seat, ())
        return {
            "seat": seat,
            "name": holder.name or holder.claims,
            "standing": player.standing,
            "task": player.task,
            "answered": player.answered,
            "listed": player.listed,
            "open": sorted(player.open),
            "live": sorted(player.live),
            "labels": player.labels,
            "hints": {"big": player.big_hint, "right": player.right_hint},
            "light": self._signs[seat].value if seat in self._signs else "dark",
            "notes": notes,
        }


def _company(view: View) -> list[str] | None:
    """Who is in the gathering that is open, or else between games who is in the next."""
    if view.question and view.question.kind == "gather":
        joined = Counter(map(view.called, view.answered))
        return [name if times == 1 else f"{name} ({times})" for name, times in joined.items()]
    return None if view.in_game else [view.called(number) for number in sorted(view.company)]
