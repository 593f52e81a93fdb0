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

# The tests that `make test-quick` leaves out, by the name of a folder, a file or a function.
SLOW = {
    # Installs and browsers.
    "test_install.py",
    "test_installed.py",
    "test_page.py",
    # Processes and sockets on the real clock.
    "test_alarm.py",
    "test_box.py",
    "test_gamepad_games.py",
    "test_guards.py",
    "test_opening.py",
    "test_power_cuts.py",
    "test_resuming.py",
    "test_terminal.py",
    # Exhaustive runs.
    "test_mischief.py",
    "test_odds_over_all_4096_deals",
    "test_secrecy.py",
    "test_who_is_who.py",
}


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since many tests only wait on the real clock."""
    return min(os.cpu_count() or 1, 7) + 1


@pytest.hookimpl(tryfirst=True)  # The marks must be there before `-m` selects by them.
def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW & {item.originalname, *item.nodeid.partition("::")[0].split("/")}:
            item.add_marker(pytest.mark.slow)
    # The longest go first, so that `--dist loadgroup` gives them to different workers.
    items.sort(key=lambda item: item.path.name != "test_installed.py")


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test may read or write the real settings and saves."""
    monkeypatch.setenv("EMBERBOX_DATA", str(tmp_path / "emberbox-data"))
    monkeypatch.setenv("EMBERBOX_CONFIG", os.devnull)


@pytest.fixture(autouse=True)
def without_the_voice_extra(monkeypatch):
    """After `make voice` it is installed, and a rare name would fetch and load the model."""
    monkeypatch.setattr("device.audio.voices.new_names.has_extra", lambda: False)
