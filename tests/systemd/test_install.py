"""The installer on a scratch root. Files are real; what it would run in there is only logged.

`make pi-trial` does the same with the real apt, pip and systemd.
"""

import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")

HERE = Path(__file__).parent
SYSTEMD = HERE.parents[1] / "systemd"
BOOT = "boot/firmware/config.txt"
SOUND = "etc/emberbox/sound.env"
SETTINGS = "etc/emberbox/settings.toml"
STOCK = "dtparam=spi=on\ndtoverlay=vc4-kms-v3d\ndtoverlay=w1-gpio,gpiopin=4\n[cm4]\notg_mode=1\n\n"


class Pi:
    def __init__(self, folder):
        self.folder = folder
        self.root = folder / "a root"
        self.write(BOOT, STOCK)
        self.write("etc/os-release", "VERSION_CODENAME=bookworm\n")
        self.write("usr/bin/env", "\x7fELF\x02")
        self.write("../commands", "")
        shutil.copytree(SYSTEMD, folder / "project/systemd")
        for name in ("pyproject.toml", "README.md", "LICENSE", "device", "engine", "sounds"):
            (folder / "project" / name).touch()
        self.write("../bin/id", '#!/bin/sh\necho "${USER_ID:-0}"\n').chmod(0o755)
        self.write("../bin/sync", "#!/bin/sh\n").chmod(0o755)
        (folder / "bin/chroot").symlink_to(HERE / "fake_chroot.sh")

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def run(self, *options, **environment):
        return subprocess.run(
            [self.folder / "project/systemd/install.sh", "--root", self.root, *options],
            env={"PATH": f"{self.folder}/bin:{os.environ['PATH']}", **environment},
            capture_output=True,
            text=True,
        )

    def install(self, *options):
        result = self.run(*options)
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout

    def start_systemd(self):
        (self.root / "run/systemd/system").mkdir(parents=True)

    def reboot(self):
        (self.root / "run/emberbox-needs-reboot").unlink()
        self.write("../running", "")

    @property
    def release(self):
        return (self.root / "opt/emberbox/venv").resolve()

    def files(self):
        """Every file's content. The venv's own name, which is new each time, is left out."""
        return {
            str(path.relative_to(self.root)).replace(self.release.name, "venv"): path.read_bytes()
            for path in self.root.rglob("*")
            if path.is_file()
        }

    def refuses(self, *options, saying, **environment):
        before = self.files()
        result = self.run(*options, **environment)
        assert result.returncode == 2
        assert saying in result.stderr
        assert result.stderr.count("\n") == 1
        assert self.files() == before
        assert self.read("../commands") == ""


@pytest.fixture
def pi(tmp_path):
    return Pi(tmp_path)


def test_a_first_install_sets_everything_up(pi):
    pi.install()
    assert pi.read(SETTINGS) == (SYSTEMD / "settings.example.toml").read_text()
    unit = pi.read("etc/systemd/system/emberbox.service")
    assert unit == (SYSTEMD / "emberbox.service").read_text()
    assert pi.read("etc/modules-load.d/emberbox.conf") == "i2c-dev\n"
    assert "[connection]\nwifi.powersave=2\n" in pi.read("etc/NetworkManager/conf.d/emberbox.conf")
    assert os.access(pi.root / "usr/local/bin/emberbox", os.X_OK)
    assert pi.read(BOOT + ".emberbox-1.bak") == STOCK
    boot = pi.read(BOOT).splitlines()
    assert boot[boot.index("[all]") + 1 : -1] == [
        "dtoverlay=",
        "dtparam=i2c_arm=on",
        "dtparam=i2c_arm_baudrate=400000",
        "dtparam=spi=off",
        "dtoverlay=max98357a,no-sdmode",
        "dtoverlay=pwm,pin=12,func=4",
        "dtoverlay=",
    ]
    assert "dtoverlay=w1-gpio,gpiopin=4" not in boot
    assert "dtoverlay=vc4-kms-v3d" in boot
    for command in (
        "python3-lgpio",
        "m emberbox gpio",
        "--system-site-packages",
        "enable emberbox",
    ):
        assert command in pi.read("../commands")


