"""Puts the picture together from its layers, and redraws only the side that has changed."""

from device.drivers.sdl import pygame
from device.settings.values import Wiring
from device.simulators.window import handsets, name_form, scenery, words
from device.simulators.window.layout import Page, seating
from device.simulators.window.pen import Pen
from device.simulators.window.view import TableView, WordsView
from engine import Seat

DIVIDE = 796  # the table is to the left of this, and the words to the right
WITHOUT_A_GLOW = 0.1  # enough to see the table by


class Picture:
    def __init__(self, size: tuple[int, int], wiring: Wiring) -> None:
        self.size, self.page = size, Page.fitting(size)
        self._wiring = wiring
        divide = max(1, round(self.page.pixel((DIVIDE, 0))[0]))
        self._left = pygame.Rect(0, 0, divide, size[1])
        self._right = pygame.Rect(divide, 0, size[0] - divide, size[1])
        self._seats: tuple[Seat, ...] | None = None
        self._unlit = self._lit = pygame.Surface((0, 0))
        self.forget()

    def forget(self) -> None:
        """Makes the next drawing a whole one."""
        self._table: TableView | None = None
        self._words: WordsView | None = None

    def draw(self, screen: pygame.Surface, table: TableView, said: WordsView) -> list[pygame.Rect]:
        """Returns the areas that it changed."""
        pen, changed = Pen(screen, self.page), []
        if table != self._table:
            screen.set_clip(self._left)
            self._draw_table(pen, table)
            changed.append(self._left)
        if said != self._words:
            screen.set_clip(self._right)
            screen.fill(scenery.NIGHT)
            words.draw_heading(pen, said)
            if said.form:
                name_form.draw(pen, said.form)
            else:
                words.draw(pen, said, self._wiring)
            changed.append(self._right)
        screen.set_clip(None)
        self._table, self._words = table, said
        return changed

    def _draw_table(self, pen: Pen, table: TableView) -> None:
        seats = tuple(handset.seat for handset in table.handsets)
        plan = seating(seats)
        if seats != self._seats:
            self._seats = seats
            self._unlit, self._lit = scenery.room(self._left.size, self.page, plan, self._wiring)
        # The pin's level is the square of what the eye sees. A screen needs it brighter still.
        glow = WITHOUT_A_GLOW if self._wiring.glow is None else table.glow
        brightness = min(1.0, 1.3 * glow**0.3)
        self._lit.set_alpha(round(255 * brightness))
        pen.surface.blit(self._unlit, (0, 0))
        pen.surface.blit(self._lit, (0, 0))
        scenery.draw_moving_parts(pen, table, has_big=self._wiring.big is not None)
        for handset in table.handsets:
            place = plan.places[handset.seat]
            pen.stamp(handsets.sprite(handset, self.page.scale * place.size), place.at)
