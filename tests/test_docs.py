"""What the docs name is there, and what the product offers is in the docs."""

import re
from functools import cache

import polib
import pytest
from django.conf import settings
from django.core.management import get_commands

from tournaments.services.tournaments import SETTINGS

ROOT = settings.BASE_DIR
DOCS = ROOT / "docs"
PACKAGES = ("accounts", "config", "core", "games", "tournaments")


def read(path):
    return path.read_text(encoding="utf-8")


@cache
def catalogue():
    paths = (path for each in PACKAGES for path in (ROOT / each).glob("**/zh_Hans/LC_MESSAGES/*.po"))
    return [entry for path in paths for entry in polib.pofile(path)]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def in_code_font(page):
    return set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", read(DOCS / page)))))


@pytest.mark.parametrize(
    ("page", "fewest"),
    [
        ("organiser-guide.md", 40),
        ("organiser-guide.zh.md", 40),
        ("referee-guide.md", 20),
        ("referee-guide.zh.md", 20),
        ("playing.md", 10),
        ("settings.md", 10),
    ],
)
def test_a_guide_uses_the_words_that_are_on_the_screen(page, fewest):
    language, first_round = ("msgstr", "第1轮") if ".zh." in page else ("msgid", "round 1")
    on_screen = {
        getattr(entry, language).replace("%(number)s", "1").replace("%(round)s", first_round).rstrip(".。")
        for entry in catalogue()
    }
    named = {words.rstrip(".") for words in re.findall(r"\*\*(.+?)\*\*", " ".join(read(DOCS / page).split()))}
    assert len(named) > fewest
    assert named - on_screen == set()


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page in (ROOT / "README.md", ROOT / "CHANGELOG.md", *DOCS.glob("*.md")):
        for link in re.findall(r'(?:\]\(|<img src=")(?!https:)([^)"]+)', read(page)):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, link))
    assert broken == []


@pytest.mark.parametrize("page", ["running.md", "compatibility.md"])
def test_every_command_is_listed(page):
    commands = {name for name, app in get_commands().items() if app.partition(".")[0] in PACKAGES}
    assert "serve" in commands
    assert commands - in_code_font(page) == set()


def test_every_environment_variable_is_listed():
    variables = set(re.findall(r"env\.\w+\(['\"](\w+)", read(ROOT / "config" / "settings.py")))
    assert "DATABASE_URL" in variables
    assert variables - in_code_font("running.md") == set()


def test_every_setting_of_a_tournament_is_listed():
    assert set(SETTINGS) - in_code_font("settings.md") == set()
