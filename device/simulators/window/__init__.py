"""A table in a window: the room from above, played by keyboard and mouse through the mock pins."""

import os
from collections.abc import Callable
from math import ceil, inf

from device.box.loop import LoopPart
from device.drivers.sdl import SdlEventListener, pygame
from device.errors import UserError
from device.phones.listener import PhoneListener
from device.settings.values import Wiring
from device.simulators.board import MockBoard
from device.simulators.window.canvas import HEIGHT, WIDTH, Pen, Viewport, seating
from device.simulators.window.controls import CONTROL_EVENTS, KeyboardAndMouse
from device.simulators.window.room import (
    NIGHT,
    HandsetView,
    TableView,
    draw_moving_parts,
    draw_room,
    handset_sprite,
    icon,
)
from device.simulators.window.sidebar import (
    FORM_EVENTS,
    Captions,
    NameForm,
    SidebarView,
    draw_heading,
    draw_name_form,
    draw_sidebar,
)
from engine import Input, Seat
from engine.evening import Evening
from engine.events import BIG
from engine.reports import Output
from engine.view import View

# With no display, SDL silently falls back to one of these video drivers, which show nothing.
INVISIBLE_DRIVERS = ("dummy", "offscreen", "evdev")
MOST_OF_THE_DESKTOP = 0.9

DIVIDE = 796  # the x of the line between the room, on the left, and the sidebar
WITHOUT_A_GLOW = 0.1  # the light level for a box that has no glow, so that the table shows

FRAME = 1 / 40
RIPPLE_SECONDS = 0.35


def open_display() -> None:
    """Opens the window. Call it before any other use of SDL, which would pick the dummy driver."""
    # Without this, SDL drops the click that gives the window focus.
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    try:
        pygame.display.init()
        if pygame.display.get_driver() in INVISIBLE_DRIVERS and not os.environ.get(
            "SDL_VIDEODRIVER"
        ):
            raise pygame.error("there is no display")
        if pygame.display.get_driver() == "x11":
            # Keep SDL from loading OpenGL, which it would use only to copy our finished picture.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        wide, high = pygame.display.get_desktop_sizes()[0]
        scale = min(1.25, MOST_OF_THE_DESKTOP * min(wide / WIDTH, high / HEIGHT))
        pygame.display.set_caption("Emberbox")
        pygame.display.set_icon(icon())
        pygame.display.set_mode((round(WIDTH * scale), round(HEIGHT * scale)), pygame.RESIZABLE)
    except pygame.error as error:
        pygame.display.quit()
        raise UserError(
            f"cannot open a window ({error}): run this on a desktop, or use --table terminal"
        ) from None
    # With text input on, holding a letter can bring up the system's menu of accents.
    pygame.key.stop_text_input()


class Renderer:
    """Draws the room and the sidebar, each only when its view has changed."""

    def __init__(self, size: tuple[int, int], wiring: Wiring) -> None:
        self.size, self.viewport = size, Viewport.fitting(size)
        self._wiring = wiring
        divide = max(1, round(self.viewport.pixel((DIVIDE, 0))[0]))
        self._left = pygame.Rect(0, 0, divide, size[1])
        self._right = pygame.Rect(divide, 0, size[0] - divide, size[1])
        self._seats: tuple[Seat, ...] | None = None
        self._unlit = self._lit = pygame.Surface((0, 0))
        self.forget()

    def forget(self) -> None:
        """Makes the next `draw` repaint everything."""
        self._table: TableView | None = None
        self._sidebar: SidebarView | None = None

    def draw(
        self, screen: pygame.Surface, table: TableView, sidebar: SidebarView
    ) -> list[pygame.Rect]:
        """Returns the areas that it changed."""
        pen, changed = Pen(screen, self.viewport), []
        if table != self._table:
            screen.set_clip(self._left)
            self._draw_table(pen, table)
            changed.append(self._left)
        if sidebar != self._sidebar:
            screen.set_clip(self._right)
            screen.fill(NIGHT)
            draw_heading(pen, sidebar)
            if sidebar.form:
                draw_name_form(pen, sidebar.form)
            else:
                draw_sidebar(pen, sidebar, self._wiring)
            changed.append(self._right)
        screen.set_clip(None)
        self._table, self._sidebar = table, sidebar
        return changed

    def _draw_table(self, pen: Pen, table: TableView) -> None:
        seats = tuple(handset.seat for handset in table.handsets)
        plan = seating(seats)
        if seats != self._seats:
            self._seats = seats
            self._unlit, self._lit = draw_room(self._left.size, self.viewport, plan, self._wiring)
        # The glow pin's level is the square of perceived brightness. Undo that, and brighten.
        glow = WITHOUT_A_GLOW if self._wiring.glow is None else table.glow
        brightness = min(1.0, 1.3 * glow**0.3)
        self._lit.set_alpha(round(255 * brightness))
        pen.surface.blit(self._unlit, (0, 0))
        pen.surface.blit(self._lit, (0, 0))
        draw_moving_parts(pen, table, has_big=self._wiring.big is not None)
        for handset in table.handsets:
            place = plan.places[handset.seat]
            pen.stamp(handset_sprite(handset, self.viewport.scale * place.size), place.at)


