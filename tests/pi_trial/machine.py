"""One boot of the guest under QEMU, and the ways in and out of it."""

import json
import shutil
import socket
import subprocess
import time
from functools import cache
from pathlib import Path

from tests.pi_trial.bench import HERE, PROJECT, WORK, run, soon
from tests.systemd.imager import INSTANCE

LONGEST_CALL = 1800
SPEAKER = "usb-audio,audiodev=room,id=speaker,buffer=49152"
KERNEL_FLAGS = (
    "root=/dev/vda rw console=ttyS0 quiet net.ifnames=0 panic=-1 "
    # These spare the emulator work that has nothing to do with the box.
    "mitigations=off norandmaps init_on_alloc=0 cryptomgr.notests nowatchdog tsc=reliable "
    f"systemd.wants=pretend-pi.service ds=nocloud;i={INSTANCE}"
)

# Halves an emulated boot, for the stages that are not about booting with cloud-init.
LEAN = " cloud-init=disabled" + "".join(
    f" systemd.mask={unit}.service"
    for unit in ("NetworkManager", "systemd-logind", "serial-getty@ttyS0", "e2scrub_reap")
)


@cache
def processor():
    """Some hosts have /dev/kvm, but cannot run a stock kernel on it."""
    kvm = ["-accel", "kvm", "-cpu", "host"]
    if Path("/dev/kvm").exists() and not Path("/sys/module/kvm_pvm").exists():
        # With no disk, a kernel that runs at all panics and ends QEMU.
        trying = ["qemu-system-x86_64", *kvm, "-nodefaults", "-display", "none", "-no-reboot"]
        kernel = ["-m", "256", "-kernel", WORK / "lite/kernel", "-append", "panic=-1"]
        if subprocess.run(["timeout", "20", *trying, *kernel], capture_output=True).returncode == 0:
            return kvm
    # The guest's clock counts its instructions, 500 million a second, so a busy host only slows
    # it down. On the host's clock, the sound and the I2C sweep would use up all the time it got.
    return ["-accel", "tcg", "-cpu", "Nehalem", "-icount", "shift=1"]


class Machine:
    """Leaving the `with` pulls the plug. A restart ends QEMU, as switching off does."""

    def __init__(self, folder, network=False, agent=True, lean=False):
        self.folder, self.speaker_file = folder, folder / "speaker.wav"
        self._entries, self._replies = [], None
        for name in ("console", "transcript", "agent", "trial.img", "speaker.wav"):
            (folder / name).unlink(missing_ok=True)
        shutil.copytree(HERE / "guest", folder / "trial", dirs_exist_ok=True)
        for name in ("systemd/steps.sh", "tests/support/phone_client.py"):
            shutil.copy(PROJECT / name, folder / "trial")
        run("mke2fs", "-qt", "ext4", "-d", folder / "trial", folder / "trial.img", "8M")
        flags = KERNEL_FLAGS + " systemd.wants=agent.service" * agent + LEAN * lean
        words = f"""
            -machine q35,sata=off,smbus=off,hpet=off,i8042=off
            -m 512 -nodefaults -display none -no-reboot -serial file:console
            -kernel {WORK}/lite/kernel -initrd {WORK}/lite/initrd
            -drive file=root.qcow2,if=virtio -drive file=boot.img,format=raw,if=virtio
            -drive file=trial.img,format=raw,if=virtio -device virtio-rng
            -nic {"user,model=virtio,ipv6=off" if network else "none"}
            -monitor unix:monitor,server=on,wait=off -device virtio-serial
            -chardev socket,id=a,path=agent,server=on,wait=off
            -device virtserialport,chardev=a,name=agent
            -chardev file,id=t,path=transcript -device virtserialport,chardev=t,name=transcript
            -audiodev wav,id=room,path=speaker.wav,out.frequency=48000
            -device qemu-xhci -device {SPEAKER}"""
        command = ["qemu-system-x86_64", *processor(), *words.split(), "-append", flags]
        self.began = time.monotonic()
        with (folder / "qemu.log").open("w") as log:
            self._qemu = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stderr=log)
        if not soon(lambda: (folder / "transcript").exists() and (folder / "console").exists(), 60):
            raise RuntimeError((folder / "qemu.log").read_text())
        self._transcript = (folder / "transcript").open("rb")
        self._part = b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.pull_the_plug()
        self._transcript.close()

    def pull_the_plug(self):
        self._qemu.kill()
        self._qemu.wait()

    def ends(self, seconds):
        return soon(lambda: self._qemu.poll() is not None, seconds, every=0.5)

    def switch_off(self):
        self.sh("systemd-run --on-active=1 --timer-property=AccuracySec=1 systemctl poweroff")
        self.ends(180)

    @property
    def console(self):
        return (self.folder / "console").read_text(errors="replace")

    @property
    def entries(self):
        """The transcript so far."""
        *lines, self._part = (self._part + self._transcript.read()).split(b"\n")
        self._entries += map(json.loads, lines)
        return self._entries

    def hears(self, seconds, since=0, **fields):
        """The first entry with these fields, or None."""

        def found():
            return next((e for e in self.entries[since:] if fields.items() <= e.items()), None)

        return soon(found, seconds, every=0.02)

    def call(self, *request):
        """Calls a function of guest/agent.py, or MODULE:FUNCTION of a file beside it."""
        if not self._replies:
            self._agent = self._connect("agent")
            self._replies = self._agent.makefile("rb")
            self._replies.readline()
        self._agent.sendall(json.dumps(request).encode() + b"\n")
        reply = json.loads(self._replies.readline())
        if "error" in reply:
            raise RuntimeError(f"{request[0]}: {reply['error']}")
        return reply["result"]

    def sh(self, command):
        return self.call("run", command)[1].strip()

    def succeeds(self, command):
        return self.call("run", command)[0] == 0

    def restart_box(self, flags=""):
        """Returns where the new transcript begins."""
        self.sh("systemctl stop emberbox; systemctl reset-failed")
        since = len(self.entries)
        self.sh(f"echo 'FLAGS={flags}' >/etc/trial-flags; sync; systemctl start emberbox")
        return since

    def monitor(self, command):
        with self._connect("monitor") as connection:
            connection.sendall(f"{command}\n".encode())
            heard = b""
            while heard.count(b"(qemu)") < 2:
                heard += connection.recv(4096)

    def _connect(self, name):
        connection = socket.socket(socket.AF_UNIX)
        connection.settimeout(LONGEST_CALL)
        soon(lambda: connection.connect_ex(str(self.folder / name)) == 0, 60)
        return connection
