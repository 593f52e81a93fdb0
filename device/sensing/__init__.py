"""Turns the raw edges of buttons and the knock sensor into taps, holds, squeezes and knocks."""
