"""The table has to work on iOS 13.4 and on Chrome 80, the age of WeChat's browser on many older phones."""

import re

from django.conf import settings
from playwright.sync_api import expect

from games import store
from tests.support.browser import PHONE
from tests.support.table_page import LIGHT, TablePage

# Each of these stops a whole script, or drops a whole rule of the layout, in those browsers.
TOO_NEW = {
    ".js": r"\?\?=|\|\|=|&&=|\.(at|findLast|replaceAll|replaceChildren|toSorted|toReversed)\(",
    ".css": r":(is|where|has)\(|:not\([^)]*,|\b(inset|aspect-ratio|(padding|margin)-(inline|block)):",
}
ON_PHONES = (
    "core",
    "games/casual",
    "games/replay",
    "games/table",
    "tournaments/public",
    "tournaments/scorekeeping",
)
WITHOUT_DIALOGS = "delete HTMLDialogElement.prototype.showModal; delete HTMLDialogElement.prototype.close"


def test_scripts_and_styles_use_nothing_too_new():
    folders = [settings.BASE_DIR / app / "static" for app in ON_PHONES]
    files = [path for folder in folders for path in folder.rglob("*") if path.suffix in TOO_NEW]
    found = {path.name: re.search(TOO_NEW[path.suffix], path.read_text()) for path in files}
    assert {"main.js", "table.css"} <= set(found)
    assert {name: match[0] for name, match in found.items() if match} == {}


def test_the_picture_the_projector_and_the_embed_do_without_array_at():
    folders = [settings.BASE_DIR / "tournaments" / app / "static" for app in ("wall", "api")]
    scripts = {path.name: path.read_text() for folder in folders for path in folder.glob("*/*.js")}
    assert {"picture.js", "paging.js", "embed.js"} <= set(scripts)
    assert [name for name, text in scripts.items() if ".at(" in text] == []


def test_questions_are_asked_where_there_are_no_dialogs(dealt, open_page, players):
    match = dealt("S6 S7 S8 D9 H2")
    page = open_page("/healthz", players[0], viewport=PHONE, **LIGHT)
    page.add_init_script(WITHOUT_DIALOGS)
    page.goto(match.get_absolute_url())
    east = TablePage(page)
    east.select("S6", "S7", "S8", "D9", "H2")
    page.click("#play")
    expect(page.locator("#readings")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Cancel").click()
    page.click("#play")
    page.locator("#readings").get_by_text("Straight 5–9").click()
    expect(page.locator(".held")).to_have_count(22)
    assert str(store.load(match.pk).hand.to_beat) == "straight 9"

    east.choose_from_menu("requestLeave")
    expect(page.locator(".banner")).to_contain_text("The referee will answer.")


def test_a_page_whose_scripts_fail_says_what_to_do(dealt, open_page, players):
    page = open_page("/healthz", players[0], viewport=PHONE, **LIGHT)
    page.route("**/table/main.js", lambda route: route.abort(), times=1)
    page.goto(dealt().get_absolute_url())
    again = page.get_by_role("link", name="Try again")
    expect(again).to_be_hidden()
    page.evaluate("document.getAnimations().forEach(wait => wait.finish())")
    again.click()
    expect(page.locator(".held")).to_have_count(27)
