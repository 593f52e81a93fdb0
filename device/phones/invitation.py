"""Prints how a phone joins: a link that carries the code and, for a terminal, its QR code."""

import sys
from itertools import zip_longest
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from device.phones.relay.wire import Listening

# By the module above and the one below. The light ones are drawn, as most terminals are dark.
BLOCKS = {"00": "\u2588", "01": "\u2580", "10": "\u2584", "11": " "}
WHITE_ON_BLACK, PLAIN = "\x1b[97;40m", "\x1b[0m"


def print_invitation(table: str, invitation: "Listening") -> None:
    on_a_screen = sys.stdout is not None and sys.stdout.isatty()
    if not invitation.host:
        print("This machine is on no network, so only its own browser can join.")
    elif table == "terminal" or on_a_screen:
        for above, below in zip_longest(invitation.qr[::2], invitation.qr[1::2]):
            row = "".join(BLOCKS[a + b] for a, b in zip(above, below or above, strict=True))
            print(f"{WHITE_ON_BLACK}{row}{PLAIN}" if on_a_screen else row)
    print(f"Phones join at {invitation.link}", flush=True)
