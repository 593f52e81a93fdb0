"""A table in a window: the room from above, played by keyboard and mouse through the mock pins."""

from device.simulators.window.display import open_display
from device.simulators.window.part import Window

__all__ = ["Window", "open_display"]
