"""The real service plays each game to its ending, on the real lgpio and the kernel's lines."""

import json
import time
from random import Random

from tests.pi_trial.bench import check, figure
from tests.pi_trial.ears import narration_found
from tests.pi_trial.first_boot import installed_box
from tests.pi_trial.hands import TRACES, Hands
from tests.pi_trial.machine import Machine
from tests.pi_trial.player import Player

# The last is too large for the starter's five seats, and goes on the expanders.
GAMES = {"only-ones-left": 2, "winter-hunt": 2, "first-winter": 2, "invaders": 6}
WITH_SECRETS = ("first-winter", "invaders")
# Emulation is slow, so they are hurried. Only the lower speed leaves enough of a sentence to find.
SPEEDS, USUAL_SPEED, LONGEST_GAME = {"only-ones-left": 8}, 25, 3600
EXPANDERS = '[wiring]\nlayout = "expanders"\nseats = 8\n'


def games(names=None):
    figure(f"edges are shaped by {TRACES if TRACES.is_dir() else 'a made-up bounce'}")
    with Machine(installed_box("games"), lean=True) as pi:
        pi.hears(600, event="sound" if names else "ask")
        pi.sh("systemctl mask --runtime --now emberbox-report.timer")
        if not names:
            check_narration(pi, "the lobby, at its real speed", 0, pi.entries, 1)
        knocks = sum(
            play(pi, game).count("knock") for game in (names.split(",") if names else GAMES)
        )
        if not names:
            check(f"knocks answered {knocks} untimed questions", knocks)


def play(pi, game):
    random, players, speed = Random(game), GAMES[game], SPEEDS.get(game, USUAL_SPEED)
    on_expanders = players > 5
    hands, seats = Hands(pi, random, on_expanders), range(1, 9 if on_expanders else 6)
    if on_expanders:
        hands.plug_in(seats)
        pi.sh(f"echo '{EXPANDERS}' >/etc/emberbox/settings.toml")
    since = pi.restart_box(f"--game {game} --players {players} --seed 1 --speed {speed}")
    start, began = max(0, pi.speaker_file.stat().st_size - 500_000), time.monotonic()
    pi.call("watch", [hands.place(seat, "light") for seat in seats])
    player = Player(pi, hands, random, since)
    while (entry := player.next_question()) and entry["event"] == "ask":
        if time.monotonic() > began + LONGEST_GAME or not player.answer(entry):
            break
    lit, still_lit = pi.call("lights")
    pi.call("watch", [])
    entries = pi.entries[since:]
    pi.sh("systemctl stop emberbox")
    (pi.folder / f"{game}.jsonl").write_text("".join(f"{json.dumps(e)}\n" for e in entries))

    ended = entry and entry["event"] == "end"
    check(f"{game} is played to its ending", ended, pi.sh("journalctl -n 20 -u emberbox"))
    figure(
        f"{game}: {len(player.answered_by)} questions, {hands.made} presses and knocks, "
        f"{hands.edges} edges, {time.monotonic() - began:.0f} s"
    )
    if game in WITH_SECRETS:
        shown = lit and max(lit) < players and not still_lit
        check(f"seats {[n + 1 for n in lit]} were lit, no empty one, and all are dark again", shown)
    if game in SPEEDS:
        check_narration(pi, game, start, entries, speed)
    return player.answered_by


def check_narration(pi, name, start, entries, speed):
    found, wrongly, of = narration_found(pi.speaker_file, start, entries, speed, Random(1))
    check(
        f"the speaker played {found} of {of} sentences from {name}, and {wrongly} of {of} others",
        of and found >= 0.75 * of and not wrongly,
    )
