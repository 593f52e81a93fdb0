"""Every key of the settings file, with its type. A `description` is the remedy for a bad value."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from device.settings.pinmap import HEADER_PINS
from device.settings.values import HIGHEST_PORT
from engine.cues import LOUDEST_VOLUME

A_PIN = f"a GPIO number from 0 to {HEADER_PINS[-1]} (not the pin's place on the header)"
A_STEP = f"a whole number from 1 to {LOUDEST_VOLUME}"
HANDSETS = "each seat's pins, as in [{ left = 4, right = 5, light = 22 }]"
A_HOST = 'one of the box\'s own addresses, as in "192.168.1.20", or leave it out'
A_PORT = f"a whole number from 1024 to {HIGHEST_PORT}"
ONE_LINE = "one line of text in quotes, with / for any backslash"

Pin = Annotated[int, Meta(ge=0, le=HEADER_PINS[-1], description=A_PIN)]
Step = Annotated[int, Meta(ge=1, le=LOUDEST_VOLUME, description=A_STEP)]
Text = Annotated[str, Meta(pattern=r"\A[^\x00-\x1f\x7f-\x9f]*\Z", description=ONE_LINE)]
NameList = Annotated[list[str], Meta(description='a list of names in quotes: ["Red", "Blue"]')]
Spellings = Annotated[dict[str, str], Meta(description='names and sounds: { Niamh = "Neev" }')]
OWN_PINS = ("big", "knock", "glow")

KEYS: dict[str, dict[str, Any]] = {
    "wiring": {
        "layout": Literal["starter", "expanders", "custom", "none"],
        "seats": Any,  # The layout decides how many there can be.
        "handsets": Annotated[list[dict[str, Any]], Meta(min_length=1, description=HANDSETS)],
        "motors": Annotated[frozenset[int], Meta(description="a list of seats, as in [3]")],
        **dict.fromkeys(OWN_PINS, Annotated[Pin | bool, Meta(description=f"{A_PIN} or false")]),
        "knock_sensor": Literal["piezo", "switch"],
        "gamepads": Annotated[bool, Meta(description="true or false")],
    },
    "sound": {
        **dict.fromkeys(("device", "piper_model", "kokoro_model", "recordings"), Text),
        **dict.fromkeys(("volume", "ceiling"), Step),
        "voice": Literal["narrator", "system", "piper"],
    },
    "names": {"players": NameList, "respell": Spellings},
    "phones": {
        "open": Annotated[bool, Meta(description="true or false")],
        "host": Annotated[str, Meta(description=A_HOST)],
        "port": Annotated[int, Meta(ge=0, le=HIGHEST_PORT, description=A_PORT)],
    },
}