class Window(LoopPart):
    """The window simulator. At each frame it reads the keyboard and mouse, and redraws."""

    def __init__(
        self,
        board: MockBoard,
        evening: Evening,
        stop: Callable[[], None],
        phones: PhoneListener | None = None,
    ) -> None:
        self._phones = phones
        self._board, self._evening, self._stop = board, evening, stop
        self._events = SdlEventListener(
            (*CONTROL_EVENTS, *FORM_EVENTS, pygame.QUIT, pygame.WINDOWEXPOSED)
        )
        self._form = NameForm(evening.change_household)
        self._controls = KeyboardAndMouse(board)
        self._captions = Captions()
        self._renderer = Renderer(pygame.display.get_surface().get_size(), board.wiring)
        self._struck_at = -inf
        self.deadline = -inf

    def observe(self, now: float, output: Output) -> None:
        self._captions.observe(output)

    def poll(self, now: float) -> None:
        if now < self.deadline:
            return
        self._read(now)
        screen = pygame.display.get_surface()
        if screen.get_size() != self._renderer.size:
            self._renderer = Renderer(screen.get_size(), self._board.wiring)
        views = self._table(now, self._evening.view), self._sidebar(now, self._evening.view)
        self._controls.secret = views[1].secret
        if changed := self._renderer.draw(screen, *views):
            pygame.display.update(changed)
        self.deadline = min(now + FRAME, self._controls.spacer.deadline)

    def _read(self, now: float) -> None:
        blows = self._controls.blows
        for event in self._events.take():
            if event.type == pygame.QUIT:
                self._stop()
            elif event.type == pygame.WINDOWEXPOSED:
                self._renderer.forget()
            elif not self._form.takes(event, self._renderer.viewport):
                self._controls.handle(
                    event, self._renderer.viewport, seating(self._evening.view.seats)
                )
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
        presses = (*view.accepts, Input("left", view.may_pass))
        return HandsetView(
            seat,
            name,
            self._controls.labels(seat),
            kind=holder.kind,
            playing=seat in view.company or not (view.company or joining),
            joined=seat in view.company,
            open=frozenset(pressed.gesture for pressed in presses if pressed.seat == seat),
            light=self._board.lit(seat) if seat in self._controls.holding("peek") else None,
        )

    def _sidebar(self, now: float, view: View) -> SidebarView:
        left = view.seconds_left(now)
        seats = {0: 0} | {number: holder.seat for number, holder in view.holders.items()}
        return SidebarView(
            tuple(self._captions.lines),
            tuple(filter(None, (*self._captions.notes, view.asking_to_end))),
            tuple(pressed._replace(seat=seats[pressed.seat]) for pressed in view.accepts),
            players=len(view.playing),
            seconds=None if left is None else ceil(left),
            paused=view.paused,
            secret=bool(view.question and view.question.secret),
            teller=seats[view.may_pass],
            offers_names=not view.in_game,
            form=self._form.view(view.household),
            invitation=self._phones.invitation if self._phones and not view.in_game else None,
        )
