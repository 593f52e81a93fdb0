"""Bad visitors at a real box, on loopback, while two phones are in the middle of a vote."""

import http.client
import json
import socket
from contextlib import ExitStack, closing, suppress
from time import monotonic
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed, InvalidStatus

from device.phones.relay import site as addresses
from device.phones.relay.guards import MOST_STRANGERS, SECONDS_AFTER_A_WRONG_CODE, is_own_page
from tests.support.phone_client import Phone, Refused, open_socket
from tests.support.processes import Process
from tests.support.waiting import until

WAITING = ("--table", "terminal", "--seats", "0", "--game", "ballot", "--speed", "50")


def fetch(port, path="/", **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response, response.read()


def refusal(phone):
    with pytest.raises(Refused) as refused:
        phone.wait_until(lambda: False)
    return str(refused.value)


def only_its_own_page_is_served(link, port):
    response, page = fetch(port, "/?from=camera")
    assert response.status == 200 and len(page) < 80_000
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    assert fetch(port, Host=f"localhost:{port}")[0].status == 200
    for host in ("example.com", f"example.com:{port}", f"127.0.0.1.example.com:{port}", ""):
        assert fetch(port, Host=host)[0].status == 403
    for path in ("/page/index.html", "/../site.py", "//"):
        assert fetch(port, path)[0].status == 404
    for origin in ("http://example.com", "null", "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(link, origin=origin)
    with closing(open_socket(link, origin=f"http://127.0.0.1:{port}")) as own:
        assert "Sec-WebSocket-Extensions" not in own.response.headers


def wrong_codes_wait_their_turn(link):
    began = monotonic()
    guesses = [Phone(link, "Eve", code=code).join() for code in ("0", "\xe9")]
    assert [refusal(guess) for guess in guesses] == ["code", "code"]
    assert monotonic() - began >= 2 * SECONDS_AFTER_A_WRONG_CODE


def bad_messages_end_their_connection(link, guest, question):
    press = {"type": "press", "gesture": "right", "question": question}
    stranger = Phone(link, "Eve").connect()
    stranger.send("press", gesture="right", question=question)
    assert refusal(stranger) == "malformed"
    for message in (json.dumps(press | {"seat": 2}).encode(), b"{", b"\xff", b"[]"):
        guest.come_back().wait_until().socket.send(guest.encrypt(message))
        assert refusal(guest) == "malformed"
    guest.come_back().wait_until().socket.send(guest.encrypt(b" " * 2000))
    assert "exceeds limit" in refusal(guest)


def a_flood_is_cut_off(guest):
    guest.come_back().wait_until()
    with suppress(ConnectionClosed):
        for _ in range(600):
            guest.press("right")
    assert refusal(guest) in ("busy", "lost")


def idle_connections_make_way(link, port, held):
    idle = [held.enter_context(socket.create_connection(("127.0.0.1", port))) for _ in range(200)]
    for connection in idle[: 200 - MOST_STRANGERS]:
        connection.settimeout(60)
        with suppress(ConnectionResetError):
            assert connection.recv(1) == b""
    assert fetch(port)[0].status == 200
    held.callback(Phone(link, "Dee").join().wait_until().close)


def test_a_game_goes_on_undisturbed(tmp_path):
    words = (*WAITING, "--players", "2", "--phones", "127.0.0.1:0")
    with Process(tmp_path, *words) as box, ExitStack() as held:
        link, port = box.link, urlsplit(box.link).port
        ann, bob, guest = (Phone(link, name).join().wait_until() for name in ("Ann", "Bob", "Cai"))
        ann.wait_until(lambda: ann.table["choices"]).choose(0)
        box.wait_for(event="ask", key="motion")
        ann.wait_until(lambda: "big" in ann.own["open"]).press("big")
        box.wait_for(event="ask", key="vote")
        ann.wait_until(lambda: ann.table["secret"]).press("left")

        only_its_own_page_is_served(link, port)
        wrong_codes_wait_their_turn(link)
        bad_messages_end_their_connection(link, guest, ann.table["question"])
        a_flood_is_cut_off(guest)
        idle_connections_make_way(link, port, held)

        bob.wait_until(lambda: bob.table["secret"]).press("left")
        box.wait_for(event="answered", key="vote")
        assert "2 players voted no" in box.wait_for(event="say", reveal=True)["text"]
        assert not [entry for entry in box.entries if entry["event"] == "paused"]
        assert "Traceback" not in box.err
        box.child.kill()
        until(lambda: refusal(ann) in ("done", "lost"))


def test_the_box_answers_to_its_names_at_home_and_to_no_public_one(mocker):
    def is_taken(name):
        return is_own_page(Headers(Host=f"{name}:8800"), "192.168.1.20", 8800)

    mocker.patch("socket.gethostname", return_value="Ember.lan")
    ours = ("ember", "EMBER.local", "ember.local.", "ember-2.local", "ember.lan", "ember.home.arpa")
    assert all(map(is_taken, ours))
    others = ("ember.com", "ember.lan.example.com", "ember-x.local", "embers.local", "192x168.1.20")
    assert not any(map(is_taken, others))


def test_a_port_in_use_is_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        address = f"127.0.0.1:{other.getsockname()[1]}"
        with Process(tmp_path, *WAITING, "--phones", address) as box:
            assert box.finish() == 2
    assert f"{address} (Address already in use): choose another" in box.err
    assert "Traceback" not in box.err


def test_guests_are_given_the_home_networks_address(mocker):
    def adapter(name, ip):
        return SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)])

    found = [adapter("lo", "127.0.0.1"), adapter("eth0", "169.254.3.4")]
    mocker.patch("ifaddr.get_adapters", return_value=found)
    assert addresses.own_address() == ""
    found += [adapter("docker0", "172.17.0.1"), adapter("wlan0", "192.168.1.20")]
    assert addresses.own_address() == "192.168.1.20"
