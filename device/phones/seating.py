"""Gives each phone a handset's number, and tells the engine. The engine knows who holds it."""

from collections.abc import Callable
from hashlib import sha256
from itertools import count

from device.drivers.seat_pool import SeatPool
from device.phones.relay import requests, wire
from engine.evening import Evening
from engine.events import MOST_SEATS, Event, HandsetChanged
from engine.narration.names import sound_alike, tidied


class SeatAssigner:
    """`feed` gives the engine an event at once, so that the next greeting is judged after it."""

    def __init__(self, pool: SeatPool, evening: Evening, feed: Callable[[Event], None]) -> None:
        self._pool, self._evening, self._feed = pool, evening, feed
        self._numbers: set[int] = set()  # taken from the pool, and used again as phones leave

    @property
    def seated(self) -> set[int]:
        holders = self._evening.view.holders
        return {number for number, holder in holders.items() if holder.kind == "phone"}

    def greet(self, arrived: wire.Arrived) -> wire.Verdict:
        visitor, greeting, roster = arrived.visitor, arrived.greeting, self._evening.room.roster
        token = sha256(greeting.token.encode()).hexdigest()  # Only this hash is ever stored.
        name = tidied(greeting.name) if isinstance(greeting, requests.Join) else None
        player = roster.with_token(token)
        number = next(iter(roster.numbers([player.seat])), 0) if player else 0
        if (
            player
            and number
            and (name is None or sound_alike(name, (player.claims or player).name))
        ):
            return wire.Verdict(visitor, number)
        if name is None:
            name = roster.known_phones.get(token)
        if name is None:
            return wire.Verdict(visitor, reason="unknown")
        if reason := roster.refusal(name, token):
            return wire.Verdict(visitor, reason=reason)
        if not (number := number or self._free_number(replaces=roster.named(name) is not None)):
            return wire.Verdict(visitor, reason="full")
        self._feed(HandsetChanged(number, True, "phone", token=token, name=name))
        return wire.Verdict(visitor, number)

    def unseat(self, number: int) -> None:
        self._feed(HandsetChanged(number, False, "phone"))

    def _free_number(self, replaces: bool) -> int:
        """0 if the table is full. A player's new phone gets one even then, as the old will go."""
        seated = self.seated
        if len(seated) >= len(self._numbers):
            self._numbers.update(self._pool.take())
        if len(seated) < len(self._numbers):
            return min(self._numbers - seated)
        return next(n for n in count(MOST_SEATS + 1) if n not in seated) if replaces else 0
