"""Where the settings file and the data folder are."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs


@dataclass(frozen=True)
class Paths:
    config: Path
    config_was_named: bool  # by --config, so it is an error if the file is missing
    data: Path
    config_is_expected: bool = False  # by flag or environment: `doctor` notes if it is missing

    @property
    def saves(self) -> Path:
        return self.data / "saves.sqlite"

    @property
    def faults(self) -> Path:
        return self.data / "faults.log"

    @property
    def games(self) -> Path:
        return self.data / "games"

    @property
    def recordings(self) -> Path:
        return self.data / "recordings"

    @property
    def cache(self) -> Path:
        return self.data / "cache"


def find_paths(config: Path | None = None, data: Path | None = None) -> Paths:
    """A flag wins over the environment, and that over the system's usual folders."""
    named = config or os.environ.get("EMBERBOX_CONFIG")
    folder = data or os.environ.get("EMBERBOX_DATA") or platformdirs.user_data_path("emberbox")
    usual = platformdirs.user_config_path("emberbox") / "settings.toml"
    file = Path(named or usual).absolute()
    return Paths(file, config is not None, Path(folder).absolute(), bool(named))
