"""The trial's hands and eyes inside the guest. It answers one line of JSON with another."""

import fcntl
import json
import os
import sqlite3
import struct
import subprocess
import threading
import time
from array import array
from contextlib import closing
from pathlib import Path
from pkgutil import resolve_name

HEADER = Path("/sys/devices/platform/gpio-sim.0/gpiochip0")
I2C_SLAVE, I2C_SMBUS, WORD_DATA = 0x0703, 0x0720, 3
INPUTS, LATCH = 0x12, 0x14  # an MCP23017's registers
lit = set()
watched = []
bus_lock = threading.Lock()
files = {}


def opened(path, mode):
    if (path, mode) not in files:
        files[path, mode] = os.open(path, mode)
    return files[path, mode]


def register(address, number, value=None):
    bus, data = opened("/dev/i2c-1", os.O_RDWR), array("H", [value or 0] * 17)
    request = struct.pack("BBIP", value is None, number, WORD_DATA, data.buffer_info()[0])
    with bus_lock:
        fcntl.ioctl(bus, I2C_SLAVE, address)
        fcntl.ioctl(bus, I2C_SMBUS, request)
    return data[0]


def drive(place, closed):
    """A place is a line of the header, or a chip's address and bit."""
    if isinstance(place, int):
        pull = opened(HEADER / f"sim_gpio{place}/pull", os.O_WRONLY)
        os.pwrite(pull, b"pull-down" if closed else b"pull-up", 0)
    else:
        address, bit = place
        register(address, INPUTS, register(address, INPUTS) & ~(1 << bit) | (not closed) << bit)


def is_high(place):
    if isinstance(place, int):
        return os.pread(opened(HEADER / f"sim_gpio{place}/value", os.O_RDONLY), 1, 0) == b"1"
    return bool(register(place[0], LATCH) >> place[1] & 1)


def play(place, edges):
    """Returns how many edges were made. One that is over before its turn comes is left out."""
    made, now_closed = 0, False
    os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(10))
    began = time.monotonic()
    for (at, closed), (until, _) in zip(edges, [*edges[1:], (1e9, 0)], strict=True):
        if (wait := began + at - time.monotonic()) > 0:
            time.sleep(wait)
        if closed != now_closed and time.monotonic() < began + until + 0.002:
            drive(place, closed)
            made, now_closed = made + 1, closed
    os.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0))
    return made


def pause(seconds):
    time.sleep(seconds)


def watch(places):
    lit.clear()
    watched[:] = places


def lights():
    """Which of the watched places have been high, and which are now."""
    return sorted(lit), [index for index, place in enumerate(watched) if is_high(place)]


def keep_watching():
    while True:
        lit.update(index for index, place in enumerate(watched) if is_high(place))
        time.sleep(0.05 if watched else 1)


def progress():
    """How far the latest game has got on the disk, in a form that only grows."""
    with closing(sqlite3.connect("file:/var/lib/emberbox/saves.sqlite?mode=ro", uri=True)) as db:
        token, save = db.execute("SELECT token, save FROM games ORDER BY turn DESC").fetchone()
    if save is None:
        return token, [1e9, 0]
    save = json.loads(save)
    return token, [save["checkpoint"]["number"], len(save["answers"])]


def run(command):
    done = subprocess.run(["bash", "-c", command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    return done.returncode, done.stdout.decode(errors="replace")


def main():
    threading.Thread(target=keep_watching, daemon=True).start()
    while not (ports := [*Path("/dev/virtio-ports").glob("agent")]):
        time.sleep(0.5)
    port = os.open(ports[0], os.O_RDWR)
    with os.fdopen(port, "rb") as requests, os.fdopen(port, "wb", closefd=False) as replies:
        reply = {"result": "here"}
        while True:
            replies.write(json.dumps(reply).encode() + b"\n")
            replies.flush()
            while not (request := requests.readline()):  # Nobody is connected.
                time.sleep(0.5)
            name, *arguments = json.loads(request)
            try:
                function = resolve_name(name) if ":" in name else globals()[name]
                reply = {"result": function(*arguments)}
            except Exception as error:
                reply = {"error": repr(error)}


main()
