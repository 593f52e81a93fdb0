"""Judges Werewolf's records by the rules alone. It shares no code with the game.

`python -m tests.engine.games.werewolf.referee 1000` judges that many bot games.
"""

import sys
from collections import Counter

from device.check.play import play
from device.check.scenario import tidy_scenario
from device.check.subject import GameUnderCheck
from device.library.catalogue import open_library

SIZES = range(5, 21)


def judge(record, seen=None, wolves=None) -> list[str]:
    """Says how the record breaks the rules, and counts in `seen` the cases that came up."""
    seen = Counter() if seen is None else seen
    players = record["players"]
    if record["game"] != "werewolf" or players not in SIZES:
        return [f"not a game of Werewolf: {record['game']} for {players}"]
    if Counter(record["roles"]) != cast(players, wolves):
        return [f"wrong roles for {players}: {record['roles']}"]
    living = dict(enumerate(record["roles"], 1))
    for number, entry in enumerate(record["rounds"], 1):
        # After one fault it is unclear who lives, so later rounds are not judged.
        if fault := round_fault(entry, living, number == 1, seen):
            return [f"round {number}: {fault}"]
    if not winner(living):
        return ["the game stops before either side has won"]
    if record["outcome"] != winner(living):
        return [f"the outcome should be {winner(living)}, not {record['outcome']}"]
    return []


def cast(players, wolves):
    wolves = wolves or (1 if players <= 6 else 2 if players <= 11 else 3 if players <= 15 else 4)
    healers = 1 if players >= 7 else 0
    return Counter(wolf=wolves, seer=1, healer=healers, villager=players - wolves - 1 - healers)


def winner(living):
    wolves = list(living.values()).count("wolf")
    return "village" if not wolves else "wolves" if wolves >= len(living) - wolves else None


def round_fault(entry, living, first, seen):
    """Takes the round's dead out of `living`."""
    if winner(living):
        return "a night after the game was won"
    if fault := pointing_fault(entry["night"], living):
        return f"at night {fault}"
    allowed = possible_deaths(dict(entry["night"]), living, first, seen)
    if entry["died"] not in allowed:
        return f"{entry['died']} died, but the rules allow only {allowed}"
    living.pop(entry["died"], None)
    if winner(living):
        seen["end: at night"] += 1
        held = entry["day"] or entry["banished"] is not None
        return "a day after the game was won" if held else None
    if fault := pointing_fault(entry["day"], living):
        return f"by day {fault}"
    due = banishment(dict(entry["day"]), seen)
    if entry["banished"] != due:
        return f"{entry['banished']} was banished, but the votes say {due}"
    living.pop(due, None)
    seen["end: by day"] += bool(winner(living))
    return None


def pointing_fault(pairs, living):
    pointers = sorted(seat for seat, _ in pairs)
    if pointers != sorted(living):
        return f"{pointers} pointed, but the living are {sorted(living)}"
    if absent := [at for _, at in pairs if at is not None and at not in living]:
        return f"someone pointed at {absent}, not among the living"
    return None


def leaders(votes):
    counts = Counter(votes)
    return {choice for choice, count in counts.items() if count == max(counts.values())}


def possible_deaths(choices, living, first, seen):
    """The record does not show the lot, so any of the tied may be the victim."""
    bites = [at for seat, at in choices.items() if living[seat] == "wolf"]
    prey = [at for at in bites if at is not None and living[at] != "wolf"]
    healed = {at for seat, at in choices.items() if living[seat] == "healer"}
    victims = leaders(prey)
    if first:
        seen["first night: a victim spared"] += bool(victims - healed)
        return {None}
    seen["night: after the first"] += 1
    seen["night: a wolf points at nobody"] += None in bites
    seen["night: a wolf points at a wolf"] += any(living.get(at) == "wolf" for at in bites)
    seen["night: all wolves pass"] += not prey
    seen["night: a wolf is outvoted"] += bool(set(prey) - victims)
    seen["night: tie"] += len(victims) > 1
    seen["night: tie, one of them healed"] += len(victims) > 1 and bool(victims & healed)
    if len(victims) == 1 and victims == healed:
        seen["night: save"] += 1
        seen["night: save of the healer"] += living[min(victims)] == "healer"
    return {None if victim in healed else victim for victim in victims} or {None}


def banishment(votes, seen):
    top = leaders(votes.values())
    if len(top) > 1:
        seen["day: tie with nobody" if None in top else "day: tie between players"] += 1
        return None
    seen["day: nobody leads" if None in top else "day: banishment"] += 1
    return top.pop()


def bot_records(games, seen):
    """Seeds count from 0, and the sizes take turns."""
    library = open_library()
    subject = GameUnderCheck(library.files["werewolf"], library.loaded_games["werewolf"])
    for seed in range(games):
        players = SIZES[seed % len(SIZES)]
        trace = play(subject, tidy_scenario(subject.game, players, seed))
        assert trace.record and not trace.faults, (players, seed, trace.failure, trace.faults)
        yield seed, trace.record


def main(games):
    seen, disagreements = Counter(), 0
    for seed, record in bot_records(games, seen):
        seen[f"won by {record['outcome']}"] += 1
        seen[f"{record['players']:2} players, won by {record['outcome']}"] += 1
        for fault in judge(record, seen):
            disagreements += 1
            print(f"seed {seed}, {record['players']} players: {fault}")
    for case, count in sorted(seen.items()):
        print(f"{count:6}  {case}")
    print(f"{disagreements} disagreements in {games} games")
    return 1 if disagreements else 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
