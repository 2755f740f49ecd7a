from playwright.sync_api import expect

from games import store
from tests.support.browser import wait_until
from tests.support.tables import get_ready, make_match


def test_a_casual_request_is_refused_and_then_agreed(sit_at, players):
    match = make_match([*players[:2], "basic", "basic"], casual=True, bot_seconds=600)
    get_ready(match)
    east, north = sit_at(match, players[0]), sit_at(match, players[1])
    east.choose_from_menu("requestLeave")
    expect(east.page.locator(".banner")).to_contain_text("Waiting for 林北")
    north.page.get_by_role("button", name="Play on").click()
    expect(east.page.locator("#spoken")).to_contain_text("The others did not agree.")

    east.choose_from_menu("requestLeave")
    north.page.get_by_role("button", name="Agree").click()
    for table in (east, north):
        expect(table.page.locator("#stage h2")).to_have_text("The match ended with no result")


def test_a_casual_player_may_leave_the_seat_to_autopilot(dealt, sit_at, players):
    match = dealt(casual=True)
    north = sit_at(match, players[1])
    north.choose_from_menu("leave")
    north.page.wait_for_url(lambda url: "/tables/" not in url)
    assert store.load(match.pk).seats[1].autopilot == "left"


def test_the_last_person_is_told_that_leaving_ends_the_match(sit_at, players):
    match = make_match([players[0], "basic", "basic", "basic"], casual=True, bot_seconds=600)
    get_ready(match)
    east = sit_at(match, players[0])
    east.choose_from_menu("leave", confirm=False)
    expect(east.page.locator("#confirm-question")).to_contain_text("the match ends with no result")
    east.page.click("#confirm [value=yes]")
    assert wait_until(lambda: store.load(match.pk).result).cause == "deserted"


def test_in_a_tournament_the_referee_answers_and_conceding_takes_both(dealt, sit_at, players):
    match = dealt()
    east, west = sit_at(match, players[0]), sit_at(match, players[2])
    east.choose_from_menu("requestLeave")
    expect(east.page.locator(".banner")).to_contain_text("The referee will answer.")
    expect(west.page.locator(".banner")).to_have_text("陈东 asks to leave.")
    east.page.get_by_role("button", name="Withdraw").click()
    expect(west.page.locator(".banner")).to_have_count(0)

    east.choose_from_menu("concede")
    west.page.get_by_role("button", name="Concede too").click()
    assert not store.load(match.pk).is_over
    west.page.click("#confirm [value=yes]")
    expect(east.page.locator("#stage h2")).to_have_text("Your opponents win the match")
