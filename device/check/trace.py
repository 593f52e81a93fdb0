"""What the whole room, and each seat alone, could notice of one play."""

from functools import lru_cache
from typing import Any, NamedTuple

from device.check.subject import Fault, SourceLine
from engine.cues import SILENCE, Ambience, Glow, Lights, Sound
from engine.events import Input, Seat
from engine.narration.narrator import TIMES_TOLD_IN_FULL, Narrator
from engine.narration.script import Line, Say
from engine.saves import USUAL_GLOW
from engine.scenes.directions import GlowFade, Pause, PrivateNote


class TraceEntry(NamedTuple):
    """Two entries look alike to the players if their `text` and `detail` are equal."""

    line: SourceLine
    turn: int  # how many questions had been answered
    kind: str
    text: str  # for the report
    detail: Any = None  # in a private entry, a dict of what each seat is shown

    def matches(self, other: "TraceEntry") -> bool:
        return self.text == other.text and self.detail == other.detail


class AskedQuestion(NamedTuple):
    key: str
    seconds: float | None
    shape: str  # who may answer, and how
    quiet: bool


class RandomDraw(NamedTuple):
    """`result` is a DiceThrow, or the cards of a shuffle in the order that they came out."""

    line: SourceLine
    key: str
    result: Any


class SecretBallot(NamedTuple):
    """A vote, or a pick, which takes one turn for each of its options."""

    line: SourceLine
    key: str
    turns: list[int]


class Trace:
    def __init__(self) -> None:
        self.public: list[TraceEntry] = []
        self.private: list[TraceEntry] = []
        self.asides: list[Trace] = []  # what `recap` and `secrets` would tell, at each question
        self.repeats_secrets = False  # whether the game has `secrets`
        self.events: list[tuple[SourceLine, object]] = []  # as the game gave them, for the lint
        self.unspoken: list[tuple[SourceLine, object]] = []  # lists' items and timers' warnings
        self.answers: list[list[Input]] = []
        # A question's details and the reveals before it. A replay stops when these differ.
        self.milestones: list[object] = []
        self.latest_reveals: list[object] = []  # since the last question
        self.rolls: list[RandomDraw] = []
        self.shuffles: list[RandomDraw] = []
        self.ballots: list[SecretBallot] = []
        self.scenes = 0  # how many have followed the first
        self.record: dict[str, Any] | None = None
        self.faults: list[Fault] = []
        self.failure: Fault | None = None  # the fault that stopped the play, if one did
        self._showing: dict[str, object] = {"ambience": SILENCE, "glow": USUAL_GLOW, "lights": []}

    def add(self, line: SourceLine, event: object) -> None:
        self.events.append((line, event))
        self.notice(line, event)

    def notice(self, line: SourceLine, event: object) -> None:
        """Adds the entries for whatever the players could notice of the event."""
        match event:
            case Say():
                words = _wordings(event)
                detail = words, event.reveal, event.lead_in, event.protected
                self.announce(line, "reveal" if event.reveal else "speech", f'"{words[0]}"', detail)
                if event.reveal:
                    self.latest_reveals.append(words)
            case Sound():
                self.announce(line, "sound", f"the sound {event.name!r}", (event.wait, event.gain))
            case Pause(seconds) if seconds:
                # The room hears two pauses in a row as one, even if a light changes between them.
                if self.public and self.public[-1].kind == "pause":
                    seconds += self.public.pop().detail
                self.announce(line, "pause", f"a pause of {seconds:g} s", round(seconds, 6))
            case Ambience(name, fade) if self._changes("ambience", name):
                self.announce(line, "mood", f"the ambience {name!r}", fade)
            case Glow(level) if self._changes("glow", level):
                self.announce(line, "mood", f"a glow of {level:g}")
            case GlowFade(level) if self._changes("glow", level):
                self.announce(line, "mood", f"a fade to {level:g}")
            case Lights(signs):
                # Anyone can see which lights are on, but only its holder sees whether one blinks.
                if self._changes("lights", lit := sorted(signs)):
                    text = f"lights at seats {lit}" if lit else "the lights going out"
                    self.announce(line, "lights", text)
                self.private.append(TraceEntry(line, len(self.answers), "light", "a light", signs))
            case PrivateNote(_, each):
                shown = {seat: _wordings(say)[0] for seat, say in each.items() if say}
                text = "words on a screen"
                self.private.append(TraceEntry(line, len(self.answers), "screen", text, shown))
            case AskedQuestion(key, seconds):
                timer = "" if seconds is None else f" for {seconds:g} s"
                self.announce(line, "question", f"the question {key!r}{timer}", event)

    def announce(self, line: SourceLine, kind: str, text: str, detail: object = None) -> None:
        self.public.append(TraceEntry(line, len(self.answers), kind, text, detail))

    def parts(self) -> list["Trace"]:
        """This trace, and each of its distinct asides."""
        return list(dict.fromkeys([self, *self.asides]))

    def size(self) -> int:
        return sum(len(part.events) for part in self.parts())

    def _changes(self, what: str, value: object) -> bool:
        """Stores the value. Nobody can notice a setting being given the value that it has."""
        before, self._showing[what] = self._showing[what], value
        return before != value


def seen_by(seat: Seat, kinds: list[str], private: list[TraceEntry]) -> list[TraceEntry]:
    """One seat's part of a private trace: its "light", its "screen" or both."""
    own = (entry for entry in private if entry.kind in kinds and seat in entry.detail)
    return [entry._replace(detail=entry.detail[seat]) for entry in own]


def _wordings(say: Say) -> tuple[str, ...]:
    return _filled(say.line, tuple((name, say.blanks[name]) for name in say.line.blanks))


@lru_cache(maxsize=4096)
def _filled(line: Line, blanks: tuple[tuple[str, Any], ...]) -> tuple[str, ...]:
    """Every variant of the line, long and short, and its help: the room may hear any of them."""
    narrator, say = Narrator({}), Say(line, dict(blanks))
    times = max(len(line.text), TIMES_TOLD_IN_FULL + len(line.short) if line.short else 0)
    forms = [narrator.speech(say).text for _ in range(times)]
    return (*forms, narrator.speech(say._replace(form="help")).text)
