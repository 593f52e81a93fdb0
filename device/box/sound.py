"""Assembles the real speaker."""

from collections.abc import Callable
from pathlib import Path

from device.audio.loader import ClipSource, ThreadedLoader
from device.audio.mix import Mix
from device.audio.speaker import Speaker
from device.errors import UserError
from device.settings.values import SoundSettings
from sounds.catalogue import EFFECTS

ANSWERS_TO_A_PRESS = ("tap", "refuse", "withdraw")


class NoSoundDevice(UserError):
    """The sound device cannot be opened."""


def open_speaker(
    settings: SoundSettings,
    cache: Path,
    wake: Callable[[], None],
    speed: float = 1.0,
    wait_for_device: bool = False,
) -> Speaker:
    """Other threads call `wake` when the speaker should be polled before its deadline."""
    # Imported here, so that reading the settings does not cost loading pygame.
    from device.drivers.sound.mixer import MixerOutput

    output = MixerOutput(settings.device)
    if output.fault and not wait_for_device:
        raise NoSoundDevice(output.fault)
    source = ClipSource(settings, cache, real_time=True)
    loader = ThreadedLoader(source, wake)
    for name in EFFECTS:
        if name in ANSWERS_TO_A_PRESS or name.startswith("note-"):
            for take in source.takes(name):
                loader.keep(take, at_once=name in ANSWERS_TO_A_PRESS)
    return Mix(output, source, loader, speed)
