"""Every effect by name, and the beds. `python -m sounds.recipes` makes their clips."""

from sounds.beds import BEDS
from sounds.kinds import Effect, takes

__all__ = ["BEDS", "EFFECTS", "caption"]


def _effect(name: str, seconds: float, count: int = 1, loud: bool = False) -> tuple[str, Effect]:
    return name, Effect(takes(name, count), seconds, loud)


EFFECTS: dict[str, Effect] = dict(
    [
        _effect("ready", 1.2),
        _effect("theme", 3.2),
        _effect("well-done", 1.0, count=3),
        _effect("tap", 0.1),
        _effect("your-move", 0.4),
        _effect("refuse", 0.35),
        _effect("withdraw", 0.35),
        *(_effect(f"note-{n}", 0.55) for n in range(1, 13)),
        _effect("stop", 0.9),
        _effect("resume", 0.9),
        _effect("sleep", 2.2),
        _effect("turn", 0.8),
        _effect("chime", 2.0),
        _effect("bell", 2.5, loud=True),
        _effect("beat", 0.3),
        _effect("loudest", 1.0, loud=True),
        _effect("coin", 1.0, count=5),
        _effect("coins", 1.4, count=6),
        _effect("dice", 1.1, count=5),
        # Horror
        _effect("stir", 2.0, count=5),
        _effect("paper", 0.9, count=3),
        _effect("scratch", 2.6, count=4),
        _effect("door-blow", 0.4, count=5, loud=True),
        _effect("steps-away", 5.0, count=3),
        _effect("hammer", 0.7),
        _effect("latch", 2.0, count=2),
        _effect("creak", 3.0, count=4),
        _effect("breathing", 4.0, count=3),
        _effect("roar", 2.6, count=3, loud=True),
        _effect("gunshot", 1.8, loud=True),
        _effect("heartbeat", 4.0),
        # The hunt
        _effect("drum", 1.0, count=4, loud=True),
        _effect("call", 3.2, count=4),
        _effect("spear", 0.9, count=4),
        _effect("hooves", 3.0, count=3),
        _effect("lament", 4.5),
        _effect("thaw", 6.0),
        # The island
        _effect("frost", 3.0, count=4),
        _effect("melt", 3.0, count=3),
        _effect("ship", 7.0),
        _effect("ticking", 4.0),
        _effect("oars", 5.5),
        # A village
        _effect("wolves", 4.5, count=3),
        _effect("cockcrow", 2.4, count=3),
        # Paranoia
        _effect("sting", 3.0, count=3),
        _effect("all-clear", 3.0),
        _effect("static", 0.7, count=4),
    ]
)

CAPTIONS = {
    "ready": "a rising chime: the box is ready",
    "theme": "a short tune",
    "well-done": "a bright flourish",
    "tap": "",  # It follows every press, and would push out the captions that matter.
    "your-move": "your move",
    "refuse": "two dull notes: that press does nothing now",
    "withdraw": "a falling note: someone steps back",
    **{f"note-{n}": "a rising note: someone joins" for n in range(1, 13)},
    "stop": "falling notes: the game stops",
    "resume": "rising notes: the game goes on",
    "sleep": "a slow, fading tune",
    "turn": "two notes",
    "chime": "a chime",
    "bell": "a bell rings",
    "beat": "a wooden click",
    "loudest": "four loud blows",
    "coin": "a coin spins and falls",
    "coins": "coins spin and fall",
    "dice": "dice roll",
    "stir": "something stirs outside",
    "paper": "paper rustles",
    "scratch": "nails scratch on wood",
    "door-blow": "a heavy knock",
    "steps-away": "footsteps go away",
    "hammer": "a revolver is cocked",
    "latch": "a latch lifts",
    "creak": "a door creaks open",
    "breathing": "something breathes, close by",
    "roar": "a roar",
    "gunshot": "a gunshot",
    "heartbeat": "a heart pounds",
    "drum": "a drumbeat",
    "call": "an animal calls, far off",
    "spear": "a spear strikes",
    "hooves": "hooves gallop away",
    "lament": "a mournful cry",
    "thaw": "ice breaks, and water runs",
    "frost": "frost crackles",
    "melt": "ice drips and melts",
    "ship": "a ship comes in",
    "ticking": "a clock ticks",
    "oars": "oars dip in the water",
    "wolves": "wolves howl",
    "cockcrow": "a cock crows",
    "sting": "a sudden, eerie chord",
    "all-clear": "the all-clear sounds",
    "static": "a radio crackles",
}


def caption(name: str) -> str:
    """An effect in words, or "" if it needs none. A game's own sound goes by its name."""
    return CAPTIONS.get(name, name.replace("-", " ").replace("_", " "))
