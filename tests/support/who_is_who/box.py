"""The whole box on simulated time, with wires, pads and phones, and no sockets."""

from dataclasses import dataclass
from itertools import count
from math import inf
from unittest.mock import patch

from msgspec import json

from device.library.catalogue import open_library
from device.phones.part import Phones
from device.phones.relay import wire
from device.sensing.edges import Edge
from device.settings.values import PhoneSettings, Settings, reference_wiring
from device.simulators.board import moves
from device.storage.paths import find_paths
from device.storage.store import Store
from engine import Input
from engine.events import HandsetChanged
from engine.startup import Welcome
from tests.support.players import Players
from tests.support.who_is_who.game import PLAYBOOKS


@dataclass(eq=False)
class Handset:
    """`number` is what the box's drivers call it, and 0 while it is not connected."""

    kind: str
    token: str = ""
    number: int = 0
    frame: dict | None = None  # all that a phone shows

    def __str__(self):
        return f"{self.kind} {self.number} {self.token[-3:]}".strip()


class MemoryLink:
    """Stands in for the link and the relay. It tells `watcher` what each phone is sent."""

    def __init__(self, watcher):
        self.waiting = [wire.Listening("127.0.0.1", 8000, "", ())]
        self._watcher = watcher
        self._visitors, self._greeting, self._phones = count(1), {}, {}

    def news(self):
        news, self.waiting = self.waiting, []
        return news

    def send(self, order):
        match order:
            case wire.Frames(public, private):
                table = json.decode(public)
                for number in private.keys() & self._phones.keys():
                    phone = self._phones[number]
                    phone.frame = table | json.decode(private[number])
                    self._watcher.phone_shows(phone)
            case wire.Verdict(visitor, 0, reason):
                self._watcher.phone_refused(self._greeting.pop(visitor), reason)
            case wire.Verdict(visitor, number):
                self._dismiss(number, "elsewhere")
                self._phones[number] = phone = self._greeting.pop(visitor)
                phone.number = number
                self._report()
            case wire.Dismiss(number, reason):
                self._dismiss(number, reason)

    def close(self):
        for phone in list(self._phones.values()):
            self.hang_up(phone)

    def greet(self, phone, greeting):
        self._greeting[visitor := next(self._visitors)] = phone
        self.waiting.append(wire.PhoneArrived(visitor, greeting))

    def act(self, phone, action):
        self.waiting.append(wire.PhoneActed(phone.number, action))

    def hang_up(self, phone):
        del self._phones[phone.number]
        phone.number, phone.frame = 0, None
        self._report()

    def _dismiss(self, number, reason):
        if phone := self._phones.get(number):
            self.hang_up(phone)
            self._watcher.phone_refused(phone, reason)

    def _report(self):
        self.waiting.append(wire.Connected(frozenset(self._phones)))


class MixedBox(Players):
    """Starts as `emberbox run` does, from whatever is stored in `folder`."""

    def __init__(self, folder, wires, names, pads, watcher, seed):
        self.paths, self.link = find_paths(data=folder), MemoryLink(watcher)
        self.store = Store(self.paths.saves)
        self.pads_at_the_start, self._pads = pads, {}
        unfinished = self.store.unfinished()
        self.interrupted = [save for save, shelved in unfinished if not shelved]
        saves = [save for save, _ in unfinished]
        phones = PhoneSettings(True, "127.0.0.1", 0)
        super().__init__(
            settings=Settings(reference_wiring(wires), names=names, phones=phones),
            loaded_games=PLAYBOOKS,
            opening=Welcome(saves, self.interrupted),
            store=self.store,
            parts=[watcher],
            seed=seed,
        )

    def _mock_hardware(self, wiring, speaker):
        hardware = super()._mock_hardware(wiring, speaker)
        self.pool = hardware.panel.pool
        hardware.panel.connected += map(self.number_pad, self.pads_at_the_start)
        return hardware

    def open(self, opening):
        self.phones = Phones(self, open_library(), self.paths)
        with patch("device.phones.listener.RelayLink", lambda *_: self.link):
            super().open(opening, self.phones.start(None, self.interrupted))

    def step(self, until=inf):
        """A message wakes the real loop at once."""
        if self.link.waiting or not self.inbox._queue.empty():
            self.loop.turn()
            return True
        return super().step(until)

    def number_pad(self, pad):
        """As the driver does, it gives a new pad the number of one that has gone."""
        free = [number for number, last in self._pads.items() if last.number != number]
        own = [number for number in free if self._pads[number] is pad]
        pad.number = min(own or free or self.pool.take())
        self._pads[pad.number] = pad
        return HandsetChanged(pad.number, True, "pad", token=pad.token)

    def connect_pad(self, pad):
        self.inbox.post(self.number_pad(pad))

    def disconnect_pad(self, pad):
        self.inbox.post(HandsetChanged(pad.number, False, "pad", token=pad.token))
        pad.number = 0

    def press_pad(self, pad, gesture):
        for contacts, closed, then in moves(Input(gesture, pad.number), self.settings.wiring):
            for number, control in contacts:
                self.inbox.post(Edge(number, control, closed, self.now))
            self.pass_time(then)

    def power_off(self):
        self.phones.close()
        self.store.close()
        self.close()
