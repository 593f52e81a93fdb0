"""What can be wrong with a game."""

from typing import Literal, NamedTuple, TypeAlias

from device.library.tracer import Place

Kind: TypeAlias = Literal[
    "crash",
    "dead end",
    "forgotten await",
    "missing line",
    "unused line",
    "missing sound",
    "unused sound",
    "lost in a save",
    "differs on replay",
    "differs on resume",
    "leak",
    "open secret",
    "empty seat",
    "unnamed player",
    "needs a screen",
    "unseen whisper",
    "unheard with screens",
    "wrong seat",
    "holds up the box",
    "unfaithful aside",
    "needs a sensor",
    "bad record",
]


class Fault(NamedTuple):
    """`text` is the cause, then the remedy. A fault found by reading alone has no seed."""

    kind: Kind
    place: Place
    text: str
    players: int | None = None
    seed: int | None = None

    def __str__(self) -> str:
        return f"{self.place}: {self.kind}: {self.text}"
