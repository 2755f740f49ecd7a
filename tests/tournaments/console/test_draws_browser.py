from playwright.sync_api import expect

from tests.support.tournaments import make_tournament, meetings, play_to_the_end


def press(page, name):
    page.get_by_role("button", name=name, exact=True).or_(
        page.get_by_role("link", name=name, exact=True)
    ).click()


def test_a_paper_draw_a_lot_on_the_projector_and_the_bracket(open_page, club, organiser):
    tournament = make_tournament(club, 8, plan=[{"system": "knockout", "draw": "lot"}])
    console = open_page(f"/manage/{tournament.slug}/", organiser, locale="zh-CN")
    press(console, "录入手工抽签")
    console.locator("#text").fill("１：３ 对 ８\n２：赵建国　９")
    press(console, "按此编排")
    expect(console.get_by_role("alert")).to_contain_text("第2行：名单里没有 9 号。")
    console.locator("#text").fill(console.locator("#text").input_value().replace("９", "2"))
    press(console, "按此编排")
    expect(console.locator("table.pairings")).to_be_visible()
    assert meetings(tournament.rounds.get())[:2] == [{3, 8}, {1, 2}]

    hall = open_page(f"/wall/{tournament.slug}/projector/", locale="zh-CN")
    console.on("dialog", lambda dialog: dialog.accept())
    press(console, "在投影上抽签")
    expect(hall.locator(".lot-latest")).to_have_text("抽签即将开始")
    press(console, "揭晓下一签")
    first, second, *_rest = tournament.rounds.get().pairings.all()
    expect(hall.locator(".lot-latest")).to_contain_text(str(first.second))
    assert str(second.first) not in hall.content()
    press(console, "揭晓下一签")
    expect(hall.locator(".lot-earlier")).to_contain_text(str(first.second))
    press(console, "自动逐个揭晓")
    expect(hall.locator("#scene-title")).to_have_text("四分之一决赛抽签 · 4 / 4")
    press(console, "公布对阵")
    expect(hall.locator("#scene-title")).to_have_text("四分之一决赛对阵（按台号）")


def test_the_final_of_a_wide_bracket_is_in_view_on_a_laptop(open_page, club):
    tournament = play_to_the_end(make_tournament(club, 17, bots=True, format="knockout"))
    page = open_page(f"/t/{tournament.slug}/bracket/", viewport={"width": 1366, "height": 768})
    score, room = page.locator(".bracket .level").last.bounding_box(), page.locator(".drawing").bounding_box()
    assert score["x"] + score["width"] <= room["x"] + room["width"]
