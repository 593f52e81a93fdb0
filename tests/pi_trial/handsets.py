"""Phones and a Buzz! set play through the installed units, sandboxes and all."""

import re

from tests.pi_trial.bench import check, soon
from tests.pi_trial.first_boot import installed_box
from tests.pi_trial.machine import Machine

SETTINGS = "/etc/emberbox/settings.toml"
NO_WIRES = '[wiring]\nlayout = "none"\n'
BALLOT = "--game ballot --speed 4 --phones 127.0.0.1:8800 --players"
JOURNAL = "journalctl --no-pager -n 30 -u emberbox -u 'emberbox-p*'"
THE_BOX = "systemctl show --value -p MainPID emberbox"
THE_RELAY = "systemctl show --value -p MainPID --state running 'emberbox-phones@*'"
LISTENING = "grep ':2260 00000000:0000 0A' /proc/net/tcp"  # on port 8800
PATIENCE = 300


def handsets():
    with Machine(installed_box("handsets"), lean=True) as pi:
        pi.hears(600, event="sound")
        pi.sh("systemctl mask --runtime --now emberbox-report.timer")
        for part in (bare_box, pairing, phones, buzz_game, buzz_lights):
            part(pi)


def bare_box(pi):
    pi.sh(f"rm -f {SETTINGS}")
    asks = pi.hears(PATIENCE, pi.restart_box(), event="ask")
    bare = asks and not pi.succeeds(f"test -e {SETTINGS}")
    check("the box starts with no settings file", bare, pi.sh(JOURNAL))
    check("nothing listens until phones are asked for", not pi.succeeds(LISTENING))
    pi.sh(f"systemctl stop emberbox; echo '{NO_WIRES}' >{SETTINGS}")


def pairing(pi):
    answer = pi.sh("runuser -u emberbox python3 /trial/pair.py")
    check("with no radio, pairing says so", answer == "no-bluetooth", answer + pi.sh(JOURNAL))
    # It would say the same if its sandbox kept it from the system bus, or from rfkill.
    log = pi.sh("journalctl --sync; journalctl -u 'emberbox-pair@*'")
    reached = "unblock set" in log and "dbus[" not in log
    check("its unit reaches rfkill and the system bus", reached, log)


def phones(pi):
    since = pi.restart_box(f"{BALLOT} 3")
    log = "journalctl _SYSTEMD_INVOCATION_ID=$(systemctl show --value -p InvocationID emberbox)"
    found = soon(lambda: re.search(r"Phones join at (\S+)", pi.sh(log)), PATIENCE, every=3)
    if not check("the box prints the phones' link", found, pi.sh(JOURNAL)):
        return
    check("the relay serves the page", "Join" in pi.call("phones:page", found[1]))
    box, relay = pi.sh(THE_BOX), pi.sh(THE_RELAY)
    networks = pi.sh(f"readlink /proc/{{{box},{relay},1}}/ns/net").split()
    check("the relay has the network, and the game not", networks[0] != networks[1] == networks[2])
    users = pi.sh(f"ps -o uid= -p {box},{relay}").split()
    check("each has a user of its own", len(set(users) - {"0"}) == 2, users)
    seats = [pi.call("phones:join", found[1], name) for name in ("Ann", "Ben", "Eve")]
    check("three phones are seated", seats == [1, 2, 3], seats)

    def kill_the_relay():
        pi.sh(f"kill -KILL {relay}")
        is_new = f"test ! -e /proc/{relay} && {LISTENING}"
        check("a killed relay is replaced", soon(lambda: pi.succeeds(is_new), PATIENCE, every=2))
        back = [pi.call("phones:come_back", seat) for seat in seats]
        check("and every phone has its seat again", back == seats, back)

    play_ballot(pi, "phones", since, ["right", "left", "right"], kill_the_relay)
    pi.sh("systemctl stop emberbox")
    gone = soon(lambda: not pi.succeeds(LISTENING), 60, every=1)
    check("the relay ends with the box", gone, pi.sh(JOURNAL))


def buzz_game(pi):
    pi.sh("modprobe uhid")
    since = pi.restart_box(f"{BALLOT} 4")  # With phones open, it waits for its seats.
    pi.hears(PATIENCE, since, event="say")
    pi.call("buzz:plug_in")
    bound = "ls -d /sys/bus/hid/drivers/sony/*054C:0002*/leds/*buzz4"
    check("hid-sony binds to a set", soon(lambda: pi.succeeds(bound), PATIENCE, every=2))
    play_ballot(pi, "buzz", since, ["left", "left", "right", "left"])


def play_ballot(pi, kind, since, votes, in_mid_vote=lambda: None):
    def answer(key, seat, gesture):
        if asked := pi.hears(PATIENCE, since, event="ask", key=key):
            pi.call("pause", 1)
            pi.call(f"{kind}:press", seat, gesture)
        return asked

    (_, first), *others = enumerate(votes, 1)
    if answer("tool", 1, "right") and answer("motion", 2, "big") and answer("vote", 1, first):
        pi.call("pause", 1)
        in_mid_vote()
        for seat, vote in others:
            pi.call(f"{kind}:press", seat, vote)
        answer("more", 3, "left")
    ended = pi.hears(PATIENCE, since, event="end")
    said = " ".join(entry["text"] for entry in pi.entries[since:] if entry["event"] == "say")
    check(f"{kind}: Ballot is played to its ending", ended, said + pi.sh(JOURNAL))
    counted = re.findall(r"(\d+) players? voted", said)
    cast = [str(votes.count(side)) for side in ("right", "left")]
    check(f"{kind}: the secret votes are counted as cast", counted == cast, said)


def buzz_lights(pi):
    def lights_become(wanted):
        return soon(lambda: pi.call("buzz:lights") == wanted, 60, every=0.2)

    def try_handset(seat, since):
        """Takes the self-test as far as this seat's light."""
        for side in ("left", "right"):
            pi.hears(PATIENCE, since, event="ask", key=f"selftest.{side}")
            pi.call("buzz:press", seat, side)
        asked = pi.hears(PATIENCE, since, event="ask", key="selftest.light")
        return asked and lights_become([seat])

    began = since = pi.restart_box("--self-test --speed 2")
    for seat in (1, 2, 3, 4):
        check(f"the self-test lights handset {seat} alone", try_handset(seat, since))
        since = len(pi.entries)
        pi.call("buzz:press", seat, "right")
    passed = pi.hears(PATIENCE, since, text="The test is over. I found nothing wrong.")
    check("it finds nothing wrong", passed, pi.entries[began:])
    check("and leaves the lights off", lights_become([]))

    for way_out in ("stop", "kill --signal KILL"):
        was_lit = try_handset(1, pi.restart_box("--self-test --speed 2"))
        # Were it to start again, that would put the lights out by itself.
        pi.sh(f"echo FLAGS=--help >/etc/trial-flags; systemctl {way_out} emberbox")
        check(f"a light goes out after systemctl {way_out}", was_lit and lights_become([]))
    pi.sh("systemctl stop emberbox")
    pi.call("buzz:unplug")
