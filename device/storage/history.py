"""Reads past games and summarises them. It changes no file, so a box may be running."""

import logging
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from device.errors import UserError
from device.library.alarm import Alarm, Runaway
from device.storage.database import from_json
from device.storage.store import open_to_read
from engine import Game, Seat
from engine.narration.grammar import counted, listed
from engine.scenes.game import LoadedGame

log = logging.getLogger(__name__)

LONGEST_SUMMARY = 400
_LATEST = "SELECT rowid FROM games ORDER BY turn DESC LIMIT ?"
_GAME = "SELECT token, began, game, players, status, record FROM games WHERE rowid = ?"
_NAMES = "SELECT seat, name FROM players WHERE game_token = ? AND name NOTNULL ORDER BY id"


class PastGame(NamedTuple):
    began: str
    game: str
    players: int
    status: str
    record: dict[str, Any] | None
    names: dict[int, str]  # by seat, of those who gave one


def read_history(path: Path, latest: int | None = None) -> list[PastGame]:
    """Every game, or only the `latest` ones, oldest first."""
    return list(iter_history(path, latest))


def iter_history(path: Path, latest: int | None = None) -> Iterator[PastGame]:
    """Yields the games oldest first. It holds no lock between them, so a running box can save."""
    try:
        with closing(open_to_read(path, patience=5, whole=latest is None)) as db:
            for rowid in reversed(db.execute(_LATEST, [latest or -1]).fetchall()):
                if row := db.execute(
                    _GAME, rowid
                ).fetchone():  # A damaged index may list lost rows.
                    yield _past_game(db, row)
    except (OSError, sqlite3.Error) as error:
        raise UserError(f"{path}: cannot read it ({error}): run `emberbox doctor`") from None


def _past_game(db: sqlite3.Connection, row: tuple[Any, ...]) -> PastGame:
    token, began, game, players, status, text = row
    record = from_json(text, dict[str, Any])
    if status == "finished" and "outcome" not in (record or ()):
        status, record = "spoilt", None
    return PastGame(began, game, players, status, record, dict(db.execute(_NAMES, [token])))


def tell(past: PastGame, loaded_games: Mapping[str, LoadedGame]) -> str:
    """One line on when a game was played, by whom, and how it ended."""
    game = loaded_games[past.game].game if past.game in loaded_games else None
    title = game.title if game else past.game
    told = f"{past.began}  {title}, {_who_played(past)}. {_what_happened(past, game)}"
    # A terminal would obey a control character in an own game's words.
    return "".join(" " if each < " " or "\x7f" <= each <= "\x9f" else each for each in told)


def _who_played(past: PastGame) -> str:
    others = past.players - len(past.names)
    if not past.names:
        return counted(others, "for # player|for # players")
    unnamed = [counted(others, "# other|# others")] if others > 0 else []
    return f"with {listed([*past.names.values(), *unnamed])}"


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
    return listed([names.get(seat, f"player {seat}") for seat in several])
