"""The awaitable that carries a question out of a scene, and its typed answer back in."""

from collections.abc import Awaitable, Callable, Generator, Iterable
from typing import Any, Generic, NamedTuple, TypeVar

from engine.events import Seat
from engine.scenes.questions import Question

T = TypeVar("T")
HELD = "held"


class Held(NamedTuple):
    """The answer when a seat broke in on a question by holding right."""

    seat: Seat


class Ask(Generic[T]):
    """With no question, there is nothing to ask and the answer comes at once."""

    def __init__(
        self,
        question: Question | None,
        read: Callable[[Any], T],
        put: Callable[[Question], Awaitable[Any]] | None = None,
    ) -> None:
        self._question = question
        self._read = read
        self._put = put  # asks in its stead, where the game's interruption may break in

    def __await__(self) -> Generator[Question, Any, T]:
        if self._question and self._put:
            return self._read((yield from self._put(self._question).__await__()))
        return self._read((yield self._question) if self._question else None)

    def or_hold(self, among: Iterable[Seat]) -> "Ask[T | Held]":
        """Lets these seats break in. A hold made while the box was still narrating counts too.

        Only such a hold breaks in on a secret question, in which every press is an answer.
        """
        if self._question:
            self._question.holders = tuple(among)

        def read(value: Any) -> T | Held:
            if isinstance(value, dict) and HELD in value:
                return Held(value[HELD])
            return self._read(value)

        return Ask(self._question, read)
