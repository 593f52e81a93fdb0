import json
from random import Random

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from device.phones.relay import wire
from device.phones.relay.link import LONGEST_LINE
from device.phones.relay.requests import LARGEST_REQUEST, Greeting, Request, parse_request

GOOD = [
    {"type": "join", "token": "a" * 32, "code": "123456", "name": "Zo\xeb"},
    {"type": "return", "token": "0" * 32},
    {"type": "press", "gesture": "right", "question": 7},
    {"type": "choose", "options": [0, 2], "list": 7},
    {"type": "look"},
    {"type": "doctor"},
    {"type": "option", "game": "ballot", "name": "counts", "value": None},
    {"type": "volume", "step": 3},
    {"type": "household", "name": "Kit", "forget": True},
    {"type": "unseat", "name": "Cat"},
    {"type": "pace", "pace": "relaxed"},
]
SCRAPS = [b"[" * 900, b"\\ud800", b"\\u0000", b"\xff", b"1e999", b"9" * 400, b"-", b'"', b"\\n"]
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


def is_taken(message):
    """Whatever the parser takes must reach the box unchanged, as one line."""
    request = parse_request(message)
    if request is not None:
        assert isinstance(request, Request)
        passed_on = (wire.PhoneArrived if isinstance(request, Greeting) else wire.PhoneActed)(
            1, request
        )
        line = msgspec.json.encode(passed_on)
        assert b"\n" not in line and len(line) < LONGEST_LINE
        assert msgspec.json.decode(line, type=wire.ToBox) == passed_on
    return request is not None


def test_each_request_is_taken_but_not_with_a_field_more_or_less():
    for request in GOOD:
        assert is_taken(json.dumps(request))
        assert not is_taken(json.dumps(request | {"player": 2}))
        for field in request:
            assert not is_taken(json.dumps({k: v for k, v in request.items() if k != field}))


def test_mangled_bytes_never_break_the_parser():
    chance, taken, tries = Random(0), 0, 20_000
    for _ in range(tries):
        message = bytearray(json.dumps(chance.choice(GOOD)).encode())
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(message) + 1)
            scrap = chance.choice([b"", chance.randbytes(1), chance.choice(SCRAPS)])
            message[at : at + chance.randrange(3)] = scrap
        taken += is_taken(bytes(message[:LARGEST_REQUEST]))
    assert tries / 100 < taken < tries / 2


@settings(max_examples=100)
@given(st.sampled_from([(request, field) for request in GOOD for field in request]), ANY_JSON)
def test_any_value_in_any_field_never_breaks_the_parser(place, value):
    request, field = place
    is_taken(json.dumps(request | {field: value}))
