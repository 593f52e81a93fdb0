"""One clip's time in the mix."""

from dataclasses import dataclass
from math import inf

from device.audio.mixing.sources import ClipRequest
from device.audio.output import Output, Stem, Track
from device.audio.pcm import Clip

# A sound card runs a little behind the loop.
LAG = 0.05


@dataclass(eq=False)
class Playback:
    """A sentence or an effect, from its cue to its end."""

    want: ClipRequest
    gain: float
    loud: bool = False
    pause: float = 0.0
    clip: Clip | None = None
    began: float = 0.0
    track: Track | None = None
    share: float = 1.0

    @property
    def ends(self) -> float:
        return self.began + self.clip.seconds if self.clip else inf

    def peak(self, now: float) -> float:
        """The most that it can still add to the mix."""
        if not self.clip:
            return 0.0
        step = int(max(now - self.began - LAG, 0) / Clip.STEP)
        peaks = self.clip.peaks  # The loader's thread may be about to replace them.
        return self.gain * peaks[min(step, len(peaks) - 1)]

    def start(self, output: Output, clip: Clip, gain: float) -> None:
        growing = clip.growing
        stem: Stem = "voice" if self.want.role == "voice" else "effects"
        self.track = output.play(stem, clip.pcm, gain)
        if growing:
            clip.on_growth = self.track.refill
            self.track.refill(clip.pcm)  # It may have grown since it was copied.
