import subprocess
import sys

import pytest

from device.audio.opus import read_opus
from device.audio.pcm import Unplayable
from sounds.kinds import clip_path


def test_a_shipped_clip_is_read_without_loading_pygame_or_pyav():
    program = (
        "import sys, device.audio.loader as s, sounds.kinds as k\n"
        "print(len(s.read_opus(k.clip_path('tap'))), {'av', 'pygame'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "9600 set()\n"


@pytest.mark.parametrize("kept", [0, 10, 100])
def test_a_file_that_is_cut_short_is_refused(tmp_path, kept):
    (tmp_path / "cut.opus").write_bytes(clip_path("bell").read_bytes()[:kept])
    with pytest.raises(Unplayable):
        read_opus(tmp_path / "cut.opus")
