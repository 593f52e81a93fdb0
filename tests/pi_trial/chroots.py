"""The installer with the real apt and pip, but no boot: on bookworm, and on arm64 trixie."""

import hashlib
import os
import subprocess
import sys
import wave

from tests.pi_trial.bench import HERE, PROJECT, WORK, check, fresh, need, run
from tests.pi_trial.games import GAMES

CONFIG = "dtparam=audio=on\ndtoverlay=w1-gpio\n[cm4]\notg_mode=1\n"
WITH_ARM = (sys.executable, HERE / "with_arm.py")
INSTALLER = PROJECT / "systemd/install.sh"
AARCH64 = 183  # at byte 18 of an ELF file


def new_root(name):
    need(name)
    root = fresh(name) / "root"
    run("cp", "-a", WORK / name, root)
    (root / "boot/firmware").mkdir(parents=True)
    (root / "boot/firmware/config.txt").write_text(CONFIG)
    return root


def fingerprint(root):
    """All that the installer writes, apart from the venv, whose name is new each time."""
    folders = ("boot/firmware", "etc", "usr/local/bin", "var/lib/emberbox")
    files = (f for name in folders for f in (root / name).rglob("*") if not f.is_symlink())
    digests = {f: hashlib.sha256(f.read_bytes()).digest() for f in files if f.is_file()}
    return digests, len([*(root / "opt/emberbox").iterdir()])


def installer():
    root = new_root("bookworm")
    install = (INSTALLER, "--root", root)
    run(*install, "--sound", "usb")
    settings, save = root / "etc/emberbox/settings.toml", root / "var/lib/emberbox/kept"
    settings.write_text("# mine\n")
    save.write_text("a saved game")
    before = fingerprint(root)
    run(*install)
    check("installing twice is the same as once", fingerprint(root) == before)
    offline = subprocess.run(install, env=os.environ | {"PIP_NO_INDEX": "1"}, capture_output=True)
    check("an upgrade with no package index fails", offline.returncode)
    check("and changes nothing", fingerprint(root) == before)
    check("the command still works", "ballot" in run("chroot", root, "emberbox", "games"))
    run(*install, "--uninstall")
    config = (root / "boot/firmware/config.txt").read_text()
    check("after uninstalling, the boot settings are as they were", config == CONFIG)
    check("the program is gone", not (root / "opt/emberbox").exists())
    check("saves and settings stay", save.exists() and settings.read_text() == "# mine\n")


def arm():
    root = new_root("arm")
    run(*WITH_ARM, INSTALLER, "--root", root, "--sound", "usb")
    built = [*(root / "opt/emberbox/venv/lib").rglob("*.so")]
    are_arm = built and all(file.read_bytes()[18] == AARCH64 for file in built)
    check(f"it installs on arm64, with {len(built)} aarch64 libraries from wheels", are_arm)
    on_arm = (*WITH_ARM, "chroot", root, "/opt/emberbox/venv/bin/emberbox")
    for game, players in (GAMES | {"werewolf": 7}).items():
        demo = ("demo", game, "--players", players, "--seed", 1, "--json", "--wav")
        here = (PROJECT / ".venv/bin/emberbox", *demo, root / "tmp/x86.wav", "--data", root / "tmp")
        record = run(*on_arm, *demo, "/tmp/arm.wav")
        check(f"{game} has the same record as on x86", "outcome" in record and record == run(*here))
        lengths = [_minutes(root / f"tmp/{name}.wav") for name in ("arm", "x86")]
        alike = abs(lengths[0] / lengths[1] - 1) < 0.01
        check("and its mix is {:.1f} minutes long, against {:.1f}".format(*lengths), alike)


def _minutes(file):
    with wave.open(str(file)) as sound:
        return sound.getnframes() / sound.getframerate() / 60
