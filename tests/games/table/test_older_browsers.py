"""The table where a browser lacks dialogs, or cannot run its scripts at all."""

from playwright.sync_api import expect

from games import store
from tests.support.browser import PHONE
from tests.support.table_page import LIGHT, TablePage

WITHOUT_DIALOGS = "delete HTMLDialogElement.prototype.showModal; delete HTMLDialogElement.prototype.close"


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
