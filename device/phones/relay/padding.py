"""Makes every phone's frame one size, which no secret can change."""

from hashlib import sha256

from msgspec import Raw, json

from device.phones.relay.wire import Frames

PRIVATE_BYTES = 3072
PIECE_BYTES = 1200  # In base64, this leaves half the room for the rest of the private part.


def padded(frames: Frames, number: int = 0) -> dict[int, bytes]:
    """`number` counts the frames that have been sent."""
    start = b'{"type":"frame","table":%b,"own":' % bytes(frames.public)
    return {
        seat: start + _fitted(bytes(own), number).ljust(PRIVATE_BYTES) + b"}"
        for seat, own in frames.private.items()
    }


def _fitted(own: bytes, number: int) -> bytes:
    """Notes that are too long go round and round, a piece to a frame, for the phone to join."""
    if len(own) <= PRIVATE_BYTES:
        return own
    fields = json.decode(own, type=dict[str, Raw])
    notes = bytes(fields.pop("notes"))
    pieces = [notes[at : at + PIECE_BYTES] for at in range(0, len(notes), PIECE_BYTES)]
    index = number % len(pieces)
    piece = {
        "of": sha256(notes).hexdigest()[:16],
        "index": index,
        "count": len(pieces),
        "bytes": pieces[index],
    }
    return json.encode({**fields, "piece": piece})
