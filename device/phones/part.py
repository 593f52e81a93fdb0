"""The phones as a part of the loop: seats them, passes on their presses, and sends their frames."""

from collections.abc import Sequence
from functools import partial
from hashlib import sha256
from itertools import count
from math import inf
from time import sleep

from device.box.assembly import Box
from device.box.loop import LoopPart
from device.library.catalogue import Library
from device.phones import scenes
from device.phones.frames import FrameBuilder, event_for
from device.phones.listener import PhoneListener, print_invitation
from device.phones.relay import requests, wire
from device.phones.table_page import TablePage
from device.settings.values import PhoneSettings
from device.storage.paths import Paths
from engine.events import MOST_SEATS, HandsetChanged, PhonesAwake
from engine.narration.names import tidied
from engine.reports import Output
from engine.saves import Save
from engine.scenes.game import SceneFunction
from engine.view import View

SHORTEST_GAP, LONGEST_GAP = 0.03, 4.0  # seconds between frames; the page gives up after ten
SECONDS_TO_PASS_ON = 0.25  # The relay ends with its link, whatever it has still to send.


class Phones(LoopPart):
    """Adds itself to the box. Nothing listens until `start` or the menu opens it."""

    def __init__(self, box: Box, library: Library, paths: Paths, draws_qr: bool = False) -> None:
        self.listener = PhoneListener(box.settings.phones, box.inbox.wake)
        self._box, self._evening, self._draws_qr = box, box.evening, draws_qr
        self._frames = FrameBuilder()
        self._table_page = TablePage(box, library, paths, self.listener, self._unseat)
        self._numbers: set[int] = set()  # taken from the pool, and used again as phones leave
        self._seated: set[int] = set()  # the numbers of the phones that the relay has been told of
        self._shown: View | None = None
        self._shown_at = -inf
        self._first_scene: SceneFunction | None = None
        box.loop.parts.append(self)
        box.evening.add_task("phones", self._task)

    def start(self, address: PhoneSettings | None, going_on: Sequence[Save]) -> bool:
        """Opens at the command line's `address`, or as the settings say. Returns whether it did.

        It also opens, where it was before, if phones were playing a game that is `going_on`:
        after a power cut there may be no other handset with which to ask.
        """
        listener, store = self.listener, self._box.store
        were_playing = any(held.kind == "phone" for save in going_on for held in save.holdings)
        if not (address or were_playing or listener.address.open):
            return False
        listener.address = address or listener.address
        before = store.preference("phones") if store and were_playing else None
        if before and not (address and address.port):
            host = address.host if address else before["host"]
            listener.address = PhoneSettings(True, host, before["port"])
        self._open()
        self._first_scene = scenes.awaiting_old_phones if were_playing else scenes.at_the_start
        if address:
            listener.wait_until_open()
        return True

    def close(self) -> None:
        self._stop_listening(self._evening.closed)
        self._table_page.close()

    def observe(self, now: float, output: Output) -> None:
        self._first_scene = None
        self._frames.observe(output)
        self._table_page.observe(output)

    def poll(self, now: float) -> None:
        if self.listener.link is None:
            self.deadline = inf
            return
        self._dismiss("dismissed")
        for message in self.listener.news():
            self._take(now, message)
        view = self._evening.view
        # Each turn of the engine makes a new view. A frame follows it, changed or not: if only
        # changes were sent, the moment of a frame could tell that somebody's secret had changed.
        if now >= self._shown_at + self._gap(view):
            self._shown, self._shown_at = view, now
            self.listener.send(self._frames.frames(now, view))
        self.deadline = self._shown_at + self._gap(view)
        self._table_page.send_changes()

    def _open(self) -> None:
        self.listener.open()
        self._evening.expect_phones(partial(scenes.say_address, self.listener))

    def _stop_listening(self, reason: str | None) -> None:
        """With no `reason`, as in a restart, the phones keep their places and wait for the box."""
        if reason and self._seated:
            for number in self._seated:
                self.listener.send(wire.Dismiss(number, reason))
            self._seated = set()
            sleep(SECONDS_TO_PASS_ON)
        self.listener.close()

    def _task(self) -> tuple[SceneFunction, scenes.InviteState]:
        first = self._first_scene or (scenes.already_open if self.listener.link else scenes.invite)
        self._open()
        close = partial(self._stop_listening, "closed")
        return first, scenes.InviteState(self._evening, self.listener, self._box.speed, close)

    def _gap(self, view: View) -> float:
        if view is self._shown:
            return LONGEST_GAP
        # Until a phone knows of a new question, its presses are taken to be late.
        is_new = self._shown and view.question_number not in (0, self._shown.question_number)
        return 0.0 if is_new else SHORTEST_GAP

    def _take(self, now: float, message: wire.ToBox) -> None:
        match message:
            case wire.PhoneActed(number, action) if number in self._seated:
                self._act(now, number, action)
            case wire.PhoneArrived(visitor, greeting):
                number, refusal = self._greet(greeting)
                self._dismiss("dismissed")
                self.listener.send(wire.Verdict(visitor, number, refusal))
                if number:
                    self._shown = None
            case wire.Connected(numbers):
                holders = self._evening.view.holders.items()
                if numbers != {n for n, one in holders if one.kind == "phone" and one.awake}:
                    self._box.loop.feed(PhonesAwake(numbers))
            case wire.Listening(port=port):
                print_invitation(message, self._draws_qr)
                if store := self._box.store:
                    host = self.listener.address.host
                    store.set_preference("phones", {"host": host, "port": port})

    def _act(self, now: float, number: int, action: requests.Action) -> None:
        if not isinstance(action, requests.Press | requests.Choose):
            self._table_page.answer(number, action)
        elif event := event_for(action, number, self._evening.view, now):
            self._box.inbox.post(event)

    def _greet(self, greeting: requests.Greeting) -> tuple[int, str]:
        """Returns the phone's number as a handset, or else 0 and why it is refused."""
        token = sha256(greeting.token.encode()).hexdigest()  # Only this hash is ever stored.
        name = tidied(greeting.name) if isinstance(greeting, requests.Join) else None
        verdict = self._evening.greet_phone(token, name)
        if not verdict.name:
            return verdict.number, verdict.refusal
        if not (number := verdict.number or self._free_number(verdict.replaces)):
            return 0, "full"
        self._box.loop.feed(HandsetChanged(number, True, "phone", token=token, name=verdict.name))
        return number, ""

    def _free_number(self, replaces: bool) -> int:
        """0 if the table is full. A player's new phone gets one even then, as the old will go."""
        if len(self._seated) >= len(self._numbers):
            self._numbers.update(self._box.panel.pool.take())
        if len(self._seated) < len(self._numbers):
            return min(self._numbers - self._seated)
        return next(n for n in count(MOST_SEATS + 1) if n not in self._seated) if replaces else 0

    def _unseat(self, number: int) -> None:
        self._box.loop.feed(HandsetChanged(number, False, "phone"))
        self._dismiss("left")

    def _dismiss(self, reason: str) -> None:
        """Lets go of the phones that the engine no longer has, before their numbers are reused."""
        holders, before = self._evening.view.holders, self._seated
        self._seated = {number for number, holder in holders.items() if holder.kind == "phone"}
        for number in before - self._seated:
            self.listener.send(wire.Dismiss(number, reason))
