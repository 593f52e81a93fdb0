"""The relay's process. Its standard input and output lead to the box, and it ends with them."""

import asyncio
import logging
import os
import sys
import threading

import msgspec
from websockets.asyncio.server import serve

from device.phones.relay import wire
from device.phones.relay.guards import SECONDS_TO_GREET, GuardedConnection
from device.phones.relay.requests import LARGEST_REQUEST
from device.phones.relay.server import Relay
from device.phones.relay.site import guests_host, invitation, page, route

SECONDS_BETWEEN_LOOKS = 5  # at the address: a Pi starts the box before its Wi-Fi


def tell_box(message: wire.ToBox) -> None:
    try:
        sys.stdout.buffer.write(msgspec.json.encode(message) + b"\n")
        sys.stdout.buffer.flush()
    except OSError:
        os._exit(0)


def take_orders(loop: asyncio.AbstractEventLoop, relay: Relay) -> None:
    """On a thread, since Windows cannot wait for a pipe in an event loop."""
    decoder: msgspec.json.Decoder[wire.ToRelay] = msgspec.json.Decoder(wire.ToRelay)
    try:
        for line in sys.stdin.buffer:
            loop.call_soon_threadsafe(relay.obey, decoder.decode(line))
    finally:
        os._exit(0)


async def run(order: wire.Open) -> None:
    relay = Relay(order.code, tell_box)
    page()  # Read now, so that an upgrade cannot mix two versions.
    try:
        server = await serve(
            relay.attend,
            order.host,
            order.port,
            create_connection=GuardedConnection,
            process_request=route,
            server_header=None,
            compression=None,  # The size of a compressed message would depend on its secret.
            open_timeout=SECONDS_TO_GREET,
            close_timeout=1,
            # A phone that has died must be missed before its owner has picked up another.
            ping_interval=4,
            ping_timeout=6,
            max_size=LARGEST_REQUEST,
        )
    except OSError as error:
        tell_box(wire.CannotListen(os.strerror(error.errno) if error.errno else str(error)))
        return
    loop, told = asyncio.get_running_loop(), None
    threading.Thread(target=take_orders, args=(loop, relay), daemon=True).start()
    port = next(iter(server.sockets)).getsockname()[1]
    while True:
        if (host := guests_host(order.host)) != told:
            tell_box(invitation(told := host, port, order.code))
        await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
        relay.report()  # The box takes a silent relay to have hung.


if __name__ == "__main__":
    # Whoever is on the network must not be able to fill the journal.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
    if first := sys.stdin.buffer.readline():
        asyncio.run(run(msgspec.json.decode(first, type=wire.Open)))
