"""What happens to a seat while its page is open."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from accounts import links
from games import store
from games.flow import events as e
from games.flow import progress, seating
from tests.support.browser import PHONE
from tests.support.tables import RULING

SMALL_SIDEWAYS = {"width": 667, "height": 320}
SPILLING_BUTTONS = """() =>
[...document.querySelectorAll("button:not(.held), .button")].filter((button) => {
  if (!button.offsetParent) return false;
  const words = document.createRange();
  words.selectNodeContents(button);
  const [inner, outer] = [words, button].map((each) => each.getBoundingClientRect());
  return inner.left < outer.left || inner.right > outer.right || inner.top < outer.top - 1
    || inner.bottom > outer.bottom + 1 || outer.left < 0 || outer.right > innerWidth;
}).map((button) => button.textContent)"""


@pytest.mark.parametrize(
    ("locale", "waiting"), [("zh-CN", "正在等待林北、高南"), ("en", "Waiting for 林北, 高南")]
)
def test_autopilot_and_a_deserted_table_on_a_small_phone_with_large_text(
    dealt, sit_at, players, locale, waiting
):
    match = dealt("S3", between_hands_seconds=600)
    east = sit_at(match, players[0], SMALL_SIDEWAYS, locale=locale)
    page = east.page
    east.open_menu()
    page.check("[data-preference=largeText]")
    spills = page.evaluate(SPILLING_BUTTONS)
    page.click("#menu-close")
    east.select("S3")
    spills += page.evaluate(SPILLING_BUTTONS)

    with store.appending(match.pk) as pending:
        pending.add(e.Paused("deserted"))
        pending.add(e.AutopilotEngaged(0, "timeouts"))
        seating.connect(pending, 2, "line", "phone")
    east.catch_up(match)
    expect(page.locator(".banner.paused")).to_contain_text(waiting)
    spills += page.evaluate(SPILLING_BUTTONS)

    with store.appending(match.pk) as pending:
        pending.add(e.Resumed())
        pending.add(RULING)
        progress.close_hand(pending, "awarded", (1, 3))
    east.catch_up(match)
    spills += page.evaluate(SPILLING_BUTTONS)
    page.click(".banner.autopilot button")
    expect(page.locator(".banner")).to_have_count(0)
    assert store.load(match.pk).seats[0].autopilot is None
    assert spills == []


def test_a_name_is_masked_at_once_and_a_revoked_link_says_so(
    dealt, sit_at, open_page, club, organiser, players
):
    match = dealt()
    spectator = sit_at(match)
    expect(spectator.seat(0).locator(".name")).to_have_text("陈东")
    expect(spectator.page.get_by_role("link", name="Is one of these seats yours?")).to_be_visible()
    phone = open_page(
        links.issue_link(club, players[0], actor=organiser).path, viewport=PHONE, locale="zh-CN"
    )
    with phone.expect_navigation():
        phone.get_by_role("button", name="我是陈东").click()
    phone.goto("/profile/")
    phone.check("[name=is_masked]")
    with phone.expect_navigation():
        phone.get_by_role("button", name="保存").click()
    expect(spectator.seat(0).locator(".name")).to_have_text("陈**")

    phone.goto(match.get_absolute_url())
    expect(phone.locator(".held")).to_have_count(27)
    desk = open_page(reverse("accounts:member", args=[club.slug, players[0].public_id]), organiser)
    desk.on("dialog", lambda dialog: dialog.accept())
    desk.get_by_role("button", name="Revoke the link").click()
    expect(phone.locator(".banner")).to_contain_text("您已退出登录")
    phone.get_by_role("button", name="重新登录").click()
    phone.fill("[name=code]", links.issue_link(club, players[0], actor=organiser).code)
    phone.keyboard.press("Enter")
    expect(phone.locator(".held")).to_have_count(27)
