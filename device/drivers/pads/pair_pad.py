"""Pairs a Bluetooth gamepad, in a process of its own so that the game needs no Bluetooth access.

The game's `PairRequest` connects to a socket, and systemd starts `main` in emberbox-pair@.service.
That writes one `PairingStatus` a line, and gives up when the game closes the socket.
"""

import os
import re
import select
import socket
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Literal, TypeAlias

ENDINGS = ("paired", "none", "refused", "no-bluetooth")

PairingStatus: TypeAlias = Literal[
    "searching", "found", "paired", "none", "refused", "no-bluetooth"
]

SECONDS_TO_SEARCH = 60
SECONDS_IN_ALL = 110  # the unit is killed at 120
SECONDS_FOR_A_COMMAND = 15
SECONDS_TO_POWER_ON = 5  # the adapter has only just been unblocked
LOOK_EVERY = 1.0
# BlueZ reports this icon for gamepads and joysticks, over both classic Bluetooth and LE.
GAMEPAD_ICON = "input-gaming"


def pairing_address() -> str:
    """Returns the path of the pairing socket, which is set only under the emberbox service."""
    return os.environ.get("EMBERBOX_PAIR_SOCKET", "")


class PairRequest:
    """The game's end of the pairing socket. It never blocks, and closing it cancels the search."""

    def __init__(self) -> None:
        self._heard = b""
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_STREAM)
        self._socket.setblocking(False)
        try:
            self._socket.connect(pairing_address())
        except OSError:
            self._heard = b"no-bluetooth\n"

    def news(self) -> str:
        """Returns the latest `PairingStatus` received, or an empty string if there is none yet."""
        while (latest := self._latest()) not in ENDINGS:
            try:
                more = self._socket.recv(256)
            except BlockingIOError:
                break
            except OSError:
                more = b""
            self._heard += more or b"\nno-bluetooth\n"  # The socket closed with no result.
        return latest

    def close(self) -> None:
        self._socket.close()

    def _latest(self) -> str:
        *lines, _ = self._heard.decode(errors="replace").split("\n")
        return lines[-1] if lines else ""


class BluetoothPairer:
    """Finds the nearest gamepad and pairs it, through bluetoothctl."""

    def __init__(
        self, tell: Callable[[PairingStatus], None], cancelled: Callable[[float], bool]
    ) -> None:
        """`cancelled(seconds)` waits up to that long, and returns whether to give up."""
        self._tell, self._cancelled = tell, cancelled
        self._ends = monotonic() + SECONDS_IN_ALL
        self._others: set[str] = set()

    def run(self) -> PairingStatus:
        if not self._power_on():
            return "no-bluetooth"
        # BlueZ keeps a pad's key only while pairable. The box stays undiscoverable to strangers.
        self._ask("pairable", "on")
        # BlueZ scans only while the process that asked is alive, so keep this one running.
        command = ["bluetoothctl", "--timeout", str(SECONDS_IN_ALL), "scan", "on"]
        scan = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
        try:
            self._tell("searching")
            return self._search()
        finally:
            scan.kill()
            scan.wait()
            self._ends = monotonic() + SECONDS_TO_POWER_ON
            self._ask("pairable", "off")

    def _power_on(self) -> bool:
        until = monotonic() + SECONDS_TO_POWER_ON
        while "succeeded" not in self._ask("power", "on", seconds=SECONDS_TO_POWER_ON):
            if monotonic() >= until or self._cancelled(LOOK_EVERY):
                return False
        return True

    def _search(self) -> PairingStatus:
        until = monotonic() + SECONDS_TO_SEARCH
        outcome: PairingStatus = "none"
        while monotonic() < until and not self._cancelled(LOOK_EVERY):
            if address := self._nearest_pad():
                if outcome == "none":
                    self._tell("found")
                if self._connect(address):
                    return "paired"
                # The stored key may be stale, as after use with a console. Remove it and try again.
                self._ask("remove", address)
                outcome = "refused"
        return outcome

    def _nearest_pad(self) -> str | None:
        strengths = {}
        listed = re.findall(r"^Device ((?:\w\w:){5}\w\w) ", self._ask("devices"), re.MULTILINE)
        for address in set(listed) - self._others:
            facts = self._facts(address)
            if facts.get("Icon", GAMEPAD_ICON) != GAMEPAD_ICON:
                self._others.add(address)
            # Only devices heard in this scan have an RSSI, which rules out known pads that are off.
            elif "Icon" in facts and facts.get("Connected") == "no" and "RSSI" in facts:
                strengths[address] = int(re.findall(r"-?\d+", facts["RSSI"])[-1])
        return max(strengths, key=strengths.__getitem__, default=None)

    def _connect(self, address: str) -> bool:
        if self._facts(address).get("Paired") != "yes":
            self._ask("pair", address)
            if self._facts(address).get("Paired") != "yes":
                return False
        self._ask("trust", address)  # A trusted pad may reconnect by itself.
        self._ask("connect", address)
        return self._facts(address).get("Connected") == "yes"

    def _facts(self, address: str) -> dict[str, str]:
        return dict(re.findall(r"^\t(\w+): (.*)$", self._ask("info", address), re.MULTILINE))

    def _ask(self, *words: str, seconds: float = SECONDS_FOR_A_COMMAND) -> str:
        """Runs bluetoothctl and returns its output, or "" on a timeout, as with no bluetoothd."""
        with suppress(OSError, subprocess.TimeoutExpired):
            return subprocess.run(
                ["bluetoothctl", *words],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                timeout=max(0.0, min(seconds, self._ends - monotonic())),
                errors="replace",
            ).stdout
        return ""


def main() -> None:
    def tell(news: PairingStatus) -> None:
        with suppress(OSError):  # The game has stopped listening.
            os.write(sys.stdout.fileno(), f"{news}\n".encode())

    def cancelled(seconds: float) -> bool:
        return bool(select.select([sys.stdin], [], [], seconds)[0])

    tell(BluetoothPairer(tell, cancelled).run())


if __name__ == "__main__":
    main()
