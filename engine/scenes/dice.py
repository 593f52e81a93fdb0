"""Dice. Each throw is a hash of its place in the game, so undo and resume get the same result."""

from collections.abc import Callable
from hashlib import blake2b
from typing import NamedTuple, TypeAlias


class DiceThrow(NamedTuple):
    """The `nth` use of `key` in the game's `scene`th scene, counting both from 0."""

    seed: int
    scene: int
    key: str
    nth: int
    sides: int
    secret: bool


Dice: TypeAlias = Callable[[DiceThrow], int]


def fair_dice(throw: DiceThrow) -> int:
    """From 1 to `sides`. Stored games depend on this formula, so it must never change."""
    text = f"{throw.seed}/{throw.scene}/{throw.key}/{throw.nth}"
    return int.from_bytes(blake2b(text.encode(), digest_size=16).digest()) % throw.sides + 1
