"""All that a game needs to import. Everything else in this package may change."""

from engine.events import Input, Seat
from engine.scenes.game import Ending, Game, Interruption, Scene
from engine.scenes.options import Names, Number, Role, Switch
from engine.scenes.questions import Ask, Held
from engine.scenes.table import Table

__all__ = [
    "Ask",
    "Ending",
    "Game",
    "Held",
    "Input",
    "Interruption",
    "Names",
    "Number",
    "Role",
    "Scene",
    "Seat",
    "Switch",
    "Table",
]
