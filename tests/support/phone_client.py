"""A phone without a browser. It imports nothing of ours, so it runs beside an installed box.

Usage: phone_client.py LINK PHONES [SECONDS]. It joins, and plays one game at random to its end.
"""

import json
import random
import secrets
import sys
import time
from base64 import b64decode
from itertools import count
from urllib.parse import parse_qs, urlsplit

from nacl.public import Box, PrivateKey, PublicKey
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE = 60


class Refused(Exception):
    """Its text is the relay's reason."""


def open_socket(link, **options):
    uri = f"ws://{urlsplit(link).netloc}/socket"
    return connect(uri, proxy=None, max_queue=None, open_timeout=PATIENCE, **options).__enter__()


def nonces(direction):
    return (bytes([direction]) + number.to_bytes(23) for number in count())


class Phone:
    """`link` is the one that the box prints. Nothing is read until a method waits for it."""

    def __init__(self, link, name, code=None):
        self.link, self.name, self.token = link, name, secrets.token_hex(16)
        self.code = code or parse_qs(urlsplit(link).fragment)["code"][0]
        self.socket = self.frame = self.page = None
        self.messages, self._pieces = [], {}

    def join(self):
        return self.greet("join", code=self.code, name=self.name)

    def come_back(self):
        return self.greet("return")

    def connect(self):
        self.socket, self.frame = open_socket(self.link), None
        secret = PrivateKey.generate()
        self.socket.send(bytes(secret.public_key))
        self._box = Box(secret, PublicKey(self.socket.recv(PATIENCE)))
        self._sent, self._received = nonces(0), nonces(1)
        return self

    def encrypt(self, message):
        return self._box.encrypt(message.ljust(320), next(self._sent)).ciphertext

    def greet(self, kind, **fields):
        self.connect().send(kind, token=self.token, **fields)
        return self

    def send(self, kind, **fields):
        self.socket.send(self.encrypt(json.dumps({"type": kind, **fields}).encode()))

    def press(self, gesture):
        self.send("press", gesture=gesture, question=self.table["question"])

    def choose(self, *options):
        self.send("choose", options=options, list=self.table["list"])

    def read(self, timeout=0):
        """Takes one message, if one comes in time."""
        try:
            encrypted = self.socket.recv(timeout)
        except TimeoutError:
            return False
        except ConnectionClosed as closed:
            raise Refused(closed.rcvd.reason if closed.rcvd else "lost") from None
        self.messages.append(self._box.decrypt(encrypted, next(self._received)).decode())
        self.take(self.messages[-1])
        return True

    def take(self, text):
        message = json.loads(text)
        if piece := message.get("own", {}).get("piece"):
            pieces = self._pieces.setdefault(piece["of"], [b""] * piece["count"])
            pieces[piece["index"]] = b64decode(piece["bytes"])
            message["own"]["notes"] = json.loads(b"".join(pieces)) if all(pieces) else []
        setattr(self, "frame" if message["type"] == "frame" else "page", message)

    def catch_up(self):
        while self.read():
            pass

    def wait_until(self, condition=lambda: True):
        give_up = time.monotonic() + PATIENCE
        while not (self.frame and condition()):
            assert self.read(max(0, give_up - time.monotonic())), f"{self.name} waited in vain"
        return self

    def close(self):
        if self.socket:
            self.socket.close()

    table = property(lambda self: self.frame["table"])
    own = property(lambda self: self.frame["own"])


def answer(phones, chance):
    """Answers at random, from only what the phones show. Returns how many messages it sent."""
    table = phones[0].table
    asked = [phone for phone in phones if {"left", "right"} & set(phone.own["open"])]
    if asked and (table["secret"] or table["choices"]):
        answering = asked if table["secret"] else [chance.choice(asked)]
        for phone in answering:
            if table["choices"]:
                phone.choose(chance.randrange(len(table["choices"])))
            else:
                phone.press(chance.choice(["left", "right"]))
        return len(answering)
    if table["seconds"] is not None and chance.random() < 0.5:
        return 0
    if "big" in phones[0].own["open"]:
        presses = [
            (phone, "right" if "right" in phone.own["open"] else "hold")
            for phone in asked
            if chance.random() < 0.5 and {"right", "hold"} & set(phone.own["open"])
        ]
        presses.append((presses[-1][0] if presses else chance.choice(phones), "big"))
    else:
        offers = [(phone, gesture) for phone in phones for gesture in phone.own["open"]]
        taps = [offer for offer in offers if offer[1] in ("left", "right")]
        presses = [chance.choice(taps or offers)] if offers else []
    for phone, gesture in presses:
        phone.press(gesture)
    return len(presses)


def play(phones, seconds=600, seed=0):
    """On the real clock, until the game is over. A question that stays open is answered again."""
    chance, give_up, began = random.Random(seed), time.monotonic() + seconds, False
    answered, again_at = 0, 0.0
    while time.monotonic() < give_up:
        try:
            phones[0].read(0.05)
            for phone in phones:
                phone.catch_up()
        except Refused as refusal:  # With --game, the box exits at the end.
            return began and str(refusal) in ("done", "lost")
        table = phones[0].table
        if began and not table["in_game"]:
            return True
        began |= table["in_game"]
        if began and (table["question"] != answered or time.monotonic() > again_at):
            answered, again_at = table["question"], time.monotonic() + 0.75
            answer(phones, chance)
    return False


if __name__ == "__main__":
    link, how_many, *seconds = sys.argv[1:]
    guests = [Phone(link, f"Guest {n + 1}").join().wait_until() for n in range(int(how_many))]
    print("seated in", *(phone.own["seat"] for phone in guests), flush=True)
    sys.exit(0 if play(guests, *map(float, seconds)) else "the game did not end")
