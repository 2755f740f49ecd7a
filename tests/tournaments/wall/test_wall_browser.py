import subprocess

from playwright.sync_api import expect

from accounts.actors import SYSTEM
from tests.support.tournaments import (
    enter_results,
    make_tournament,
    play_round,
    play_to_the_end,
    start_next_round,
)
from tournaments.services.announcements import announce

LONG_NAME = "阿卜杜热合曼·买买提艾力 Alexander Featherstonehaugh"
FULL_HD = {"width": 1920, "height": 1080}
OLD_PROJECTOR = {"width": 1024, "height": 768}

# Steps through the whole cycle, and gives each page's kind, first cells, type size and whether it fits.
WHOLE_CYCLE = """() => {
  const seen = [];
  const state = () => document.querySelector(".scene:not([hidden])");
  const first = state();
  do {
    const room = state().getBoundingClientRect();
    const boxes = [...state().querySelectorAll("table, svg, .time")].map((e) => e.getBoundingClientRect());
    const cells = [...state().querySelectorAll("td:first-child")];
    seen.push({
      kind: state().dataset.kind,
      keys: cells.map((cell) => cell.firstChild.textContent),
      size: cells.length ? parseFloat(getComputedStyle(cells[0].parentNode).fontSize) : null,
      fits: boxes.every((box) => box.bottom <= room.bottom + 1 && box.right <= room.right + 1),
    });
    document.dispatchEvent(new KeyboardEvent("keydown", { code: "ArrowRight" }));
  } while (state() !== first || !/^(1 |$)/.test(document.getElementById("page-number").textContent));
  return seen;
}"""


def printed(page):
    """The text of each page of the PDF, without white space."""
    pdf = page.pdf(prefer_css_page_size=True)
    text = subprocess.run(["pdftotext", "-raw", "-", "-"], input=pdf, capture_output=True, check=True).stdout
    return ["".join(sheet.split()) for sheet in text.decode().split("\f")[:-1]]


def test_the_cross_table_of_sixteen_entries_takes_one_sheet(open_page, club, organiser):
    tournament = make_tournament(club, 16, round_count=1)
    play_to_the_end(tournament)
    assert len(printed(open_page(f"/wall/{tournament.slug}/cross-table/", organiser, locale="zh-CN"))) == 1


def test_printed_pages(open_page, club, organiser):
    people = [LONG_NAME, "曾大", "陈二", "安三"]
    tournament = make_tournament(
        club, 28, people=people, format="swiss_knockout", round_count=1, knockout_size=2
    )
    play_to_the_end(tournament)
    page = open_page(f"/wall/{tournament.slug}/", organiser, locale="zh-CN")

    def pages_of(path):
        page.goto(f"/wall/{tournament.slug}/{path}")
        return printed(page)

    standings = pages_of("standings/")
    assert len(standings) == 4
    assert all("迎春杯掼蛋赛最终名次" in sheet and "单位" in sheet for sheet in standings[:2])
    assert all("迎春杯掼蛋赛积分编排·" in sheet and "级差分" in sheet for sheet in standings[2:])
    assert LONG_NAME.replace(" ", "") in standings[0]
    assert "裁判长" in standings[-1]

    names = "".join(pages_of("names/?round=1"))
    assert page.locator("tbody tr").count() == 56
    order = page.locator("td.name").all_inner_texts()
    assert order.index("安三") < order.index("陈二") < order.index("王玉梅") < order.index("曾大")
    assert all(name.replace(" ", "") in names for name in order)

    slips = pages_of("slips/?round=1")
    assert [(sheet.count("记分单"), sheet.count("裁判员签名")) for sheet in slips] == [(3, 3)] * 4 + [(2, 2)]
    assert "第(1)轮第(14)台" in slips[-1]
    assert [sheet.count("记分单") for sheet in pages_of("slips/?blank")] == [3]
    assert [sheet.count("台号") for sheet in pages_of("table-cards/?tables=3")] == [2, 1]
    cross_tables = pages_of("cross-table/")
    assert all("对手" in sheet for sheet in cross_tables)
    assert ("第1轮" in cross_tables[0], "第2轮" in cross_tables[-1]) == (True, True)
    assert [len(pages_of(path)) for path in ("bracket/", "prizes/", "certificates/")] == [1, 1, 3]

    page.goto(f"/wall/{tournament.slug}/personal-cards/")
    page.get_by_role("button", name="显示二维码卡").click()
    expect(page.locator(".personal-card")).to_have_count(56)
    assert [sheet.count("请勿转给他人") for sheet in printed(page)] == [8] * 7


def test_the_projector_fits_everyone_on_both_screens(open_page, club):
    tournament = make_tournament(club, 40, people=[LONG_NAME], match_minutes=90)
    play_round(tournament)
    start_next_round(tournament)
    announce(tournament, "午餐在二楼。" * 80, by=SYSTEM)
    page = open_page(f"/wall/{tournament.slug}/projector/?seconds=600", locale="zh-CN")
    for screen in (FULL_HD, OLD_PROJECTOR):
        page.set_viewport_size(screen)
        page.reload()
        cycle = page.evaluate(WHOLE_CYCLE)
        keys = {
            each["kind"]: [key for other in cycle if other["kind"] == each["kind"] for key in other["keys"]]
            for each in cycle
        }
        assert list(keys) == ["tables", "names", "clock", "standings", "announcements", "code"]
        assert keys["tables"] == [str(table) for table in range(1, 21)]
        assert (len(keys["names"]), len(keys["standings"])) == (80, 40)
        assert all(each["fits"] for each in cycle)
        lists = [each for each in cycle if each["kind"] in ("tables", "names", "standings")]
        assert min(each["size"] for each in lists) > screen["height"] / 28


def test_the_projector_keeps_its_place_when_results_come_and_turns_unless_held(open_page, club):
    tournament = make_tournament(club, 40)
    round = start_next_round(tournament)
    page = open_page(f"/wall/{tournament.slug}/projector/?seconds=100", viewport=OLD_PROJECTOR)
    page.clock.install()
    page.reload()
    title = page.locator("h1")
    page.keyboard.press("ArrowRight")
    enter_results(round)
    page.clock.fast_forward(60_000)  # The page polls, since no push from this process reaches it.
    expect(page.locator(".scene:not([hidden]) td.score").last).to_contain_text("K")
    expect(title).to_contain_text("pairings by table 2 / 2")
    page.clock.fast_forward(41_000)
    assert "Standings after round 1" in title.inner_text()
    page.keyboard.press("Space")
    page.keyboard.press("ArrowLeft")
    page.clock.fast_forward(101_000)
    assert "pairings by table 2 / 2 Held" in title.inner_text()
    page.keyboard.press("f")
    page.wait_for_function("() => document.fullscreenElement")


def test_the_picture_of_256_entries_is_one_png_that_a_phone_can_make(open_page, club):
    tournament = make_tournament(club, 256)
    page = open_page(f"/wall/{tournament.slug}/picture/", locale="zh-CN")
    with page.expect_download() as download:
        page.get_by_role("link", name="保存图片").click()
    assert download.value.suggested_filename.endswith(".png")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    source, width, height = page.locator("#picture").evaluate(
        "i => [i.src.slice(0, 14), i.naturalWidth, i.naturalHeight]"
    )
    assert source == "data:image/png"
    assert width > 2000
    assert 128 * 40 < height <= 16_000_000 / width
    assert height < 4 * width, "a rank of three digits has been wrapped"
