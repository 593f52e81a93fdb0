"""A Buzz! set made with uhid, for the kernel's own hid-sony to bind to. The agent calls this."""

import os
import struct
import threading
import time

DESTROY, CREATE2, INPUT2, SET_REPORT, SET_REPORT_REPLY = 1, 11, 12, 13, 14
USB, SONY, BUZZ = 3, 0x054C, 0x0002
LARGEST_EVENT = 4380
# hid-sony maps only the buttons of collection 1, and insists on an output of seven values.
DESCRIPTOR = bytes.fromhex(
    "05 01 09 04 a1 01 a1 02"  # a joystick, and collection 1
    "15 00 26 ff 00 75 08 95 02 09 30 09 31 81 02"  # two axes
    "25 01 75 01 95 14 05 09 19 01 29 14 81 02 95 04 81 03 c0"  # twenty buttons, and padding
    "a1 02 06 00 ff 26 ff 00 75 08 95 07 09 02 91 02 c0 c0"  # the lights
)
YELLOW, BLUE = 1, 4
BUTTONS = {"left": (BLUE, 0.12), "right": (YELLOW, 0.12), "big": (BLUE, 2.4)}  # and how long for
uhid = os.open("/dev/uhid", os.O_RDWR)
lit = []


def plug_in():
    names = b"Trial Buzz", b"trial/input0", b""
    facts = len(DESCRIPTOR), USB, SONY, BUZZ, 0, 0
    os.write(uhid, struct.pack("<I128s64s64s2H4I", CREATE2, *names, *facts) + DESCRIPTOR)


def unplug():
    os.write(uhid, struct.pack("<I", DESTROY))


def press(seat, gesture):
    button, seconds = BUTTONS[gesture]
    for down, wait in ((1 << 5 * (seat - 1) + button, seconds), (0, 0.1)):
        os.write(uhid, struct.pack("<IH2x", INPUT2, 5) + down.to_bytes(3, "little"))
        time.sleep(wait)


def lights():
    """The handsets that are lit, by the last report that the kernel sent to the set."""
    return lit


def take_reports():
    """Whoever sets a light waits for the reply."""
    while True:
        event = os.read(uhid, LARGEST_EVENT)
        kind, number, size = struct.unpack_from("<II2xH", event)
        if kind == SET_REPORT:
            values = event[12 : 12 + size][-7:]
            lit[:] = [handset for handset in (1, 2, 3, 4) if values[handset]]
            os.write(uhid, struct.pack("<IIH", SET_REPORT_REPLY, number, 0))


threading.Thread(target=take_reports, daemon=True).start()
