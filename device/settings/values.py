"""The settings, once read and checked."""

from dataclasses import dataclass, field
from ipaddress import IPv4Address
from math import ceil
from pathlib import Path
from typing import Any, Literal, NamedTuple

from device.settings import pinmap
from device.settings.pinmap import HeaderSeat
from engine import Seat
from engine.cues import LOUDEST_VOLUME, USUAL_VOLUME

HIGHEST_PORT = 65535


class PhoneSettings(NamedTuple):
    open: bool = False
    host: str = "0.0.0.0"
    port: int = 8800  # 0 is any that is free


def checked_host(text: str) -> str:
    """Raises ValueError unless it is an IPv4 address. A name could need the network to look up."""
    return "127.0.0.1" if text.lower() == "localhost" else str(IPv4Address(text))


@dataclass(frozen=True)
class SoundSettings:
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
    # Names, each with its spelling by sound.
    spellings: dict[str, str] = field(default_factory=dict)
    # The folders of people's own games. The lobby says some of their lines too.
    game_folders: tuple[Path, ...] = ()


@dataclass(frozen=True)
class Wiring:
    """Seats are numbered from 1: first those on the header, then those on the expanders."""

    header_seats: tuple[HeaderSeat, ...] = pinmap.STARTER_SEATS
    expander_seats: int = 0
    big: int | None = pinmap.BIG
    knock: int | None = pinmap.KNOCK
    glow: int | None = pinmap.GLOW
    knock_sensor: Literal["piezo", "switch"] = "piezo"
    motors: frozenset[Seat] = frozenset()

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
    """The starter box where that has seats enough, and the full box otherwise."""
    if seats <= len(pinmap.STARTER_SEATS):
        return Wiring(pinmap.STARTER_SEATS[:seats])
    return Wiring((), seats)


@dataclass(frozen=True)
class Settings:
    wiring: Wiring = field(default_factory=Wiring)
    gamepads: bool = True
    sound: SoundSettings = field(default_factory=SoundSettings)
    volume: int = USUAL_VOLUME
    ceiling: int = LOUDEST_VOLUME
    names: dict[Seat, str] = field(default_factory=dict)
    options: dict[str, dict[str, Any]] = field(default_factory=dict)  # by game, only those given
    phones: PhoneSettings = field(default_factory=PhoneSettings)
