"""What someone who records the traffic, or meddles with it, can do. All of it is on loopback."""

import json
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest
from websockets.frames import Frame
from websockets.streams import StreamReader

from device.phones.relay.site import page
from tests.support.phone_client import Phone, Refused, open_socket
from tests.support.phone_table import PhoneTable

# Long enough not to turn up by chance in a megabyte of noise.
NAMES = ("Annabel", "Bartholomew", "Caitlin", "Deirdre", "Elijah", "Fatima")


@contextmanager
def recording_proxy(link):
    """Gives a link that leads through it, and the bytes of each direction of each connection."""
    streams, port = [], urlsplit(link).port

    def carry(source, sink):
        streams.append(stream := bytearray())
        with suppress(OSError):
            while data := source.recv(65536):
                stream += data
                sink.sendall(data.replace(own_address, f"127.0.0.1:{port}".encode()))
            sink.shutdown(socket.SHUT_WR)

    def attend(phone, *_):
        with socket.create_connection(("127.0.0.1", port)) as box:
            for end in (phone, box):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            threading.Thread(target=carry, args=(phone, box), daemon=True).start()
            carry(box, phone)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), attend) as proxy:
        proxy.daemon_threads = True
        own_address = f"127.0.0.1:{proxy.server_address[1]}".encode()
        threading.Thread(target=proxy.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield link.replace(f"127.0.0.1:{port}", own_address.decode()), streams
        finally:
            proxy.shutdown()


def unmasked(stream):
    """A browser masks its WebSocket frames, with a key that anyone can read beside them."""
    head, _, body = bytes(stream).partition(b"\r\n\r\n")
    if not head.startswith(b"GET /socket"):
        return head + body.replace(page()[0].encode(), b"")  # The page is the same for everyone.
    reader, parts = StreamReader(), [head]
    reader.feed_data(body)
    reader.feed_eof()
    with suppress(EOFError):
        while True:
            try:
                next(Frame.parse(reader.read_exact, mask=True))
            except StopIteration as parsed:
                parts.append(parsed.value.data)
    return b"".join(parts)


def test_a_recording_of_a_whole_werewolf_holds_no_name_role_code_or_token(tmp_path):
    with (
        PhoneTable(tmp_path, "werewolf", len(NAMES)) as table,
        recording_proxy(table.link) as (link, streams),
    ):
        with urlopen(link) as reply:
            assert b"Emberbox" in reply.read()
        for name in NAMES:
            table.guests.append(Phone(link, name))
            table.hear(table.guests[-1].join())
        first = table.guests[0]
        table.hear(first.come_back())
        table.ask(first, "look")  # The Table page gives the code.
        table.let_phones_finish()
        assert table.events("end")
    read = "".join(text for phone in table.guests for text in phone.messages).lower()
    recorded = b"".join(map(unmasked, streams)).lower()
    assert len(recorded) > len(read) > 100_000
    for word in (*map(str.lower, NAMES), "werewolf", "villager", "the seer", first.code):
        assert word in read and word.encode() not in recorded
    for word in (*(phone.token for phone in table.guests), "gesture", "question"):
        assert word.encode() not in recorded


@pytest.fixture
def table(tmp_path):
    with PhoneTable(tmp_path) as table:
        yield table


def refusal(phone):
    with pytest.raises(Refused) as refused:
        phone.wait_until(lambda: False)
    return str(refused.value)


def test_a_message_that_is_replayed_reordered_or_altered_is_refused(table):
    (ann,) = table.seat("Ann")

    def volume(step):
        return ann.encrypt(json.dumps({"type": "volume", "step": step}).encode())

    def is_refused(message):
        ann.socket.send(message)
        assert refusal(ann) == "malformed"
        table.hear(ann.come_back())
        assert table.evening.view.volume == 3

    first, second = volume(2), volume(3)
    for message in (first, second):
        table.deliver(lambda message=message: ann.socket.send(message))
    is_refused(first)  # again
    is_refused(first)  # in its turn, but on another connection
    is_refused([volume(4), volume(5)][1])
    for at in (0, 16 + len('{"type": "volume", "step": '), -1):
        altered = bytearray(volume(4))
        altered[at] ^= 1
        is_refused(bytes(altered))
    is_refused(volume(4)[:-1])
    is_refused(b"")
    is_refused(json.dumps({"type": "volume", "step": 4}))


def test_there_is_no_plain_mode_and_no_key_is_used_twice(table):
    eve = Phone(table.link, "Eve")
    join = json.dumps({"type": "join", "token": eve.token, "code": eve.code, "name": "Eve"})
    # A key of zeros would make the shared key known to all.
    for first, why in (
        (join, "unencrypted"),
        (join.encode(), "malformed"),
        (bytes(32), "malformed"),
    ):
        eve.socket = open_socket(table.link)
        eve.socket.send(first)
        assert refusal(eve) == why
    keys = set()
    for _ in range(2):
        with open_socket(table.link) as connection:
            connection.send(bytes(range(32)))
            keys.add(connection.recv(60))
    assert len(keys) == 2


def test_a_code_is_taken_in_any_scripts_digits(table):
    code = table.phones.listener.code
    for name, zero in zip(NAMES, "\u0660\u06f0\uff10\u0966\u09e6\u0e50", strict=True):
        digits = "".join(chr(ord(zero) + int(digit)) for digit in code)
        table.guests.append(Phone(table.link, name, f"\u200f{digits[:3]} {digits[3:]}").join())
        assert table.hear(table.guests[-1]).own["name"] == name
