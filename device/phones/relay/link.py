"""The box's end of the link. It starts the relay, and starts it again if it dies or hangs.

Installed, connecting to a Unix socket starts the relay in its own unit. Elsewhere it is a child.
"""

import os
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from time import monotonic
from typing import IO, NamedTuple

import msgspec

from device.phones.relay import wire

LONGEST_SILENCE = 20  # A relay that works reports every five seconds.
LONGEST_LINE = 10_000
FIRST_RETRY, SLOWEST_RETRY = 0.2, 10.0


class RelayStreams(NamedTuple):
    reading: IO[bytes]
    writing: IO[bytes]
    cut: Callable[[], None]  # makes both fail, from any thread


@contextmanager
def _unit(path: str) -> Iterator[RelayStreams]:
    with socket.socket(socket.AF_UNIX) as link:
        link.connect(path)
        with link.makefile("rb") as reading, link.makefile("wb") as writing:
            yield RelayStreams(reading, writing, lambda: link.shutdown(socket.SHUT_RDWR))


@contextmanager
def _child() -> Iterator[RelayStreams]:
    command, pipe = [sys.executable, "-P", "-m", "device.phones.relay"], subprocess.PIPE
    # In a group of its own, since Ctrl-C is for the box to deal with.
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, process_group=0) as child:
        assert child.stdout and child.stdin
        yield RelayStreams(child.stdout, child.stdin, child.kill)


class RelayLink:
    """`news` and `send` never wait. `wake` is called from another thread when there is `news`."""

    def __init__(self, order: wire.Open, wake: Callable[[], None]) -> None:
        self._order, self._wake = order, wake
        self._news: SimpleQueue[wire.ToBox] = SimpleQueue()
        self._orders: SimpleQueue[wire.ToRelay | None] | None = None
        self._ends: RelayStreams | None = None
        self._last: wire.ToBox | None = None
        self._heard_at = monotonic()
        self._first: Future[wire.ToBox] = Future()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._keep_up, name="relay", daemon=True)
        self._thread.start()

    def first_news(self) -> wire.ToBox:
        """Waits to hear whether the relay is listening. `news` gives it again."""
        return self._first.result()

    def news(self) -> Iterator[wire.ToBox]:
        for _ in range(self._news.qsize()):
            yield self._news.get()

    def send(self, order: wire.ToRelay) -> None:
        """Drops the order if the relay is down: phones reconnect, and get a whole frame."""
        if orders := self._orders:
            orders.put(order)
            if monotonic() - self._heard_at > LONGEST_SILENCE:
                self._cut()

    def close(self) -> None:
        self._closed.set()
        self._cut()
        self._thread.join(1)

    def _cut(self) -> None:
        if ends := self._ends:
            with suppress(OSError):
                ends.cut()

    def _keep_up(self) -> None:
        retry = FIRST_RETRY
        while True:
            self._last = None
            path = os.environ.get("EMBERBOX_PHONES_SOCKET")
            with suppress(OSError, ValueError), _unit(path) if path else _child() as ends:
                self._converse(ends)
            if self._last is None:
                self._report(wire.CannotListen("the relay did not start"))
            failed = isinstance(self._last, wire.CannotListen)
            retry = min(2 * retry, SLOWEST_RETRY) if failed else FIRST_RETRY
            self._report(wire.Connected(frozenset()))
            if self._closed.wait(retry):
                return

    def _converse(self, ends: RelayStreams) -> None:
        decoder: msgspec.json.Decoder[wire.ToBox] = msgspec.json.Decoder(wire.ToBox)
        orders: SimpleQueue[wire.ToRelay | None] = SimpleQueue()
        orders.put(self._order)
        self._heard_at, self._ends, self._orders = monotonic(), ends, orders
        writer = threading.Thread(target=_write, args=(orders, ends.writing), daemon=True)
        writer.start()
        try:
            while not self._closed.is_set() and (line := ends.reading.readline(LONGEST_LINE)):
                message = decoder.decode(line)
                if isinstance(message, wire.Listening):  # A new relay must take the same port.
                    self._order = msgspec.structs.replace(self._order, port=message.port)
                self._report(message)
        finally:
            self._cut()
            self._ends = self._orders = None
            orders.put(None)
            writer.join()

    def _report(self, message: wire.ToBox) -> None:
        self._last, self._heard_at = message, monotonic()
        self._news.put(message)
        if not self._first.done():
            self._first.set_result(message)
        self._wake()


def _write(orders: SimpleQueue[wire.ToRelay | None], writing: IO[bytes]) -> None:
    with suppress(OSError):
        while (order := orders.get()) is not None:
            writing.write(msgspec.json.encode(order) + b"\n")
            writing.flush()
