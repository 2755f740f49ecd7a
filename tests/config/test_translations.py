import re
import shutil

import polib
import pytest

from scripts import translations
from tests.support.needs import unavailable

APPS = translations.translated_apps()
CATALOGUES = sorted(path for app in APPS for path in app.glob("locale/*/LC_MESSAGES/*.po"))
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|\{\w+\}")


def name_of(path):
    return path.relative_to(translations.ROOT).as_posix()


def texts(catalogue):
    return {translations.key_of(entry): entry.msgstr or entry.msgstr_plural.get(0) for entry in catalogue}


@pytest.mark.parametrize("path", CATALOGUES, ids=name_of)
def test_a_catalogue_is_complete_and_compiled(path):
    catalogue = polib.pofile(path)
    translated = texts(catalogue)
    assert [key for key, text in translated.items() if not text] == []
    assert texts(polib.mofile(path.with_suffix(".mo"))) == translated
    for entry in catalogue:
        source = set(PLACEHOLDER.findall(entry.msgid_plural or entry.msgid))
        assert set(PLACEHOLDER.findall(translated[translations.key_of(entry)])) == source, entry.msgid


@pytest.mark.slow
@pytest.mark.parametrize("package", ["accounts", "config", "core", "games", "tournaments"])
def test_every_string_in_the_source_is_in_both_catalogues(package, tmp_path):
    if shutil.which("xgettext") is None:
        unavailable("GNU gettext is not installed")
    copy = shutil.copytree(
        translations.ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("locale")
    )
    translations.extract(copy)
    for found in copy.glob("locale/zh_Hans/LC_MESSAGES/*.po"):
        for language in ("zh_Hans", "zh_Hant"):
            shipped = (translations.ROOT / package).glob(f"**/locale/{language}/LC_MESSAGES/{found.name}")
            known = {key for path in shipped for key in texts(polib.pofile(path))}
            assert texts(polib.pofile(found)).keys() - known == set()


def test_apps_agree_on_the_strings_that_they_share():
    """They share one namespace, where the first app's words would silently win."""
    first = {}
    for path in CATALOGUES:
        for key, text in texts(polib.pofile(path)).items():
            assert first.setdefault((path.parts[-3:], key), text) == text, f"{name_of(path)}: {key}"
