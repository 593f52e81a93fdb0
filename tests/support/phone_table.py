"""A box on simulated time, with the real relay beside it and phones on loopback."""

from contextlib import ExitStack
from random import Random
from time import sleep

from device.library.catalogue import open_library
from device.phones.part import Phones
from device.phones.relay.guards import REQUESTS_OF_A_SEAT, TokenBucket
from device.settings.values import PhoneSettings, Settings, reference_wiring
from device.storage.paths import find_paths
from device.storage.store import Store
from engine.startup import NewGame
from tests.support.phone_client import Phone, answer
from tests.support.players import Players
from tests.support.waiting import until

NAMES = ("Ann", "Bob", "Cai", "Dee", "Eli", "Fay", "Gus", "Hal")


class PhoneTable(Players):
    """With a `game`, it waits for phones enough. Leaving its `with` is a power cut."""

    def __init__(self, folder, game=None, players=2, *, wired=0, opens=True, own=(), **others):
        self.library, self.paths = open_library(), find_paths(data=folder)
        for loaded_game in own:
            self.library.add(loaded_game, folder / "own.py")
        self.store, self.guests, self._closing = Store(self.paths.saves), [], ExitStack()
        self._closing.callback(self.store.close)
        self._pace = TokenBucket(*(0.9 * limit for limit in REQUESTS_OF_A_SEAT))
        phones = PhoneSettings(opens, "127.0.0.1", 0)
        settings = Settings(reference_wiring(wired), phones=phones, **others.pop("settings", {}))
        if game:
            others["opening"] = NewGame(game, players)
        super().__init__(
            settings=settings, loaded_games=self.library.loaded_games, store=self.store, **others
        )
        self._closing.callback(self.phones.close)
        if self.phones.listener.link:
            self.turn_until(lambda: self.phones.listener.invitation)

    def open(self, opening):
        self.phones = Phones(self, self.library, self.paths)
        going_on = [save for save, shelved in self.store.unfinished() if not shelved]
        super().open(opening, self.phones.start(None, going_on))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._closing.close()
        for phone in self.guests:
            phone.close()

    @property
    def link(self):
        return self.phones.listener.invitation.link

    def turn_until(self, condition):
        """Simulated time stands still, but for the gap that a frame waits for."""

        def turned():
            self.loop.turn()
            if self.phones.deadline < self.now + 0.1:
                self.pass_time(max(0, self.phones.deadline - self.now))
            return condition()

        return until(turned)

    def hear(self, phone):
        """Waits for a greeting's answer. Raises `Refused` if that is what it is."""
        self.turn_until(lambda: phone.catch_up() or phone.frame)
        return phone

    def seat(self, *names):
        for name in names:
            self.guests.append(Phone(self.link, name))
            self.hear(self.guests[-1].join())
        return self.guests[-len(names) :]

    def deliver(self, send):
        """Calls `send`, which returns how many messages it sent if not one, and takes them all."""
        phones, taken = self.phones, []
        act = phones._act
        phones._act = lambda *action: taken.append(act(*action))
        count = send()
        count = 1 if count is None else count
        self.turn_until(lambda: len(taken) >= count)
        del phones._act
        self.loop.turn()
        return count

    def shown(self, phones=None):
        """Hears the box out, and waits until the phones show its question."""
        key = self.listen()
        view = self.evening.view
        for phone in self.guests if phones is None else phones:
            self.turn_until(lambda: self.phones._shown is self.evening.view)
            phone.wait_until(lambda phone=phone: phone.table["question"] == view.question_number)
            phone.catch_up()
        return key

    def ask(self, phone, kind, **fields):
        """A request to the Table page. Returns the page."""
        phone.page = None
        self.deliver(lambda: phone.send(kind, **fields))
        return phone.wait_until(lambda: phone.page and phone.page["is_answer"]).page

    def let_phones_finish(self, seed=0):
        chance = Random(seed)
        for _ in range(2000):
            if self.events("end") or not self.shown():
                return self.record
            while not self._pace.spend():
                sleep(0.01)
            number = self.evening.view.question_number
            self.deliver(lambda: answer(self.guests, chance))
            self.let_it_close(number)
        raise AssertionError("the game did not end")

    def let_it_close(self, number):
        while not self.evening.closed and self.evening.view.question_number == number:
            if self.evening.view.waits_for_people:
                self.pass_time(1)
                return
            self.step()
