"""Who talks with whom in The Invaders. It needs only what the whole room knows."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

Pair = tuple[int, int]

NOBODY = 0  # the partner of whoever rests


def round_robin(players: Sequence[int], rounds_played: int) -> list[Pair]:
    """One round's pairs, by the circle method: one player stays put and the others rotate."""
    *ring, middle = [*players, NOBODY] if len(players) % 2 else players
    turn = rounds_played % len(ring)
    first, *others = ring[turn:] + ring[:turn]
    across = [(others[step], others[-1 - step]) for step in range(len(others) // 2)]
    return _in_calling_order([(first, middle), *across])


def pair_up(
    starters: Sequence[int], playing: Sequence[int], past: Sequence[Sequence[Pair]]
) -> list[Pair]:
    """The next round's pairs: the round robin, or the fewest repeats once anyone has missed one.

    With an odd number, the player left without a partner is one who has been so least often.
    """
    planned = round_robin(starters, len(past))
    unbroken = all(
        list(pairs) == round_robin(starters, number) for number, pairs in enumerate(past)
    )
    if len(playing) == len(starters) and unbroken:
        return planned

    met: dict[Pair, list[int]] = defaultdict(list)
    for number, pairs in enumerate(past):
        for a, b in pairs:
            met[a, b].append(number)
            met[b, a].append(number)
        for player in set(playing).difference(*pairs):
            met[NOBODY, player].append(number)

    def staleness(pair: Pair) -> tuple[int, list[int]]:
        return len(met[pair]), met[pair][-1:]

    welcome = {a: [b for b in playing if b != a and not met[a, b]] for a in playing}
    if len(playing) % 2:
        rests = sorted(((NOBODY, player) for player in playing), key=staleness)
        welcome[NOBODY] = [rest[1] for rest in rests if len(met[rest]) == len(met[rests[0]])]
        for player in welcome[NOBODY]:
            welcome[player].append(NOBODY)
        planned.insert(0, rests[0])

    partner: dict[int, int] = {}
    _take_in_turn([(a, b) for a, b in planned if b in welcome.get(a, ())], partner)
    for player in playing:
        if player not in partner:
            _find_partner(player, welcome, partner)
    left_over = [player for player in playing if player not in partner]
    _take_in_turn(sorted(combinations(left_over, 2), key=staleness), partner)
    return _in_calling_order([(a, b) for a, b in partner.items() if a < b])


def _in_calling_order(pairs: list[Pair]) -> list[Pair]:
    return sorted((min(pair), max(pair)) for pair in pairs if NOBODY not in pair)


def _take_in_turn(pairs: list[Pair], partner: dict[int, int]) -> None:
    for a, b in pairs:
        if a not in partner and b not in partner:
            partner[a], partner[b] = b, a


def _find_partner(lonely: int, welcome: Mapping[int, list[int]], partner: dict[int, int]) -> None:
    """Pairs `lonely` by swapping partners among `welcome` pairs (Edmonds' blossom algorithm)."""
    asked_by: dict[int, int] = {}
    base = {player: player for player in welcome}
    seekers = [lonely]

    def way_back(player: int) -> Iterator[int]:
        while base[player] in partner:
            yield base[player]
            player = asked_by[partner[base[player]]]
        yield base[player]

    for seeker in seekers:
        for other in welcome[seeker]:
            if base[seeker] == base[other] or partner.get(seeker) == other:
                continue
            if other in seekers:
                # Found an odd cycle (a blossom). Contract it, so that it counts as one player.
                shared = set(way_back(seeker))
                stem = next(player for player in way_back(other) if player in shared)
                ring: set[int] = set()
                for player, asker in ((seeker, other), (other, seeker)):
                    while base[player] != stem:
                        ring |= {base[player], base[partner[player]]}
                        asked_by[player], asker = asker, partner[player]
                        player = asked_by[asker]
                members = [player for player in welcome if base[player] in ring]
                base.update(dict.fromkeys(members, stem))
                seekers += [player for player in members if player not in seekers]
            elif other not in asked_by:
                asked_by[other] = seeker
                if other not in partner:
                    _swap_back_from(other, asked_by, partner)
                    return
                seekers.append(partner[other])


def _swap_back_from(free: int | None, asked_by: Mapping[int, int], partner: dict[int, int]) -> None:
    while free is not None:
        asker = asked_by[free]
        jilted = partner.get(asker)
        partner[free], partner[asker] = asker, free
        free = jilted
