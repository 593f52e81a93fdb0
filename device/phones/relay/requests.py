"""All that a phone may send: one JSON object a message. Its connection says which seat it is."""

from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

LARGEST_REQUEST = 1024  # bytes

# The page makes up its own token, so that it can safely repeat a join whose answer was lost.
Token = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
Words = Annotated[str, Meta(max_length=200)]
Count = Annotated[int, Meta(ge=0, lt=2**31)]


class Request(Struct, frozen=True, forbid_unknown_fields=True, tag=str.lower):
    pass


class Join(Request, frozen=True):
    token: Token
    code: Words
    name: Words


class Return(Request, frozen=True):
    token: Token


class Press(Request, frozen=True):
    """A whole gesture, and the question that was open when the thumb went down."""

    gesture: Literal["left", "right", "hold", "stop", "big", "repeat", "knock"]
    question: Count
    slow: bool = False  # a long press in a secret question, where it cannot become a hold
    again: bool = False  # one of a quick run of taps, which names the question of the first


class Choose(Request, frozen=True):
    options: Annotated[tuple[Count, ...], Meta(max_length=64)]
    list: Count


class OpenTablePage(Request, frozen=True, tag="look"):
    """Asks for the Table page, and for each change to it until it is no longer `open`."""

    open: bool = True


class Doctor(Request, frozen=True):
    pass


class Option(Request, frozen=True):
    """With no `value`, the box asks about it, or takes the usual value."""

    game: Words
    name: Words
    value: bool | int | None


class Volume(Request, frozen=True):
    step: Count


class Pace(Request, frozen=True):
    pace: Literal["usual", "relaxed"]


class Household(Request, frozen=True):
    name: Words
    forget: bool


class Unseat(Request, frozen=True):
    """Frees one's own seat, or a gone phone's. It names the player, as seats change hands."""

    name: Words


Greeting: TypeAlias = Join | Return
TableRequest: TypeAlias = OpenTablePage | Doctor | Option | Volume | Pace | Household | Unseat
Action: TypeAlias = Press | Choose | TableRequest

_DECODER: msgspec.json.Decoder[Greeting | Action] = msgspec.json.Decoder(Greeting | Action)


def parse_request(message: str | bytes) -> Greeting | Action | None:
    """None for anything that is not exactly one of the requests."""
    try:
        return _DECODER.decode(message)
    except (ValueError, RecursionError):
        return None
