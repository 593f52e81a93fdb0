"""Start-up and idle CPU. Emulated time says nothing about a Pi's, so each has a peer."""

import time
from statistics import median

from tests.pi_trial.bench import check, figure, fresh, soon
from tests.pi_trial.ears import HEADER_BYTES, speaker_output
from tests.pi_trial.first_boot import installed_box
from tests.pi_trial.flashing import copy_disks, flash_disks
from tests.pi_trial.machine import Machine

MOST_RATIO = 1.25
AUDIBLE = 1000  # well above the hiss that keeps the speaker awake
IDLE_SECONDS = 30


def boot(pairs=3):
    box, plain = installed_box("boot-box"), fresh("boot-plain")
    flash_disks(plain)
    with Machine(plain) as pi:  # Its own first boot, which is longer.
        soon(lambda: "finished at" in pi.console, 900, every=1)
        pi.switch_off()
    logins, chimes = [], []
    for _ in range(int(pairs)):
        with Machine(_copy(plain), agent=False) as pi:
            logins.append(_seconds_until(pi, lambda: "login:" in pi.console))
        with Machine(_copy(box), agent=False) as pi:
            chimes.append(_seconds_until(pi, lambda: _has_chimed(pi)))
    figure(f"seconds to the ready sound {chimes}, and to the login prompt with no box {logins}")
    ratio = median(chime / login for chime, login in zip(chimes, logins, strict=True))
    check(f"the ready sound takes {ratio:.2f} times as long as the prompt", ratio <= MOST_RATIO)


def _copy(disks):
    """So that each boot follows a clean shutdown."""
    folder = fresh("boot")
    copy_disks(disks, folder)
    return folder


def _seconds_until(pi, condition):
    if not soon(condition, 900, every=0.2):
        raise SystemExit(f"FAILED: the guest did not start:\n{pi.console[-2000:]}")
    return round(time.monotonic() - pi.began, 1)


def _has_chimed(pi):
    if not pi.hears(0, event="sound", name="ready"):
        return False
    played = pi.speaker_file.stat().st_size > HEADER_BYTES
    return played and abs(speaker_output(pi.speaker_file)).max() > AUDIBLE


def idle():
    with Machine(installed_box("idle"), lean=True) as pi:
        pi.hears(600, event="ask")
        pi.sh("systemctl stop emberbox-report.{timer,service}")
        pi.call("watch", [12])
        check("the glow is lit", soon(lambda: pi.call("lights")[0], 30, every=1))
        pi.call("watch", [])
        box = _share_of_a_core(pi, "emberbox")
        pi.sh("systemctl stop emberbox; systemd-run -u bare python3 /trial/bare_lgpio.py; sleep 10")
        check("the bare process runs", pi.succeeds("systemctl is-active bare"))
        bare = _share_of_a_core(pi, "bare")
    figure(f"idle, the box takes {box:.1%} of the guest's core, and bare lgpio {bare:.1%}")
    figure(f"which is {box / bare:.1f} times as much")


def _share_of_a_core(pi, unit):
    read = f"head -n 1 /sys/fs/cgroup/system.slice/{unit}.service/cpu.stat; cat /proc/uptime"
    words = pi.sh(f"{read}; sleep {IDLE_SECONDS}; {read}").split()
    return (int(words[5]) - int(words[1])) / 1e6 / (float(words[6]) - float(words[2]))
