"""What the box and the relay tell each other, a line of JSON each."""

from typing import TypeAlias

from msgspec import Raw, Struct

from device.phones.relay.requests import Action, Greeting

EVERY_ADDRESS = "0.0.0.0"


class Message(Struct, frozen=True, tag=True):
    pass


class Open(Message, frozen=True):
    """The box's first message. The relay ends when the link does."""

    host: str
    port: int
    code: str


class Verdict(Message, frozen=True):
    """Answers `PhoneArrived`, with a seat or else with the reason why not."""

    visitor: int
    seat: int = 0
    reason: str = ""


class Frames(Message, frozen=True):
    """What every phone is to show, and each seat's private part."""

    public: Raw
    private: dict[int, Raw]


class Reply(Message, frozen=True):
    seat: int
    body: Raw


class Dismiss(Message, frozen=True):
    seat: int
    reason: str = "left"


class Listening(Message, frozen=True):
    """`host` is empty while there is no network. Each string of `qr` is a row of 0s and 1s."""

    host: str
    port: int
    link: str
    qr: tuple[str, ...]


class CannotListen(Message, frozen=True):
    reason: str


class PhoneArrived(Message, frozen=True):
    """A phone has greeted the relay, which has already checked the code of a `Join`."""

    visitor: int
    greeting: Greeting


class PhoneActed(Message, frozen=True):
    seat: int
    action: Action


class Connected(Message, frozen=True):
    """The seats whose phones are awake."""

    seats: frozenset[int]


ToRelay: TypeAlias = Open | Verdict | Frames | Reply | Dismiss
ToBox: TypeAlias = Listening | CannotListen | PhoneArrived | PhoneActed | Connected
