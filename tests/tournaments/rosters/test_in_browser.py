from django.urls import reverse
from playwright.sync_api import expect

from tests.support.browser import PHONE, wait_until
from tests.support.tournaments import make_tournament


def test_from_a_messy_file_to_check_in_and_a_sign_up_by_phone(open_page, club, organiser):
    tournament = make_tournament(club, 0)
    rows = [f"{n};赵{chr(0x4E30 + n)}、钱{chr(0x4E30 + n)};宿城" for n in range(1, 33)]
    data = "\n".join(["秋季赛", "序号;队员;来自", *rows, "33;孙磊;宿城"]).encode("gb18030")
    page = open_page(reverse("rosters:entries", args=[tournament.slug]), organiser)
    page.get_by_role("link", name="Import a list").click()
    page.set_input_files("#file", {"name": "名单.csv", "mimeType": "text/csv", "buffer": data})
    confirm = page.get_by_role("button", name="Import the new entries")
    expect(confirm).to_be_disabled()
    page.locator(".notice.error").get_by_text("Leave it out").click()
    expect(confirm).to_be_enabled()
    page.select_option("#column2", "club")
    confirm.click()
    expect(page.locator(".entry-list tbody tr")).to_have_count(32)
    assert set(tournament.entries.values_list("club", flat=True)) == {"宿城"}

    page.get_by_role("link", name="Import a list").click()
    page.fill("#pasted", "1. 赵丱 钱丱")
    expect(page.get_by_text("Already there as number 1")).to_be_visible()
    page.get_by_role("link", name="Back to the entries").click()

    page.wait_for_url("**/entries/")
    page.get_by_role("searchbox").fill("32")
    expect(page.locator(".entry-list tbody tr")).to_have_count(1)
    page.get_by_role("button", name="Check in", exact=True).click()
    expect(page.get_by_text("Checked in: 1")).to_be_visible()
    page.locator(".seed").fill("1")
    page.keyboard.press("Tab")
    wait_until(tournament.entries.filter(number=32, seed=1, checked_in=True).exists)

    page.get_by_text("Let players sign up by link").click()
    page.check("[name=signup_open]")
    page.fill("[name=capacity]", "32")
    page.get_by_role("button", name="Save").click()
    phone = open_page(page.locator("a.code").get_attribute("href"), viewport=PHONE)
    phone.get_by_label("Name of player 1").fill("林涛")
    phone.get_by_label("Name of player 2").fill("何秀英")
    phone.get_by_role("button", name="Join the waiting list").dblclick()
    expect(phone.get_by_text("number 1 on the waiting list")).to_be_visible()
    page.get_by_role("button", name="Give a place").click()
    expect(phone.get_by_text("Your number is 33")).to_be_visible()
    assert tournament.entries.count() == 33


def test_entries_are_mended_in_the_preview(open_page, club, organiser):
    tournament = make_tournament(club, 0)
    page = open_page(reverse("rosters:import", args=[tournament.slug]), organiser)
    page.fill("#pasted", "#接龙\n1. 林涛 何秀英 风雨无阻\n2. 高峰罗敏\n3. 郑伟 梁红 已退赛")
    confirm = page.get_by_role("button", name="Import the new entries")
    expect(page.locator("#row2 mark").last).to_have_text("风雨无阻")
    page.locator(".notice.error").get_by_role("button", name="Edit").click()
    page.get_by_label("Players, with a /").fill("高峰 / 罗敏")
    page.keyboard.press("Enter")
    expect(confirm).to_be_enabled()
    for row, label, close in ((2, "Team name", "Use these changes"), (3, "Club or workplace", "Cancel")):
        page.locator(f"#row{row}").get_by_role("button", name="Edit").click()
        page.get_by_label(label).fill("风雨无阻")
        expect(confirm).to_be_disabled()
        page.get_by_role("button", name=close).click()
        expect(confirm).to_be_enabled()
    for close, count in (("Use these changes", 3), ("Back to what the list says", 2)):
        page.locator("#row4").get_by_role("button", name="Edit").click()
        page.get_by_label("What to do with it").select_option("admitted")
        page.get_by_role("button", name=close).click()
        expect(page.get_by_role("status")).to_contain_text(f"New: {count}")
    confirm.click()
    expect(page.locator(".entry-list tbody tr")).to_have_count(2)
    assert [(str(entry), entry.club) for entry in tournament.entries.all()] == [
        ("风雨无阻", ""),
        ("高峰 / 罗敏", ""),
    ]


def test_a_tap_that_fails_says_so_once_and_a_search_does_not(open_page, club, organiser):
    tournament = make_tournament(club, 1)
    page = open_page(reverse("rosters:entries", args=[tournament.slug]), organiser, locale="zh-CN")
    told = []
    page.on("dialog", lambda dialog: (told.append(dialog.message), dialog.accept()))
    named = {"HX-Trigger": '{"server-fault": {"message": "disk full"}}'}
    failures = [
        lambda route: route.abort(),
        lambda route: route.fulfill(status=500),
        lambda route: route.fulfill(status=507, headers=named),
    ]
    page.route("**/entries/?*", lambda route: route.abort())
    with page.expect_event("requestfailed"):
        page.get_by_role("searchbox").fill("1")
    for failure in failures:
        page.route("**/check-in/", failure)
        with page.expect_event("dialog"):
            page.get_by_role("button", name="签到", exact=True).click()
    page.evaluate("0")
    assert told == ["没有发送成功，请再试一次。", "没有发送成功，请再试一次。", "disk full"]
