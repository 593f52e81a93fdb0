"""Whatever people do, a secret reaches only its own player, and the right people are dealt in.

The invariants are in `who_is_who/truth.py`. For more evenings, set `EMBERBOX_EVENINGS=2000`.
"""

import os
from collections import Counter

from tests.support.who_is_who.people import People

EVENINGS = int(os.environ.get("EMBERBOX_EVENINGS", 40))
MUST_REACH = (
    "deals",
    "resumes",
    "endings",
    "games put away",
    "power cuts",
    "switchings off",
    "swaps",
    "roll calls cut short",
    "hand-overs to a phone",
    "hand-overs to a pad",
    "hand-overs to a wired",
    "claims refused",
    "old handsets switched on",
    "phones refused as taken",
    "cards on a phone",
    "lights on a pad",
    "lights on a wired",
)


def test_the_box_knows_who_is_who_whatever_people_do(tmp_path):
    reached = Counter()
    for seed in range(EVENINGS):
        reached += People(seed, tmp_path / str(seed)).play()
    assert not {what: reached[what] for what in MUST_REACH if reached[what] < 3}
