from playwright.sync_api import expect

from tests.support.tournaments import make_tournament, open_tables, start_next_round
from tournaments.models import Pairing


def save_elsewhere(page, tournament, table):
    """Through the server, since a change made in this process would not reach its sockets."""
    token = page.locator("[name=csrfmiddlewaretoken]").first.input_value()
    address = f"/manage/{tournament.slug}/results/table/{table.pk}/slip/"
    assert page.request.post(address, form={"score": "K 8", "csrfmiddlewaretoken": token}).ok


def test_the_grid_saves_row_by_row_and_loses_no_typing(open_page, club, organiser):
    tournament = make_tournament(club, 16, format="knockout")
    tables = open_tables(start_next_round(tournament))
    page = open_page(f"/manage/{tournament.slug}/results/", organiser)
    row = {n: page.locator(f'.slip[data-table="{n}"]') for n in range(1, 9)}
    keys = page.keyboard

    keys.type("t 8")
    expect(row[1]).to_contain_text("Level points 15:11")
    keys.type("\n18 8\nq")
    expect(row[1].locator(".score")).to_have_text("10 : 8")
    expect(page.locator("#unsaved")).to_have_text("Not saved: table 2")

    # A colleague's results appear in a row that is empty, and leave alone one that is not.
    keys.press("ArrowDown")
    for table in (tables[2], tables[7]):
        save_elsewhere(page, tournament, table)
    expect(page.locator(".next-step")).to_contain_text("5 tables")
    expect(row[8].locator(".score")).to_have_text("K : 8")
    expect(row[2].locator("input")).to_have_value("18 8")
    expect(row[3].locator("input")).to_have_value("q")

    # The Enter that ends an input method's composition does not save.
    browser = page.context.new_cdp_session(page)
    browser.send("Input.imeSetComposition", {"text": "k'q", "selectionStart": 3, "selectionEnd": 3})
    browser.send(
        "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
    )
    browser.send("Input.insertText", {"text": "Ｋ：Ｑ"})
    expect(row[4].locator("input")).to_be_focused()
    keys.type("\n9 9")
    expect(row[5]).to_contain_text("The sides are level.")
    keys.type("\n2\n")
    expect(row[5].locator(".score")).to_have_text("9 : 9, won by North-South")

    page.get_by_label("Go to table").fill("７")
    page.context.set_offline(True)
    keys.type("\na+ 2\n")
    expect(row[7]).to_contain_text("Check the connection")
    expect(page.get_by_label("Go to table")).to_be_focused()
    page.context.set_offline(False)
    keys.type("7\n\n")
    expect(row[7]).to_contain_text("Level points 26:0")
    saved = Pairing.objects.exclude(result=None)
    assert {pairing.table: pairing.result.first_level for pairing in saved} == {
        1: "T",
        3: "K",
        4: "K",
        5: "9",
        7: "A+",
        8: "K",
    }


def test_the_dashboard_follows_the_hall_while_an_announcement_is_being_written(open_page, club, organiser):
    tournament = make_tournament(club, 4, match_minutes=70)
    first, _ = open_tables(start_next_round(tournament))
    page = open_page(f"/manage/{tournament.slug}/", organiser)
    expect(page.get_by_role("timer")).to_contain_text("1:09:")
    page.get_by_label("Tell everyone").fill("12点开饭")
    page.get_by_role("timer").click()
    save_elsewhere(page, tournament, first)
    expect(page.locator(".floor tbody tr").last).to_contain_text("K : 8")
    expect(page.locator(".next-step")).to_contain_text("1 table has no result yet.")
    expect(page.get_by_label("Tell everyone")).to_have_value("12点开饭")


def test_a_button_asks_its_question_once_and_no_sends_nothing(open_page, club, organiser):
    tournament = make_tournament(club, 2)
    page = open_page(f"/manage/{tournament.slug}/entries/", organiser)
    seen = []
    page.on("dialog", lambda dialog: (seen.append("asked"), dialog.dismiss()))
    page.on("request", lambda request: request.method == "POST" and seen.append("sent"))
    page.locator("button[formaction*=check-in]").click()
    page.reload()
    assert seen == ["asked"]
