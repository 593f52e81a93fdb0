"""Turns a scene's directions into cues, in order, waiting for each line and sound to end."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from math import inf
from typing import NamedTuple

from engine.cues import Cover, Glow, Lights, PreloadSpeech, Sound, Speech, StopSpeech, Volume
from engine.hosting.room import NO_MOOD, Mood, RoomState
from engine.narration.narrator import Narrator
from engine.narration.script import Say
from engine.saves import Checkpoint
from engine.scenes.directions import Direction, GlowFade, LightsOnlyMarker, Pause, PrivateNote

TIME_TO_READ_A_SCREEN = 3.0


def as_heard(
    directions: Iterable[Direction | Cover], room: RoomState
) -> Iterator[Direction | Cover]:
    stretch: list[Direction | Cover] = []
    depth = 0
    for direction in directions:
        if isinstance(direction, LightsOnlyMarker):
            depth = max(0, depth + (1 if direction.begins else -1))
        elif depth:
            stretch.append(direction)
        else:
            yield direction
        if stretch and not depth:
            yield from _on_screens(stretch, room) if room.all_have_screens else stretch
            stretch = []
    yield from stretch


def _on_screens(stretch: list[Direction | Cover], room: RoomState) -> list[Direction | Cover]:
    kept: list[Direction | Cover] = [
        step for step in stretch if not isinstance(step, Say | Pause | Lights)
    ]
    if any(isinstance(step, PrivateNote) for step in stretch):
        seconds = TIME_TO_READ_A_SCREEN * room.stretch
        return [*kept, Lights({}), room.say("look-at-screens"), Pause(seconds)]
    # Lights that come with no text for a screen still need the spoken lines that explain them.
    return stretch if any(isinstance(step, Lights) for step in stretch) else kept


class ReplaceableLine(NamedTuple):
    """A queued aside, which a newer one on the same `topic` replaces if it is still unsaid."""

    topic: object
    speech: Speech


Step = (
    Speech | ReplaceableLine | Pause | Sound | Mood | GlowFade | PrivateNote | Volume | Checkpoint
)


class CueQueue:
    def __init__(
        self, room: RoomState, narrator: Narrator, reach: Callable[[Checkpoint], None]
    ) -> None:
        self._room = room
        self._emit = room.outputs.append
        self._narrator = narrator
        self._reach = reach
        self._queue: deque[Step] = deque()
        self.current: Speech | Sound | Pause | None = None
        self.pause_ends = inf
        self.glow = 0.0
        self.fade_to: float | None = None
        self._mood: dict[type, Mood] = {}

    @property
    def busy(self) -> bool:
        return self.current is not None or bool(self._queue)

    @property
    def lit(self) -> bool:
        """Whether players have private lights to read."""
        return self._mood.get(Lights, Lights({})) != Lights({})

    @property
    def _pause_speed(self) -> float:
        """A relaxed pace lengthens the time to read a light, and no pause in the story."""
        return self._room.speed / (self._room.stretch if self.lit else 1.0)

    def is_brief(self, say: Say) -> bool:
        return self._narrator.is_brief(say.line)

    def add(self, directions: Iterable[Direction | Cover]) -> None:
        """Queues directions. Words are chosen now, so that the speaker can load them early."""
        heard = (d for d in as_heard(directions, self._room) if not isinstance(d, LightsOnlyMarker))
        steps = [self._narrator.speech(d) if isinstance(d, Say) else d for d in heard]
        coming = [s for step in steps if isinstance(step, Speech) for s in step.sentences]
        if coming:
            self._emit(PreloadSpeech(tuple(coming)))
        self._queue += steps

    def remark(self, topic: object, directions: Iterable[Direction]) -> None:
        """Plays the sounds at once, and queues the lines in place of any waiting on this topic."""
        self._queue = deque(
            s for s in self._queue if not (isinstance(s, ReplaceableLine) and s[0] == topic)
        )
        for direction in directions:
            if isinstance(direction, Say):
                speech = self._narrator.speech(direction)
                self._emit(PreloadSpeech(speech.sentences))
                self._queue.append(ReplaceableLine(topic, speech))
            elif isinstance(direction, Sound):
                self._emit(direction)

    def text_of(self, say: Say | None) -> str:
        """The line as text for a phone. It uses up no variant, which the room could notice."""
        return self._narrator.speech(say._replace(form="full")).text if say else ""

    def text_as_said(self, say: Say) -> str:
        return self._narrator.last_words.get(say.line) or self.text_of(say)

    def advance(self, now: float) -> None:
        if now >= self.pause_ends:
            self.finish()
        while self.current is None and self._queue:
            self.perform(now, self._queue.popleft())

    def perform(self, now: float, step: Step) -> None:
        if isinstance(step, ReplaceableLine):
            self.perform(now, step.speech)
        elif isinstance(step, Speech):
            if step.sentences or step.lead_in:
                self.current = step
                self._emit(step)
        elif isinstance(step, Sound):
            self.current = step if step.wait else self.current
            self._emit(step)
        elif isinstance(step, Pause):
            self.current, self.pause_ends = step, now + step.seconds / self._pause_speed
        elif isinstance(step, Checkpoint):
            self._reach(step)
        elif isinstance(step, Glow):
            self.glow, self.fade_to = step.level, None
        elif isinstance(step, GlowFade):
            self.fade_to = step.level
        elif isinstance(step, PrivateNote):
            self._room.note(step.topic, {s: self.text_of(say) for s, say in step.each.items()})
        elif isinstance(step, Volume):
            self._emit(step)
        else:
            self._mood[type(step)] = step
            self._room.show(step)

    def finish(self) -> None:
        self.current, self.pause_ends = None, inf

    def cut(self) -> None:
        if isinstance(self.current, Speech | Sound):
            self._emit(StopSpeech())
        self.finish()

    def skip(self) -> None:
        """Drops queued lines, sounds and pauses, but keeps changes of ambience and light."""
        self.cut()
        slow = Speech | ReplaceableLine | Sound | Pause
        self._queue = deque(step for step in self._queue if not isinstance(step, slow))

    def clear(self) -> None:
        self.cut()
        self._queue.clear()

    def start_line_again(self) -> None:
        if isinstance(self.current, Speech):
            self._queue.appendleft(self.current)
            self.cut()

    def suspend(self, now: float) -> None:
        """Stops all sound and private lights, and queues the unfinished line or pause again."""
        if isinstance(self.current, Speech):
            self._queue.appendleft(self.current)
        elif isinstance(self.current, Pause):
            self._queue.appendleft(Pause((self.pause_ends - now) * self._pause_speed))
        self.finish()
        self._emit(StopSpeech(effects=True))
        for mood in NO_MOOD:
            self._room.show(mood)

    def restore(self) -> None:
        for mood in self._mood.values():
            self._room.show(mood)
