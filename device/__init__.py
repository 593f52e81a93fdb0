"""Everything that touches the world: pins, sound, files and the command line."""

__version__ = "2.0.0"
