"""An organiser's whole day with real cards, done only through the pages."""

import re
from collections import Counter

from openpyxl import Workbook
from playwright.sync_api import expect

from tournaments.models import Pairing, Tournament
from tournaments.selectors.pairings import pairings_of

SURNAMES = "赵钱孙李周吴郑王冯陈褚卫蒋沈"
LATE, LEAVER = 14, 5


def messy_spreadsheet(path):
    """A merged title, a blank row, merged clubs, padded names, and both names in one cell."""
    book = Workbook()
    sheet = book.active
    sheet.append(["迎春杯掼蛋赛报名表"])
    sheet.merge_cells("A1:D1")
    sheet.append([])
    sheet.append(["序号", "单 位", "选手姓名", "联系电话"])
    for n, surname in enumerate(SURNAMES[:13]):
        club = {0: "宿城区", 6: "沭阳县"}.get(n)
        sheet.append([n + 1, club, f"{surname}　明{'、/，'[n % 3]}{surname}秀英 ", 13900000000 + n])
    sheet.merge_cells("B4:B9")
    sheet.merge_cells("B10:B16")
    book.save(path)
    return path


def press(page, name):
    """The step's button, which a live refresh may replace at any moment."""
    page.locator(".next-step").get_by_text(name, exact=True).click()


def tab(page, name):
    page.locator(".console-head").get_by_role("link", name=name, exact=True).click()
    page.wait_for_load_state()


def tables():
    return [pairing for pairing in pairings_of(Tournament.objects.get().rounds.last()) if pairing.table]


def play(page, title):
    """Publishes, starts, types in and closes a drawn round. The lower entry number wins."""
    press(page, "Publish the pairings")
    press(page, f"Start {title} now")
    press(page, "Enter results")
    expect(page.locator(".slip input").first).to_be_focused()
    for table in tables():
        page.keyboard.type("k 8\n" if table.first.number < table.second.number else "8K\n")
    press(page, f"Close {title}")
    expect(page.locator(".next-step")).not_to_contain_text("Close")


def test_thirteen_pairs_from_a_spreadsheet_to_the_printed_standings(open_page, organiser, tmp_path):
    page = open_page("/manage/new/", organiser)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Name", exact=True).fill("迎春杯")
    expect(page.get_by_label("To place")).to_be_hidden()
    page.get_by_label("Swiss, then a knockout").check()
    page.get_by_role("spinbutton", name="To place").fill("4")
    page.get_by_role("spinbutton", name="Number of rounds").fill("3")
    page.get_by_role("button", name="Create the tournament").click()

    press(page, "Import a list of entries")
    page.wait_for_load_state()
    page.locator("#file").set_input_files(messy_spreadsheet(tmp_path / "报名表.xlsx"))
    expect(page.locator("#preview")).to_contain_text("In the list: 13. New: 13.")
    page.get_by_role("button", name="Import the new entries").click()
    expect(page.locator("#entries")).to_contain_text("Entered: 13")
    press(page, "Draw round 1")
    play(page, "round 1")

    tab(page, "Entries")
    page.locator(".entry-list tbody tr").nth(LEAVER - 1).get_by_text("Change…").click()
    page.get_by_role("button", name="Withdraw").click()
    page.wait_for_load_state()
    tab(page, "Entries")
    page.get_by_text("Add a late entry").click()
    page.get_by_label("Name of player 1").fill("沈明")
    page.get_by_label("Name of player 2").fill("沈秀英")
    page.get_by_role("button", name="Add the entry").click()
    expect(page.locator("#entries")).to_contain_text("沈秀英")
    press(page, "Draw round 2")
    expect(page.locator(".pairings")).to_contain_text("沈明")
    expect(page.locator(".pairings")).not_to_contain_text("周明")
    first_draw = [table.side_ids for table in tables()]

    tab(page, "Results")
    page.locator(".slip", has_text="钱明").get_by_text("Correct it").click()
    wrong = page.get_by_label("Final levels").input_value()
    page.get_by_label("Final levels").fill(wrong[::-1])
    page.get_by_label("Reason").fill("The slip was read upside down")
    page.get_by_role("button", name="Save").click()
    press(page, "Make a new draw")
    expect(page.locator(".next-step")).to_contain_text("Publish the pairings")
    assert [table.side_ids for table in tables()] != first_draw
    play(page, "round 2")

    finalists = []
    for title in ("round 3", "the semi-finals", "the final"):
        press(page, f"Draw {title}")
        play(page, title)
        finalists.append(sorted(entry.number for table in tables() for entry in (table.first, table.second)))
    assert [len(field) for field in finalists] == [12, 4, 2]

    press(page, "Print the standings and prizes")
    page.get_by_role("link", name="Standings", exact=True).click()
    page.emulate_media(media="print")
    rows = page.locator("tbody").first.locator("tr")
    expect(rows).to_have_count(14)
    printed = [SURNAMES.index(re.search("(.)明", row)[1]) + 1 for row in rows.all_inner_texts()]
    points = swiss_points()
    assert printed[:2] == finalists[2]
    assert sorted(printed[:4]) == finalists[1]
    assert [points[number] for number in printed[4:]] == sorted(map(points.get, printed[4:]), reverse=True)
    assert min(map(points.get, printed[:4])) >= points[printed[4]]
    assert {LATE, LEAVER} < set(printed)
    # The final order is followed by each stage's own table.
    assert page.locator("table").count() == 3
    assert page.pdf(prefer_css_page_size=True).count(b"/Type /Page\n") == 2


def swiss_points():
    """Worked out afresh from the slips: 2 for a win and 1.5 for a bye."""
    points = Counter(dict.fromkeys(range(1, 15), 0))
    for pairing in Pairing.objects.filter(round__number__lte=3):
        if pairing.is_bye:
            points[pairing.first.number] += 1.5
        else:
            points[(pairing.first if pairing.result.first_level == "K" else pairing.second).number] += 2
    return points
