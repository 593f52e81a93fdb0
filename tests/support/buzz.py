"""Buzz! sets in a folder laid out as sysfs is, each with a FIFO for its event device."""

import os
import shutil
import struct
from itertools import count

from device.drivers.pads import buzz

KEYS = {"red": 0, "yellow": 1, "green": 2, "orange": 3, "blue": 4}
_numbers = count()


def use_folder(monkeypatch, folder):
    for name in ("INPUT_DEVICES", "NODES"):
        (place := folder / name).mkdir()
        monkeypatch.setattr(buzz, name, place)


class FakeSet:
    def __init__(self, socket="usb-1", product="0002", lights=True):
        name = f"event{next(_numbers)}"
        self._folder, self.node = buzz.INPUT_DEVICES / name / "device", buzz.NODES / name
        (self._folder / "id").mkdir(parents=True)
        for file, text in {"id/vendor": "054c", "id/product": product, "phys": socket}.items():
            (self._folder / file).write_text(f"{text}\n")
        self._lights = [
            self._folder / f"device/leds/0003:054C:0002.0001::buzz{n}/brightness" for n in "1234"
        ]
        if lights:
            self.add_lights()
        os.mkfifo(self.node)
        self._events = os.fdopen(os.open(self.node, os.O_RDWR), "wb", buffering=0)

    def add_lights(self):
        """Lit, as a killed process might have left them."""
        for light in self._lights:
            light.parent.mkdir(parents=True)
        self.light_all()

    def light_all(self):
        for light in self._lights:
            light.write_text("1")

    @property
    def lit(self):
        return "".join(light.read_text() for light in self._lights)

    def key(self, handset, colour, down, at):
        """As the kernel sends it: the scan code, the key, and the end of the report."""
        key = (1, 0x2C0 + 5 * handset + KEYS[colour], down)
        for event in ((4, 4, 0x90001), key, (0, 0, 0)):
            self._events.write(struct.pack("llHHi", *divmod(round(at * 1e6), 10**6), *event))

    def unplug(self):
        self._events.close()
        shutil.rmtree(self._folder.parent)
