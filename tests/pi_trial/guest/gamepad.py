"""Plugs a gamepad that can rumble into the virtual machine, through the kernel's uinput."""

import fcntl
import os
import struct

EV_KEY, EV_ABS, EV_FF, EV_UINPUT = 0x01, 0x03, 0x15, 0x101
BTN_SOUTH, FF_RUMBLE, UPLOAD = 0x130, 0x50, 1
SET_EVBIT, SET_KEYBIT, SET_ABSBIT, SET_FFBIT = 0x40045564, 0x40045565, 0x40045567, 0x4004556B
SETUP, CREATE = 0x405C5503, 0x5501
BEGIN_UPLOAD, END_UPLOAD, BEGIN_ERASE, END_ERASE = 0xC06855C8, 0x406855C9, 0xC00C55CA, 0x400C55CB
EVENT = struct.Struct("qqHHi")

pad = os.open("/dev/uinput", os.O_RDWR)
for request, bits in [
    (SET_EVBIT, [EV_KEY, EV_ABS, EV_FF]),
    (SET_KEYBIT, [BTN_SOUTH]),
    (SET_ABSBIT, [0, 1]),
    (SET_FFBIT, [FF_RUMBLE]),
]:
    for bit in bits:
        fcntl.ioctl(pad, request, bit)
fcntl.ioctl(pad, SETUP, struct.pack("4H80sI", 3, 1, 1, 1, b"Trial pad", 1))
fcntl.ioctl(pad, CREATE)

while True:
    _, _, kind, code, value = EVENT.unpack(os.read(pad, EVENT.size))
    if kind == EV_UINPUT:
        message = bytearray(struct.pack("I100x", value))
        for request in (BEGIN_UPLOAD, END_UPLOAD) if code == UPLOAD else (BEGIN_ERASE, END_ERASE):
            fcntl.ioctl(pad, request, message)
    elif kind == EV_FF and value:
        # Answer a rumble with a press, so that the probe knows that it arrived.
        os.write(pad, EVENT.pack(0, 0, EV_KEY, BTN_SOUTH, 1) + EVENT.pack(0, 0, 0, 0, 0))
