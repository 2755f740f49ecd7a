from django.urls import reverse
from playwright.sync_api import expect

from tests.support.browser import PHONE, wait_until
from tests.support.tournaments import enter_results, make_tournament, start_next_round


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


def test_a_failed_refresh_is_retried_and_a_new_region_is_followed(open_page, club, players):
    page = open_page("/", players[0], viewport=PHONE)
    make_tournament(club, 2, people=players)
    page.route("/", lambda route: route.fulfill(status=502), times=1)
    # The poll could not come this soon.
    with page.expect_websocket(lambda socket: socket.url.endswith("?crowd"), timeout=22_000):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_role("heading", name="You are entered as number 1")).to_be_visible()


def test_the_tables_files_are_fetched_while_a_player_waits(open_page, club, players):
    tournament = make_tournament(club, 2, people=players, is_online=True)
    page = open_page("/", players[0], viewport=PHONE)
    last = page.locator("[data-prefetch]").get_attribute("data-prefetch").split()[-1]
    wait_until(lambda: page.evaluate(f"performance.getEntriesByName(location.origin + '{last}').length"))
    start_next_round(tournament)
    with page.expect_request(lambda request: request.headers.get("x-live-refresh") == "crowd"):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.get_by_role("link", name="Go to my table").click()
    expect(page.get_by_role("button", name="I am ready")).to_be_visible()
    loaded = page.evaluate("performance.getEntriesByType('resource').map((e) => [e.name, e.transferSize])")
    sizes = {name: size for name, size in loaded if name.endswith((".js", ".css"))}
    assert len(sizes) > 30
    assert [name for name in sizes if sizes[name]] == []


def test_a_phone_that_slept_through_a_refresh_soon_looks_again(open_page, club, players):
    page = open_page("/", players[0], viewport=PHONE)
    page.clock.install()
    page.reload()
    page.evaluate("Math.random = () => 0.99")
    page.route("/", lambda route: None, times=1)
    with page.expect_request("/"):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    make_tournament(club, 2, people=players)
    with page.expect_event("requestfailed"):
        page.clock.fast_forward("10:00")
    page.clock.run_for(12_000)
    expect(page.get_by_role("heading", name="You are entered as number 1")).to_be_visible()
