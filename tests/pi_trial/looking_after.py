"""Looks after the installed box with nothing but a laptop and the card."""

import shutil
import wave
from random import Random

from tests.pi_trial.bench import PROJECT, check, fresh, run, soon
from tests.pi_trial.first_boot import copy_from_a_zip, installed_box
from tests.pi_trial.flashing import flash_disks, on_a_laptop
from tests.pi_trial.hands import Hands
from tests.pi_trial.machine import Machine

RELEASE = "306ba5e"
STORED = "emberbox history --json; cat /etc/emberbox/settings.toml"
CARD = "/boot/firmware/emberbox"
BAD_GAME = "import os, pwd\nraise OSError('run by ' + pwd.getpwuid(os.getuid()).pw_name)\n"
THE_BOX = "systemctl show --value -p MainPID emberbox"


def drop_files(card):
    run(PROJECT / ".venv/bin/emberbox", "new", card / "games/mine.py")
    (card / "games/._mine.py").write_bytes(b"\0\5\x16\7")
    (card / "games/bad.py").write_text(BAD_GAME)
    (card / "Settings.toml.txt").write_text("[sound]\r\nvolume = 4\r\n", "utf-8-sig")
    with wave.open(str(card / "recordings/Gunshot.WAV"), "wb") as sound:
        sound.setparams((1, 2, 48000, 0, "NONE", ""))
        sound.writeframes((b"\x00\x40" * 40 + b"\x00\xc0" * 40) * 100)


def card():
    folder = installed_box("card")
    with on_a_laptop(folder) as boot:
        drop_files(boot / "emberbox")
    with Machine(folder, lean=True) as pi:
        check("the box starts", pi.hears(900, event="ask"))
        told, report = (pi.sh(f"cat {CARD}/{name}.txt") for name in ("taken-in", "doctor"))
        check(
            "a game, a recording and the settings are taken in", told.count("taken in") == 3, told
        )
        check("a bad game is refused, and ran as the box's user", "run by emberbox" in told, told)
        check("the doctor finds all well", "mine" in report and "Nothing to mend" in report, report)
        in_force = "grep -q 'volume = 4' /etc/emberbox/settings.toml"
        check("the settings are in force", pi.succeeds(in_force))
        pi.sh(f"echo 'volume = loud' >>{CARD}/Settings.toml.txt")
        pi.restart_box()
        told = pi.sh(f"cat {CARD}/taken-in.txt")
        unchanged = pi.succeeds(f"{in_force} && ! grep loud$ /etc/emberbox/settings.toml")
        check("bad settings change nothing", "REFUSED   settings" in told and unchanged, told)
        pi.sh("sync")

    with Machine(folder, lean=True) as pi:
        pi.hears(900, event="ask")
        skipped = "test ! -e /run/emberbox-card/fully-checked"
        check("an ordinary boot checks nothing first", pi.succeeds(skipped))
        box = pi.sh(THE_BOX)
        soon(lambda: pi.succeeds(f"grep 'in use by the box' {CARD}/doctor.txt"), 600, every=5)
        report = pi.sh(f"cat {CARD}/doctor.txt")
        beside = "playing through it" in report and pi.sh(THE_BOX) == box
        check("the report is renewed beside the running box", beside, report)
        pi.sh(f"printf 'USB\\r\\n' | iconv -t utf-16 >{CARD}/sound.txt; echo >{CARD}/install.txt")
        pi.sh(f"bash {CARD}/program/first-boot.sh")  # as cloud-init does at each boot
        done = soon(lambda: pi.succeeds(f"grep 'sound to usb' {CARD}/install.txt"), 600, every=5)
        check("the sound can be chosen with no network", done, pi.sh(f"cat {CARD}/install.txt"))


def released_box():
    """A box as version 1.1.0 left it: booted once, with settings, and a game under way."""
    folder = fresh("upgrade")
    old = folder / "old"
    run("git", "archive", "--prefix=old/", "-o", folder / "old.tar", RELEASE, cwd=PROJECT)
    run("tar", "-xf", "old.tar", cwd=folder)

    def install_in(root):
        boot, installed = root / "boot/firmware", root / "var/lib/emberbox-card"
        run(old / "systemd/install.sh", "--root", root, "--sound", "usb")
        script = "/boot/firmware/emberbox/program/first-boot.sh"
        with (boot / "user-data").open("a") as user_data:
            user_data.write(f"bootcmd:\n- test ! -f {script} || bash {script}\n")
        (boot / "emberbox/program").mkdir()
        shutil.copy(old / "systemd/card/first-boot.sh", boot / "emberbox/program")
        installed.mkdir()
        for file in (boot / "emberbox/program/sha256.txt", installed / "program"):
            file.write_text(f"{RELEASE}\n")
        (installed / "sound").write_text("auto\n")
        (root / "etc/emberbox/settings.toml").write_text("[sound]\nvolume = 4\n")
        saves = PROJECT / f"tests/saves/releases/{RELEASE}.sqlite"
        shutil.copy(saves, root / "var/lib/emberbox/saves.sqlite")
        run("chroot", root, "chown", "emberbox:", "/var/lib/emberbox/saves.sqlite")

    flash_disks(folder, install_in)
    with Machine(folder) as pi:
        pi.hears(900, event="ask")
        pi.sh("cloud-init status --wait; sync")
        return folder, pi.sh(STORED)


def upgrade():
    folder, stored = released_box()
    with on_a_laptop(folder) as boot:
        copy_from_a_zip(boot)
        shutil.copy(boot / "emberbox-main/systemd/card/first-boot.sh", boot / "emberbox/program")
        (boot / "emberbox/install.txt").write_text("")
    with Machine(folder, network=True) as pi:
        check("the old program runs meanwhile", pi.hears(900, event="ask"))
        since = len(pi.entries)
        pi.sh("systemctl stop emberbox-report.timer")
        over = f"grep -E 'is installed|could not' {CARD}/install.txt"
        soon(lambda: pi.succeeds(over), 3600, every=10)
        is_newer = pi.succeeds("emberbox --version")
        check("a second copy upgrades the box", is_newer, pi.sh(f"cat {CARD}/install.txt"))
        check("which is ready again", pi.hears(300, since, event="sound", name="ready"))
        # That game had phones, and none comes back, so the box first offers its address.
        pi.hears(300, since, key="phones.offer")
        hands = Hands(pi, Random(1))
        soon(
            lambda: hands.make("1l") or pi.hears(10, since, event="answered", key="phones.offer"),
            60,
        )
        check("and offers the game that was under way", pi.hears(300, since, key="resume"))
        check("its history and settings are whole", pi.sh(STORED) == stored, stored)
