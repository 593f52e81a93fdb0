"""Which recipe makes each clip, how long it is and how loud. Levels are in dBFS."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from sounds.catalogue import BEDS, EFFECTS
from sounds.recipes import (
    covers,
    creatures,
    crowd,
    cues,
    fire,
    house,
    ice,
    music,
    night,
    tabletop,
    uncanny,
    water,
    weapons,
    weather,
    wildlife,
)
from sounds.recipes.filters import highpass
from sounds.recipes.levels import set_level
from sounds.recipes.signals import Rng, Signal, samples

Recipe = Callable[[Rng, float], Signal]

# The loudness of effects, by their role. Clicks seem louder than they measure.
_CLICK, _SOFT, _CUE, _SCENE, _BLOW, _LOUD = -29, -26, -23, -21, -19, -15.5

_EFFECTS: dict[str, tuple[Recipe, float]] = {
    "ready": (cues.ready, _SOFT),
    "theme": (music.theme, _CUE),
    "well-done": (music.well_done, _SOFT),
    "tap": (cues.tap, _CLICK),
    "your-move": (cues.your_move, _CLICK),
    "refuse": (cues.refuse, _CUE),
    "withdraw": (cues.withdraw, _CUE),
    **{f"note-{n + 1}": (partial(cues.note, n), _CUE) for n in range(12)},
    "stop": (cues.stop, _CUE),
    "resume": (cues.resume, _CUE),
    "sleep": (cues.sleep, _SOFT),
    "turn": (cues.turn, _CUE),
    "chime": (cues.chime, _SCENE),
    "bell": (cues.bell, _LOUD),
    "beat": (cues.beat, _CUE),
    "loudest": (cues.loudest, -11),
    "coin": (tabletop.coin, _SOFT),
    "coins": (tabletop.coins, _SOFT),
    "dice": (tabletop.dice, _SOFT),
    "stir": (house.stir, _SOFT),
    "paper": (tabletop.paper, _SOFT),
    "scratch": (house.scratch, _SOFT),
    "door-blow": (house.door_blow, _BLOW),
    "steps-away": (house.steps_away, _SOFT),
    "hammer": (weapons.hammer, _SOFT),
    "latch": (house.latch, _SOFT),
    "creak": (house.creak, _SCENE),
    "breathing": (creatures.breathing, _SOFT),
    "roar": (creatures.roar, _LOUD),
    "gunshot": (weapons.gunshot, _LOUD - 1),
    "heartbeat": (creatures.heartbeat, _CUE),
    "drum": (weapons.drum, _BLOW),
    "call": (creatures.call, _CUE),
    "spear": (weapons.spear, _CUE),
    "hooves": (creatures.hooves, _CUE),
    "lament": (creatures.lament, _SCENE),
    "thaw": (ice.thaw, _SCENE),
    "frost": (ice.frost, _SOFT),
    "melt": (ice.melt, _SOFT),
    "ship": (water.ship, _SCENE),
    "ticking": (tabletop.ticking, _CLICK),
    "oars": (water.oars, _SOFT),
    "wolves": (creatures.wolves, _CUE),
    "cockcrow": (creatures.cockcrow, _CUE),
    "sting": (uncanny.sting, _SCENE),
    "all-clear": (uncanny.all_clear, _SCENE),
    "static": (uncanny.static, _SOFT),
}

# Each layer's length in seconds. While it plays, a second of it takes 96 kB of memory.
_LAYERS: dict[str, tuple[Recipe, float]] = {
    "still": (house.still, 7.1),
    "insects": (wildlife.insects, 7.3),
    "wash": (covers.wash, 7.9),
    "crickets": (wildlife.crickets, 8.3),
    "slush": (ice.slush, 8.9),
    "spindrift": (weather.spindrift, 9.7),
    "embers": (fire.embers, 10.3),
    "breeze": (weather.breeze, 10.7),
    "dread": (uncanny.dread, 10.9),
    "gale": (weather.gale, 11.3),
    "flames": (fire.flames, 12.7),
    "chorus": (wildlife.chorus, 13.1),
    "wind": (weather.wind, 13.7),
    "babble": (crowd.babble, 13.9),
    "saucer": (uncanny.saucer, 14.9),
    "town": (weather.town, 15.1),
    "shimmer": (uncanny.shimmer, 15.7),
    "chatter": (crowd.babble, 16.3),
    "brook": (water.brook, 16.7),
    "surf": (water.surf, 17.3),
    "drone": (uncanny.drone, 17.9),
    "theremin": (uncanny.theremin, 18.7),
    "crowd": (crowd.babble, 18.1),
    "rain": (covers.rain, 10.0),
    "blaze": (covers.blaze, 10.0),
    "hail": (covers.hail, 10.0),
    "shingle": (covers.shingle, 10.0),
    "relays": (covers.relays, 10.0),
}

# RMS and peak. Maskers are louder, and a fire needs room for its crackle.
_USUAL_LEVELS = (-33, -19)
_OTHER_LEVELS: dict[Recipe, tuple[float, float]] = {
    covers.wash: (-30, -19),
    **dict.fromkeys(
        (covers.rain, covers.blaze, covers.hail, covers.shingle, covers.relays), (-30, -15)
    ),
    crowd.babble: (-23.4, -15.6),
    fire.embers: (-33, -14),
    fire.flames: (-33, -18),
}

_SCATTER: dict[str, tuple[Recipe, float, float]] = {
    "pop": (fire.pop, 0.4, -41),
    "gust": (weather.gust, 4.0, -29),
    "wave": (water.wave, 4.0, -30),
    "bird": (wildlife.bird, 1.8, -31),
    "owl": (wildlife.owl, 3.2, -35),
    "howl": (creatures.howl, 3.8, -32),
    "ice-crack": (ice.crack, 1.25, -31),
    "settle": (house.settle, 0.9, -36),
    "clank": (house.clank, 2.2, -31),
    "glint": (uncanny.glint, 2.5, -33),
    "strum": (music.strum, 3.4, -30),
    "flyby": (night.flyby, 4.0, -31),
    "morse": (night.morse, 3.0, -35),
    "siren": (night.siren, 4.5, -33),
    "wail": (night.wail, 3.5, -33),
    "gate": (night.gate, 2.6, -31),
    "moan": (night.moan, 3.0, -30),
    "drag": (night.drag, 3.2, -28),
    "rasp": (night.rasp, 3.0, -28),
}

# Opus overshoots, so these leave room under the peaks that the mixer counts on.
_EFFECT_PEAK, _SCATTER_PEAK = -7, -19
_WARM_UP, _OVERLAP = 1.0, 1.0


@dataclass(frozen=True)
class ClipPlan:
    name: str
    recipe: Recipe
    seconds: float
    level: float
    peak: float
    loop: bool = False

    def render(self) -> Signal:
        """The name is the seed, so takes differ, and each is the same every time."""
        rng = np.random.default_rng(zlib.crc32(self.name.encode()))
        seconds = self.seconds + (_WARM_UP + _OVERLAP if self.loop else 0)
        # What the speaker cannot play would only rattle it.
        sound = highpass(self.recipe(rng, seconds), 130, 4)
        sound = _join_ends(sound[samples(_WARM_UP) :]) if self.loop else _fade_out(sound)
        return set_level(sound, self.level, self.peak, self.loop)


def _join_ends(sound: Signal) -> Signal:
    count = samples(_OVERLAP)
    angle = np.linspace(0, np.pi / 2, count)
    joint = sound[:count] * np.sin(angle) + sound[-count:] * np.cos(angle)
    loop = np.concatenate([joint, sound[count:-count]])
    # The codec's error is least where the sound is quietest, so the file's ends go there.
    moments = loop.reshape(-1, samples(0.1))
    return np.roll(loop, -samples(0.1 * (int(moments.var(axis=1).argmin()) + 0.5)))


def _fade_out(sound: Signal) -> Signal:
    return np.asarray(sound * np.clip(np.linspace(10, 0, len(sound)), 0, 1) ** 2)


def _clips() -> dict[str, ClipPlan]:
    clips = {}
    for effect, (recipe, level) in _EFFECTS.items():
        for name in EFFECTS[effect].clips:
            clips[name] = ClipPlan(name, recipe, EFFECTS[effect].seconds, level, _EFFECT_PEAK)
    for name, (recipe, seconds) in _LAYERS.items():
        level, peak = _OTHER_LEVELS.get(recipe, _USUAL_LEVELS)
        clips[name] = ClipPlan(name, recipe, seconds, level, peak, loop=True)
    for name in sorted({c for bed in BEDS.values() for s in bed.scatter for c in s.clips}):
        recipe, seconds, level = _SCATTER[name.rstrip("-0123456789")]
        clips[name] = ClipPlan(name, recipe, seconds, level, _SCATTER_PEAK)
    return clips


BOOK = _clips()
