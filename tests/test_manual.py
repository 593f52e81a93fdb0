"""The manual's links and paths lead somewhere, and the changelog has this version."""

import re
from pathlib import Path

import pytest

from device.cli import main

PROJECT = Path(__file__).parent.parent
PAGES = sorted([*PROJECT.glob("*.md"), *(PROJECT / "docs").rglob("*.md")])


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text().lower())
    return [re.sub(r"[^\w\- ]", "", heading).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_link_within_the_project_has_a_target(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_source_path_that_is_named_exists(page):
    paths = re.findall(r"`((?:device|engine|sounds|systemd|tests)/[\w/.-]*)`", page.read_text())
    assert [path for path in paths if not (PROJECT / path).exists()] == []


def test_the_version_is_the_newest_in_the_changelog(capsys):
    newest = re.search(r"(?m)^## (\S+)", (PROJECT / "CHANGELOG.md").read_text())[1]
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"emberbox {newest}\n"
