from playwright.sync_api import expect

from accounts.actors import SYSTEM
from games.verification import all_discrepancies
from tests.support.tournaments import make_tournament, open_tables, win_for
from tournaments.services.draws import draw_round
from tournaments.services.entries import NewEntry, add_entry
from tournaments.services.results import record_result
from tournaments.services.rounds import publish_round


def press(page, name):
    page.locator(".next-step").get_by_text(name, exact=True).click()


def test_recovering_from_an_early_start_and_a_slip_at_the_wrong_table(open_page, club, organiser, referee):
    tournament = make_tournament(club, 4, slug="cup")
    round = publish_round(draw_round(tournament, by=SYSTEM), by=SYSTEM)
    page = open_page("/manage/cup/", organiser)
    page.on("dialog", lambda dialog: dialog.accept())

    press(page, "Start round 1 now")
    page.get_by_role("link", name="Undo Started round 1.").click()
    page.get_by_label("Reason (optional)").fill("Too early")
    page.get_by_role("button", name="Yes, undo it").click()
    expect(page.get_by_text("Undid: Started round 1.")).to_be_visible()
    press(page, "Start round 1 now")

    press(page, "Enter results")
    expect(page.locator(".slip input").first).to_be_focused()
    page.keyboard.type("k 8\n")
    expect(page.locator("#undo")).to_contain_text("table 1")
    [second] = open_tables(round)
    first = round.pairings.first()
    page.goto(page.url.split("/results/")[0] + f"/results/table/{first.pk}/")
    page.get_by_role("link", name="Clear this result").click()
    page.get_by_role("button", name="Clear this result").click()
    expect(page.locator(".slip input[name=score]")).to_have_count(2)

    # A colleague enters the slip at its own table while this page is about to undo the clearing.
    page.locator("#undo").click()
    page.wait_for_url("**/undo/*")
    record_result(second, win_for(0), by=referee)
    page.get_by_role("button", name="Yes, undo it").click()
    expect(page.get_by_role("alert")).to_contain_text("Nothing has been undone")
    assert open_tables(round) == [first]

    add_entry(tournament, NewEntry(["张三", "李四"]), by=organiser)
    page.get_by_role("link", name="History").click()
    expect(page.locator("s")).to_have_text(["Started round 1."])
    page.get_by_role("row", name="Drew round 1.").get_by_role("link", name="Go back to here").click()
    expect(page.get_by_role("heading", name="6 steps are taken back")).to_be_visible()
    page.get_by_role("button", name="Yes, undo it").click()
    expect(page.locator(".next-step")).to_contain_text("Check the draw of round 1")
    assert tournament.entries.count() == 4
    assert list(all_discrepancies()) == []
