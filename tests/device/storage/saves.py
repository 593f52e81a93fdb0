"""Saves whose secrets can be searched for on the disk."""

import resource
from contextlib import contextmanager

from engine.saves import Checkpoint, Save, Setup


def a_save(number, game=None, repeats=1):
    setup = Setup(f"token-{number}", game or f"game-{number}", number, (1, 2, 3), 3, {})
    return Save(setup, Checkpoint("scene", 0, f"secret-{number};" * repeats))


def files_with_secret(number, folder):
    return [file.name for file in folder.iterdir() if b"secret-%d;" % number in file.read_bytes()]


@contextmanager
def full_card():
    """No file may grow, as Python ignores the signal that comes with the error."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
