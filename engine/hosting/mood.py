"""The two signs of mood that the host works out by itself: the glow, and the covering sound."""

from math import floor, inf

from engine.cues import LONGEST_BUZZ, Cover, Glow, Lights
from engine.hosting.question_runner import QuestionRunner
from engine.reports import Output


class CoverSound:
    def __init__(self) -> None:
        self.deadline = inf  # when the motors will have stopped
        self._voting = self._up = False

    def cover(self, now: float, outputs: list[Output], motors_play: bool) -> list[Output]:
        """The same outputs, with the cover kept up while either a vote or a motor needs it."""
        covered: list[Output] = []
        if now >= self.deadline:
            self.deadline = inf
            covered += self._change()
        for output in outputs:
            if isinstance(output, Cover):
                self._voting = output.on
                covered += self._change()
                continue
            covered.append(output)
            if isinstance(output, Lights):
                # Cover every whisper, even one that lights no motor: who is in it may be secret.
                self.deadline = now + LONGEST_BUZZ if motors_play and output.signs else inf
                covered += self._change()
        return covered

    def _change(self) -> list[Cover]:
        before, self._up = self._up, self._voting or self.deadline < inf
        return [] if before == self._up else [Cover(self._up)]


QUIET_BEFORE_PULSING = 120.0
STEPS_IN_A_FADE = 32
FLARE_SECONDS = 0.8


def glow_of(runner: QuestionRunner, now: float) -> tuple[Glow, float]:
    """The glow, and when it will next change by itself."""
    pending, level, fade_to = runner.pending, runner.cue_queue.glow, runner.cue_queue.fade_to
    speed = runner.room.speed
    if pending and (seconds := pending.seconds) is not None:
        if fade_to is None or not seconds or not pending.running:
            return Glow(level, "breathing"), inf
        step, elapsed = seconds / STEPS_IN_A_FADE, seconds - pending.seconds_left(now)
        steps = min(floor(elapsed / step + 1e-6), STEPS_IN_A_FADE)
        level += (fade_to - level) * steps / STEPS_IN_A_FADE
        return Glow(level, "breathing"), now + max((steps + 1) * step - elapsed, step / 2) / speed
    if pending and level and now < (dims_at := pending.invited_at + FLARE_SECONDS / speed):
        return Glow(level, "flaring"), dims_at
    pulses_at = pending.stirred_at + QUIET_BEFORE_PULSING / speed if pending and level else inf
    if now >= pulses_at:
        return Glow(level, "pulsing"), inf
    return Glow(level, "breathing"), pulses_at
