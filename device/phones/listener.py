"""Opens and closes the relay at which phones join, and tells people where that is."""

import logging
import secrets
import sys
from collections.abc import Callable, Iterator
from itertools import zip_longest

from device.errors import UserError
from device.phones.relay import wire
from device.phones.relay.link import RelayLink
from device.settings.values import PhoneSettings
from device.storage.fault_log import SafeToLog

log = logging.getLogger(__name__)

CODE_DIGITS = 6
# One character draws two rows of the QR code. Light squares are inked, as most terminals are dark.
BLOCKS = {"00": "\u2588", "01": "\u2580", "10": "\u2584", "11": " "}
WHITE_ON_BLACK, PLAIN = "\x1b[97;40m", "\x1b[0m"


class PhoneListener:
    """`wake` is called from another thread when there is `news`."""

    def __init__(self, address: PhoneSettings, wake: Callable[[], None]) -> None:
        self.address = address
        self.link: RelayLink | None = None
        self.invitation: wire.Listening | None = None
        self.fault = self.code = ""
        self._wake = wake

    def open(self) -> None:
        if self.link is None:
            self.code = "".join(secrets.choice("0123456789") for _ in range(CODE_DIGITS))
            order = wire.Open(self.address.host, self.address.port, self.code)
            self.link = RelayLink(order, self._wake)

    def wait_until_open(self) -> None:
        if self.link and isinstance(news := self.link.first_news(), wire.CannotListen):
            raise UserError(self._explained(news.reason))

    def close(self) -> None:
        if self.link:
            self.link.close()
        self.link, self.invitation, self.fault = None, None, ""

    def send(self, order: wire.ToRelay) -> None:
        if self.link:
            self.link.send(order)

    def news(self) -> Iterator[wire.ToBox]:
        """What the relay has said. A `Listening` is passed on only if the address is new."""
        for message in self.link.news() if self.link else ():
            if isinstance(message, wire.CannotListen):
                if message.reason != self.fault:
                    log.warning("%s", SafeToLog(self._explained(message.reason)))
                self.invitation, self.fault = None, message.reason
            elif message != self.invitation:
                if isinstance(message, wire.Listening):
                    self.invitation, self.fault = message, ""
                yield message

    def _explained(self, reason: str) -> str:
        where = f"{self.address.host}:{self.address.port}"
        return f"phones cannot join at {where} ({reason}): choose another address or port"


def print_invitation(invitation: wire.Listening, always_draw: bool) -> None:
    on_a_screen = sys.stdout is not None and sys.stdout.isatty()
    if not invitation.host:
        print("This machine is on no network, so only its own browser can join.")
    elif always_draw or on_a_screen:
        for above, below in zip_longest(invitation.qr[::2], invitation.qr[1::2]):
            row = "".join(BLOCKS[a + b] for a, b in zip(above, below or above, strict=True))
            print(f"{WHITE_ON_BLACK}{row}{PLAIN}" if on_a_screen else row)
    print("If the page will not open on a phone, turn off its mobile data.")
    print(f"Phones join at {invitation.link}", flush=True)
