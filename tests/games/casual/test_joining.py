from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.table_page import LIGHT, TablePage


def test_a_guest_joins_by_code_and_bots_fill_the_table(open_page, server, players):
    host = open_page("/play/new/", players[0], viewport=PHONE, **LIGHT)
    host.get_by_role("button", name="Open the table").click()
    code = host.locator("#stage .room-code").inner_text()
    host.get_by_role("button", name="Copy the invitation").click()
    expect(host.get_by_role("button", name="Copied")).to_be_visible()
    host.evaluate("document.addEventListener('paste', e => window.pasted = e.clipboardData.getData('text'))")
    host.keyboard.press("Control+v")
    assert host.evaluate("window.pasted").endswith(f"room {code}: {server}/play/{code}/")

    guest = open_page("/play/", viewport=PHONE, **LIGHT)
    guest.get_by_label("room code").fill(code)
    guest.keyboard.press("Enter")
    guest.get_by_role("link", name="Give your name to join").click()
    guest.get_by_label("Your name").fill("老周")
    guest.keyboard.press("Enter")
    guest.locator(".chair-2").get_by_role("button", name="Sit here").click()
    expect(TablePage(guest).seat(2)).to_contain_text("老周")

    expect(TablePage(host).seat(2)).to_contain_text("老周")
    with host.expect_navigation():
        host.get_by_role("button", name="Fill with bots").click()
    tables = [TablePage(host), TablePage(guest)]
    for table in tables:
        table.ready()
    expect(guest.locator(".held")).to_have_count(27)

    tables[0].choose_from_menu("requestLeave")
    guest.get_by_role("button", name="Agree").click()
    for page in (host, guest):
        page.get_by_role("button", name="Play again").click()
        expect(page.locator("#ready")).to_be_visible()
    expect(tables[0].seat(2)).to_contain_text("老周")
