"""Draws how a phone joins, in the place of the earlier captions."""

from typing import TYPE_CHECKING

from device.drivers.sdl import pygame
from device.simulators.window.pen import ASH, CREAM, Pen

if TYPE_CHECKING:
    from device.phones.relay.wire import Listening

SIDE = 185


def draw(pen: Pen, invitation: "Listening", left: float, top: float) -> None:
    rows = invitation.qr
    # Whole pixels, so that every module is the same size.
    module = max(1, int(SIDE * pen.scale / len(rows)))
    image = pygame.Surface((module * len(rows),) * 2)
    for y, row in enumerate(rows):
        for x, dark in enumerate(row):
            if dark == "0":
                image.fill(CREAM, (x * module, y * module, module, module))
    pen.stamp(image, (left + SIDE / 2, top + SIDE / 2))
    across, (address, _, code) = left + SIDE + 16, invitation.link.partition("/?code=")
    pen.write("Phones join at", (across, top + 32), "label", 14, ASH)
    pen.write(address.removeprefix("http://"), (across, top + 60), "story", 19, CREAM)
    pen.write("with the code", (across, top + 110), "label", 14, ASH)
    pen.write(code, (across, top + 144), "story", 32, CREAM)
