"""`make pi-trial`: the box on a real kernel, lgpio, cloud-init and systemd, and on arm64.

Usage, as root on x86-64: python -m tests.pi_trial [STAGE[=ARGUMENT]]...
`install` leaves the disks that the stages after it start from, so run it again after a change.
The others can then run singly, or side by side: games=invaders, power-cuts=3, boot=1.
"""

import os
import sys
import time

from tests.pi_trial import chroots, first_boot, games, looking_after, power_cuts, timing
from tests.pi_trial.bench import failures
from tests.pi_trial.handsets import handsets
from tests.pi_trial.service import service

STAGES = {
    "install": first_boot.install,
    "games": games.games,
    "handsets": handsets,
    "power-cuts": power_cuts.power_cuts,
    "boot": timing.boot,
    "idle": timing.idle,
    "service": service,
    "card": looking_after.card,
    "upgrade": looking_after.upgrade,
    "installer": chroots.installer,
    "arm": chroots.arm,
}
ON_REQUEST = {"install-quickly": first_boot.install_quickly}


def main(words):
    wanted = [word.split("=") for word in words or STAGES]
    stages = STAGES | ON_REQUEST
    if os.geteuid() or any(name not in stages for name, *_ in wanted):
        sys.exit(f"{__doc__}The stages are {', '.join(stages)}.")
    for name, *arguments in wanted:
        began = time.monotonic()
        print(f"== {name}", flush=True)
        stages[name](*arguments)
        print(f"== {name} took {time.monotonic() - began:.0f} s", flush=True)
    print(f"{len(failures)} failed.", *failures, sep="\n")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
