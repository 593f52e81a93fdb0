"""Raw edges, and the one queue on which every driver posts to the loop."""

from queue import Empty, SimpleQueue
from typing import Literal, NamedTuple, TypeAlias

from engine import Seat
from engine.events import Event

Control: TypeAlias = Literal["left", "right", "big", "knock"]


class Edge(NamedTuple):
    """A contact closed or opened. `found` means that it was already so when first looked at."""

    seat: Seat  # 0 for the box's own
    control: Control
    closed: bool
    at: float
    found: bool = False


Message: TypeAlias = Edge | Event


class Inbox:
    """Safe to post to from any thread, and from a signal handler."""

    def __init__(self) -> None:
        self._queue: SimpleQueue[Message | None] = SimpleQueue()
        self._first: list[Message] = []
        self.post = self._queue.put

    def wake(self) -> None:
        self._queue.put(None)

    def wait(self, seconds: float) -> None:
        try:
            if message := self._queue.get(timeout=seconds):
                self._first.append(message)
        except Empty:
            pass

    def drain(self) -> list[Message]:
        messages, self._first = self._first, []
        while not self._queue.empty():
            if message := self._queue.get_nowait():
                messages.append(message)
        return messages
