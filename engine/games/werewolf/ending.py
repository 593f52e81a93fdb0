"""Who won, and the story of what really happened."""

from engine import Ending, Scene, Table

from .rules import HEALER, SEER, WOLF, Village


async def ending(table: Table, village: Village) -> Scene:
    winner = village.winner
    assert winner
    table.ambience("village-night" if winner == "wolves" else "village-day")
    table.reveal(f"win.{winner}", sound="wolves" if winner == "wolves" else "bell")
    tell_story(table, village)
    table.say(f"farewell.{winner}")
    rounds = [
        {
            "night": [*r.night.items()],
            "died": r.died,
            "day": [*r.day.items()],
            "banished": r.banished,
        }
        for r in village.rounds
    ]
    return Ending(winner, roles=[*village.roles.values()], rounds=rounds)


def tell_story(table: Table, village: Village) -> None:
    rounds, pack = village.rounds, village.who_is(WOLF)
    banishings = [r for r in rounds if r.banished]
    last = banishings[-1] if banishings else None
    story = {
        "wolves" if len(pack) > 1 else "wolf": pack,
        "seer": village.who_is(SEER),
        "seen": [seat for r in rounds for seat in village.chosen_by(SEER, r.night)],
        "healer": village.who_is(HEALER),
        "guarded": [seat for r in rounds[1:] for seat in village.chosen_by(HEALER, r.night)],
        "saved": [r.hunted for r in rounds if r.hunted and not r.died],
        "traitors": [
            wolf
            for r in banishings
            for wolf in pack
            if r.banished in pack and r.banished != wolf and r.day.get(wolf) == r.banished
        ],
        "last-vote": [seat for seat, at in last.day.items() if at == last.banished] if last else [],
    }
    for line, who in story.items():
        if who:
            table.reveal(f"story.{line}", who=list(dict.fromkeys(who)))