def test_twice_is_the_same_as_once_and_keeps_what_is_yours(pi):
    pi.install("--sound", "hdmi")
    pi.write(SETTINGS, "# mine\n")
    pi.write("var/lib/emberbox/saves", "a game")
    pi.write(BOOT, pi.read(BOOT) + "dtparam=i2c_arm_baudrate=100000\n")
    before, release = pi.files(), pi.release
    pi.install()
    assert pi.files() == before
    assert not release.exists()


@pytest.mark.parametrize(
    ("sound", "board", "device"),
    [
        ("usb", "5 Model B", "plughw:CARD=/dev/snd/usb-speaker"),
        ("headphones", "4 Model B", "plughw:CARD=Headphones"),
        ("hdmi", "4 Model B", "sysdefault:CARD=vc4hdmi0"),
        ("hdmi", "Zero 2 W", "sysdefault:CARD=vc4hdmi"),
    ],
)
def test_the_sound_can_be_changed(pi, sound, board, device):
    pi.write("proc/device-tree/model", f"Raspberry Pi {board}\0")
    pi.install()
    pi.install(f"--sound={sound}")
    assert f"AUDIODEV={device}" in pi.read(SOUND).splitlines()
    assert "max98357a" not in pi.read(BOOT)
    assert ("dtparam=audio=on" in pi.read(BOOT)) == (sound == "headphones")
    assert ("dtoverlay=pwm" in pi.read(BOOT)) == (sound != "headphones")
    assert pi.read(BOOT + ".emberbox-1.bak") == STOCK


def test_the_sound_can_be_changed_with_no_network(pi):
    pi.refuses("--keep-program", saying="no program to keep")
    pi.install()
    release = pi.release
    assert pi.run("--keep-program", "--sound=usb", FAIL_ON="install ").returncode == 0
    assert "EMBERBOX_SOUND=usb" in pi.read(SOUND)
    assert pi.release == release
    assert os.access(release / "systemd/card.sh", os.X_OK)


def test_a_bare_overlay_line_never_comes_first_where_it_would_turn_a_hat_off(pi):
    pi.write(BOOT, "#dtparam=spi=on\narm_64bit=1\n")
    pi.install()
    assert "[all]\ndtparam=i2c_arm=on" in pi.read(BOOT)


@pytest.mark.parametrize(
    ("usb_id", "stream", "sound"),
    [("1908:2070", "p", "usb"), ("1908:2070", "c", "max98357a"), ("054c:0ce6", "p", "max98357a")],
    ids=["speaker", "microphone", "gamepad"],
)
def test_a_usb_speaker_is_the_default_if_there_is_one(pi, usb_id, stream, sound):
    pi.write("proc/asound/card0/pcm0p/info", "not on USB")
    pi.write("proc/asound/card1/usbid", usb_id)
    pi.write(f"proc/asound/card1/pcm0{stream}/info", "")
    assert f"Send sound to {sound} " in pi.install("--dry-run")


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_uninstall_restores_the_boot_settings_and_keeps_what_is_yours(pi, ending):
    original = (STOCK + "dtoverlay=max98357a\n dtoverlay=spi1-1cs\n").replace("\n", ending)
    pi.write(BOOT, original)
    pi.write("var/lib/emberbox/saves", "a game")
    before = pi.files()
    pi.install()
    assert pi.read(BOOT).count("#emberbox-off#") == 3
    for _ in range(2):
        pi.install("--uninstall")
        after = pi.files()
        assert before.items() <= after.items()
        backups = {BOOT + ".emberbox-1.bak", BOOT + ".emberbox-2.bak"}
        assert after.keys() - before.keys() == {SETTINGS, SOUND, *backups}


