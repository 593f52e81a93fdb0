import math
import os
import socket
import uuid

import pytest

from device.drivers.system.systemd import Watchdog, power_off


@pytest.fixture(autouse=True)
def outside_the_service(monkeypatch):
    """No test may reach the real systemd, whatever started pytest."""
    for name in ("NOTIFY_SOCKET", "WATCHDOG_USEC", "WATCHDOG_PID", "EMBERBOX_POWEROFF_SOCKET"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def listener():
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.setblocking(False)
        yield listener


@pytest.fixture
def systemd(listener, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # A socket's path must be short.
    listener.bind("notify")
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    monkeypatch.setenv("WATCHDOG_USEC", "20000000")
    monkeypatch.setenv("WATCHDOG_PID", str(os.getpid()))
    return listener


def heard(listener):
    messages = []
    while True:
        try:
            messages.append(listener.recv(100).decode())
        except BlockingIOError:
            return messages


def test_a_whole_run_is_reported(systemd):
    watchdog = Watchdog()
    watchdog.ready()
    watchdog.feed(0.0)
    watchdog.stopping()
    assert heard(systemd) == ["READY=1", "WATCHDOG=1", "STOPPING=1"]


def test_a_busy_loop_feeds_only_when_due(systemd):
    watchdog = Watchdog()
    for tenth in range(1000, 1200):
        watchdog.feed(tenth / 10)
    assert heard(systemd) == ["WATCHDOG=1"] * 4
    assert watchdog.deadline == 120


def test_a_loop_that_wakes_on_the_deadline_feeds(systemd):
    watchdog = Watchdog()
    for _ in range(3):
        watchdog.feed(watchdog.deadline)
    assert heard(systemd) == ["WATCHDOG=1"] * 3


@pytest.mark.parametrize(
    ("name", "value"),
    [("WATCHDOG_USEC", ""), ("WATCHDOG_USEC", "soon"), ("WATCHDOG_PID", "0")],
)
def test_with_no_watchdog_of_its_own_it_still_says_ready(systemd, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    watchdog = Watchdog()
    watchdog.ready()
    watchdog.feed(1e9)
    assert heard(systemd) == ["READY=1"]
    assert watchdog.deadline == math.inf


def test_without_a_notify_socket_nothing_is_due_or_sent(systemd, monkeypatch):
    monkeypatch.delenv("NOTIFY_SOCKET")
    watchdog = Watchdog()
    watchdog.ready()
    watchdog.feed(5.0)
    watchdog.stopping()
    assert watchdog.deadline == math.inf
    assert heard(systemd) == []


def test_an_abstract_socket_is_reached(listener, monkeypatch):
    name = uuid.uuid4().hex
    listener.bind("\0" + name)
    monkeypatch.setenv("NOTIFY_SOCKET", "@" + name)
    Watchdog().ready()
    assert heard(listener) == ["READY=1"]


def test_a_systemd_that_stops_reading_does_not_hold_up_the_loop(systemd):
    watchdog = Watchdog()
    for _ in range(2000):
        watchdog.feed(watchdog.deadline)
    assert 0 < len(heard(systemd)) < 2000


def test_power_off_is_refused_outside_the_service(systemd):
    assert not power_off()
    assert heard(systemd) == []


def test_power_off_is_accepted_only_while_systemd_listens(listener, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    listener.bind("poweroff")
    monkeypatch.setenv("EMBERBOX_POWEROFF_SOCKET", "poweroff")
    assert power_off()
    assert heard(listener) == ["off"]
    listener.close()
    assert not power_off()
