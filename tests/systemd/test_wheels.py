import tomllib
from importlib.metadata import version
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.systemd.wheels import on_a_pi


def test_markers_are_judged_as_a_pi_would_judge_them():
    requirements = [
        "plain>=1",
        "new; python_version >= '3.13'",
        "arm; platform_machine == 'aarch64'",
        "intel; platform_machine == 'x86_64'",
        "optional; extra == 'more'",
    ]
    assert list(on_a_pi(requirements, "3.11")) == ["plain>=1", "arm"]
    assert list(on_a_pi(requirements, "3.13", ["more"])) == ["plain>=1", "new", "arm", "optional"]


def test_every_library_that_the_box_needs_is_pinned_to_the_version_under_test():
    root = Path(__file__).parents[2]
    lines = (root / "systemd/constraints.txt").read_text().splitlines()
    pins = [pin for pin in map(Requirement, lines) if not pin.marker or pin.marker.evaluate()]
    needed = map(
        Requirement, tomllib.loads((root / "pyproject.toml").read_text())["project"]["dependencies"]
    )
    names = {
        canonicalize_name(each.name) for each in needed if not each.marker or each.marker.evaluate()
    }
    assert names <= {pin.name for pin in pins}, "run `make constraints`"
    assert [str(pin) for pin in pins if version(pin.name) not in pin.specifier] == []
