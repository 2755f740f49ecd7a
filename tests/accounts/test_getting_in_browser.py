from playwright.sync_api import expect

from tests.support.browser import PHONE


def test_a_player_gets_in_by_link_and_by_code_until_revoked(open_page, club, organiser, players, picture):
    desk = open_page(f"/clubs/{club.slug}/members/", organiser)
    desk.get_by_role("link", name="陈东").click()
    desk.get_by_role("button", name="Show link, QR and code").click()
    address, code = desk.locator(".copyable").inner_text(), desk.locator(".big-code").inner_text()

    phone = open_page(address, viewport=PHONE, locale="zh-CN")
    with phone.expect_navigation():
        phone.get_by_role("button", name="我是陈东，进入").click()
    phone.goto("/profile/")
    photo = {"name": "me.png", "mimeType": "image/png", "buffer": picture().read()}
    phone.locator("[name=name]").fill("陈小东")
    phone.locator("[name=avatar]").set_input_files(photo)
    expect(phone.locator(".portrait[src$='.jpg']")).to_have_js_property("naturalWidth", 256)

    tablet = open_page("/profile/", viewport=PHONE, locale="zh-TW")
    tablet.get_by_label("參賽卡上的 9 位登入碼").fill(code)
    tablet.keyboard.press("Enter")
    expect(tablet.locator("[name=name]")).to_have_value("陈小东")

    desk.goto(desk.url)
    desk.on("dialog", lambda dialog: dialog.accept())
    desk.get_by_role("button", name="Revoke the link").click()
    expect(desk.get_by_text("no longer work")).to_be_visible()
    for device in (phone, tablet):
        device.reload()
        expect(device.locator("[name=code]")).to_be_visible()


def test_guessing_a_password_ends_on_a_plain_page(open_page, organiser):
    page = open_page("/login/", viewport=PHONE, locale="zh-CN")
    page.get_by_text("用密码登录").click()
    page.locator("[name=username]").fill("organiser")
    for _ in range(5):
        page.locator("[name=password]").fill("guess")
        with page.expect_navigation():
            page.keyboard.press("Enter")
    expect(page.get_by_role("heading")).to_have_text("密码错误次数过多")
