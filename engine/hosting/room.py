"""The state that lasts all evening, whichever game is on: the roster, the volume and the mood."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count

from engine.cues import SILENCE, Ambience, Cover, Glow, Lights, PrivateScreens
from engine.events import Seat
from engine.hosting.double_taps import DoubleTapFilter
from engine.hosting.roster import Roster
from engine.narration.script import Blank, Say, saying
from engine.reports import Output
from engine.scenes.table import Table
from engine.startup import BoxDescription

Mood = Ambience | Cover | Glow | Lights
NO_MOOD: tuple[Mood, ...] = (Ambience(SILENCE, fade=0.2), Cover(False), Lights({}))
RELAXED_STRETCH = 2.0


class RoomState:
    def __init__(self, box: BoxDescription, roster: Roster) -> None:
        self.roster = roster
        self.lines = box.lines  # the box's own
        self.speed, self.pace = box.speed, box.pace
        self.volume, self.ceiling = box.volume, box.ceiling
        self.feels_knocks, self.has_big_button = box.feels_knocks, box.has_big_button
        self.volume_lasts = True  # until a phone has set it for tonight only
        self.tell_address: Callable[[Table], None] | None = None  # says how phones can join
        self.unsaved: frozenset[str] = frozenset()  # what the card has not taken, such as "names"
        self.household: Sequence[str] = ()
        self.outputs: list[Output] = []
        self.question_numbers = count(1)
        self.double_taps = DoubleTapFilter(box.speed)
        self._mood: dict[type, Mood] = {type(mood): mood for mood in NO_MOOD}
        self._notes: dict[Seat, dict[str, str]] = {}
        self._lights_sent = Lights({})

    @property
    def awaits_phones(self) -> bool:
        return self.tell_address is not None

    @property
    def stretch(self) -> float:
        """How many times as long people are given, at this pace."""
        return RELAXED_STRETCH if self.pace == "relaxed" else 1.0

    @property
    def screens(self) -> set[Seat]:
        return self.roster.screens

    @property
    def all_have_screens(self) -> bool:
        return bool(self.screens) and self.screens.issuperset(self.roster.company)

    def say(self, key: str, **blanks: Blank) -> Say:
        return saying(self.lines.line(key), blanks)

    def show(self, mood: Mood) -> None:
        """Changes the ambience, the cover, the glow or the lights, unless they are so already."""
        shown = self._mood.get(type(mood))
        if isinstance(mood, Ambience) and isinstance(shown, Ambience) and mood.name == shown.name:
            return
        # Lit lights are sent even if unchanged, since skipping them would show that they had not.
        if mood != shown or (isinstance(mood, Lights) and mood.signs):
            self._mood[type(mood)] = mood
            self.outputs.append(self._addressed(mood) if isinstance(mood, Lights) else mood)

    def note(self, topic: str, each: Mapping[Seat, str]) -> None:
        for seat, text in each.items():
            self._notes.setdefault(seat, {})[topic] = text
        self._send_notes()

    def readdress_secrets(self) -> None:
        """Handsets have changed hands, so what each shows is worked out again."""
        lights, before = self._mood[Lights], self._lights_sent
        if isinstance(lights, Lights) and self._addressed(lights) != before:
            self.outputs.append(self._lights_sent)
        if self._notes:
            self._send_notes()

    def clear_secrets(self) -> None:
        self.show(Lights({}))
        if self._notes:
            self._notes.clear()
            self.outputs.append(PrivateScreens({}))

    def _addressed(self, lights: Lights) -> Lights:
        self._lights_sent = Lights(self.roster.by_handset(lights.signs))
        return self._lights_sent

    def _send_notes(self) -> None:
        notes = {seat: tuple(filter(None, own.values())) for seat, own in self._notes.items()}
        self.outputs.append(PrivateScreens(self.roster.by_handset(notes)))
