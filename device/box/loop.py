"""The one loop: edges become events, the host answers with cues, and the parts perform them."""

from collections.abc import Callable, Sequence
from math import inf

from device.audio.speaker import Speaker
from device.library.alarm import Alarm
from device.sensing.edges import Edge, Inbox
from device.sensing.gestures import GRAVE_HOLD, Gestures
from engine.cues import Audible, PreloadSpeech
from engine.evening import Evening
from engine.events import Event, HandsetChanged
from engine.reports import GameBegan, GameEnded, GamePutAway, Output, Saved
from engine.view import View


def soonest_heard(outputs: list[Output]) -> list[Output]:
    """Reorders outputs so that the room waits for the card as little as is safe.

    The next words start loading before the answer is committed. The save of a new scene's start
    goes last, as the answer's own save would replay to the same place.
    """
    saves = [output for output in outputs if isinstance(output, Saved)]
    if not saves or any(
        isinstance(output, GameBegan | GameEnded | GamePutAway) for output in outputs
    ):
        return outputs
    first = outputs.index(saves[0])
    snapshot = saves[-1] if len(saves) > 1 and not saves[-1].save.answers else None
    later = sorted(outputs[first:], key=lambda o: (not isinstance(o, PreloadSpeech), o is snapshot))
    return outputs[:first] + later


LONGEST_WAIT = 60.0
LONGEST_GESTURE = GRAVE_HOLD + 0.1


class LoopPart:
    """Something that the loop drives: it sees every cue and report, and is polled each turn."""

    deadline = inf

    def observe(self, now: float, output: Output) -> None:
        pass

    def poll(self, now: float) -> None:
        """Called at the deadline, and at the end of every turn."""


class Loop:
    """Each output goes to the `parts` in order and then to the speaker, so saving must be first."""

    def __init__(
        self,
        clock: Callable[[], float],
        inbox: Inbox,
        gestures: Gestures,
        evening: Evening,
        speaker: Speaker,
        parts: Sequence[LoopPart],
    ) -> None:
        self.evening = evening
        self.parts = list(parts)
        self._clock = clock
        self._inbox = inbox
        self._gestures = gestures
        self._speaker = speaker
        self._alarm = Alarm()
        self._fed_until = -inf
        self._stopping = False

    @property
    def deadline(self) -> float:
        return min(self._own_deadline(), *[part.deadline for part in self.parts])

    def stop(self) -> None:
        """Safe to call from a signal handler."""
        self._stopping = True
        self._inbox.wake()

    def run(self) -> None:
        while not self._stopping:
            self.turn()
            if self.evening.closed:
                return
            self._wait_for_a_turn()

    def turn(self) -> None:
        now, gestures = self._clock(), self._gestures
        gestures.loud_until = self._speaker.loud_until
        # Each press is fed at the time it was made, so one made before a deadline beats it.
        for message in self._inbox.drain():
            if isinstance(message, Edge):
                for at, event in gestures.edge(message):
                    self._feed(at, event)
            else:
                if isinstance(message, HandsetChanged):
                    gestures.forget(message.number)
                self._feed(now, message)
        for at, event in gestures.tick(now):
            self._feed(at, event)
        now = self._clock()
        for news in self._speaker.poll(now):
            self._feed(now, news)
        if now >= self._host_deadline():
            self._feed(now, None)
        for part in self.parts:
            part.poll(now)

    def feed(self, event: Event) -> None:
        """For a part that must see the event's effect before it goes on."""
        self._feed(self._clock(), event)
        self._inbox.wake()  # so that every part is polled again after the event

    def _wait_for_a_turn(self) -> None:
        """Meanwhile polls each part that falls due, as a step of the glow needs no whole turn."""
        due = self._clock() + LONGEST_WAIT
        while True:
            due = min(due, self._own_deadline())  # A part may have changed the engine.
            soonest = min(due, *[part.deadline for part in self.parts])
            if self._inbox.wait(max(0.0, soonest - self._clock())) or (now := self._clock()) >= due:
                return
            for part in self.parts:
                if now >= part.deadline:
                    part.poll(now)

    def _own_deadline(self) -> float:
        return min(self._gestures.deadline, self._host_deadline(), self._speaker.deadline)

    def _host_deadline(self) -> float:
        """When the engine is next due. A timed question waits for a button that is still down."""
        waits = self._gestures.undecided and _times_an_answer(self.evening.view)
        return self.evening.deadline + (LONGEST_GESTURE if waits else 0.0)

    def _feed(self, at: float, event: Event | None) -> None:
        self._fed_until = at = max(at, self._fed_until)
        with self._alarm:
            outputs = self.evening.feed(at, event)
        for output in soonest_heard(outputs):
            for part in self.parts:
                part.observe(at, output)
            if isinstance(output, Audible):
                self._speaker.perform(self._clock(), output)


def _times_an_answer(view: View) -> bool:
    question = view.question
    return bool(question and (question.seconds is not None or question.on_a_beat) and view.accepts)
