"""Ways to play without the hardware: a window, a terminal and bots. All work the same mock pins."""
