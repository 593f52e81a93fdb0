"""Sound files as phones and editors save them."""

import av
import numpy as np


def tone(hertz=1000, seconds=1.0, rate=48_000):
    return 0.3 * np.sin(2 * np.pi * hertz * np.arange(int(seconds * rate)) / rate)


def save(path, channels=None, rate=48_000, codec=None, times=1, bit_rate=128_000):
    """The codec is the usual one for the ending, unless it is named."""
    channels = np.array([tone(rate=rate)] if channels is None else channels, "f4")
    layout = {1: "mono", 2: "stereo", 6: "5.1"}[len(channels)]
    with av.open(str(path), "w") as file:
        stream = file.add_stream(codec or file.default_audio_codec, rate, layout=layout)
        stream.bit_rate = bit_rate
        for n in range(times):
            frame = av.AudioFrame.from_ndarray(channels, "fltp", layout)
            frame.sample_rate, frame.pts = rate, n * frame.samples
            file.mux(stream.encode(frame))
        file.mux(stream.encode(None))
    return path
