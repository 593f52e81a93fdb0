"""A card made by copying, and what the Pi does with it. `make pi-trial` boots one."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from systemd.card import make_card as card
from tests.systemd.imager import flash

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the Pi's script is for Linux")


@pytest.fixture
def project(tmp_path, monkeypatch):
    """The real scripts, a program of one file, and an installer that notes what it is given."""
    project = tmp_path / "project"
    shutil.copytree(card.PROJECT / "systemd", project / "systemd")
    for name in (
        "pyproject.toml",
        "README.md",
        "LICENSE",
        "device/a.py",
        "engine/a.py",
        "sounds/a",
    ):
        (project / name).parent.mkdir(exist_ok=True)
        (project / name).write_text("one\n")
    installer = (
        f'#!/bin/bash\necho "$(cat "${{0%/*}}/../device/a.py")" "$@" >>{tmp_path}/installs\n'
    )
    (project / "systemd/install.sh").write_text(installer)
    for script in ("first-boot.sh", "vendor-data"):
        file = project / "systemd/card" / script
        moved = r"/(boot/firmware|var/lib|var/tmp|run|opt|etc|sys)\b"
        file.write_text(re.sub(rf"(?<![\w$}}]){moved}", rf"{tmp_path}/pi/\1", file.read_text()))
    monkeypatch.setattr(card, "PROJECT", project)
    monkeypatch.setattr(card, "HERE", project / "systemd/card")
    return project


@pytest.fixture
def boot(tmp_path, project):
    boot = tmp_path / "pi/boot/firmware"
    for folder in (boot, tmp_path / "pi/var/tmp", tmp_path / "pi/opt/emberbox/venv"):
        folder.mkdir(parents=True)
    flash(boot)
    return boot


def make_card(boot, *words):
    return card.main([f"--boot={boot}", *words])


def files(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


def switch_on(boot, script="vendor-data"):
    """Runs the hook, and the unit that it starts. Gives the version and flags of each install."""
    top = boot.parents[2]
    shutil.rmtree(top / "pi/run", ignore_errors=True)
    (top / "pi/run/systemd/system").mkdir(parents=True)
    (top / "bin").mkdir(exist_ok=True)
    install = f"bash {top}/pi/run/emberbox-install/first-boot.sh install"
    stubs = dict.fromkeys(("cloud-init", "nm-online", "nmcli", "sync"), "true")
    for name, does in (stubs | {"systemctl": f'[ "$1" = start ] && {install}'}).items():
        (top / "bin" / name).write_text(f"#!/bin/sh\n{does}\n")
        (top / "bin" / name).chmod(0o755)
    env = {"PATH": f"{top}/bin:{os.environ['PATH']}"}
    if script == "vendor-data":  # cloud-init takes Windows line ends out of a boothook.
        subprocess.run(["sh", "-c", (boot / script).read_text()], env=env, capture_output=True)
    else:
        subprocess.run(["bash", boot / script], env=env, capture_output=True)
    installs = top / "installs"
    return installs.read_text().splitlines() if installs.exists() else []


def copy_by_hand(project, boot, folder, line_end=b"\n"):
    shutil.copytree(project, boot / folder, dirs_exist_ok=True)
    for script in (boot / folder / "systemd").rglob("*"):
        if script.is_file():
            script.write_bytes(script.read_bytes().replace(b"\n", line_end))
            script.chmod(0o644)
    shutil.copy(boot / folder / "systemd/card/vendor-data", boot)


@on_linux
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
@pytest.mark.parametrize("folder", ["emberbox-main", "emberbox-main (2)/emberbox-main", "emberbox"])
def test_a_copied_folder_is_installed_once_and_a_second_upgrades(project, boot, folder, line_end):
    copy_by_hand(project, boot, folder, line_end)
    assert switch_on(boot) == switch_on(boot) == ["one"]
    assert "is installed" in (boot / "emberbox/install.txt").read_text()
    (boot / "emberbox/games/mine.py").write_text("mine")
    (project / "device/a.py").write_text("two\n")
    copy_by_hand(project, boot, folder, line_end)
    assert switch_on(boot) == switch_on(boot) == ["one", "two"]
    assert (boot / "emberbox/games/mine.py").read_text() == "mine"
    assert [path.name for path in boot.iterdir() if path.is_dir()] == ["emberbox"]
    (boot / "emberbox/sound.txt").write_text("USB\r\n", "utf-16")
    assert switch_on(boot)[2:] == ["two --sound usb --keep-program"]


@on_linux
@pytest.mark.parametrize("script", ["vendor-data", "emberbox/program/first-boot.sh"])
def test_make_card_does_the_same_copying_and_leaves_the_owners_files_alone(boot, script):
    before = files(boot)
    assert make_card(boot, "--sound=USB") == 0
    once = files(boot)
    assert make_card(boot) == 0
    assert files(boot) == once and before.items() <= once.items()
    assert switch_on(boot, script) == ["one --sound usb"]


@on_linux
def test_two_copies_or_half_of_one_install_nothing_and_say_why(project, boot):
    for folder in ("a", "b"):
        copy_by_hand(project, boot, folder)
    assert switch_on(boot) == [] and "2 copies" in (boot / "emberbox/install.txt").read_text()
    for folder in ("a", "b/engine"):
        shutil.rmtree(boot / folder)
    assert switch_on(boot) == [] and "not whole" in (boot / "emberbox/install.txt").read_text()


@on_linux
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_wifi_is_taken_in_at_a_later_boot_and_its_password_leaves_the_card(boot, encoding):
    make_card(boot)
    switch_on(boot)
    (boot / "emberbox/WiFi.txt.txt").write_text("name: Home\npassword: hunter222\n", encoding)
    assert switch_on(boot) == ["one"]
    [keyfile] = (boot.parents[1] / "etc/NetworkManager/system-connections").iterdir()
    assert "psk=hunter222" in keyfile.read_text() and keyfile.stat().st_mode & 0o777 == 0o600
    assert not any(b"hunter222" in data.replace(b"\0", b"") for data in files(boot).values())
    switch_on(boot)
    assert not (boot.parents[1] / "run/emberbox-install").exists()


@pytest.mark.parametrize(
    ("texts", "saying"),
    [
        ({"config.txt": None}, "not a Pi's boot partition"),
        ({"user-data": None}, "does not use cloud-init"),
        ({"kernel7.img": ""}, "32-bit"),
        ({"vmlinuz": ""}, "not Raspberry Pi OS"),
        ({"firstrun.sh": "", "cmdline.txt": "systemd.run=/boot/firstrun.sh"}, "old Imager"),
        ({"vendor-data": "#cloud-config\nhostname: mine\n"}, "of its own"),
    ],
)
def test_the_wrong_folder_is_refused_untouched(boot, capsys, texts, saying):
    for name, text in texts.items():
        (boot / name).unlink() if text is None else (boot / name).write_text(text)
    before = files(boot)
    assert make_card(boot) == 2
    assert saying in capsys.readouterr().err
    assert files(boot) == before


def test_mistakes_in_the_command_and_a_full_card_change_nothing(boot, capsys, monkeypatch):
    before = files(boot)
    assert [make_card(""), make_card(boot / "absent"), make_card(boot, "--sound=loud")] == [2] * 3
    usage = shutil.disk_usage(boot)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=1000))
    assert make_card(boot) == 2
    sayings = ("BOOT=", "not a folder", "SOUND=loud", "too full")
    for line, saying in zip(capsys.readouterr().err.splitlines(), sayings, strict=True):
        assert saying in line
    assert files(boot) == before


def test_it_says_when_the_pi_will_need_a_cable(boot, capsys):
    make_card(boot)
    assert "network cable" in capsys.readouterr().out
    (boot / "network-config").write_text("network:\n  wifis:\n    wlan0: {}\n")
    make_card(boot)
    assert "network cable" not in capsys.readouterr().out
