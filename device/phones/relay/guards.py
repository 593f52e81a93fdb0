"""What the relay refuses: foreign pages, floods, idle connections and guessed codes."""

import asyncio
import re
import socket
from hmac import compare_digest
from time import monotonic
from typing import ClassVar, Literal
from unicodedata import numeric

from cachetools import LRUCache
from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers

# Nobody can register a name under these, so no other site can point one at the box.
HOME_DOMAINS = r"local|lan|home|home\.arpa|localdomain|internal"
MOST_STRANGERS = 96  # connections that have no seat
SECONDS_TO_GREET = 10
SECONDS_AFTER_A_WRONG_CODE = 1.0
LONGEST_WAIT_FOR_A_TRY = 5.0
ADDRESSES_REMEMBERED = 1024
# Rate limits, each as the largest burst and the steady number a second.
REQUESTS_OF_A_SEAT = 60, 30
GREETINGS_OF_AN_ADDRESS = 100, 20
BYTES_OF_A_CONNECTION = 65_536, 32_768


class TokenBucket:
    def __init__(self, most: int, a_second: int) -> None:
        self._most, self._a_second = most, a_second
        self._left, self._at = float(most), monotonic()

    def spend(self, amount: int = 1) -> bool:
        now = monotonic()
        self._left, self._at = min(self._most, self._left + (now - self._at) * self._a_second), now
        if amount > self._left:
            return False
        self._left -= amount
        return True


class GuardedConnection(ServerConnection):
    """Limits the connections that have not joined. Past the limit, the oldest is dropped."""

    strangers: ClassVar[dict["GuardedConnection", None]] = {}

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._bytes = TokenBucket(*BYTES_OF_A_CONNECTION)
        self.strangers[self] = None
        if len(self.strangers) > MOST_STRANGERS:
            oldest = next(iter(self.strangers))
            del self.strangers[oldest]
            oldest.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.strangers.pop(self, None)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._bytes.spend(len(data)):
            super().data_received(data)
        else:
            self.transport.abort()


def machine_name() -> str:
    return socket.gethostname().lower().partition(".")[0]


def is_own_page(headers: Headers, host: str, port: int) -> bool:
    """`host` and `port` are where the connection came in. Only browsers send an `Origin`."""
    # Avahi adds a number to a name that it finds taken.
    names = [re.escape(host), rf"{re.escape(machine_name())}(-\d+)?(\.({HOME_DOMAINS}))?\.?"]
    names += ["localhost"] if host == "127.0.0.1" else []
    own = f"({'|'.join(names)})(:{port}){'?' if port == 80 else ''}"
    hosts = [value.lower() for value in headers.get_all("Host")]
    origins = [value.lower() for value in headers.get_all("Origin")]
    is_own_host = len(hosts) == 1 and re.fullmatch(own, hosts[0]) is not None
    return is_own_host and origins in ([], [f"http://{hosts[0]}"])


def plain_digits(typed: str) -> str:
    """Turns any script's digits into 0 to 9, and drops spaces, dashes and direction marks."""
    return "".join(f"{numeric(c):g}" if c.isnumeric() else c for c in typed if c.isalnum())


class JoinCodeChecker:
    """Counts greetings and tries codes, for each address by itself."""

    def __init__(self, code: str) -> None:
        self._code = code.encode()
        self._known = LRUCache[str, tuple[TokenBucket, asyncio.Lock]](ADDRESSES_REMEMBERED)

    def may_greet(self, address: str) -> bool:
        return self._of(address)[0].spend()

    async def try_code(self, address: str, code: str) -> Literal["code", "busy"] | None:
        """Why the code is refused, or None. An address gets one try at a time, to slow guesses."""
        turn = self._of(address)[1]
        try:
            await asyncio.wait_for(turn.acquire(), LONGEST_WAIT_FOR_A_TRY)
        except TimeoutError:
            return "busy"
        try:
            if compare_digest(plain_digits(code).encode(), self._code):
                return None
            await asyncio.sleep(SECONDS_AFTER_A_WRONG_CODE)
            return "code"
        finally:
            turn.release()

    def _of(self, address: str) -> tuple[TokenBucket, asyncio.Lock]:
        fresh = TokenBucket(*GREETINGS_OF_AN_ADDRESS), asyncio.Lock()
        return self._known.setdefault(address, fresh)
