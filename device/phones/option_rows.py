"""A game's switches and numbers on the Table page, each with what the box will do about it."""

from collections.abc import Mapping
from itertools import pairwise, product
from typing import Any, NamedTuple

from engine import Number, Switch
from engine.scenes.game import LoadedGame
from engine.scenes.options import Turnout

WORDS = {None: "The box asks", True: "Yes", False: "No"}


class GameOptions(NamedTuple):
    loaded_game: LoadedGame
    from_settings: Mapping[str, Any]
    feels_knocks: bool

    @property
    def shown(self) -> dict[str, Switch | Number]:
        options = self.loaded_game.game.options
        return {each.name: each for each in options if isinstance(each, Switch | Number)}

    def row(self, option: Switch | Number, chosen: Mapping[str, Any]) -> dict[str, Any]:
        value = chosen.get(option.name, option.default)
        row = {"name": option.name, "label": self.label(option), "value": value, "note": ""}
        if isinstance(option, Number):
            note = f"From {option.least} to {option.most}. Clear it for {self.usual(option)}."
            return row | {"least": option.least, "most": option.most, "note": note}
        if not (note := self._when_asked(option)):
            return row | {"choices": [(True, "Yes"), (False, "No")]}
        return row | {"value": chosen.get(option.name), "choices": [*WORDS.items()], "note": note}

    def label(self, option: Switch | Number) -> str:
        """Its own, or else the question by which the box would ask, or else its name."""
        question, mark, _ = words_of(self.loaded_game, f"option.{option.name}").partition("?")
        unlabelled = question + mark if mark else option.name.replace("_", " ").capitalize()
        return option.label or unlabelled

    def usual(self, option: Number) -> Any:
        return self.from_settings.get(option.name, option.default)

    def _when_asked(self, option: Switch) -> str:
        """Empty if this box never asks about it."""
        game = self.loaded_game.game
        sizes = range(game.players[0], game.players[1] + 1)
        turnouts = [
            Turnout(n, self.feels_knocks, knows) for n, knows in product(sizes, (False, True))
        ]
        try:
            asked = [turnout for turnout in turnouts if option.ask_if(turnout)]
        except Exception:  # A game's own code may fail in any way, and the lobby will report it.
            asked = turnouts
        if not asked or not self.loaded_game.script.find(f"option.{option.name}"):
            return ""
        counts = sorted({turnout.players for turnout in asked})
        conditions = []
        if option is game.crowd:
            conditions.append("every handset is taken")
        if len(knowing := {turnout.knows_game for turnout in asked}) == 1:
            conditions.append("everyone knows the game" if True in knowing else "someone is new")
        if len(counts) < len(sizes):
            conditions.append(f"the players number {_in_short(counts)}")
        if not conditions:
            return "Unless you choose, the box asks."
        note = f"Unless you choose, the box asks when {' and '.join(conditions)}, "
        note += f"and otherwise takes {WORDS[option.default]}."
        return note + " With too few handsets it is always Yes." * (option is game.crowd)


def words_of(loaded_game: LoadedGame, key: str) -> str:
    """A line's first wording, or nothing if it is missing or has blanks."""
    line = loaded_game.script.find(key)
    if line is None or line.blanks:
        return ""
    return " ".join("".join(words for words, *_ in each.parts) for each in line.text[0])


def _in_short(counts: list[int]) -> str:
    *others, last = counts
    steps = {after - before for before, after in pairwise(counts)}
    if len(counts) > 3 and len(steps) == 1:
        start = counts[0] if steps == {1} else f"{counts[0]}, {counts[1]} and so on"
        return f"{start} to {last}"
    return f"{', '.join(map(str, others))} or {last}" if others else str(last)