def test_lines_added_after_ours_still_apply_to_every_board_after_uninstall(pi):
    pi.write(BOOT, "[cm4]\notg_mode=1")
    pi.install()
    pi.write(BOOT, pi.read(BOOT) + "arm_boost=1\n")
    pi.install("--uninstall")
    assert pi.read(BOOT) == "[cm4]\notg_mode=1\n[all]\narm_boost=1\n"


@pytest.mark.parametrize(
    "command", ["apt-get install", "-m venv", "pip install", "lgpio,", "emberbox games"]
)
def test_a_failed_upgrade_leaves_the_working_install(pi, command):
    pi.install()
    before, release = pi.files(), pi.release
    result = pi.run("--sound", "usb", FAIL_ON=command)
    assert result.returncode != 0
    assert "install: stopped at" in result.stderr
    assert (pi.files(), pi.release) == (before, release)


def test_an_upgrade_that_will_not_start_is_taken_back(pi):
    pi.start_systemd()
    pi.install()
    pi.reboot()
    before, release = pi.files(), pi.release
    pi.write("../project/systemd/emberbox.service", "a unit that does not work")
    result = pi.run(PROGRAM_DIES="yes")
    assert result.returncode != 0
    assert "the old one is back" in result.stderr
    assert (pi.files(), pi.release) == (before, release)
    assert pi.read("../commands").endswith("systemctl restart emberbox.service\n")


def test_the_box_is_not_started_until_the_reboot_that_it_needs(pi):
    pi.start_systemd()
    for _ in range(2):
        assert "sudo reboot" in pi.install()
    assert "restart" not in pi.read("../commands")
    pi.reboot()
    assert "reboot" not in pi.install()
    assert "restart" in pi.read("../commands")


@pytest.mark.parametrize(
    ("options", "shown"), [([], "\n+dtparam=audio=on"), (["--uninstall"], "\n-dtparam=spi=off")]
)
def test_a_dry_run_shows_the_boot_changes_and_makes_none(pi, options, shown):
    pi.install()
    pi.write("../commands", "")
    before = pi.files()
    result = pi.run("--dry-run", *(options or ["--sound", "headphones"]), USER_ID="1000")
    assert result.returncode == 0
    assert shown in result.stdout
    assert (pi.files(), pi.read("../commands")) == (before, "")


@pytest.mark.parametrize(
    ("options", "saying"),
    [
        (["--sond", "usb"], "no option '--sond'"),
        (["--sound"], "max98357a, usb, headphones or hdmi"),
        (["--sound", "loud"], "'loud'"),
        (["--sound", "usb", "--uninstall"], "Leave one out"),
        (["--root"], "needs a folder"),
        (["--root="], "needs a folder"),
    ],
)
def test_bad_options_are_refused(pi, options, saying):
    pi.refuses(*options, saying=saying)


@pytest.mark.parametrize(
    ("name", "text", "saying"),
    [
        ("etc/os-release", "VERSION_CODENAME=bullseye\n", "'bullseye'"),
        ("usr/bin/env", "\x7fELF\x01", "32-bit"),
        (SOUND, "EMBERBOX_SOUND=loud\n", "sound.env gives 'loud'"),
        (BOOT, "# Emberbox: begin. The installer rewrites these lines.\nmine=1\n", "Put it back"),
    ],
)
def test_the_wrong_system_is_refused(pi, name, text, saying):
    pi.write(name, text)
    pi.refuses(saying=saying)


def test_a_computer_that_is_no_pi_is_refused(pi):
    (pi.root / BOOT).unlink()
    pi.refuses(saying="make run")


def test_headphones_need_a_jack(pi):
    pi.write("proc/device-tree/model", "Raspberry Pi 5 Model B\0")
    pi.refuses("--sound", "headphones", saying="no headphone jack")


def test_it_needs_root(pi):
    pi.refuses(saying="sudo", USER_ID="1000")


def test_two_installs_do_not_run_at_once(pi):
    lock = os.open(pi.root / "etc", os.O_RDONLY)
    fcntl.flock(lock, fcntl.LOCK_EX)
    pi.refuses(saying="another install")
    os.close(lock)
