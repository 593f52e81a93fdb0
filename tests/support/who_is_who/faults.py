"""Plants faults one at a time, and says which invariant of `test_who_is_who.py` catches each.

Run it as `python -m tests.support.who_is_who.faults`. It fails if the test's evenings miss a fault.
"""

import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from msgspec.structs import replace

from engine.hosting.roster import Roster
from tests.support.who_is_who.people import People
from tests.support.who_is_who.truth import Broken
from tests.test_who_is_who import EVENINGS


def phones_are_matched_by_number_on_resume():
    def by_number(roster, save):
        phones = {held.handset: held.seat for held in save.holdings if held.kind == "phone"}
        here = {number: one for number, one in roster.holders.items() if one.kind == "phone"}
        return {phones[number]: roster[here[number].seat] for number in phones.keys() & here}

    return patch("engine.lobby.roll_call.known_phones", by_number)


def holdings_are_not_saved_on_a_change():
    stamp, first = Roster.stamp, {}

    def stale(roster, save):
        save = stamp(roster, save)
        return replace(save, holdings=first.setdefault(save.setup.token, save.holdings))

    return patch.object(Roster, "stamp", stale)


def a_claim_needs_no_agreement():
    change = Roster.change

    def granting(roster, event):
        player = change(roster, event)
        if player and (place := player.claims):
            roster.grant(player)
            return place
        return player

    return patch.object(Roster, "change", granting)


def a_phone_that_has_gone_is_dealt_in():
    async def nobody_is_missing(*_):
        return []

    return patch("engine.lobby.joining.wait_for_phones", nobody_is_missing)


def alike_names_are_admitted():
    return patch("engine.narration.names._sound", str.casefold)


FAULTS = (
    phones_are_matched_by_number_on_resume,
    holdings_are_not_saved_on_a_change,
    a_claim_needs_no_agreement,
    a_phone_that_has_gone_is_dealt_in,
    alike_names_are_admitted,
)


def broken_invariants(fault):
    for seed in range(EVENINGS):
        with TemporaryDirectory() as folder, fault():
            try:
                People(seed, Path(folder)).play()
            except Broken as broken:
                yield broken.invariant


def main():
    missed = False
    for fault in FAULTS:
        caught = Counter(broken_invariants(fault))
        missed |= not caught
        print(f"{fault.__name__}: {caught.total()} of {EVENINGS} evenings, {dict(caught)}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
