"""Opens the handsets and the speaker of a box that runs on the real clock."""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from time import monotonic
from typing import Any, NamedTuple

from device.audio.speaker import SilentSpeaker, Speaker
from device.box.panel import HandsetPanel
from device.box.sound import NoSoundDevice, open_speaker
from device.drivers.gpio.expander import Bus
from device.errors import UserError
from device.sensing.edges import Inbox
from device.settings.values import Settings
from device.storage.paths import Paths

log = logging.getLogger(__name__)


class WiringFault(UserError):
    """The pins or the bus cannot be opened."""


class Hardware(NamedTuple):
    """All that differs between a real box and a simulated one."""

    clock: Callable[[], float]
    inbox: Inbox
    panel: HandsetPanel
    speaker: Speaker


@contextmanager
def open_hardware(
    settings: Settings,
    paths: Paths,
    speed: float,
    mock_pins: tuple[Any, Bus] | None = None,
    waits_for_sound: bool = True,
) -> Iterator[Hardware]:
    """`mock_pins` is the pin factory and the bus of a window or a terminal."""
    inbox = Inbox()
    with ExitStack() as stack:
        # Open the buttons before the speaker, so that the ready sound means that they work.
        try:
            panel = HandsetPanel(settings.wiring, inbox, monotonic, *mock_pins or ())
        except UserError as error:
            raise WiringFault(str(error)) from None
        stack.callback(panel.close)
        if panel.expanders:
            panel.expanders.start()
        if settings.gamepads:
            panel.open_gamepads()
        try:
            waits = waits_for_sound and not mock_pins
            speaker = open_speaker(settings.sound, paths.cache, inbox.wake, speed, waits)
        except NoSoundDevice:
            if mock_pins:
                log.warning("there is no sound device, so this game has captions only")
            speaker = SilentSpeaker(speed)
        stack.enter_context(closing(speaker))
        # However the box stops, the lights go out before anything slower is done.
        stack.callback(panel.close)
        yield Hardware(monotonic, inbox, panel, speaker)
