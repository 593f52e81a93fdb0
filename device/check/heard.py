"""What the room can tell of a play, and where two plays first differ."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import zip_longest
from typing import Any, NamedTuple, TypeAlias

from device.library.tracer import Place
from engine.cues import SILENCE, Ambience, Glow, Lights, Sound
from engine.narration.narrator import TIMES_TOLD_IN_FULL, Narrator
from engine.narration.script import Line, Say
from engine.saves import USUAL_GLOW
from engine.scenes.directions import Direction, Fade, Pause, PrivateNote

RECORD, NOTE, PAUSE = "the record", "words on a screen", "a pause"


class Put(NamedTuple):
    """A question. Its `shape` holds who may answer, and how."""

    key: str
    seconds: float | None
    shape: str
    quiet: bool


class Record(NamedTuple):
    fields: dict[str, Any]


class Printed(NamedTuple):
    """To the terminal or the log, where anyone may read it."""

    text: str


class Mood(NamedTuple):
    ambience: str = SILENCE
    glow: float = USUAL_GLOW
    lit: bool = False


Happening: TypeAlias = Direction | Put | Record | Printed


class Heard(NamedTuple):
    """`what` puts a happening in words, and `detail` is the rest of it that is public."""

    place: Place
    what: str
    detail: Any = None
    private: Any = None
    speech: bool = False
    reveal: bool = False
    key: str = ""  # of its line or its question


@dataclass
class Passage:
    """From an answer to the next question, or an aside, in which nothing counts as a reveal."""

    mood: Mood
    aside: bool = False
    happenings: list[Happening] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)

    def add(self, happening: Happening, place: Place) -> None:
        self.happenings.append(happening)
        self.places.append(place)

    @cached_property
    def bare(self) -> list[object]:
        """Without the lights' signs. Much quicker to make than `heard`, and mostly enough."""
        public = (h for h in self.happenings if not isinstance(h, PrivateNote))
        return [h.signs.keys() if isinstance(h, Lights) else h for h in public]

    @cached_property
    def heard(self) -> list[Heard]:
        """Leaves out what cannot be noticed, such as setting the mood to what it is already."""
        mood, heard = self.mood, []
        for happening, place in zip(self.happenings, self.places, strict=True):
            before, mood = mood, _mood_after(happening, mood)
            if isinstance(happening, Ambience | Glow) and mood == before:
                continue
            if isinstance(happening, Lights) and not (before.lit or mood.lit):
                continue
            if one := hear(happening, place):
                heard.append(one._replace(reveal=False) if self.aside else one)
        return heard

    @cached_property
    def public(self) -> list[Heard]:
        """A light that only changes its sign is not noticed, so the pauses around it are one."""
        public: list[Heard] = []
        lit = None
        for one in self.heard:
            if one.what == NOTE or one.what == lit:
                continue
            lit = one.what if one.private is not None else lit
            if one.key == PAUSE and public and public[-1].key == PAUSE:
                one = _pause(public[-1].place, public.pop().detail + one.detail)
            public.append(one)
        return public


class Difference(NamedTuple):
    """What is left of each play's passage, from the point where they part. One may be empty."""

    ours: list[Heard]
    theirs: list[Heard]

    @property
    def place(self) -> Place:
        """Where the other play only does something extra, that is the line to blame."""
        ours, theirs = self
        extra = not ours or ours[0].place in (heard.place for heard in theirs[1:])
        return (theirs if extra else ours)[0].place

    def __str__(self) -> str:
        ours, theirs = (rest[0].what if rest else "nothing" for rest in self)
        if ours == theirs:
            return f"{ours} is not the same in both"
        return f"one has {ours} where the other has {theirs}"


def hear(happening: Happening, place: Place) -> Heard | None:
    match happening:
        case Say(line, blanks, reveal, lead_in, protected):
            forms = _forms(line, tuple((name, blanks[name]) for name in line.blanks))
            detail = forms, reveal, lead_in, protected
            return Heard(place, f'"{forms[0]}"', detail, speech=True, reveal=reveal, key=line.key)
        case Sound(name, wait, gain):
            return Heard(place, f"the sound {name!r}", (wait, gain))
        case Pause(seconds) if seconds:
            return _pause(place, seconds)
        case Ambience(name, fade):
            return Heard(place, f"the ambience {name!r}", fade)
        case Glow(level):
            return Heard(place, f"a glow of {level:g}")
        case Fade(level):
            return Heard(place, f"a fade to {level:g}")
        case Lights(signs):
            what = f"lights at seats {sorted(signs)}" if signs else "the lights going out"
            return Heard(place, what, private=signs)
        case PrivateNote(_, each):
            words = {seat: say and hear(say, place) for seat, say in each.items()}
            return Heard(place, NOTE, private={s: w and w.what for s, w in words.items()})
        case Printed(text):
            return Heard(place, f"the print {text!r}")
        case Put(key, seconds):
            timer = "" if seconds is None else f" for {seconds:g} s"
            return Heard(place, f"the question {key!r}{timer}", happening, key=key)
        case Record(fields):
            return Heard(place, RECORD, fields)
    return None


def first_difference(ours: Passage, theirs: Passage, private_too: bool) -> Difference | None:
    if ours.happenings == theirs.happenings or (not private_too and ours.bare == theirs.bare):
        return None

    def seen(heard: Heard) -> object:
        return heard.what, heard.detail, private_too and heard.private

    mine, yours = (ours.heard, theirs.heard) if private_too else (ours.public, theirs.public)
    for index, (one, other) in enumerate(zip_longest(mine, yours)):
        if one and other and seen(one) == seen(other):
            continue
        return Difference(mine[index:], yours[index:])
    return None


def _pause(place: Place, seconds: float) -> Heard:
    return Heard(place, f"a pause of {seconds:g} s", round(seconds, 6), key=PAUSE)


def _mood_after(happening: Happening, mood: Mood) -> Mood:
    if isinstance(happening, Ambience):
        return mood._replace(ambience=happening.name)
    if isinstance(happening, Glow):
        return mood._replace(glow=happening.level)
    return mood._replace(lit=bool(happening.signs)) if isinstance(happening, Lights) else mood


@lru_cache(maxsize=4096)
def _forms(line: Line, blanks: tuple[tuple[str, Any], ...]) -> tuple[str, ...]:
    """Every variant, long and short, and the help: the room may get to hear any of them."""
    narrator, say = Narrator({}), Say(line, dict(blanks))
    times = max(len(line.text), TIMES_TOLD_IN_FULL + len(line.short) if line.short else 0)
    forms = [narrator.speech(say).text for _ in range(times)]
    return (*forms, narrator.speech(say._replace(form="help")).text)
