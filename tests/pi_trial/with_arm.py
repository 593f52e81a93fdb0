"""Runs a command where arm64 programs run under qemu-user, leaving the rest of the computer alone.

Usage: with_arm.py COMMAND... Since Linux 6.7, a user namespace can have a binfmt_misc of its own.
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

REGISTER = """
mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
grep -h ^: /usr/lib/binfmt.d/qemu-aarch64.conf >/proc/sys/fs/binfmt_misc/register
exec "$@"
"""


def main(command):
    if Path("/proc/sys/fs/binfmt_misc/qemu-aarch64").exists():
        return subprocess.call(command)
    # Only a process outside can map every user, so the one inside stops until that is done.
    waiting = ["sh", "-c", 'kill -STOP $$; exec "$@"', "-", "sh", "-ec", REGISTER, "-", *command]
    child = subprocess.Popen(["unshare", "--user", "--mount", *waiting])
    os.waitid(os.P_PID, child.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
    for name in ("uid_map", "gid_map"):
        Path(f"/proc/{child.pid}/{name}").write_text("0 0 65536")
    child.send_signal(signal.SIGCONT)
    return child.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
