"""What the largest recording costs, beside one a tenth as long, under a cap on memory."""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import av
import numpy as np

from device.audio.files import LARGEST_MB
from tests.benchmarks.rig import BUILD, Row
from tests.support.recordings import save

CAP = 256_000_000
# As the box loads a bed. `VmHWM` is used as `ru_maxrss` would count what was before the exec.
LOAD = """
import re, resource, sys, time
from pathlib import Path
from device.audio.loader import ClipRequest, ClipSource
from device.settings.values import SoundSettings

began, path = time.monotonic(), Path(sys.argv[1])
clip = ClipSource(SoundSettings(), path.parent).make(ClipRequest("loop", path))
own = int(re.search(r"VmHWM:\\s+(\\d+)", Path("/proc/self/status").read_text())[1])
child = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(clip.seconds, time.monotonic() - began, (own + child) * 1024 / 1e6)
"""
# The ending, the channels, the rate and the bits a second.
KINDS = [("wav", 2, 48_000, 1_536_000), ("mp3", 1, 16_000, 16_000), ("m4a", 1, 48_000, 64_000)]


def recordings():
    for ending, *kind in KINDS:
        with tempfile.TemporaryDirectory(dir=BUILD) as folder:
            path = Path(folder, f"hearth.{ending}")
            hours, seconds, megabytes = load(path, *kind, LARGEST_MB * 0.99)
            _, less_seconds, less_megabytes = load(path, *kind, LARGEST_MB * 0.099)
        yield Row(
            f"The largest {ending} recording, {hours:.1f} hours",
            f"{seconds:.2f} s, {megabytes:.0f} MB",
            f"a tenth as long: {less_seconds:.2f} s, {less_megabytes:.0f} MB",
            "in proportion, under 256 MB",
            seconds <= 10 * less_seconds and megabytes * 1e6 <= CAP,
        )


def load(path, channels, rate, bit_rate, megabytes):
    noise = np.random.default_rng(0).uniform(-0.3, 0.3, (channels, 10 * rate))
    hours = lengthen(save(path, noise, rate, bit_rate=bit_rate), megabytes * 1e6) / 3600
    out = subprocess.check_output(
        [sys.executable, "-c", LOAD, path],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP)),
    )
    played, *cost = map(float, out.split())
    if not played:
        raise RuntimeError(f"{path.name} was skipped")
    return hours, *cost


def lengthen(path, size):
    """Repeats the packets, as encoding hours of sound would take minutes. Returns the seconds."""
    short = path.rename(path.with_stem("short"))
    with av.open(str(short)) as source, av.open(str(path), "w") as file:
        stream, at = file.add_stream_from_template(source.streams[0]), 0
        packets = [(bytes(p), p.duration, p.time_base) for p in source.demux() if p.size][1:-1]
        for data, duration, unit in packets * int(size / short.stat().st_size):
            packet = av.Packet(data)
            packet.stream, packet.time_base, packet.duration = stream, unit, duration
            packet.pts = packet.dts = at
            file.mux(packet)
            at += duration
    return float(at * unit)
