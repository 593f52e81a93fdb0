"""The game's side of pairing a pad. Connecting to the socket starts `pair_pad` in its own unit."""

import os
import socket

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
