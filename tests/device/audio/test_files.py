import subprocess
import sys
from contextlib import suppress

import pytest
import soundfile

from device.audio.children import AudioError
from device.audio.files import read_opus
from device.audio.pcm import seconds_of
from sounds.kinds import clip_path


def test_a_shipped_clip_is_read_without_loading_pygame_or_pyav():
    program = (
        "import sys, device.audio.files as s, sounds.kinds as k\n"
        "print(len(s.read_opus(k.clip_path('tap'))), {'av', 'pygame'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "9600 set()\n"


@pytest.mark.parametrize("kept", [0, 10, 100])
def test_a_file_that_is_cut_short_is_refused(tmp_path, kept):
    (tmp_path / "cut.opus").write_bytes(clip_path("bell").read_bytes()[:kept])
    with pytest.raises(AudioError):
        read_opus(tmp_path / "cut.opus")


def test_no_cut_or_spoilt_file_fails_in_any_other_way(tmp_path):
    whole, path = clip_path("bell").read_bytes(), tmp_path / "bad.opus"
    longest = len(read_opus(clip_path("bell")))
    for at in range(0, len(whole), len(whole) // 20):
        for data in (whole[:at], whole[:at] + bytes(50) + whole[at + 50 :]):
            path.write_bytes(data)
            with suppress(AudioError):
                assert 0 < len(read_opus(path)) <= longest


def test_a_file_of_another_rate_keeps_its_length(tmp_path):
    soundfile.write(tmp_path / "a.opus", [0.1] * 24_000, 24_000, "OPUS", format="OGG")
    assert seconds_of(read_opus(tmp_path / "a.opus")) == pytest.approx(1, abs=0.001)
