"""Asks for a gamepad to be paired, as the box does, and prints the answer."""

import socket

with socket.socket(socket.AF_UNIX) as pairing:
    pairing.connect("/run/emberbox-pair")
    print(pairing.makefile().read())
