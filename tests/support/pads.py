"""SDL's virtual joysticks, and a table of players who hold them."""

import ctypes
from contextlib import contextmanager
from ctypes import CFUNCTYPE, c_char_p, c_int, c_uint16, c_uint32, c_void_p

from device.drivers.pads.gamepads import attached_pads
from device.drivers.sdl import loaded_sdl
from device.settings.values import Settings, Wiring
from device.simulators.board import moves
from engine.startup import NewGame
from tests.support.players import Players

NO_WIRES = Wiring((), 0, None, None, None)
Rumble = CFUNCTYPE(c_int, c_void_p, c_uint16, c_uint16)


class Description(ctypes.Structure):
    _fields_ = (
        *((name, c_uint16) for name in ("version", "type", "axes", "buttons", "hats")),
        *((name, c_uint16) for name in ("vendor", "product", "padding")),
        *((name, c_uint32) for name in ("button_mask", "axis_mask")),
        ("name", c_char_p),
        *((name, c_void_p) for name in ("userdata", "update", "set_player")),
        ("rumble", Rumble),
        *((name, c_void_p) for name in ("rumble_triggers", "set_led", "send_effect")),
    )


class VirtualPad:
    """By default a pad that SDL knows, with its shoulders where a PlayStation pad has them."""

    def __init__(
        self,
        model=1,
        shoulders=(9, 10),
        known=True,
        buttons=15,
        rumbles=True,
        vendor=0xF00D,
        axes=2,
        hats=0,
    ):
        attached_pads()
        self.shoulders = dict(zip(("left", "right"), shoulders, strict=True))
        self.rumbling = False
        self.instance = None
        self._description = Description(
            1, int(known), axes, buttons, hats, vendor, model, name=b"Pad"
        )
        if rumbles:
            self._description.rumble = Rumble(self._rumble)

    def plug(self):
        sdl = loaded_sdl()
        index = sdl.SDL_JoystickAttachVirtualEx(ctypes.byref(self._description))
        self.instance = sdl.SDL_JoystickGetDeviceInstanceID(index)
        assert self.instance >= 0

    def unplug(self):
        sdl = loaded_sdl()
        for index in range(sdl.SDL_NumJoysticks()):
            if sdl.SDL_JoystickGetDeviceInstanceID(index) == self.instance:
                sdl.SDL_JoystickDetachVirtual(index)
                break
        self.instance, self.rumbling = None, False

    def set(self, button, down):
        """SDL notices at once, and the driver when it next looks."""
        self._move("SDL_JoystickSetVirtualButton", self.shoulders.get(button, button), down)

    def tilt(self, axis, value):
        self._move("SDL_JoystickSetVirtualAxis", axis, value)

    def point(self, hat, value):
        self._move("SDL_JoystickSetVirtualHat", hat, value)

    def _move(self, function, which, value):
        sdl = loaded_sdl()
        sdl.SDL_JoystickFromInstanceID.restype = c_void_p
        joystick = c_void_p(sdl.SDL_JoystickFromInstanceID(self.instance))
        assert sdl[function](joystick, which, int(value)) == 0
        sdl.SDL_JoystickUpdate()

    def _rumble(self, _, low, high):
        self.rumbling = bool(low or high)
        return 0


@contextmanager
def plugged(*pads):
    for pad in pads:
        pad.plug()
    try:
        yield pads
    finally:
        for pad in pads:
            pad.unplug()


class PadPlayers(Players):
    """The `pads` take the seats after the wired ones. All play the `game`, if one is named."""

    def __init__(self, pads, game=None, wiring=NO_WIRES, **more):
        self.pads = dict(enumerate(pads, start=len(wiring.seats) + 1))
        self._game = game
        super().__init__(game, settings=Settings(wiring=wiring), **more)
        self.loop.parts.remove(self.panel)

    def open(self, opening):
        seats = self.panel.seats
        super().open(NewGame(self._game, len(seats), seats) if self._game else opening)

    def _mock_hardware(self, wiring, speaker):
        hardware = super()._mock_hardware(wiring, speaker)
        hardware.panel.open_gamepads()
        self.gamepads = hardware.panel.gamepads
        return hardware

    def read_pads(self, seconds=0.1):
        """Pads are read only while a hand moves: a hundred times a second all game is slow."""
        self.loop.parts.append(self.panel)
        self.pass_time(seconds)
        self.loop.parts.remove(self.panel)

    def make(self, *inputs):
        wiring = self.board.wiring
        for together in zip(*(moves(pressed, wiring) for pressed in inputs), strict=True):
            for contacts, closed, _ in together:
                for seat, control in contacts:
                    if seat in self.pads:
                        self.pads[seat].set(control, closed)
                    else:
                        self.board.set(seat, control, closed)
            self.sense()
            self.read_pads(together[0].then + 0.02)
