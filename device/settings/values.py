"""Declares the settings. A type's `description` tells the user what to write for a bad value."""

from ipaddress import IPv4Address
from math import ceil
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from device.settings import pinmap
from device.settings.pinmap import HEADER_PINS, HeaderSeat
from engine import Seat
from engine.cues import LOUDEST_VOLUME, USUAL_VOLUME, Pace

HIGHEST_PORT = 65535
A_PIN = f"a GPIO number from 0 to {HEADER_PINS[-1]} (not the pin's place on the header)"
A_LEVEL = f"a whole number from 1 to {LOUDEST_VOLUME}"
A_HOST = 'one of the box\'s own addresses, as in "192.168.1.20", or leave it out'
A_PORT = f"a whole number from 1024 to {HIGHEST_PORT}"

Pin = Annotated[int, Meta(ge=0, le=HEADER_PINS[-1], description=A_PIN)]
Level = Annotated[int, Meta(ge=1, le=LOUDEST_VOLUME, description=A_LEVEL)]
Seats = Annotated[frozenset[Seat], Meta(description="a list of seats, as in [3]")]


class PhoneSettings(Struct, frozen=True):
    open: bool = False
    host: Annotated[str, Meta(description=A_HOST)] = "0.0.0.0"
    # With 0, the system picks a free port.
    port: Annotated[int, Meta(ge=0, le=HIGHEST_PORT, description=A_PORT)] = 8800


def checked_host(text: str) -> str:
    """Raises ValueError unless it is an IPv4 address. A name could need the network to look up."""
    return "127.0.0.1" if text.lower() == "localhost" else str(IPv4Address(text))


class SoundSettings(Struct, frozen=True):
    # An ALSA name such as "plughw:CARD=MAX98357A", or one of SDL's. None is the default device.
    device: str | None = None
    # narrator: the shipped files, then pyttsx3. piper: the same, with Piper in between.
    # system: pyttsx3 for everything.
    voice: Literal["narrator", "system", "piper"] = "narrator"
    # The folder of Piper's model. None fetches one from the hub.
    piper_model: Path | None = None
    recordings: Path | None = None
    # The folder of Kokoro's model, for names that do not ship. None fetches it from the hub.
    kokoro_model: Path | None = None
    # How to pronounce names, as in {"Niamh": "Neev"}.
    spellings: dict[str, str] = field(default_factory=dict)
    # The folders that hold the recordings of people's own games.
    game_folders: tuple[Path, ...] = ()


class Wiring(Struct, frozen=True):
    """Seats are numbered from 1: first those on the header, then those on the expanders."""

    header_seats: tuple[HeaderSeat, ...] = pinmap.STARTER_SEATS
    expander_seats: int = 0
    big: Pin | None = pinmap.BIG
    knock: Pin | None = pinmap.KNOCK
    glow: Pin | None = pinmap.GLOW
    knock_sensor: Literal["piezo", "switch"] = "piezo"
    motors: Seats = frozenset()

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(range(1, len(self.header_seats) + self.expander_seats + 1))

    @property
    def chips(self) -> int:
        return ceil(self.expander_seats / len(pinmap.CHIP_SEATS))

    @property
    def uses_pins(self) -> bool:
        return bool(self.seats) or (self.big, self.knock, self.glow) != (None, None, None)

    def on_chip(self, seat: Seat) -> tuple[int, pinmap.ChipSeat]:
        """The address of an expander seat's chip, and its bits there."""
        chip, place = divmod(seat - len(self.header_seats) - 1, len(pinmap.CHIP_SEATS))
        return pinmap.FIRST_CHIP_ADDRESS + chip, pinmap.CHIP_SEATS[place]


def reference_wiring(seats: int) -> Wiring:
    """The usual wiring for so many seats: on the Pi's header if they fit, or on expanders."""
    if seats <= len(pinmap.STARTER_SEATS):
        return Wiring(pinmap.STARTER_SEATS[:seats])
    return Wiring((), seats)


class Settings(Struct, frozen=True):
    wiring: Wiring = field(default_factory=Wiring)
    gamepads: bool = True
    sound: SoundSettings = field(default_factory=SoundSettings)
    volume: Level = USUAL_VOLUME
    ceiling: Level = LOUDEST_VOLUME
    names: dict[Seat, str] = field(default_factory=dict)
    options: dict[str, dict[str, Any]] = field(default_factory=dict)  # by game id, then by name
    phones: PhoneSettings = field(default_factory=PhoneSettings)
    pace: Pace = "usual"
