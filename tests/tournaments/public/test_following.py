import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from accounts.actors import SYSTEM
from core.realtime.live import LiveConsumer
from tests.support.browser import PHONE
from tests.support.tournaments import enter_results, make_tournament, start_next_round
from tournaments.services.entries import NewEntry, add_entry


def test_a_search_and_ones_own_mark_outlive_an_update(open_page, club, players):
    tournament = make_tournament(club, 8, people=players)
    round = start_next_round(tournament)
    page = open_page(tournament.get_absolute_url(), players[0], viewport=PHONE)
    page.get_by_label("Find a name").fill("何 西")
    rows = page.locator("tbody tr:visible")
    expect(rows).to_have_count(1)
    enter_results(round)
    # A push does not cross from the test's process to the server's.
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(rows.locator(".lead")).to_have_text(["2"])
    page.get_by_label("Find a name").fill("")
    expect(page.locator("tr.mine")).to_contain_text("陈东")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    page.goto(reverse("public:chart", args=[tournament.slug]))
    expect(page.locator(".trail.picked")).to_contain_text("陈东")
    page.locator(".trail .label", has_text="何西").click()
    expect(page.locator(".trail.picked")).to_contain_text("何西")


@pytest.fixture
def entries_page(open_page, club, organiser):
    """A page that fetches itself again, and the tournament whose entries it lists."""
    tournament = make_tournament(club, 0)
    return open_page(f"/manage/{tournament.slug}/entries/", organiser), tournament


def test_a_failed_refresh_is_retried_and_a_new_region_is_followed(entries_page, players):
    page, tournament = entries_page
    page.wait_for_load_state("networkidle")
    add_entry(tournament, NewEntry(players[:2]), by=SYSTEM)
    path = LiveConsumer.path_for("another")
    grown = re.sub(
        r'(id="entries"[^>]*>)', rf'\1<i data-live="{path}"></i>', page.request.get(page.url).text()
    )
    page.route(page.url, lambda route: route.fulfill(body=grown), times=1)
    page.route(page.url, lambda route: route.fulfill(status=502), times=1)
    # The poll could not come this soon.
    with page.expect_websocket(lambda socket: socket.url.endswith(path), timeout=22_000):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#entries")).to_contain_text("陈东")


def test_a_phone_that_slept_through_a_refresh_soon_looks_again(entries_page, players):
    page, tournament = entries_page
    page.clock.install()
    page.reload()
    page.wait_for_load_state("networkidle")
    page.clock.run_for(12_000)
    page.evaluate("Math.random = () => 0.99")
    page.route(page.url, lambda route: None, times=1)
    with page.expect_request(page.url):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    add_entry(tournament, NewEntry(players[:2]), by=SYSTEM)
    with page.expect_event("requestfailed"):
        page.clock.fast_forward("10:00")
    page.clock.run_for(12_000)
    expect(page.locator("#entries")).to_contain_text("陈东")
