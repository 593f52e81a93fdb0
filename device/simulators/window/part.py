"""The window as a part of the loop: reads the keys and the mouse, and draws what has changed."""

from collections.abc import Callable
from math import ceil, inf

from device.box.loop import LoopPart
from device.drivers.sdl import Listener, pygame
from device.phones.listener import PhoneListener
from device.simulators.board import Board
from device.simulators.window import controls, name_form
from device.simulators.window.layout import seating
from device.simulators.window.picture import Picture
from device.simulators.window.view import Captions, HandsetView, TableView, WordsView
from engine import Seat
from engine.evening import Evening
from engine.events import BIG
from engine.reports import Output
from engine.view import View

FRAME = 1 / 40
RIPPLE_SECONDS = 0.35


class Window(LoopPart):
    def __init__(
        self,
        board: Board,
        evening: Evening,
        stop: Callable[[], None],
        phones: PhoneListener | None = None,
    ) -> None:
        self._phones = phones
        self._board, self._evening, self._stop = board, evening, stop
        self._events = Listener(
            (*controls.EVENTS, *name_form.EVENTS, pygame.QUIT, pygame.WINDOWEXPOSED)
        )
        self._form = name_form.NameForm(evening.change_household)
        self._controls = controls.Controls(board)
        self._captions = Captions()
        self._picture = Picture(pygame.display.get_surface().get_size(), board.wiring)
        self._struck_at = -inf
        self.deadline = -inf

    def observe(self, now: float, output: Output) -> None:
        self._captions.observe(output)

    def poll(self, now: float) -> None:
        if now < self.deadline:
            return
        self._read(now)
        screen = pygame.display.get_surface()
        if screen.get_size() != self._picture.size:
            self._picture = Picture(screen.get_size(), self._board.wiring)
        views = self._table(now, self._evening.view), self._words(now, self._evening.view)
        self._controls.secret = views[1].secret
        if changed := self._picture.draw(screen, *views):
            pygame.display.update(changed)
        self.deadline = min(now + FRAME, self._controls.spacer.deadline)

    def _read(self, now: float) -> None:
        blows = self._controls.blows
        for event in self._events.take():
            if event.type == pygame.QUIT:
                self._stop()
            elif event.type == pygame.WINDOWEXPOSED:
                self._picture.forget()
            elif not self._form.takes(event, self._picture.page):
                self._controls.handle(event, self._picture.page, seating(self._evening.view.seats))
        self._controls.work_contacts()
        if self._controls.blows != blows:
            self._struck_at = now

    def _table(self, now: float, view: View) -> TableView:
        left, whole = view.seconds_left(now), view.timer and view.timer.seconds
        ripple = (now - self._struck_at) / RIPPLE_SECONDS
        return TableView(
            tuple(self._handset(seat, view) for seat in view.seats),
            self._board.glow,
            big_down=bool(self._controls.holding("big")),
            big_open=BIG in view.accepts,
            time_left=min(1.0, ceil(left) / whole) if left and whole else None,
            ripple=ripple if ripple < 1 else None,
        )

    def _handset(self, seat: Seat, view: View) -> HandsetView:
        holder = view.holders[seat]
        name = f"{holder.seat}  {holder.name}" if holder.name else f"Player {holder.seat}"
        joining = bool(view.question and view.question.key in ("call", "join"))
        return HandsetView(
            seat,
            name,
            self._controls.labels(seat),
            gamepad=seat not in self._board.wiring.seats,
            playing=seat in view.company or not (view.company or joining),
            joined=seat in view.company,
            open=frozenset(pressed.gesture for pressed in view.accepts if pressed.seat == seat),
            phone=holder.kind == "phone",
            quiz=holder.kind == "quiz",
            light=self._board.lit(seat) if seat in self._controls.holding("peek") else None,
        )

    def _words(self, now: float, view: View) -> WordsView:
        left = view.seconds_left(now)
        seats = {0: 0} | {number: holder.seat for number, holder in view.holders.items()}
        return WordsView(
            tuple(self._captions.lines),
            tuple(self._captions.notes),
            tuple(pressed._replace(seat=seats[pressed.seat]) for pressed in view.accepts),
            players=len(view.playing),
            seconds=None if left is None else ceil(left),
            paused=view.paused,
            secret=bool(view.question and view.question.secret),
            offers_names=not view.in_game,
            form=self._form.view(view.household),
            invitation=self._phones.invitation if self._phones and not view.in_game else None,
        )
