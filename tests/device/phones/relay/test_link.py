"""The installed way to the relay, with this test in systemd's place."""

import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, closing

from device.phones.relay import link as relay_link
from device.phones.relay import wire
from tests.support.waiting import until


def test_each_connection_starts_a_relay_that_ends_with_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # A socket's path must be short.
    monkeypatch.setenv("EMBERBOX_PHONES_SOCKET", "phones")
    with ExitStack() as stack:
        systemd = stack.enter_context(socket.create_server("phones", family=socket.AF_UNIX))
        systemd.settimeout(60)
        order = wire.Open("127.0.0.1", 0, "123456")
        link = stack.enter_context(closing(relay_link.RelayLink(order, lambda: None)))

        def start():
            with systemd.accept()[0] as accepted:
                command = [sys.executable, "-P", "-m", "device.phones.relay"]
                relay = subprocess.Popen(command, stdin=accepted, stdout=accepted)
            stack.callback(relay.kill)
            return relay

        def listening():
            return until(lambda: [news for news in link.news() if isinstance(news, wire.Listening)])

        hung, first = start(), listening()
        hung.send_signal(signal.SIGSTOP)
        monkeypatch.setattr(relay_link, "LONGEST_SILENCE", 0)
        link.send(wire.Dismiss(1))
        hung.send_signal(signal.SIGCONT)
        assert hung.wait(60) == 0
        second = start()
        assert listening() == first
        link.close()
        assert second.wait(60) == 0
