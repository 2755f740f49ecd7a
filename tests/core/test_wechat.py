from django.urls import reverse
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.tournaments import make_tournament

WECHAT = "Mozilla/5.0 (iPhone; CPU iPhone OS 16_6 like Mac OS X) Mobile/15E148 MicroMessenger/8.0.42"
COUNT_PRINTS = "window.prints = 0; window.print = () => window.prints++; null"


def test_in_wechat_downloading_and_printing_say_how_to_reach_a_browser(open_page, club, organiser):
    slug = make_tournament(club, 2).slug
    files, sheet = (reverse(name, args=[slug]) for name in ("wall:index", "wall:regulations"))
    page = open_page(files, organiser, viewport=PHONE, locale="zh-CN", user_agent=WECHAT)
    asked, way_out = [], page.get_by_role("alertdialog")
    page.on("request", lambda request: asked.append(request.url))

    page.locator("[data-download]").first.click()
    expect(way_out).to_be_in_viewport(ratio=1)
    for words in ("微信里不能下载文件", "在浏览器打开", "重新登录"):
        expect(way_out).to_contain_text(words)
    assert [address for address in asked if "xlsx" in address] == []
    with page.expect_download() as download:
        page.get_by_role("button", name="仍在这里试试").click()
    assert download.value.url.endswith(".xlsx")

    page.goto(sheet)
    page.evaluate(COUNT_PRINTS)
    page.click("[data-print]")
    expect(way_out).to_contain_text("微信里不能打印")
    page.get_by_role("button", name="知道了").click()
    expect(way_out).to_have_count(0)
    assert page.evaluate("window.prints") == 0

    elsewhere = open_page(sheet, organiser)
    elsewhere.evaluate(COUNT_PRINTS)
    elsewhere.click("[data-print]")
    assert elsewhere.evaluate("window.prints") == 1
