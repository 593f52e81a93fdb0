"""Gamepads and Buzz! sets, and pairing by Bluetooth."""
