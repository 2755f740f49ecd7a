import io
import shutil

from PIL import Image
from playwright.sync_api import expect

from accounts.actors import SYSTEM
from tests.support.browser import PHONE
from tournaments.services.logos import store_logo
from tournaments.services.tournaments import update_tournament

_STATE = """() => ({
  links: [...document.links].map((link) => link.href.split("#")[0]),
  isWhole: [...document.images].every((image) => image.naturalWidth > 0)
    && getComputedStyle(document.documentElement).getPropertyValue("--green") !== "",
  fits: document.documentElement.scrollWidth <= innerWidth,
})"""


def saved(page, button, file):
    with page.expect_download() as download:
        page.get_by_role("link", name=button).click()
    assert download.value.suggested_filename == file.name
    expect(page.locator("#archive-status")).to_be_hidden()
    download.value.save_as(file)
    return file


def test_the_saved_results_open_from_files_on_a_phone(open_page, club, cup, season, organiser, tmp_path):
    logo = io.BytesIO()
    Image.new("RGB", (64, 64), "red").save(logo, "PNG")
    update_tournament(cup, by=SYSTEM, logo=store_logo(io.BytesIO(logo.getvalue())))
    page = open_page("/wall/cup/", organiser, viewport=PHONE, locale="zh-CN")
    single = saved(page, "存为单个文件", tmp_path / f"{cup.name}.html")
    page.goto(f"/clubs/{club.slug}/")
    folder = tmp_path / "比赛 成绩"
    shutil.unpack_archive(saved(page, "存为网站", tmp_path / f"{club.name}.zip"), folder)

    asked, failed = [], []
    page.goto("about:blank")
    page.on("request", lambda request: asked.append(request.url))
    page.on("requestfailed", lambda request: failed.append(request.url))
    seen, to_see = set(), {(folder / "index.html").as_uri()}
    while to_see:
        seen.add(address := to_see.pop())
        page.goto(address)
        state = page.evaluate(_STATE)
        assert (state["isWhole"], state["fits"]) == (True, True), address
        to_see |= {link for link in state["links"] if not link.endswith((".csv", ".xlsx"))} - seen
    assert seen == {file.as_uri() for file in folder.rglob("*.html")}
    assert failed == [address for address in asked if not address.startswith(folder.as_uri())] == []

    page.goto((folder / "t/cup/index.html").as_uri())
    page.fill("#finder", "没有这个人")
    expect(page.locator("#board tbody tr:visible")).to_have_count(0)
    expect(page.locator("#nobody-found")).to_be_visible()

    asked.clear()
    page.goto(single.as_uri())
    for summary in page.locator(".part:not([open]) > summary").element_handles():
        summary.click()
    assert page.evaluate(_STATE) == {"links": [], "isWhole": True, "fits": True}
    expect(page.locator(".pairings:visible")).to_have_count(3)
    expect(page.locator("svg .slot")).to_have_count(2)
    expect(page.locator(".standings").first).to_contain_text("陈**")
    assert [address for address in asked if not address.startswith("data:")] == [single.as_uri()]
