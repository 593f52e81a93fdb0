"""The state that lasts all evening, whichever game is on: the roster, the volume and the mood."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from engine.cues import (
    LOUDEST_VOLUME,
    SILENCE,
    USUAL_VOLUME,
    Ambience,
    Cover,
    Glow,
    Lights,
    Pace,
    PrivateScreens,
)
from engine.events import Seat
from engine.hosting.double_taps import DoubleTapFilter
from engine.hosting.roster import Roster
from engine.narration.script import Blank, Say, Script, saying
from engine.reports import Output
from engine.scenes.table import Table

Mood = Ambience | Cover | Glow | Lights
NO_MOOD: tuple[Mood, ...] = (Ambience(SILENCE, fade=0.2), Cover(False), Lights({}))
RELAXED_STRETCH = 2.0


@dataclass
class RoomState:
    lines: Script  # the box's own
    roster: Roster
    speed: float = 1.0
    volume: int = USUAL_VOLUME
    ceiling: int = LOUDEST_VOLUME
    feels_knocks: bool = True
    has_big_button: bool = True
    pace: Pace = "usual"
    volume_lasts: bool = True  # until a phone has set it for tonight only
    tell_address: Callable[[Table], None] | None = None  # says how phones join, while they can
    unsaved: frozenset[str] = frozenset()  # what the card has not taken: "game", "names" and so on
    household: Sequence[str] = ()
    outputs: list[Output] = field(default_factory=list)
    question_numbers: Iterator[int] = field(default_factory=lambda: count(1))
    _mood: dict[type, Mood] = field(default_factory=lambda: {type(m): m for m in NO_MOOD})
    _notes: dict[Seat, dict[str, str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.double_taps = DoubleTapFilter(self.speed)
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
