"""Tells a past game in a sentence or two."""

import logging
from collections.abc import Iterable, Mapping
from functools import partial

from device.library.alarm import Alarm, Runaway
from device.storage.history import PastGame
from engine import Game, Seat
from engine.scenes.game import LoadedGame

log = logging.getLogger(__name__)

LONGEST_SUMMARY = 400


def tell(past: PastGame, loaded_games: Mapping[str, LoadedGame]) -> str:
    """A game that the box no longer has goes by its id."""
    game = loaded_games[past.game].game if past.game in loaded_games else None
    title = game.title if game else past.game
    told = f"{past.began}  {title}, {_company(past)}. {_what_happened(past, game)}"
    # A terminal would obey a control character in an own game's words.
    return "".join(" " if each < " " or "\x7f" <= each <= "\x9f" else each for each in told)


def _company(past: PastGame) -> str:
    others = past.players - len(past.names)
    if not past.names:
        return f"for {others} player{'s' * (others != 1)}"
    guests = [f"{others} other{'s' * (others != 1)}"] * (others > 0)
    return f"with {_listed([*past.names.values(), *guests])}"


def _what_happened(past: PastGame, game: Game | None) -> str:
    if not past.record:
        return "Its record is damaged." if past.status == "spoilt" else "It is unfinished."
    if game and game.summary:
        try:
            with Alarm():
                words = game.summary(past.record, partial(named, past.names)).strip()
            return (words[0].upper() + words[1:])[:LONGEST_SUMMARY]
        except (Exception, SystemExit, Runaway) as error:
            log.warning("%s cannot tell a game (%s): mend its `summary`", game.id, error)
    return f"The ending: {str(past.record['outcome']).replace('-', ' ')}."


def named(names: Mapping[Seat, str], seats: Seat | Iterable[Seat]) -> str:
    several = [seats] if isinstance(seats, int) else seats
    return _listed([names.get(seat, f"player {seat}") for seat in several])


def _listed(words: list[str]) -> str:
    *first, last = words or ["nobody"]
    return f"{', '.join(first)} and {last}" if first else last
