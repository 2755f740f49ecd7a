"""Autopilot and pauses, on the smallest phone with large text."""

import pytest
from playwright.sync_api import expect

from games import store
from games.flow import events as e
from games.flow import progress, seating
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
def test_autopilot_and_a_deserted_table(dealt, sit_at, players, locale, waiting):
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
