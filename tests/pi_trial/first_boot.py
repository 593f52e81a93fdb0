"""From a flashed card to the ready sound, by way of a copied ZIP and the real cloud-init."""

import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from tests.pi_trial.bench import PROJECT, WORK, check, figure, fresh, run, soon
from tests.pi_trial.flashing import copy_disks, flash_disks, on_a_laptop, read_card
from tests.pi_trial.machine import Machine

INSTALLED = WORK / "runs/installed"
GLOW = 12
PASSWORD = "made up\\pass"


def make_card(boot, *words):
    run("make", "card", f"BOOT={boot}", *words, cwd=PROJECT)


def copy_from_a_zip(boot):
    """As a file manager would, from a download whose text files all have Windows line ends."""
    with TemporaryDirectory() as scratch:
        download = Path(scratch, "emberbox-main.zip")
        with ZipFile(download, "w") as archive:
            for name in run(
                "git", "ls-files", "-co", "--exclude-standard", cwd=PROJECT
            ).splitlines():
                data = (PROJECT / name).read_bytes() if (PROJECT / name).is_file() else b""
                text = data if b"\0" in data else data.replace(b"\n", b"\r\n")
                archive.writestr(f"emberbox-main/{name}", text)
        shutil.unpack_archive(download, boot)
    shutil.copy(boot / "emberbox-main/systemd/card/vendor-data", boot)


def installed_box(name):
    """The disks of a box that has been installed, for one stage to use up."""
    if not (INSTALLED / "whole").exists():
        install()
    folder = fresh(name)
    copy_disks(INSTALLED, folder)
    return folder


def install():
    folder = fresh(INSTALLED.name)
    flash_disks(folder)
    with on_a_laptop(folder) as boot:
        copy_from_a_zip(boot)
        with (boot / "user-data").open("a") as user_data:
            user_data.write("bootcmd:\n- touch /run/owners-bootcmd\n")
        (boot / "emberbox").mkdir()
        (boot / "emberbox/wifi.txt").write_text(
            f"Name: Zoë's\r\nPassword: {PASSWORD}\r\n", "utf-16"
        )

    with Machine(folder) as pi:
        pi.call("run", "true")
        pi.call("watch", [GLOW])
        check("the first boot blinks the glow", soon(lambda: pi.call("lights")[0], 600, every=2))
        pi.call("watch", [])
        told = "grep -q 'could not be installed' /boot/firmware/emberbox/install.txt"
        soon(lambda: pi.succeeds(told), 900, every=5)
        check("the owner's own bootcmd runs too", pi.succeeds("test -e /run/owners-bootcmd"))
        check_wifi(pi)
        pi.sh("sync")
    on_the_card = (folder / "boot.img").read_bytes()
    left = [way for way in ("utf-8", "utf-16-le") if PASSWORD.encode(way) in on_the_card]
    check("the Wi-Fi's password is in no block of the boot partition", not left, left)
    why = read_card(folder, "emberbox/install.txt")
    check("with no network, it says why on the card", "not on a network" in why, why)

    began = time.monotonic()
    with Machine(folder, network=True, agent=False) as pi:
        soon(lambda: pi.ends(0) or "could not be installed" in pi.console, 3600, every=2)
    why = read_card(folder, "emberbox/install.txt")
    if not check("the next boot installs it, and restarts", "is installed" in why, why):
        raise SystemExit(1)
    figure(f"installing took {time.monotonic() - began:.0f} s")

    first_start(folder)


def check_wifi(pi):
    name = "$(nmcli -g NAME connection | grep ^emberbox-)"
    fields = "802-11-wireless.ssid,802-11-wireless-security.psk"
    known = pi.sh(f"LC_ALL=C.UTF-8 nmcli -e no -s -g {fields} connection show {name}").splitlines()
    check("wifi.txt reaches NetworkManager", known == ["Zoë's", PASSWORD], known)
    logs = "{ journalctl; cat /var/log/cloud-init*; }"
    check("its password is in no log", not pi.succeeds(f"{logs} | grep -F '{PASSWORD}'"))


def install_quickly():
    """For mending the program: the installer runs on this computer, and cloud-init has no part."""

    def install_in(root):
        card, installed = root / "boot/firmware/emberbox", root / "var/lib/emberbox-card"
        make_card(card.parent)
        run(PROJECT / "systemd/install.sh", "--root", root, "--sound", "usb")
        installed.mkdir()
        (card.parent / "emberbox-new").rename(card / "program/source")
        (installed / "sound").write_text("auto\n")

    flash_disks(fresh(INSTALLED.name), install_in)
    first_start(INSTALLED)


def first_start(folder):
    with Machine(folder) as pi:
        ready = pi.hears(900, event="sound", name="ready")
        check("it ends with the ready sound", ready, pi.sh("journalctl -n 40 -u 'emberbox*'"))
        report = pi.sh("cat /boot/firmware/emberbox/doctor.txt")
        check("the doctor's report is on the card", "Nothing to mend" in report, report)
        pi.sh("cloud-init status --wait")
        chosen = pi.sh("cat /etc/hostname /etc/owner-was-here; id -un owner; date +%Z").split()
        kept = chosen[:3] == ["ember", "chosen", "owner"] and chosen[3].startswith("WE")
        check("what the owner chose in Imager holds", kept, chosen)
        check("it needed no git", not pi.succeeds("command -v git"))
        pi.switch_off()
    (folder / "whole").touch()
