from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.tournaments import make_tournament, start_next_round
from tournaments.referee.requests import RulingRequest
from tournaments.referee.services.rulings import rule
from tournaments.scorekeeping.selectors import sheet_of, slip_path, table_card_path
from tournaments.scorekeeping.services import add_hand


def test_two_phones_keep_one_score_and_the_standings_follow(open_page, club, players):
    tournament = make_tournament(club, 2, people=players, round_count=2, match_hands=2)
    one = open_page(table_card_path(tournament, 1), viewport=PHONE)
    pairing = start_next_round(tournament).pairings.get()
    # A push does not cross from the test's process to the server's.
    one.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    one.wait_for_url("**/score/**")
    home = open_page(f"/score/{pairing.token}/", players[0], viewport=PHONE)
    standings = open_page(tournament.get_absolute_url(), viewport=PHONE)
    own = pairing.seating.index(players[0].places.get()) % 2

    one.locator('[data-seat="3"]').dblclick()
    one.get_by_role("button", name="Tap this hand again").click()
    for seat in (own, own + 2):
        one.locator(f'[data-seat="{seat}"]').click()
    expect(home.locator(".scoreboard output").nth(own)).to_have_text("5")
    for seat in (1 - own, own, own + 2):
        home.locator(f'[data-seat="{seat}"]').click()
    home.get_by_role("button", name="submit").click()
    expect(home.get_by_role("button", name="Take it back")).to_be_visible()
    expect(standings.locator(".lead")).to_have_count(0)

    # A refresh that comes in the middle of the tap must not swallow it.
    one.get_by_role("button", name="confirm").hover()
    one.evaluate("performance.now = () => 0")  # However slow the machine, the press is a short one.
    one.mouse.down()
    with one.expect_request_finished(lambda request: "x-live-refresh" in request.headers):
        one.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    one.wait_for_timeout(100)
    one.mouse.up()
    expect(home.get_by_text("The result counts")).to_be_visible()
    expect(standings.locator("tbody tr").first).to_contain_text("陈东")
    expect(standings.locator(".lead")).to_have_text(["2", "0"])
    assert pairing.results.get().hands == f"{own}{own + 2} {1 - own}{own}{own + 2}{3 - own}"


def test_on_a_small_phone_neither_side_of_a_call_has_to_look_for_anything(open_page, club, organiser):
    tournament = make_tournament(club, 2, match_minutes=60)
    pairing = start_next_round(tournament).pairings.get()
    small = {"width": 360, "height": 560}
    table = open_page(table_card_path(tournament, 1), viewport=small)
    table.get_by_text("Call the referee", exact=True).click()
    expect(table.get_by_role("button", name="Something else")).to_be_in_viewport()
    rule(pairing, RulingRequest("pause", "理由"), by=organiser)
    table.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(table.get_by_text("Put your cards down")).to_be_in_viewport()

    console = open_page(f"/manage/{tournament.slug}/", organiser, viewport=small)
    expect(console.get_by_role("link", name="Settings")).to_be_in_viewport()


LOSE_ANSWERS = """
window.realFetch = fetch.bind(window);
window.fetch = (...request) => realFetch(...request).then(() => Promise.reject(new TypeError()));
"""


def tap(page, *seats):
    expect(page.locator("#pad button:disabled")).to_have_count(0)
    for seat in seats:
        page.locator(f'[data-seat="{seat}"]').click()


def test_taps_made_without_wifi_are_kept_and_count_once(open_page, club, players):
    pairing = start_next_round(make_tournament(club, 2, people=players)).pairings.get()
    page = open_page(slip_path(pairing), viewport=PHONE)
    waiting = page.locator("#outbox li")
    page.on("dialog", lambda dialog: dialog.accept())

    # The first hand reaches the server, again and again, and each answer is lost.
    page.add_init_script(LOSE_ANSWERS)
    page.reload()
    for seats in ((0, 2), (0, 2), (1, 3), (1, 0, 2)):
        tap(page, *seats)
    page.get_by_role("button", name="Drop the last one").click()
    page.reload()
    expect(waiting).to_have_count(3)
    assert sheet_of(pairing).hands == "02"
    page.evaluate("window.fetch = window.realFetch; null")
    expect(waiting).to_have_count(0)
    expect(page.locator(".scoreboard output")).to_have_text(["8", "5"])
    assert sheet_of(pairing).hands == "02 02 13"

    # Another phone has recorded a hand meanwhile.
    page.context.set_offline(True)
    tap(page, 1, 3)
    expect(page.get_by_text("Play on")).to_be_visible()
    add_hand(pairing, "20", revision=3)
    page.context.set_offline(False)
    expect(page.locator(".hands tbody tr")).to_have_count(4)
    page.get_by_role("button", name="It is missing").click()
    expect(page.locator(".scoreboard output")).to_have_text(["J", "8"])
    assert sheet_of(pairing).hands == "02 02 13 20 13"

    # A final score waits too, and one that cannot be goes back to its form.
    page.context.set_offline(True)
    page.get_by_text("Just enter the final score").click()
    page.check("input[name=side][value='0']")
    for first, second in (("A+", "A+"), ("K", "T")):
        page.context.set_offline(True)
        page.select_option("[name=first]", first)
        page.select_option("[name=second]", second)
        page.locator("#final-score button").click()
        expect(waiting).to_have_text(
            "Final score K : 10" if first == "K" else "Final score Passed A : Passed A"
        )
        page.context.set_offline(False)
        expect(
            page.get_by_text("East-West submitted K : 10" if first == "K" else "Only one side can pass A")
        ).to_be_visible()
    expect(page.locator("#final-score")).to_be_hidden()
