"""The service under a real systemd: its sound card, its radio, its faults and its sandbox."""

import re

from tests.pi_trial.bench import check, soon
from tests.pi_trial.first_boot import installed_box
from tests.pi_trial.machine import SPEAKER, Machine

LEVEL = "amixer -c 0 scontents"
PLAYING = "grep -s RUNNING /proc/asound/card*/pcm0p/sub0/status"
# Opening this device makes a Bluetooth adapter with nothing behind it.
NEW_ADAPTER = "modprobe hci_vhci && systemd-run sh -c 'exec 3<>/dev/vhci && sleep 120'"


def service():
    with Machine(installed_box("service")) as pi:
        pi.hears(600, event="ask")
        pi.sh("cloud-init status --wait; systemctl stop emberbox-report.{timer,service}")
        after = pi.sh("systemctl list-dependencies --after --all --plain emberbox | sort -u")
        waits = re.findall(r"cloud-\S+|network\S*\.target|sysinit", after)
        free = "local-fs.target" in after and not waits
        check("the box waits for neither cloud-init nor the network", free, waits)
        check_the_sound_card(pi)
        pi.sh(NEW_ADAPTER)
        unblocked = "rfkill -no TYPE,SOFT | grep 'bluetooth *unblocked'"
        unblocks = soon(lambda: pi.succeeds(unblocked), 90, every=3)
        check("Bluetooth is unblocked", unblocks, pi.sh("rfkill; systemctl status bluetooth"))

        report = pi.sh("/trial/service.sh")
        for verdict, what in re.findall(r"(?m)^(ok|FAILED): (.*)", report):
            check(what, verdict == "ok", report)
        check("every check in the guest ran", "all checks ran" in report, report)
        pi.sh("touch /run/may-power-off")
        check("it powers itself off", pi.ends(300) and "reboot: Power down" in pi.console)


def check_the_sound_card(pi):
    def is_at_full_level():
        return re.search(r"\[-?0\.\d+dB\] \[on\]", pi.sh(LEVEL))

    check("it plays through the USB speaker", pi.succeeds(PLAYING))
    check("whose level is 0 dB", is_at_full_level(), pi.sh(LEVEL))
    pi.sh("amixer -c 0 sset 'Audio Output Volume Control' 10%")
    check("it can be turned down", not is_at_full_level(), pi.sh(LEVEL))
    pi.restart_box()
    check("and is set again at each start", is_at_full_level(), pi.sh(LEVEL))
    pi.monitor("device_del speaker")
    soon(lambda: not pi.succeeds("test -e /proc/asound/card0"), 60, every=2)
    pi.monitor(f"device_add {SPEAKER}")
    check("a speaker plugged in later plays", soon(lambda: pi.succeeds(PLAYING), 120, every=2))
    check("at 0 dB too", soon(is_at_full_level, 30, every=2), pi.sh(LEVEL))
