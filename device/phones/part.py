"""The phones as a part of the loop: seats them, passes on their presses, and sends their frames."""

import logging
import secrets
from math import inf

from msgspec import Raw, json

from device.box.loop import Loop, LoopPart
from device.box.premises import PhoneDependencies
from device.errors import UserError
from device.phones.answers import event_for
from device.phones.frames import FrameBuilder
from device.phones.relay import requests, wire
from device.phones.relay.link import RelayLink
from device.phones.scenes import say_address
from device.phones.seating import SeatAssigner
from device.phones.table_page import TablePage
from device.storage.fault_log import Public
from engine import Seat, Table
from engine.evening import Evening
from engine.events import PhonesAwake
from engine.reports import Output
from engine.view import View

log = logging.getLogger(__name__)

CODE_DIGITS = 6
SHORTEST_GAP, LONGEST_GAP = 0.03, 4.0  # between frames. The page takes ten seconds for a lost box.


class Phones(LoopPart):
    evening: Evening
    seats: SeatAssigner

    def __init__(self, dependencies: PhoneDependencies) -> None:
        self.link: RelayLink | None = None
        self.invitation: wire.Listening | None = None
        self.fault = ""
        self.code = ""
        self.address = dependencies.settings.phones
        self._seated: set[Seat] = set()  # as far as the relay knows
        self._dependencies = dependencies
        self._pictures = FrameBuilder()
        self._table_page = TablePage(dependencies, self)
        self._shown: View | None = None
        self._shown_at = -inf
        self._stop_began = 0

    def attach(self, evening: Evening, loop: Loop) -> None:
        self.evening, self._feed = evening, loop.feed
        self.seats = SeatAssigner(self._dependencies.hardware.panel.pool, evening, loop.feed)
        loop.parts.append(self)

    def open(self) -> None:
        if self.link is None:
            self.code = "".join(secrets.choice("0123456789") for _ in range(CODE_DIGITS))
            order = wire.Open(self.address.host, self.address.port, self.code)
            self.link = RelayLink(order, self._dependencies.hardware.inbox.wake)

    def wait_until_open(self) -> None:
        if self.link and isinstance(news := self.link.first_news(), wire.CannotListen):
            raise UserError(self._explained(news.reason))

    def close(self) -> None:
        """Their seats stay in the store."""
        if self.link:
            self.link.close()
        self._table_page.close()
        self.link, self.invitation, self.fault, self.deadline = None, None, "", inf

    def unseat(self, seat: Seat) -> None:
        self.seats.unseat(seat)
        self._dismiss("left")

    def observe(self, now: float, output: Output) -> None:
        self._pictures.observe(output)
        self._table_page.observe(output)

    def poll(self, now: float) -> None:
        if self.link is None:
            return
        view = self.evening.view
        self._stop_began = (self._stop_began or view.question_number) if view.paused else 0
        self._dismiss("dismissed")
        self._take_news(now)
        view = self.evening.view
        # Each turn of the engine makes a new view. A frame follows it, changed or not: if only
        # changes were sent, the moment of a frame could tell that somebody's secret had changed.
        if now >= self._shown_at + self._gap(view):
            self._shown, self._shown_at = view, now
            self._send(self._pictures.frames(now, view))
        self.deadline = self._shown_at + self._gap(view)

    def _gap(self, view: View) -> float:
        if view is self._shown:
            return LONGEST_GAP
        # Until a phone knows of a new question, its presses are taken to be late.
        is_new = self._shown and view.question_number not in (0, self._shown.question_number)
        return 0.0 if is_new else SHORTEST_GAP

    def _take_news(self, now: float) -> None:
        for message in self.link.news() if self.link else ():
            match message:
                case wire.Acted(seat, action) if seat in self.seats.seated:
                    self._act(now, seat, action)
                case wire.Arrived():
                    verdict = self.seats.greet(message)
                    self._dismiss("dismissed")
                    self._send(verdict)
                    if verdict.seat:
                        self._shown = None
                case wire.Connected(seats):
                    holders = self.evening.view.holders
                    if seats != {seat for seat in self.seats.seated if holders[seat].awake}:
                        self._feed(PhonesAwake(seats))
                case wire.Listening():
                    if message != self.invitation:
                        self._dependencies.announce(message)
                        address = {"host": self.address.host, "port": message.port}
                        self._dependencies.store.set_preference("phones", address)
                    self.invitation, self.fault = message, ""
                    self.evening.room.tell_address = self._tell_address
                case wire.CannotListen(reason):
                    self._cannot_listen(reason)

    def _dismiss(self, reason: str) -> None:
        """Lets go of the phones that the engine no longer has, before their numbers are reused."""
        before, self._seated = self._seated, self.seats.seated
        for seat in before - self._seated:
            self._send(wire.Dismiss(seat, reason))

    def _tell_address(self, table: Table) -> None:
        if (invitation := self.invitation) and invitation.host:
            say_address(table, invitation.host, invitation.port, self.code)
        else:
            table.say("phones.no-network")

    def _act(self, now: float, seat: Seat, action: requests.Action) -> None:
        if not isinstance(action, requests.Press | requests.Choose):
            page = self._table_page.answer(seat, action)
            self._send(wire.Reply(seat, Raw(json.encode(page))))
        elif event := event_for(action, seat, self.evening.view, now, self._stop_began):
            self._dependencies.hardware.inbox.post(event)

    def _cannot_listen(self, reason: str) -> None:
        if reason != self.fault:
            log.warning("%s", Public(self._explained(reason)))
        self.invitation, self.fault = None, reason

    def _explained(self, reason: str) -> str:
        where = f"{self.address.host}:{self.address.port}"
        return f"phones cannot join at {where} ({reason}): choose another address or port"

    def _send(self, order: wire.ToRelay) -> None:
        if self.link:
            self.link.send(order)
