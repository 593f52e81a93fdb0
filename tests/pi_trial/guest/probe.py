"""Stands in for the box inside the service's sandbox, and tries what a virtual box does not use."""

import errno
import os
import socket
import time
from pathlib import Path

import lgpio  # noqa: F401  # The import makes its FIFO.
import smbus2

from device.doctor.voices import voice_faults
from device.drivers.sdl import pygame, start_events
from device.drivers.system.systemd import Watchdog, power_off
from device.settings.values import SoundSettings


def check(what, passed):
    print("ok:" if passed else "FAILED:", what)
    if not passed:
        raise SystemExit(1)


def error_of(action, *arguments):
    try:
        action(*arguments)
    except OSError as error:
        return error.errno
    return None


def wait_for(kind):
    for _ in range(600):
        if events := pygame.event.get(kind):
            return events[0]
        time.sleep(0.1)
    return None


start_events()
pygame.joystick.init()
Watchdog().ready()
check("a gamepad that is plugged in later is found", wait_for(pygame.JOYDEVICEADDED))
pad = pygame.joystick.Joystick(0)
check("it rumbles, and its press is read", pad.rumble(1, 1, 500) and wait_for(pygame.JOYBUTTONDOWN))

check("the pins' driver is reached", error_of(open, "/dev/gpiochip0") is None)
check("other devices are refused", error_of(open, "/dev/uinput") == errno.EPERM)
(stub,) = [
    int(name.parent.name.removeprefix("i2c-"))
    for name in Path("/sys/class/i2c-dev").glob("*/name")
    if "stub" in name.read_text()
]
with smbus2.SMBus(stub) as bus:
    bus.write_byte_data(0x20, 0, 0x7F)
    check("an I2C chip answers", bus.read_byte_data(0x20, 0) == 0x7F)
check("the processor can be identified", Path("/proc/cpuinfo").read_text())
check("a device tree could be read", any(Path("/sys/firmware").iterdir()))
check("the power monitors can be listed", error_of(os.listdir, "/sys/class/hwmon") is None)
check("there is no network", error_of(socket.socket) == errno.EAFNOSUPPORT)
faults = voice_faults(SoundSettings(voice="system"), Path("/var/lib/emberbox/cache"))
check(" ".join(["pyttsx3 renders speech", *faults]), not faults)

with socket.socket(socket.AF_UNIX) as pairing:
    pairing.connect(os.environ["EMBERBOX_PAIR_SOCKET"])
    words = pairing.makefile().read().split()
check(f"pairing answers {words}", words and words[-1] in ("no-bluetooth", "none"))

print("all checks ran")
while not Path("/run/may-power-off").exists():
    time.sleep(1)
power_off()
time.sleep(60)
