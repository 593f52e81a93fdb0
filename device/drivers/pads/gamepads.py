"""USB and Bluetooth gamepads as handsets: shoulder buttons to press, and rumble for a light."""

import ctypes
import re
import struct
from collections.abc import Mapping
from contextlib import suppress
from itertools import combinations
from math import inf
from pathlib import Path
from typing import NamedTuple

from device.drivers.pads.buzz import BUZZ_MODELS, HANDSETS, attached_sets
from device.drivers.polling import PollRate, next_beat
from device.drivers.sdl import SdlEventListener, loaded_sdl, pygame, start_events
from device.drivers.seat_pool import SeatPool
from device.sensing.edges import Control, Inbox
from device.sensing.filters import EdgeSpacer
from engine import Seat
from engine.events import HandsetChanged

# SDL's name for each button: its number in events, and what an Xbox pad calls it.
NAMED = {
    "x": (pygame.CONTROLLER_BUTTON_X, "X"),
    "a": (pygame.CONTROLLER_BUTTON_A, "A"),
    "y": (pygame.CONTROLLER_BUTTON_Y, "Y"),
    "b": (pygame.CONTROLLER_BUTTON_B, "B"),
    "leftshoulder": (pygame.CONTROLLER_BUTTON_LEFTSHOULDER, "LB"),
    "rightshoulder": (pygame.CONTROLLER_BUTTON_RIGHTSHOULDER, "RB"),
    "back": (pygame.CONTROLLER_BUTTON_BACK, "Back"),
    "start": (pygame.CONTROLLER_BUTTON_START, "Start"),
}
SHOULDERS = ("leftshoulder", "rightshoulder")
# Candidates for left and right, best first. A D-pad's two sides cannot be squeezed together.
PAIRS = (SHOULDERS, ("x", "b"), ("a", "b"), *combinations(NAMED, 2))
USUAL_SHOULDERS, FIRST_TWO = (4, 5), (0, 1)

MAPPED_EVENTS = (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP)
RAW_EVENTS = (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP)

STRENGTH = 0.5
TOO_FAINT_TO_FEEL = 0.001
# SDL ends a rumble that is not renewed within this time.
RUMBLE_MILLISECONDS = 1000
INPUT_DEVICES = Path("/sys/class/input")

# Seconds between reads. The system keeps the presses meanwhile.
READ_EVERY, QUIET_READ, ASLEEP_READ = 0.01, 0.04, 0.25
LOOK_EVERY = 1.0  # while there is no pad to read


class ButtonChoice(NamedTuple):
    """Which of a pad's buttons serve as left and right."""

    left: int
    right: int
    mapped: bool  # true for SDL's controller button numbers, false for raw joystick numbers
    unusual: str = ""  # the buttons in words for the user; empty if they are the shoulders


def choose_sides(mapping: Mapping[str, str], buttons: int, axes: int, hats: int) -> ButtonChoice:
    """Picks left and right from the buttons that a pad has. `mapping` is SDL's, or empty."""
    has = {"b": buttons, "a": axes, "h": hats}
    usable: dict[str, str] = {}
    for name, source in mapping.items():
        # One mapping can serve several models, and name a button that this one lacks.
        found = re.fullmatch(r"[+-]?([abh])(\d+)(\.\d+|~)?", source)
        # Of two names for one button, SDL reports only the first.
        if found and int(found[2]) < has[found[1]] and source not in usable.values():
            usable[name] = source
    for left, right in PAIRS:
        if left in usable and right in usable:
            words = f"{NAMED[left][1]} and {NAMED[right][1]}, by an Xbox pad's names"
            return ButtonChoice(
                NAMED[left][0], NAMED[right][0], True, words * ((left, right) != SHOULDERS)
            )
    # Guess the usual shoulder numbers only for an unmapped pad: a mapping would have named them.
    first, second = USUAL_SHOULDERS if not mapping and buttons > USUAL_SHOULDERS[1] else FIRST_TWO
    return ButtonChoice(first, second, False, f"its buttons {first + 1} and {second + 1}")


class PadIdentity(NamedTuple):
    model: str
    mark: str  # its serial number or Bluetooth address; empty if it has neither


class Pad:
    """One open gamepad."""

    def __init__(self, index: int) -> None:
        from pygame._sdl2 import controller

        self._joystick = joystick = pygame.joystick.Joystick(index)
        self.instance = joystick.get_instance_id()
        self.identity = PadIdentity(joystick.get_guid(), mark_of(self.instance))
        self.rumbling = False
        # SDL sends a pad's buttons by name only while it is open as a controller.
        self._mapped = controller.Controller(index) if controller.is_controller(index) else None
        mapping = self._mapped.get_mapping() if self._mapped else {}
        parts = joystick.get_numbuttons(), joystick.get_numaxes(), joystick.get_numhats()
        self.sides = sides = choose_sides(mapping, *parts)
        self._events = MAPPED_EVENTS if sides.mapped else RAW_EVENTS
        self._buttons: dict[int, Control] = {sides.left: "left", sides.right: "right"}
        # Test with a faint rumble: at zero strength SDL reports success without asking the pad.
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
    """Maps each pad's SDL instance id to its index. Skips tilt sensors, which have no buttons."""
    from pygame._sdl2 import controller

    start_events()
    pygame.joystick.init()
    controller.init()
    found = {}
    for index in range(pygame.joystick.get_count()):
        with suppress(pygame.error):  # It was unplugged, or we may not open it.
            joystick = pygame.joystick.Joystick(index)
            if joystick.get_numbuttons() >= len(FIRST_TWO) and not _is_buzz(joystick.get_guid()):
                found[joystick.get_instance_id()] = index
    return found


