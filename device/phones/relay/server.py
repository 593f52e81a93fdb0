"""Carries messages between the phones and the box. It keeps nothing that the box cannot resend."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from itertools import count

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from device.phones.relay import wire
from device.phones.relay.guards import (
    REQUESTS_OF_A_SEAT,
    SECONDS_TO_GREET,
    GuardedConnection,
    JoinCodeChecker,
    TokenBucket,
)
from device.phones.relay.requests import Greeting, Join, parse_request

PRIVATE_BYTES = 2048
MOST_UNSENT_BYTES = 200_000
REFUSED = 4000  # the close code. Its reason is a word that the page explains.


def padded(frames: wire.Frames) -> dict[int, bytes]:
    """Each phone's frame, padded to one size so that its length says nothing of its secret."""
    longest = max(map(len, frames.private.values()), default=0)
    room = -(-longest // PRIVATE_BYTES) * PRIVATE_BYTES
    start = b'{"type":"frame","table":%b,"own":' % bytes(frames.public)
    return {seat: start + bytes(own).ljust(room) + b"}" for seat, own in frames.private.items()}


class Relay:
    def __init__(self, code: str, tell_box: Callable[[wire.ToBox], None]) -> None:
        self._code_checker, self._tell_box = JoinCodeChecker(code), tell_box
        self._visitors = count(1)
        self._waiting: dict[int, tuple[ServerConnection, asyncio.Future[wire.Verdict]]] = {}
        self._phones: dict[int, ServerConnection] = {}
        self._rate_limits = defaultdict[int, TokenBucket](lambda: TokenBucket(*REQUESTS_OF_A_SEAT))
        self._closing: set[asyncio.Task[None]] = set()

    def obey(self, order: wire.ToRelay) -> None:
        match order:
            case wire.Frames():
                for seat, message in padded(order).items():
                    self._send(seat, message)
            case wire.Reply(seat, body):
                self._send(seat, bytes(body))
            case wire.Dismiss(seat, reason):
                self._drop(seat, reason)
            case wire.Verdict(visitor, seat) if visitor in self._waiting:
                connection, verdict = self._waiting.pop(visitor)
                verdict.set_result(order)
                if seat:  # Register it at once: the next order may be its first frame.
                    self._drop(seat, "elsewhere")
                    self._phones[seat] = connection
                    self.report()

    def report(self) -> None:
        self._tell_box(wire.Connected(frozenset(self._phones)))

    async def attend(self, connection: ServerConnection) -> None:
        """One connection, from its greeting to its end."""
        with suppress(ConnectionClosed):
            verdict = await self._greet(connection)
            reason = verdict.reason or await self._listen(connection, verdict.seat)
            await connection.close(REFUSED, reason)

    async def _greet(self, connection: ServerConnection) -> wire.Verdict:
        visitor, address = next(self._visitors), connection.remote_address[0]
        try:
            greeting = parse_request(await asyncio.wait_for(connection.recv(), SECONDS_TO_GREET))
        except TimeoutError:
            return wire.Verdict(visitor, reason="idle")
        if not isinstance(greeting, Greeting):
            return wire.Verdict(visitor, reason="malformed")
        if not self._code_checker.may_greet(address):
            return wire.Verdict(visitor, reason="busy")
        if isinstance(greeting, Join) and (
            no := await self._code_checker.try_code(address, greeting.code)
        ):
            return wire.Verdict(visitor, reason=no)
        verdict: asyncio.Future[wire.Verdict] = asyncio.Future()
        self._waiting[visitor] = connection, verdict
        self._tell_box(wire.PhoneArrived(visitor, greeting))
        return await verdict

    async def _listen(self, connection: ServerConnection, seat: int) -> str:
        """Returns the reason to close it."""
        assert isinstance(connection, GuardedConnection)
        connection.strangers.pop(connection, None)
        try:
            while True:
                action = parse_request(await connection.recv())
                if action is None or isinstance(action, Greeting):
                    return "malformed"
                if self._phones.get(seat) is not connection:
                    return "elsewhere"
                if not self._rate_limits[seat].spend():
                    return "busy"
                self._tell_box(wire.PhoneActed(seat, action))
        finally:
            if self._phones.get(seat) is connection:
                del self._phones[seat]
                self.report()

    def _send(self, seat: int, message: bytes) -> None:
        if connection := self._phones.get(seat):
            if connection.transport.get_write_buffer_size() > MOST_UNSENT_BYTES:
                connection.transport.abort()
            else:
                broadcast([connection], message.decode())  # Unlike `send`, it never waits.

    def _drop(self, seat: int, reason: str) -> None:
        if connection := self._phones.pop(seat, None):
            closing = asyncio.create_task(connection.close(REFUSED, reason))
            self._closing.add(closing)
            closing.add_done_callback(self._closing.discard)
