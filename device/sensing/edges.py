"""Raw edges, and the one queue on which every driver posts to the loop."""

from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Literal, NamedTuple, TypeAlias

from engine import Seat
from engine.events import Event

Control: TypeAlias = Literal["left", "right", "big", "knock"]


class Edge(NamedTuple):
    """A contact closed or opened. `found` means that it was already so when first looked at."""

    seat: Seat  # 0 for the box's big button and knock sensor
    control: Control
    closed: bool
    at: float
    found: bool = False


Message: TypeAlias = Edge | Event


class Inbox:
    """The loop's queue of edges and events. Any thread or signal handler may post to it."""

    def __init__(self) -> None:
        self._queue: SimpleQueue[Message | None] = SimpleQueue()
        self._first: list[Message] = []
        self.post = self._queue.put

    def wake(self) -> None:
        self._queue.put(None)

    def wait(self, seconds: float) -> bool:
        """Blocks until a post or a `wake`, or else returns False. A message is kept for `drain`."""
        with suppress(Empty):
            if message := self._queue.get(timeout=seconds):
                self._first.append(message)
            return True
        return False

    def drain(self) -> list[Message]:
        messages, self._first = self._first, []
        while not self._queue.empty():
            if message := self._queue.get_nowait():
                messages.append(message)
        return messages
