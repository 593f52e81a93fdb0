"""With the relay left out, so that the moments of the frames can be compared exactly."""

import json
from dataclasses import dataclass
from random import Random

import pytest
from nacl.public import PrivateKey

from device.library.catalogue import open_library
from device.phones.relay import wire
from device.phones.relay.encryption import Cipher
from device.phones.relay.padding import padded
from device.phones.relay.requests import Greeting, parse_request
from engine import Ending, Game
from engine.cues import Speech
from engine.narration.script import read_script
from engine.scenes.dice import fair_dice
from engine.scenes.game import LoadedGame
from tests.support.phone_client import Phone, answer
from tests.support.phone_table import NAMES, PhoneTable

WITH_SECRETS = [name for name, each in open_library().loaded_games.items() if each.game.secrets]


class DirectLink:
    def __init__(self, order, wake):
        self.heard = [wire.Listening("127.0.0.1", 1, "http://127.0.0.1:1/#code=1", ())]
        self.deliver = lambda order: None

    def news(self):
        heard, self.heard = self.heard, []
        return heard

    def send(self, order):
        self.deliver(order)

    def close(self):
        pass


class DirectPhone(Phone):
    def __init__(self, link, seat):
        super().__init__(link, NAMES[seat - 1], code="1")
        self.seat = seat
        self.send("join", token=self.token, code="1", name=self.name)

    def send(self, kind, **fields):
        request = parse_request(json.dumps({"type": kind, **fields}))
        heard = wire.PhoneArrived if isinstance(request, Greeting) else wire.PhoneActed
        self.link.heard.append(heard(self.seat, request))


@pytest.fixture(autouse=True)
def no_relay(monkeypatch):
    monkeypatch.setattr("device.phones.listener.RelayLink", DirectLink)


def sent_until_the_reveal(folder, game, players, **others):
    """Each phone's messages, with their moments."""
    with PhoneTable(folder, game, players, **others) as table:
        link, chance, outputs = table.phones.listener.link, Random(1), table.witness.outputs
        phones = [DirectPhone(link, seat) for seat in range(1, players + 1)]

        def deliver(order):
            if isinstance(order, wire.Frames):
                for seat, message in padded(order, len(phones[0].messages)).items():
                    phones[seat - 1].take(message)
                    phones[seat - 1].messages.append((table.now, message))

        link.deliver = deliver
        table.loop.turn()
        table.loop.turn()
        for _ in range(25):
            if table.listen():
                number = table.evening.view.question_number
                answer(phones, chance)
                table.loop.turn()
                table.loop.turn()
                table.let_it_close(number)
        reveals = [at for at, output in outputs if isinstance(output, Speech) and output.reveal]
        end = min(reveals, default=table.now)
        return [[sent for sent in phone.messages if sent[0] < end] for phone in phones]


@dataclass
class Nothing:
    pass


async def masquerade(table, _):
    masked = table.flip("masked", secret=True)
    table.tell(2, "plain", light=False)
    table.pause(1)
    table.tell(1, "masked" if masked else "plain", light=masked)
    table.pause(1)
    table.whisper({1: True} if masked else {})
    table.pause(1)
    await table.vote("vote")
    table.reveal("masked" if masked else "plain")
    return Ending("done")


LINES = {
    "plain": "No.",
    "masked": "You wear the \xe9lan of a mask.",
    "vote": "Vote.",
    "about": "A.",
}
MASQUERADE = LoadedGame(
    Game(
        id="mask", title="M", players=(3, 3), state=Nothing, scenes=[masquerade], outcomes=["done"]
    ),
    read_script(LINES),
)


def test_one_seats_secret_changes_no_byte_and_no_moment_for_the_others(tmp_path):
    heads, tails = (
        sent_until_the_reveal(tmp_path / str(n), "mask", 3, own=[MASQUERADE], dice={"masked": [n]})
        for n in (1, 2)
    )
    assert heads[1:] == tails[1:]
    assert b"of a mask" in heads[0][-1][1] and b"of a mask" not in tails[0][-1][1]
    assert len({tuple((at, len(text)) for at, text in sent) for sent in heads + tails}) == 1


@pytest.mark.parametrize("game", WITH_SECRETS)
def test_a_games_secrets_are_only_in_each_phones_own_part(tmp_path, game):
    def played(seed):
        def dice(throw):
            return fair_dice(throw._replace(seed=seed) if throw.secret else throw)

        players = open_library().loaded_games[game].game.players[0]
        return sent_until_the_reveal(tmp_path / str(seed), game, players, dice=dice)

    def outwardly(sent):
        return [(at, len(text), json.loads(text)["table"]) for at, text in sent]

    first = played(0)
    other = next(each for each in map(played, range(1, 9)) if each != first)
    assert all(outwardly(sent) == outwardly(first[0]) for sent in first + other)


@pytest.mark.parametrize("length", [2_900, 3_100, 12_000])
def test_a_secret_of_any_length_changes_no_size_on_the_air_and_arrives_whole(tmp_path, length):
    secret = " ".join(["\xc9lan, \u706b."] * (length // 12))
    game = LoadedGame(MASQUERADE.game, read_script(LINES | {"masked": secret}))
    heads, tails = (
        sent_until_the_reveal(tmp_path / str(n), "mask", 3, own=[game], dice={"masked": [n]})
        for n in (1, 2)
    )
    encrypt = Cipher(bytes(PrivateKey.generate().public_key)).encrypt
    assert heads[1:] == tails[1:] and heads[0] != tails[0]
    assert (
        len({tuple((at, len(encrypt(text))) for at, text in sent) for sent in heads + tails}) == 1
    )

    phone = Phone("", "Ann", code="1")
    frames = wire.Frames(b"1", {1: json.dumps({"notes": [secret]}, ensure_ascii=False).encode()})
    for number in range(7, 7 + length // 1000 + 1):
        phone.take(padded(frames, number)[1])
    assert phone.own["notes"] == [secret]
