"""How often to read buttons that cannot interrupt. Waking is most of what an idle box costs."""

from math import floor, inf

BUSY_FOR = 3.0  # seconds after a change; longer than any hold


class PollRate:
    """The seconds between reads: `busy` just after a change, and otherwise `quiet` or `asleep`."""

    def __init__(self, busy: float, quiet: float, asleep: float) -> None:
        self.box_is_asleep = False
        self._busy, self._quiet, self._asleep = busy, quiet, asleep
        self._busy_until = -inf

    def hurry(self, now: float) -> None:
        self._busy_until = now + BUSY_FOR

    def interval(self, now: float) -> float:
        if now < self._busy_until:
            return self._busy
        return self._asleep if self.box_is_asleep else self._quiet


def next_beat(now: float, every: float) -> float:
    """The next multiple of `every`. Chores that fall due together wake the loop only once."""
    return (floor(now / every + 1e-6) + 1) * every
