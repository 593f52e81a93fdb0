"""For tests on the real clock, which wait for an event and never for a fixed time."""

import time


def until(condition, seconds=60):
    """Polls until the condition gives something true, and returns that."""
    give_up = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < give_up, f"it did not happen within {seconds} s"
        time.sleep(0.005)
    return found
