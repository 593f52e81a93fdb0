"""`emberbox games`."""

from argparse import Namespace

from device.box.startup import paths_and_library, player_range


def main(args: Namespace) -> int:
    _, library = paths_and_library(args)
    games = [loaded_game.game for loaded_game in library.loaded_games.values()]
    rows = [
        ("ID", "PLAYERS", "GAME", "NEEDS"),
        *(
            (g.id, player_range(g), f"{g.title}, by {g.author}" if g.author else g.title, g.needs)
            for g in games
        ),
    ]
    # Plain columns, so that a line is never folded and can be searched.
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
    return 0
