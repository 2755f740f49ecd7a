from playwright.sync_api import expect

from tests.support.tables import make_match, send


def test_the_fourth_is_counted_down_and_then_late(sit_at, players):
    match = make_match(players, ready_seconds=1)
    east = sit_at(match, players[0])
    expect(east.seat(1)).to_contain_text("Not ready")
    for seat in (1, 2, 3):
        send(match, seat, "ready")
    east.catch_up(match)
    expect(east.seat(1).locator(".flag.ready")).to_be_visible()
    expect(east.page.locator("#spoken")).to_contain_text("The others are waiting for you to be ready.")
    expect(east.page.locator(".countdown.late")).to_contain_text("You are late, which costs levels.")

    east.ready()
    expect(east.page.locator(".held")).to_have_count(27)
    expect(east.page.locator("#scoreboard .score")).to_have_text(["We2", "They3"])
    expect(east.page.locator("#spoken")).to_contain_text("We were late")


def test_a_casual_table_frees_the_seat(sit_at, players):
    match = make_match([players[0], players[1], "basic", "basic"], casual=True, ready_seconds=4)
    east = sit_at(match, players[0])
    east.ready()
    expect(east.page.locator(".countdown.ready")).to_contain_text(
        "Waiting for 林北, whose seat is freed in 0:0"
    )
    expect(east.seat(1)).to_contain_text("Empty seat")
    expect(east.page.locator("#stage h2")).to_have_text("Waiting for 1 more player")
