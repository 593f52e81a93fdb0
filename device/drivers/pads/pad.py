"""One gamepad: its left and right, whether it rumbles, and who it is."""

import ctypes
import struct
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from device.drivers.pads.buzz_set import MODELS as BUZZ_MODELS
from device.drivers.pads.pad_buttons import FIRST_TWO, choose_sides
from device.drivers.sdl import loaded_sdl, pygame, start_events
from device.sensing.edges import Control

MAPPED_EVENTS = (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP)
RAW_EVENTS = (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP)

STRENGTH = 0.5
TOO_FAINT_TO_FEEL = 0.001
# SDL ends a rumble that is not renewed within this time.
RUMBLE_MILLISECONDS = 1000
INPUT_DEVICES = Path("/sys/class/input")


class Identity(NamedTuple):
    model: str
    mark: str  # what tells it from others of its model, if anything does


class Pad:
    def __init__(self, index: int) -> None:
        from pygame._sdl2 import controller

        self._joystick = joystick = pygame.joystick.Joystick(index)
        self.instance = joystick.get_instance_id()
        self.identity = Identity(joystick.get_guid(), mark_of(self.instance))
        self.rumbling = False
        # SDL sends a pad's buttons by name only while it is open as a controller.
        self._mapped = controller.Controller(index) if controller.is_controller(index) else None
        mapping = self._mapped.get_mapping() if self._mapped else {}
        parts = joystick.get_numbuttons(), joystick.get_numaxes(), joystick.get_numhats()
        self.sides = sides = choose_sides(mapping, *parts)
        self._events = MAPPED_EVENTS if sides.mapped else RAW_EVENTS
        self._buttons: dict[int, Control] = {sides.left: "left", sides.right: "right"}
        # SDL calls a rumble of nothing a success without asking the pad.
        self.can_rumble = joystick.rumble(TOO_FAINT_TO_FEEL, TOO_FAINT_TO_FEEL, 1)
        joystick.stop_rumble()

    def change(self, event: pygame.event.Event) -> tuple[Control, bool] | None:
        """The contact that this event closes or opens, if any."""
        if event.type in self._events and event.button in self._buttons:
            return self._buttons[event.button], event.type == self._events[0]
        return None

    def rumble(self, on: bool) -> None:
        self.rumbling = on
        self._joystick.rumble(on * STRENGTH, on * STRENGTH, RUMBLE_MILLISECONDS)

    def close(self) -> None:
        self.rumble(False)
        if self._mapped:
            self._mapped.quit()
        self._joystick.quit()


def attached_pads() -> dict[int, int]:
    """The index of each by its instance. Tilt sensors pose as joysticks, but have no buttons."""
    from pygame._sdl2 import controller

    start_events()
    pygame.joystick.init()
    controller.init()
    found = {}
    for index in range(pygame.joystick.get_count()):
        with suppress(pygame.error):  # It has gone again, or is not ours to open.
            joystick = pygame.joystick.Joystick(index)
            if joystick.get_numbuttons() >= len(FIRST_TWO) and not _is_buzz(joystick.get_guid()):
                found[joystick.get_instance_id()] = index
    return found


def _is_buzz(guid: str) -> bool:
    """Such a set has a driver of its own. SDL's GUID holds the vendor and the product."""
    return struct.unpack_from("<4xH2xH", bytes.fromhex(guid)) in BUZZ_MODELS


def mark_of(instance: int) -> str:
    """Its serial number, or else the Bluetooth address that Linux knows it by."""
    if serial := _ask_sdl("SDL_JoystickGetSerial", instance):
        return serial
    if node := Path(_ask_sdl("SDL_JoystickPath", instance)).name:
        with suppress(OSError):
            return (INPUT_DEVICES / node / "device" / "uniq").read_text(errors="replace").strip()
    return ""


def _ask_sdl(function: str, instance: int) -> str:
    try:
        find, ask = loaded_sdl()["SDL_JoystickFromInstanceID"], loaded_sdl()[function]
    except (OSError, AttributeError):  # An older SDL.
        return ""
    find.restype, ask.restype = ctypes.c_void_p, ctypes.c_char_p
    answer: bytes | None = ask(ctypes.c_void_p(find(instance)))
    return (answer or b"").decode(errors="replace")
