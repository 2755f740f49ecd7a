"""Keeps every app's catalogues in step with its source. docs/development.md says how to use it."""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

import polib
from opencc import OpenCC

ROOT = Path(__file__).resolve().parent.parent
_PACKAGES = ("accounts", "config", "core", "games", "tournaments")
_HEADER = {
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
    "Plural-Forms": "nplurals=1; plural=0;",
}
# Where the general conversion picks a word that card players do not use.
_TRADITIONAL_TERMS = {
    "賬": "帳",
    "畫素": "像素",
    "臺": "台",
    "檯": "台",
    "型別": "類型",
    "許可權": "權限",
    "透過": "通過",
    "釋出": "發布",
    "繫結": "綁定",
}


def translated_apps() -> list[Path]:
    return sorted(folder.parent for package in _PACKAGES for folder in (ROOT / package).rglob("locale"))


def extract(app: Path) -> None:
    """Brings the app's Simplified catalogues up to date with its source. Needs GNU gettext."""
    (app / "locale").mkdir(exist_ok=True)
    inner_apps = [f"--ignore={inner.name}/*" for inner in app.iterdir() if (inner / "locale").is_dir()]
    for domain in ("django", "djangojs"):
        # -P, or an app's selectors.py would stand in for the standard library's.
        command = [sys.executable, "-P", "-m", "django", "makemessages", "-v0", "-l", "zh_Hans", "-d", domain]
        options = ["--no-location", "--no-obsolete", "--ignore=migrations", *inner_apps]
        subprocess.run([*command, *options], cwd=app, check=True, env=_environment_without_settings())


def _environment_without_settings() -> dict[str, str]:
    """With the project's settings, makemessages would file strings under whichever app it met first."""
    return {key: value for key, value in os.environ.items() if key != "DJANGO_SETTINGS_MODULE"}


def key_of(entry: polib.POEntry) -> str:
    return f"{entry.msgctxt}|{entry.msgid}" if entry.msgctxt else entry.msgid


def _text_of(entry: polib.POEntry) -> str:
    return str(entry.msgstr_plural.get(0, "") if entry.msgid_plural else entry.msgstr)


def _set_text(entry: polib.POEntry, text: str) -> None:
    if entry.msgid_plural:
        entry.msgstr_plural = {0: text}
    else:
        entry.msgstr = text


def _save(catalogue: polib.POFile, path: Path) -> None:
    catalogue.header = ""
    catalogue.metadata_is_fuzzy = False
    catalogue.metadata = {"Language": path.parts[-3], **_HEADER}
    path.parent.mkdir(parents=True, exist_ok=True)
    catalogue.save(str(path))
    catalogue.save_as_mofile(str(path.with_suffix(".mo")))


def complete(path: Path, known: dict[str, str]) -> list[str]:
    """Fills the catalogue from `known`, derives the Traditional one, compiles both; returns what is left."""
    catalogue = polib.pofile(str(path), wrapwidth=0)
    for entry in catalogue:
        if entry.fuzzy:
            entry.flags.remove("fuzzy")
            entry.previous_msgid = entry.previous_msgid_plural = entry.previous_msgctxt = None
            _set_text(entry, "")
        _set_text(entry, known.get(key_of(entry)) or _text_of(entry))
    _save(catalogue, path)
    converter = OpenCC("s2twp")
    for entry in catalogue:
        text = converter.convert(_text_of(entry))
        for general, ours in _TRADITIONAL_TERMS.items():
            text = text.replace(general, ours)
        _set_text(entry, text)
    _save(catalogue, path.parents[2] / "zh_Hant" / "LC_MESSAGES" / path.name)
    return [key_of(entry) for entry in catalogue if not _text_of(entry)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apps", nargs="*", type=Path, help="app folders; all of them if none is given")
    parser.add_argument("--fill", type=Path, help='a JSON file of {"English": "简体中文"} to put in')
    arguments = parser.parse_args()
    known = json.loads(arguments.fill.read_text(encoding="utf-8")) if arguments.fill else {}
    missing: list[str] = []
    for app in [app.resolve() for app in arguments.apps] or translated_apps():
        extract(app)
        for path in sorted(app.glob("locale/zh_Hans/LC_MESSAGES/*.po")):
            missing += complete(path, known)
    if missing:
        print(json.dumps(dict.fromkeys(missing, ""), ensure_ascii=False, indent=0))
        print(f"{len(missing)} strings have no Simplified Chinese yet.", file=sys.stderr)
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
