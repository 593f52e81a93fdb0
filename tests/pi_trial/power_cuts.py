"""Kills QEMU in mid-game, which loses whatever the guest's kernel had not written to its disk."""

import json
import time
from functools import cache
from random import Random

from tests.pi_trial.bench import PROJECT, check, fresh, run, soon
from tests.pi_trial.first_boot import installed_box
from tests.pi_trial.hands import Hands
from tests.pi_trial.machine import Machine
from tests.pi_trial.player import Player

GAME = "--game winter-hunt --players 3 --seed 1"
SPEED = 10  # Much faster, and the idle box falls asleep before it has made its offer.
CONSEQUENCES = ("say", "sound", "ask")


def power_cuts(wanted=20):
    folder, random = installed_box("power-cuts"), Random(1)
    keys_of_the_game()  # now, so that it does not hold up a cut
    cuts = offered = kept = 0
    before = None  # how far the game had got before the last answer that the room heard
    while cuts < int(wanted) or before:
        with Machine(folder, lean=cuts % 10 != 9) as pi:
            hands = Hands(pi, random)
            if before:
                player = Player(pi, hands, random, 0)
                offered += take_up_the_game(pi, player, hands)
                token, place = pi.call("progress")
                kept += token == before[0] and place > before[1]
            else:
                pi.hears(600, event="sound", name="ready")
                player = Player(pi, hands, random, pi.restart_box(f"{GAME} --speed {SPEED}"))
                pi.sh(f"echo 'FLAGS=--speed {SPEED}' >/etc/trial-flags; sync")
            before = play_until_the_cut(pi, player, random) if cuts < int(wanted) else None
            cuts += bool(before)
            print(f"  {cuts} cuts, {offered} offered, {kept} kept", flush=True)
    check(f"after {offered} of {cuts} cuts it booted and offered the game", offered == cuts)
    check(f"after {kept} of {cuts} the last answer that was heard had been kept", kept == cuts)


def take_up_the_game(pi, player, hands):
    offer = player.next_question(600)
    if not offer or "resume" not in offer["key"]:
        raise SystemExit(f"FAILED: the box did not offer the game, but asked {offer}")
    # The offer is a yes or no. A second press must not slip into the game.
    for _ in range(10):
        hands.make("1r")
        if player.is_answered(3):
            return True
    return False


def play_until_the_cut(pi, player, random):
    """Half the cuts come as the consequence begins, and the rest up to two seconds later."""
    to_go = random.choice([1, 1, 2])
    while to_go:
        ask = player.next_question()
        if ask["event"] == "end":
            return None
        before, since = pi.call("progress"), len(pi.entries)
        if player.is_answered():  # Its time ran out, so `before` may be from after it.
            continue
        if not player.answer(ask):
            raise SystemExit(f"FAILED: nothing answers {ask}")
        to_go -= ask["key"] in keys_of_the_game()

    def heard():
        events = [entry["event"] for entry in pi.entries[since:]]
        return "answered" in events and {*events[events.index("answered") :]} & {*CONSEQUENCES}

    soon(heard, 60, every=0.002)
    time.sleep(random.choice([0, random.uniform(0, 2)]))
    pi.pull_the_plug()
    return before


@cache
def keys_of_the_game():
    """The box's own questions, such as the roll call after a break, are in no save."""
    folder = fresh("keys")
    demo = ("demo", *GAME.split()[1:], "--games", 5, "--data", folder)
    run(PROJECT / ".venv/bin/emberbox", *demo, "--transcript", folder / "transcript")
    entries = map(json.loads, (folder / "transcript").read_text().splitlines())
    return {entry["key"] for entry in entries if entry["event"] == "ask"}
