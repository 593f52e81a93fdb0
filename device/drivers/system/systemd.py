"""Messages to systemd: readiness, the watchdog and power-off. They do nothing outside a service."""

import math
import os
import socket

# Feed the watchdog several times per timeout, so that one slow turn is not taken for a hang.
FEEDS_PER_TIMEOUT = 4


class Watchdog:
    """Tells systemd that the loop is turning, so that a hung box is restarted."""

    def __init__(self) -> None:
        self._address = os.environ.get("NOTIFY_SOCKET", "")
        timeout = _watchdog_seconds() if self._address else 0.0
        self._interval = timeout / FEEDS_PER_TIMEOUT
        self.deadline: float = 0.0 if timeout else math.inf
        """When `feed` is next due, in the loop's monotonic seconds."""

    def ready(self) -> None:
        _send(self._address, b"READY=1")

    def feed(self, now: float) -> None:
        if now >= self.deadline:
            self.deadline = now + self._interval
            _send(self._address, b"WATCHDOG=1")

    def stopping(self) -> None:
        _send(self._address, b"STOPPING=1")


def power_off() -> bool:
    """Asks systemd to power the box off, and says whether it took the request.

    Only emberbox.service is told where emberbox-poweroff.socket listens, so a copy that is run by
    hand cannot turn off anybody's computer.
    """
    return _send(os.environ.get("EMBERBOX_POWEROFF_SOCKET", ""), b"off")


def _watchdog_seconds() -> float:
    """The service's timeout, or 0 if it has none or it is meant for another process."""
    own_id = str(os.getpid())
    microseconds = os.environ.get("WATCHDOG_USEC", "")
    if os.environ.get("WATCHDOG_PID", own_id) != own_id or not microseconds.isdecimal():
        return 0.0
    return int(microseconds) / 1e6


def _send(address: str, message: bytes) -> bool:
    if not address:
        return False
    if address.startswith("@"):  # systemd's spelling of an abstract socket
        address = "\0" + address[1:]
    try:
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as connection:
            connection.setblocking(False)  # A busy systemd must not hold up the game.
            connection.sendto(message, address)
    except OSError:
        return False
    return True