def _is_buzz(guid: str) -> bool:
    """Whether the vendor and product in SDL's GUID are a Buzz! set's, which has its own driver."""
    return struct.unpack_from("<4xH2xH", bytes.fromhex(guid)) in BUZZ_MODELS


def mark_of(instance: int) -> str:
    """Returns the pad's serial number, or else its Bluetooth address, or else an empty string."""
    if serial := _ask_sdl("SDL_JoystickGetSerial", instance):
        return serial
    if node := Path(_ask_sdl("SDL_JoystickPath", instance)).name:
        with suppress(OSError):
            return (INPUT_DEVICES / node / "device" / "uniq").read_text(errors="replace").strip()
    return ""


def _ask_sdl(function: str, instance: int) -> str:
    """Calls an SDL function that pygame does not wrap, for a string about one joystick."""
    try:
        find, ask = loaded_sdl()["SDL_JoystickFromInstanceID"], loaded_sdl()[function]
    except (OSError, AttributeError):  # This version of SDL lacks the function.
        return ""
    find.restype, ask.restype = ctypes.c_void_p, ctypes.c_char_p
    answer: bytes | None = ask(ctypes.c_void_p(find(instance)))
    return (answer or b"").decode(errors="replace")


def gamepads_connected() -> int:
    """Counts the attached gamepads and Buzz! handsets."""
    return len(attached_pads()) + HANDSETS * len(attached_sets())


class Gamepads:
    """The driver for all pads: gives them seats as they connect, and posts their presses."""

    def __init__(self, inbox: Inbox, pool: SeatPool) -> None:
        self.rate = PollRate(READ_EVERY, QUIET_READ, ASLEEP_READ)
        self._post, self._pool = inbox.post, pool
        self._pads: dict[Seat, Pad] = {}
        self._last_in: dict[Seat, PadIdentity] = {}
        self._clones: set[PadIdentity] = set()  # seen on two pads at once, as with cheap ones
        self._spacer = EdgeSpacer()
        plugging = (pygame.JOYDEVICEADDED, pygame.JOYDEVICEREMOVED)
        self._events = SdlEventListener((*plugging, *MAPPED_EVENTS, *RAW_EVENTS))
        self.deadline = -inf

    @property
    def seats(self) -> list[Seat]:
        return list(self._pads)

    @property
    def unusual_sides(self) -> dict[Seat, str]:
        """Which buttons are left and right, where they may not be the shoulders."""
        return {seat: pad.sides.unusual for seat, pad in self._pads.items() if pad.sides.unusual}

    def connect(self) -> list[HandsetChanged]:
        """Seats every pad that has no seat yet."""
        new = []
        for instance, index in attached_pads().items():
            if self._seat_of(instance) is None:
                with suppress(pygame.error):  # It has just been unplugged.
                    new.append(Pad(index))
        identities = [pad.identity for pad in [*self._pads.values(), *new]]
        self._clones.update(each for each in identities if identities.count(each) > 1)
        return [change for pad in new if (change := self._seat(pad))]

    def poll(self, now: float) -> None:
        if now < self.deadline:
            return
        events = self._events.take()
        if events:
            self.rate.hurry(now)
        for event in events:
            if event.type != pygame.JOYDEVICEADDED and (seat := self._seat_of(event.instance_id)):
                self._follow(seat, event)
        # Connect after the removals, so that a pad which left and came back finds its seat free.
        if any(event.type == pygame.JOYDEVICEADDED for event in events):
            for change in self.connect():
                self._post(change)
        for edge in self._spacer.due(now):
            self._post(edge)
        for pad in self._pads.values():
            if pad.rumbling:
                pad.rumble(True)
        self.deadline = next_beat(now, self.rate.interval(now) if self._pads else LOOK_EVERY)

    def signal(self, seat: Seat, on: bool) -> None:
        self._pads[seat].rumble(on)

    def close(self) -> None:
        while self._pads:
            self._pads.popitem()[1].close()

    def _follow(self, seat: Seat, event: pygame.event.Event) -> None:
        if event.type == pygame.JOYDEVICEREMOVED:
            self._spacer.forget(seat)
            self._pads.pop(seat).close()
            self._post(HandsetChanged(seat, False, "pad"))
        elif change := self._pads[seat].change(event):
            self._spacer.add(seat, *change)

    def _seat(self, pad: Pad) -> HandsetChanged | None:
        """Gives the pad its old seat if free, else the lowest. Only a unique pad gets a token."""
        free = [seat for seat in self._last_in if seat not in self._pads]
        its_own = [seat for seat in free if self._last_in[seat] == pad.identity]
        seat = min(its_own or free or self._pool.take(), default=None)
        if seat is None:
            pad.close()
            return None
        self._pads[seat], self._last_in[seat] = pad, pad.identity
        is_unique = pad.identity.mark and pad.identity not in self._clones
        return HandsetChanged(
            seat, True, "pad", pad.can_rumble, "/".join(pad.identity) if is_unique else ""
        )

    def _seat_of(self, instance: int) -> Seat | None:
        return next((seat for seat, pad in self._pads.items() if pad.instance == instance), None)
