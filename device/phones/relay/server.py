"""Carries messages between the phones and the box. It keeps nothing that the box cannot resend."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from nacl.exceptions import CryptoError
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from device.phones.relay import wire
from device.phones.relay.encryption import Cipher
from device.phones.relay.guards import (
    REQUESTS_OF_A_SEAT,
    SECONDS_TO_GREET,
    GuardedConnection,
    JoinCodeChecker,
    TokenBucket,
)
from device.phones.relay.padding import padded
from device.phones.relay.requests import Action, Greeting, Join, parse_request

MOST_UNSENT_BYTES = 200_000
REFUSED = 4000  # the close code. Its reason is a word that the page explains.


class Phone(NamedTuple):
    """A connection whose keys have been exchanged."""

    connection: ServerConnection
    cipher: Cipher

    async def receive(self) -> Greeting | Action | None:
        return parse_request(self.cipher.decrypt(await self.connection.recv(decode=False)))

    def send(self, message: bytes) -> None:
        if self.connection.transport.get_write_buffer_size() > MOST_UNSENT_BYTES:
            self.connection.transport.abort()
        else:  # Unlike the connection's `send`, this never waits.
            broadcast([self.connection], self.cipher.encrypt(message))


class Relay:
    def __init__(self, code: str, tell_box: Callable[[wire.ToBox], None]) -> None:
        self._code_checker, self._tell_box = JoinCodeChecker(code), tell_box
        self._visitors, self._frames_sent = count(1), count()
        self._waiting: dict[int, tuple[Phone, asyncio.Future[wire.Verdict]]] = {}
        self._phones: dict[int, Phone] = {}
        self._rate_limits = defaultdict[int, TokenBucket](lambda: TokenBucket(*REQUESTS_OF_A_SEAT))
        self._closing: set[asyncio.Task[None]] = set()

    def obey(self, order: wire.ToRelay) -> None:
        match order:
            case wire.Frames():
                for seat, message in padded(order, next(self._frames_sent)).items():
                    self._send(seat, message)
            case wire.Reply(seat, body):
                self._send(seat, bytes(body))
            case wire.Dismiss(seat, reason):
                self._drop(seat, reason)
            case wire.Verdict(visitor, seat) if visitor in self._waiting:
                phone, verdict = self._waiting.pop(visitor)
                verdict.set_result(order)
                if seat:  # Register it at once: the next order may be its first frame.
                    self._drop(seat, "elsewhere")
                    self._phones[seat] = phone
                    self.report()

    def report(self) -> None:
        self._tell_box(wire.Connected(frozenset(self._phones)))

    async def attend(self, connection: ServerConnection) -> None:
        """One connection, from its first message to its end."""
        with suppress(ConnectionClosed):
            try:
                reason = await self._converse(connection)
            except TimeoutError:
                reason = "idle"
            except CryptoError:
                reason = "malformed"
            await connection.close(REFUSED, reason)

    async def _converse(self, connection: ServerConnection) -> str:
        """Returns the reason to close it."""
        async with asyncio.timeout(SECONDS_TO_GREET):
            if isinstance(key := await connection.recv(), str):
                return "unencrypted"
            phone = Phone(connection, Cipher(key))
            await connection.send(phone.cipher.public_key)
            greeting = await phone.receive()
        verdict = await self._greet(phone, greeting)
        return verdict.reason or await self._listen(phone, verdict.seat)

    async def _greet(self, phone: Phone, greeting: Greeting | Action | None) -> wire.Verdict:
        visitor, address = next(self._visitors), phone.connection.remote_address[0]
        if not isinstance(greeting, Greeting):
            return wire.Verdict(visitor, reason="malformed")
        if not self._code_checker.may_greet(address):
            return wire.Verdict(visitor, reason="busy")
        if isinstance(greeting, Join) and (
            no := await self._code_checker.try_code(address, greeting.code)
        ):
            return wire.Verdict(visitor, reason=no)
        verdict: asyncio.Future[wire.Verdict] = asyncio.Future()
        self._waiting[visitor] = phone, verdict
        self._tell_box(wire.PhoneArrived(visitor, greeting))
        return await verdict

    async def _listen(self, phone: Phone, seat: int) -> str:
        assert isinstance(phone.connection, GuardedConnection)
        GuardedConnection.strangers.pop(phone.connection, None)
        try:
            while True:
                action = await phone.receive()
                if action is None or isinstance(action, Greeting):
                    return "malformed"
                if self._phones.get(seat) is not phone:
                    return "elsewhere"
                if not self._rate_limits[seat].spend():
                    return "busy"
                self._tell_box(wire.PhoneActed(seat, action))
        finally:
            if self._phones.get(seat) is phone:
                del self._phones[seat]
                self.report()

    def _send(self, seat: int, message: bytes) -> None:
        if phone := self._phones.get(seat):
            phone.send(message)

    def _drop(self, seat: int, reason: str) -> None:
        if phone := self._phones.pop(seat, None):
            closing = asyncio.create_task(phone.connection.close(REFUSED, reason))
            self._closing.add(closing)
            closing.add_done_callback(self._closing.discard)
