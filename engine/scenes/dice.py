"""Chance as a hash, so that undo, a pulled plug or a draw added elsewhere rerolls nothing."""

from _blake2 import blake2b  # hashlib has the same, but also loads 3 MB of OpenSSL
from collections.abc import Callable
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
