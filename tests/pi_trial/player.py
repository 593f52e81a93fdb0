"""Answers at random whatever the transcript asks. It knows no game, only `ask` and `accepts`."""

import re
import time

from tests.pi_trial.bench import soon

# The box ignores presses for a moment after an answer, so that a double tap counts once.
DEAF_AFTER_AN_ANSWER = 0.75
STEP = 0.125


class Player:
    def __init__(self, pi, hands, random, since):
        self._pi, self._hands, self._random = pi, hands, random
        self._read, self._answered_at = since, 0.0
        self.answered_by = []

    def next_question(self, seconds=300):
        """The open `ask`, or the game's `end`, or None if neither comes."""

        def latest():
            for index, entry in reversed([*enumerate(self._pi.entries)][self._read :]):
                if entry["event"] in ("ask", "answered", "end"):
                    self._read = index + 1
                    return entry if entry["event"] != "answered" else None
            return None

        return soon(latest, seconds, every=0.02)

    def is_answered(self, seconds=0):
        """It waits by the guest's clock, which may be slower than ours."""
        for _ in range(round(seconds / STEP)):
            if self.is_answered():
                break
            self._pi.call("pause", STEP)
        return self._pi.hears(0, self._read, event="answered")

    def answer(self, ask, rounds=40):
        """Returns whether the question closed. A press that is missed is simply made again."""
        self.is_answered(self._answered_at + DEAF_AFTER_AN_ANSWER - time.monotonic())
        word = None
        for attempt in range(rounds):
            for word in self._plan(ask, attempt):
                if self.is_answered():
                    return self._closed(None)
                self._hands.make(word)
                if self.is_answered(1.0 if word == "knock" else 0.25):
                    return self._closed(None if "seconds" in ask else word)
            if self.is_answered(1.0 if word else 5):
                return self._closed(None)
        return False

    def _closed(self, word):
        self._answered_at = time.monotonic()
        self.answered_by.append(word)
        return True

    def _plan(self, ask, attempt):
        """One tap from each seat and then big will close a yes or no, a vote, a list or a group."""
        random, accepts = self._random, ask["accepts"]
        by_seat = {}
        for word in accepts:
            if tap := re.fullmatch(r"(\d+)[lr]", word):
                by_seat.setdefault(tap[1], []).append(word)
        taps = [random.choice(words) for words in by_seat.values()]
        random.shuffle(taps)
        if "big" in accepts and attempt == 0:  # Or a tap that asks to hear it again always wins.
            taps = taps[: random.choice([0, 0, 1, 2, 3])]
        plan = ["knock"] * ("knock" in accepts and attempt == 0)
        plan += taps + ["big"] * ("big" in accepts)
        holds = [word for word in accepts if word.endswith("hold")]
        if holds and (attempt >= 3 or (not plan and "seconds" not in ask)):
            plan.append(random.choice(holds))
        return plan
