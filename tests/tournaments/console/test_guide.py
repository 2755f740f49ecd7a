import re

import polib
import pytest
from django.conf import settings

ENTRIES = [
    entry
    for app in ("accounts", "config", "games", "tournaments")
    for path in (settings.BASE_DIR / app).glob("**/zh_Hans/LC_MESSAGES/django.po")
    for entry in polib.pofile(path)
]


@pytest.mark.parametrize(
    ("guide", "language"), [("organiser-guide.md", "msgid"), ("organiser-guide.zh.md", "msgstr")]
)
def test_the_guide_uses_the_words_that_are_on_the_screen(guide, language):
    first_round = {"msgid": "round 1", "msgstr": "第1轮"}[language]
    on_screen = {
        getattr(entry, language).replace("%(number)s", "1").replace("%(round)s", first_round)
        for entry in ENTRIES
    }
    text = (settings.BASE_DIR / "docs" / guide).read_text(encoding="utf-8")
    named = {words.removesuffix(".") for words in re.findall(r"\*\*(.+?)\*\*", text)}
    assert len(named) > 40
    assert named - on_screen == set()
