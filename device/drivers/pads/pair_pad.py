"""Pairs one Bluetooth gamepad through bluetoothctl. Run by emberbox-pair@.service, not by the game.

It writes one `PairingStatus` word a line, reads nothing, and gives up when its input closes.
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


def pairing_address() -> str:
    """Empty outside the service, where the system's own settings pair pads."""
    return os.environ.get("EMBERBOX_PAIR_SOCKET", "")


class PairRequest:
    """Never blocks. Closing it calls the search off."""

    def __init__(self) -> None:
        self._heard = b""
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_STREAM)
        self._socket.setblocking(False)
        try:
            self._socket.connect(pairing_address())
        except OSError:
            self._heard = b"no-bluetooth\n"

    def news(self) -> str:
        """The latest word of `pair_pad.News`, or none yet."""
        while (latest := self._latest()) not in ENDINGS:
            try:
                more = self._socket.recv(256)
            except BlockingIOError:
                break
            except OSError:
                more = b""
            self._heard += more or b"\nno-bluetooth\n"  # It ended without a result.
        return latest

    def close(self) -> None:
        self._socket.close()

    def _latest(self) -> str:
        *lines, _ = self._heard.decode(errors="replace").split("\n")
        return lines[-1] if lines else ""


PairingStatus: TypeAlias = Literal[
    "searching", "found", "paired", "none", "refused", "no-bluetooth"
]

SECONDS_TO_SEARCH = 60
SECONDS_IN_ALL = 110  # the unit is killed at 120
SECONDS_FOR_A_COMMAND = 15
SECONDS_TO_POWER_ON = 5  # the adapter has only just been unblocked
LOOK_EVERY = 1.0
# BlueZ gives this to whatever says, over classic Bluetooth or LE, that it is a gamepad or joystick.
GAMEPAD_ICON = "input-gaming"


class BluetoothPairer:
    def __init__(
        self, tell: Callable[[PairingStatus], None], cancelled: Callable[[float], bool]
    ) -> None:
        """`cancelled` waits for up to that many seconds."""
        self._tell, self._cancelled = tell, cancelled
        self._ends = monotonic() + SECONDS_IN_ALL
        self._others: set[str] = set()

    def run(self) -> PairingStatus:
        if not self._power_on():
            return "no-bluetooth"
        # Else the pad's key is not kept. The box is never discoverable, so nobody can start this.
        self._ask("pairable", "on")
        # A search lasts as long as the process that asked for it.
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
                # Its key may be stale, as after use with a console. The search will find it anew.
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
            # Only what this search has heard has a strength, so a pad that is off is left alone.
            elif "Icon" in facts and facts.get("Connected") == "no" and "RSSI" in facts:
                strengths[address] = int(re.findall(r"-?\d+", facts["RSSI"])[-1])
        return max(strengths, key=strengths.__getitem__, default=None)

    def _connect(self, address: str) -> bool:
        if self._facts(address).get("Paired") != "yes":
            self._ask("pair", address)
            if self._facts(address).get("Paired") != "yes":
                return False
        self._ask("trust", address)  # so that it may come back by itself
        self._ask("connect", address)
        return self._facts(address).get("Connected") == "yes"

    def _facts(self, address: str) -> dict[str, str]:
        return dict(re.findall(r"^\t(\w+): (.*)$", self._ask("info", address), re.MULTILINE))

    def _ask(self, *words: str, seconds: float = SECONDS_FOR_A_COMMAND) -> str:
        """Empty if there is no answer. With no bluetoothd, bluetoothctl would wait for ever."""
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
