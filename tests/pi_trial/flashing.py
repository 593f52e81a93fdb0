"""Makes the guest's disks, as Raspberry Pi Imager would leave a card of Raspberry Pi OS Lite."""

import re
import shutil
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.pi_trial.bench import PROJECT, WORK, need, run
from tests.systemd.imager import flash

UNITS = "etc/systemd/system"
EARLY = "[Unit]\nDefaultDependencies=no\nRequiresMountsFor=/trial\n"
AS_ON_A_PI = {
    # The only datasource is the card, so cloud-init never looks for one on the network.
    "etc/cloud/cloud.cfg.d/99-card.cfg": (
        "datasource_list: [NoCloud, None]\n"
        "datasource: {NoCloud: {seedfrom: 'file:///boot/firmware'}}\n"
        "ssh_genkeytypes: []\n"
    ),
    f"{UNITS}/cloud-init-main.service.d/card.conf": "[Unit]\nRequiresMountsFor=/boot/firmware\n",
    "etc/fstab": (
        "/dev/vda / ext4 noatime 0 0\n"
        "/dev/vdb /boot/firmware vfat defaults 0 2\n"
        "/dev/vdc /trial ext4 ro 0 0\n"
    ),
    "etc/modprobe.d/radios.conf": "options rfkill default_state=0\n",
    "etc/systemd/journald.conf.d/volatile.conf": "[Journal]\nStorage=volatile\n",
    "usr/lib/sysusers.d/pi.conf": "g gpio\ng i2c\ng spi\n",
}
FOR_THE_TRIAL = {
    "etc/udev/rules.d/90-trial.rules": (
        'SUBSYSTEM=="i2c-dev", ATTR{name}=="SMBus stub driver", SYMLINK+="i2c-1"\n'
        'SUBSYSTEM=="virtio-ports", ATTR{name}=="transcript", MODE="0666"\n'
    ),
    # There is no device tree to tell the doctor that this is a Pi.
    "etc/systemd/system.conf.d/pi.conf": (
        "[Manager]\nDefaultEnvironment=GPIOZERO_PIN_FACTORY=lgpio\n"
    ),
    f"{UNITS}/pretend-pi.service": (
        f"{EARLY}Before=local-fs.target\n"
        "[Service]\nType=oneshot\nRemainAfterExit=yes\nExecStart=/trial/pretend-pi.sh\n"
    ),
    f"{UNITS}/agent.service": (
        f"{EARLY}After=pretend-pi.service\n[Service]\nExecStart=python3 /trial/agent.py\n"
    ),
}


def service_with_a_transcript():
    """The real unit, with a port for its transcript and a file for more flags."""
    start = re.search(r"(?m)^ExecStart=.*", (PROJECT / "systemd/emberbox.service").read_text())[0]
    return (
        f"[Service]\nExecStart=\n{start} --transcript /dev/virtio-ports/transcript $FLAGS\n"
        "EnvironmentFile=-/etc/trial-flags\nDeviceAllow=char-virtio-portsdev rw\n"
        "BindReadOnlyPaths=/run/cpuinfo:/proc/cpuinfo\n"
    )


def flash_disks(folder, before_packing=None):
    """Leaves root.qcow2 and boot.img in the folder."""
    need("lite")
    root = folder / "root"
    run("cp", "-a", WORK / "lite", root)
    drop_in = {f"{UNITS}/emberbox.service.d/pretend.conf": service_with_a_transcript()}
    for name, text in (AS_ON_A_PI | FOR_THE_TRIAL | drop_in).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    for name in ("trial", "boot/firmware"):
        (root / name).mkdir()
    run("systemd-sysusers", "--root", root)
    run("mkfs.vfat", "-C", "-F32", "-n", "bootfs", folder / "boot.img", 256 * 1024)
    flash(root / "boot/firmware")
    if before_packing:
        before_packing(root)
    with on_a_laptop(folder) as boot:
        for path in (root / "boot/firmware").iterdir():
            shutil.move(path, boot)
    run("mke2fs", "-qt", "ext4", "-E", "lazy_itable_init=0", "-d", root, folder / "root.raw", "3G")
    run("rm", "-rf", "--one-file-system", root)
    overlay(folder / "root.raw", folder / "root.qcow2")


def overlay(base, new):
    kind = base.suffix.removeprefix(".")
    run("qemu-img", "create", "-qf", "qcow2", "-F", kind, "-b", base, new)


def copy_disks(source, folder):
    overlay(source / "root.qcow2", folder / "root.qcow2")
    run("cp", "--sparse=always", source / "boot.img", folder)


@contextmanager
def on_a_laptop(folder):
    """The boot partition as a folder. Files that are written there go back to it."""
    image = folder / "boot.img"
    with TemporaryDirectory() as scratch:
        boot = Path(scratch)
        if run("mdir", "-b", "-i", image, "::").strip():
            run("mcopy", "-smn", "-i", image, "::*", boot)
        yield boot
        run("mcopy", "-smo", "-i", image, *boot.iterdir(), "::")


def read_card(folder, name):
    return run("mtype", "-i", folder / "boot.img", f"::{name}")
