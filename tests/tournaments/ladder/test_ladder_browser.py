from accounts.actors import SYSTEM
from tests.support.browser import PHONE
from tests.support.ladder import play
from tests.support.tournaments import win_for
from tournaments.services.results import correct_result


def test_a_phone_finds_a_player_and_sees_a_correction_made_in_another_process(open_page, club, players):
    pairing = play(club, players)
    page = open_page(f"/clubs/{club.slug}/ladder/", viewport=PHONE, locale="zh-CN")
    page.get_by_label("查找姓名").fill("陈")
    with page.expect_navigation():
        page.get_by_role("button", name="查找").click()
    page.get_by_role("link", name="陈东").click()
    assert page.locator(".figures dd").first.inner_text() == "1549"
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    correct_result(pairing, win_for(1), replaces=pairing.result_id, reason="记反了", by=SYSTEM)
    page.reload()
    assert page.locator(".figures dd").first.inner_text() == "1451"
