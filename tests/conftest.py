import gc
import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A test is slow, and left out of `make test-quick`, if its id contains one of these.
SLOW = (
    # Installs and browsers.
    "/test_install.py",
    "/test_installed.py",
    "/test_handset.py",
    "/test_page.py",
    "/test_restless_table.py",
    "/test_table_screen.py",
    # Child processes, and waits on the real clock.
    "/test_alarm.py",
    "/test_box.py",
    "/test_encryption.py",
    "/test_gamepad_games.py",
    "/test_guards.py",
    "/test_intake.py",
    "/test_new.py",
    "/test_opening.py",
    "/test_own_recordings.py",
    "/test_playing.py",
    "/test_power_cuts.py",
    "/test_recordings.py",
    "/test_resuming.py",
    "/test_shelf.py",
    "/test_speaker.py",
    "/test_terminal.py",
    "/test_tutorial.py",
    "/test_typed_names.py",
    "/test_voice.py",
    "/test_voice_command.py",
    "gpio/test_pins.py",
    "::test_a_kill_at_any_point",
    "::test_the_command_leaves_no_light_on",
    # Exhaustive runs: every clip, every deal, or many whole games.
    "tests/device/check/",
    "tests/sounds/",
    "/test_every_game.py",
    "/test_mischief.py",
    "/test_secrecy.py",
    "/test_who_is_who.py",
    "invaders/test_pairing.py",
    "::test_any_value_in_any_field",
    "::test_mashing_buttons",
    "::test_odds_over_all",
    "::test_the_estimate_is_true",
)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Two more than there are cores, since many tests only wait on the real clock."""
    return min(os.cpu_count() or 1, 6) + 2


@pytest.hookimpl(tryfirst=True)  # The marks must be there before `-m` selects by them.
def pytest_collection_modifyitems(items):
    for item in items:
        if any(part in item.nodeid for part in SLOW):
            item.add_marker(pytest.mark.slow)
    # The longest go first, so that `--dist loadgroup` gives them to different workers.
    items.sort(key=lambda item: item.path.name != "test_installed.py")


def pytest_collection_finish():
    gc.freeze()  # Otherwise every full collection searches thousands of tests, and all they import.


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test may read or write the real settings and saves."""
    monkeypatch.setenv("EMBERBOX_DATA", str(tmp_path / "emberbox-data"))
    monkeypatch.setenv("EMBERBOX_CONFIG", os.devnull)


@pytest.fixture(autouse=True)
def without_the_voice_extra(monkeypatch):
    """After `make voice` it is installed, and a rare name would fetch and load the model."""
    monkeypatch.setattr("device.audio.voices.rendering.has_extra", lambda: False)
