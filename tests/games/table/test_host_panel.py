from playwright.sync_api import expect

SET_PANEL = """words => document.getElementById("host").innerHTML =
  `<p class="host-notice">${words}</p><button class="host-action">Call</button>`"""


def test_notices_show_at_once_and_actions_wait_in_the_menu(dealt, sit_at, players):
    east = sit_at(dealt(), players[0])
    page = east.page
    notice, action = page.locator(".host-notice"), page.locator(".host-action")
    page.evaluate(SET_PANEL, "Lunch in <span data-countdown=90>1:30</span>")
    expect(action).to_be_hidden()
    notice.click()
    page.evaluate(SET_PANEL, "Lunch in <span data-countdown=60>1:00</span>")
    expect(notice).to_be_hidden()

    east.open_menu()
    expect(notice).to_be_visible()
    expect(action).to_be_in_viewport()
    page.keyboard.press("Escape")
    page.evaluate(SET_PANEL, "A new ruling")
    expect(notice).to_be_in_viewport()
    expect(action).to_be_hidden()
