"""Moves the private lights, the motors and the glow through time."""

from math import cos, floor, inf, tau

from device.box.loop import LoopPart
from device.box.panel import HandsetPanel
from engine import Seat
from engine.cues import LONGEST_BUZZ, Cover, Glow, Lights, LightSign
from engine.evening import Evening
from engine.reports import Output

HALF_A_BLINK = 0.2
SHORTEST_HALF_BLINK = 0.02
HALF_A_FLUTTER = 0.05
COVER_RISES = 0.4  # seconds that the covering sound takes to rise; motors start after it
GLOW_FRAME, SLOWEST_FRAME = 0.05, 0.25
# Seconds in which the breathing glow changes by 1% at full level. A dimmer glow changes slower.
QUICKEST_PERCENT = 0.03
BREATH, PULSE = 5.0, 1.2
FLARE = 0.3  # how much brighter the glow is for a moment, to say "your move"

# How many blinks of the glow, again and again, tell each fault that the box cannot speak of.
NO_SOUND_BLINKS = 2
BAD_SETTINGS_BLINKS = 3
NO_PINS_BLINKS = 4


def blink_code(blinks: int, now: float) -> float:
    beat = floor(now / 0.25) % (2 * blinks + 6)
    return float(beat < 2 * blinks and beat % 2 == 0)


class Lighting(LoopPart):
    def __init__(self, panel: HandsetPanel, evening: Evening, speed: float) -> None:
        self.animated = True  # False on simulated time, where only `refresh` updates the lights
        self.fault_blinks = 0
        self._panel, self._evening = panel, evening
        self._speed = speed
        self._half_blink = max(HALF_A_BLINK / self._speed, SHORTEST_HALF_BLINK)
        self._signs: dict[Seat, LightSign] = {}
        self._signs_since = 0.0
        self._on: set[Seat] = set()
        self._glow = Glow(0.0)
        self._glow_level = 0.0
        self._covered_since = inf

    def observe(self, now: float, output: Output) -> None:
        if isinstance(output, Lights):
            self._signs, self._signs_since = output.signs, now
        elif isinstance(output, Glow):
            self._glow = output
        elif isinstance(output, Cover):
            self._covered_since = now if output.on else inf
        else:
            return
        self.refresh(now)

    def poll(self, now: float) -> None:
        if self.animated and (now >= self.deadline or not self._evening.view.speaker_works):
            self.refresh(now)

    def refresh(self, now: float) -> None:
        elapsed, view = now - self._signs_since, self._evening.view
        # Vibrate only the handsets that are in the game: a spare pad would rattle on the table.
        buzzing = view.buzzing & view.playing
        buzz = bool(buzzing and self._signs) and elapsed < LONGEST_BUZZ
        blink_on = floor(elapsed / self._half_blink) % 2 == 0
        on = {seat for seat, sign in self._signs.items() if blink_on or sign is LightSign.STEADY}
        on &= view.playing  # A handset that has been put down shows nobody's secret.
        if not buzz or now < self._covered_since + COVER_RISES / self._speed:
            on -= view.buzzing
        elif floor(elapsed / HALF_A_FLUTTER) % 3 == 0:
            # Motors can be heard, so those with no sign flutter faintly, and nobody can tell whose
            # it is.
            on |= buzzing - self._signs.keys()
        for seat in on ^ self._on:
            self._panel.signal(seat, seat in on)
        self._on = on

        # Whole percents are all that lgpio's PWM can show.
        level = round(self._glow_at(now), 2)
        if level != self._glow_level:
            self._glow_level = level
            self._panel.glow(level)
        if self.animated:
            self.deadline = now + self._frame(elapsed)

    def sign(self, seat: Seat) -> str:
        return self._signs[seat].value if seat in self._signs else "dark"

    def _blinks(self) -> int:
        return self.fault_blinks or (0 if self._evening.view.speaker_works else NO_SOUND_BLINKS)

    def _glow_at(self, now: float) -> float:
        level, motion = self._glow.level, self._glow.motion
        if blinks := self._blinks():
            return blink_code(blinks, now)
        # Squared, because the eye sees a dim LED as brighter than it is.
        if motion == "breathing":
            return max(0.01 * bool(level), (level * (0.85 + 0.15 * cos(tau * now / BREATH))) ** 2)
        if motion == "pulsing":
            return (max(level, 0.5) * (0.6 + 0.4 * cos(tau * now / PULSE))) ** 2
        return min(1.0, level + FLARE * (motion == "flaring")) ** 2

    def _frame(self, elapsed: float) -> float:
        """Seconds until the next refresh. It must not depend on the signs, which are secret."""
        if self._signs:
            return min(beat - elapsed % beat for beat in (self._half_blink, HALF_A_FLUTTER)) + 1e-4
        level, motion = self._glow.level, self._glow.motion
        if self._blinks() or (level and motion == "pulsing"):
            return GLOW_FRAME
        if level and motion == "breathing":
            return min(max(GLOW_FRAME, QUICKEST_PERCENT / level**2), SLOWEST_FRAME)
        return inf
